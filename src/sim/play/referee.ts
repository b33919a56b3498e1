import type { Position } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { apart } from "../bots/route.js";
import { isOnExit } from "./endings.js";
import { type Game, isPlaying, perform, playerIn, type Seat } from "./game.js";
import { LazyView, sealed } from "./view.js";

const MOST_ACTIONS_A_THOUGHT = 256;
/** What rounding leaves of a time that is spent. */
const NO_TIME_MS = 1e-6;

/** Asks a bot what its player does in the next `spanMs`, and does as much of it as a player could. */
export function takeThought(game: Game, seat: Seat, spanMs: number): void {
  if (seat.waitsAtExit && isPlaying(game, seat)) leaveIfAtExit(game, seat);
  if (!isPlaying(game, seat)) return;
  const { rules } = game.stage;
  const { floorsEntered } = game;
  let timeLeftMs = spanMs;
  for (const wish of consult(game, seat)) {
    // What was meant for one floor is not done on the next.
    if (!isPlaying(game, seat) || game.floorsEntered !== floorsEntered) return;
    // Most of a route lies past the time that there is, and checking it would cost more than walking the rest.
    if (timeLeftMs <= NO_TIME_MS && isRecord(wish) && wish.type === "movePlayer") continue;
    game.running = seat;
    const action = rules.parsePlayerAction(wish, seat.id);
    game.running = undefined;
    if (action.type === "movePlayer") {
      timeLeftMs = move(game, seat, action.to, timeLeftMs);
    } else if (!rules.oncePerTurn.has(action.type)) {
      perform(game, action);
    } else if (seat.lastTurns.get(action.type) !== game.state.turn && !perform(game, action).refusal) {
      seat.lastTurns.set(action.type, game.state.turn);
    }
  }
}

function consult(game: Game, seat: Seat): readonly unknown[] {
  const { think, isBuiltIn } = seat.steering;
  const self = playerIn(game, seat);
  const view = isBuiltIn ? new LazyView(game.state, self) : sealed(game.stage.rules.viewFor(game.state, seat.id));
  game.running = seat;
  const decision: unknown = think(view, seat.memory, seat.random);
  if (!isRecord(decision) || !Array.isArray(decision.actions)) {
    // Nobody else waits for it, and a rejection without a handler would end the process.
    if (decision instanceof Promise) decision.catch(() => undefined);
    throw new Error(
      `it returned ${decision instanceof Promise ? "a promise" : show(decision)}. Return { actions: [...], memory }.`,
    );
  }
  if (decision.actions.length > MOST_ACTIONS_A_THOUGHT) {
    throw new Error(
      `it returned ${decision.actions.length} actions. Return at most ${MOST_ACTIONS_A_THOUGHT} at a time.`,
    );
  }
  seat.memory = decision.memory;
  game.running = undefined;
  return decision.actions;
}

/** Walks towards `to` on the player's own level, and returns the time that is left. An obstacle takes it all. */
function move(game: Game, seat: Seat, to: Position, timeLeftMs: number): number {
  const { pace } = game.stage.scenario;
  const { position: from, sneaking } = playerIn(game, seat);
  const metersPerSecond = sneaking ? pace.sneakMetersPerSecond : pace.walkMetersPerSecond;
  const tilesPerMs = metersPerSecond / game.state.config.world.metersPerTile / 1000;
  const tiles = apart(from, to);
  if (tiles === 0 || tilesPerMs === 0) return timeLeftMs;
  const neededMs = tiles / tilesPerMs;
  const part = timeLeftMs / neededMs;
  const end =
    neededMs <= timeLeftMs + NO_TIME_MS
      ? { x: to.x, y: to.y }
      : { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  perform(game, { type: "movePlayer", playerId: seat.id, to: end });
  if (!isPlaying(game, seat)) return 0;

  const { position } = playerIn(game, seat);
  leaveIfAtExit(game, seat);
  return position.x === end.x && position.y === end.y ? timeLeftMs - neededMs : 0;
}

/** The runner asks as any host would, so a ruleset may refuse. */
function leaveIfAtExit(game: Game, seat: Seat): void {
  const { map } = game.state;
  const { atExit = true } = game.stage.scenario.end;
  seat.waitsAtExit = atExit && map !== null && isOnExit(map, playerIn(game, seat).position);
  if (seat.waitsAtExit) perform(game, { type: "removePlayer", playerId: seat.id });
}
