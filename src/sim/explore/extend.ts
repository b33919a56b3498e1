import { samePosition } from "../../grid/position.js";
import type { CustomAction, GameState } from "../../index.js";
import { actionOf, type Choices, type Move, restOf, routeOf } from "../../moves/index.js";
import { addCoverage, coverageOfRun } from "../play/coverage.js";
import { isOver, metricOf, playRound } from "../play/play.js";
import { takeThought } from "../play/referee.js";
import { type BotPlayer, branchOf, playerIn, type Run } from "../play/run.js";
import type { Explorer, Work } from "./explorer.js";
import { featuresOf, keyOf } from "./facts.js";
import { crashOf, hasEnded, type Line, type PlayerMove, pacified, timeOf } from "./line.js";

// Plays moves. Every move goes through `extend`, so that it counts against the budget, and then through the lab's
// runner as a bot's requests do, so that the pace, the exits and the endings all apply.

/** A walk gets a new route when a monster blocks the way or the target has moved. */
const MOST_ROUTES_PER_WALK = 4;
/** A round is given at most this much of a route, which is more than a player can walk in one round. */
const MOST_TILES_PER_ROUND = 64;

let lastChoices: { state: GameState; playerId: string; type: string; choices: readonly CustomAction[] } | undefined;

export function startLine({ clocks }: Explorer, run: Run): Line {
  const features = featuresOf(run.state, clocks);
  return { run, length: 0, features, key: keyOf(features), isCalm: false };
}

/** The line with one more move, or `undefined` if the move had no effect, as when the rules refuse it. */
export function* extend(explorer: Explorer, from: Line, { player, move }: PlayerMove): Work<Line | undefined> {
  if (hasEnded(from) || !canAct(from.run, from.run.players[player])) return undefined;
  const run = branchOf(from.run);
  const lineWith = (sent: string): Line => ({
    run,
    length: from.length + 1,
    last: { player, move, sent, from },
    features: from.features,
    key: from.key,
    isCalm: from.isCalm,
  });
  explorer.currentLine = lineWith(move.verb);
  yield;
  try {
    const playing = playMove(run, run.players[player], move);
    const sent = yield* from.isCalm ? keepingCalm(run, playing) : playing;
    if (sent === undefined) return undefined;
    const features = featuresOf(run.state, explorer.clocks, { timeMs: timeOf(from), features: from.features });
    return { ...lineWith(sent), features, key: keyOf(features) };
  } catch (error) {
    return { ...lineWith(move.verb), crash: crashOf(error) };
  } finally {
    explorer.steps++;
    // Refusals are needed only for the coverage counts, so they are taken out of the run to save memory.
    const refusals = run.refusals.splice(0);
    addCoverage(explorer.coverage, coverageOfRun({ actions: run.actions.slice(from.run.actions.length), refusals }));
  }
}

/** Plays the moves in order, and skips those that have no effect. */
export function* follow(explorer: Explorer, from: Line, moves: readonly PlayerMove[]): Work<Line> {
  let line = from;
  for (const move of moves) line = (yield* extend(explorer, line, move)) ?? line;
  return line;
}

export function waitFor(explorer: Explorer, from: Line, ms: number): Work<Line> {
  const player = from.run.players.findIndex(({ fate }) => fate === "alive");
  return follow(explorer, from, ms > 0 ? [{ player, move: { verb: "wait", ms } }] : []);
}

/** Whether the metric would count the run as won if it ended here. */
export function meetsGoal({ metric }: Explorer, { run, crash }: Line): boolean {
  return crash === undefined && metricOf(run, metric) > 0;
}

/** Pacifies the game again after every round, because a ruleset may spawn monsters or hurt players at any time. */
function* keepingCalm<Result>(run: Run, playing: Work<Result>): Work<Result> {
  for (;;) {
    const { done, value } = playing.next();
    run.state = pacified(run);
    if (done) return value;
    yield;
  }
}

/** Plays a move, and returns the type of the last action that it sent, or `undefined` if the move had no effect. */
function* playMove(run: Run, player: BotPlayer, move: Move): Work<string | undefined> {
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

/** The ruleset's `choices`. The last result is cached, because it is needed to list the moves and to play each one. */
export function choicesIn({ prepared: { rules } }: Run): Choices {
  return (state, playerId, type) => {
    if (lastChoices?.state !== state || lastChoices.playerId !== playerId || lastChoices.type !== type)
      lastChoices = { state, playerId, type, choices: rules.choices(state, playerId, type) };
    return lastChoices.choices;
  };
}

export function canAct(run: Run, { fate }: BotPlayer): boolean {
  return fate === "alive" && !isOver(run);
}

/** Sends an action without letting time pass, and returns whether it was accepted. */
export function sendAtOnce(run: Run, player: BotPlayer, action: unknown): boolean {
  takeThought(run, player, run.prepared.scenario.pace.thinkMs, () => [action]);
  return player.refusals.length === 0;
}

/** Walks the move's route, and returns whether the player can now try the move's action. */
function* walk(run: Run, player: BotPlayer, move: Move): Work<boolean> {
  const { map } = run.state;
  for (let routes = 0; routes < MOST_ROUTES_PER_WALK; routes++) {
    let route = routeOf(run.state, player.id, move);
    if (route === undefined) return false;
    if (route.length === 1) return true;
    for (let isBlocked = false; route.length > 1 && !isBlocked; ) {
      const { terrainChanges } = run.state;
      const steps = route.slice(1, 1 + MOST_TILES_PER_ROUND).map((to) => ({ type: "movePlayer", to }));
      yield playRound(run, (each) => (each === player ? steps : []));
      if (!canAct(run, player) || run.state.map !== map) return false;
      const { position } = playerIn(run, player);
      // A player who spent the round opening a door has not moved, but is not blocked.
      isBlocked = samePosition(position, route[0]) && run.state.terrainChanges === terrainChanges;
      route = restOf(route, position);
      if (route === undefined) return false;
    }
    if (route.length === 1 && move.verb !== "strike") return true;
  }
  // The walk fell short, but the action may still work: an item under a monster can be picked up from beside it.
  return true;
}

/** Sends the move's action, which takes no time. A spent once-per-turn action first waits for the next turn. */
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
