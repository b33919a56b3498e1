import { samePosition } from "../../grid/position.js";
import type { CustomAction, GameState } from "../../index.js";
import { actionOf, type Choices, type Move, restOf, routeOf } from "../../moves/index.js";
import { isOver, playRound } from "../play/play.js";
import { takeThought } from "../play/referee.js";
import { type BotPlayer, playerIn, type Run } from "../play/run.js";
import type { Work } from "./explorer.js";

// Moves go through the runner as a bot's requests would, so the pace, the exits and the endings all hold.

/** A walk is planned again when a monster bars it or its target has moved. */
const MOST_PLANS = 4;
/** More than anybody walks between two thoughts. */
const TILES_A_ROUND = 64;

let asked: { state: GameState; playerId: string; type: string; choices: readonly CustomAction[] } | undefined;

/** Plays a move. Gives the type of the last action that it came to, or nothing if it came to nothing. */
export function* playMove(run: Run, player: BotPlayer, move: Move): Work<string | undefined> {
  if (move.verb === "wait") {
    const untilMs = run.state.timeMs + move.ms;
    while (run.state.timeMs < untilMs && !isOver(run)) yield playRound(run, () => []);
    return "advance";
  }
  const { state: before } = run;
  const from = playerIn(run, player).position;
  if (yield* walk(run, player, move)) {
    const sent = yield* act(run, player, move);
    if (sent !== undefined) return sent;
  }
  const hasWalked =
    !canAct(run, player) || run.state.map !== before.map || !samePosition(from, playerIn(run, player).position);
  return hasWalked && run.state !== before ? "movePlayer" : undefined;
}

/** The last answer is kept, since a ruleset is asked once for the moves on offer and again for each that is made. */
export function choicesIn({ prepared: { rules } }: Run): Choices {
  return (state, playerId, type) => {
    if (asked?.state !== state || asked.playerId !== playerId || asked.type !== type)
      asked = { state, playerId, type, choices: rules.choices(state, playerId, type) };
    return asked.choices;
  };
}

export function canAct(run: Run, { fate }: BotPlayer): boolean {
  return fate === "alive" && !isOver(run);
}

/** Sends an action with no round of its own, and tells whether it was accepted. */
export function sendAtOnce(run: Run, player: BotPlayer, action: unknown): boolean {
  takeThought(run, player, run.prepared.scenario.pace.thinkMs, () => [action]);
  return player.refusals.length === 0;
}

/** Whether the player came as near as they can, and is still there to act. */
function* walk(run: Run, player: BotPlayer, move: Move): Work<boolean> {
  const { map } = run.state;
  for (let plans = 0; plans < MOST_PLANS; plans++) {
    let route = routeOf(run.state, player.id, move);
    if (route === undefined) return false;
    if (route.length === 1) return true;
    for (let isBarred = false; route.length > 1 && !isBarred; ) {
      const { terrainChanges } = run.state;
      const steps = route.slice(1, 1 + TILES_A_ROUND).map((to) => ({ type: "movePlayer", to }));
      yield playRound(run, (each) => (each === player ? steps : []));
      if (!canAct(run, player) || run.state.map !== map) return false;
      const { position } = playerIn(run, player);
      // A round in which the player only opened a door is no hold-up.
      isBarred = samePosition(position, route[0]) && run.state.terrainChanges === terrainChanges;
      route = restOf(route, position);
      if (route === undefined) return false;
    }
    if (route.length === 1 && move.verb !== "strike") return true;
  }
  // An item under a monster's feet may be in reach all the same.
  return true;
}

/** It takes no time, as in a client's hands, unless the pace allows it once in a turn and this turn has had it. */
function* act(run: Run, player: BotPlayer, move: Move): Work<string | undefined> {
  while (canAct(run, player)) {
    const action = actionOf(run.state, player.id, move, choicesIn(run));
    if (action === undefined) break;
    if (!playerIn(run, player).pace?.spent?.includes(action.type))
      return sendAtOnce(run, player, action) ? action.type : undefined;
    yield playRound(run, () => []);
  }
  return undefined;
}
