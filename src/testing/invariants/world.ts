import { type GameState, loadGame, type Step, WardlightError } from "../../index.js";
import { hashJson } from "../../kernel/hash.js";
import { show } from "../../kernel/text.js";

const ROUNDING_MS = 1e-6;

/** A refusal from `run` comes with the effects of earlier actions, so only a refused first action is checked. */
export function* refusalChangesNothing(before: GameState, { state, events, refusal }: Step): Generator<string> {
  if (refusal === undefined || (refusal.index ?? 0) > 0) return;
  if (state !== before || events.length > 0)
    yield `the refusal ${show(refusal.code)} came with another state or with events.`;
}

export function* timeRunsForward(before: GameState, { state, events }: Step): Generator<string> {
  if (state.turn < before.turn) yield `the turn went from ${before.turn} back to ${state.turn}.`;
  let nowMs = before.timeMs;
  for (const { type, atMs } of [...events, { type: "the step's end", atMs: state.timeMs }]) {
    if (!(atMs >= nowMs)) yield `${type} is at ${atMs} ms, after something at ${nowMs} ms.`;
    nowMs = atMs;
  }
}

/** No time passes in the equipment phase. Once that phase is over, it never returns and no loadout is chosen. */
export function* loadoutsStayLocked(before: GameState, { state, events }: Step): Generator<string> {
  let { phase } = before;
  for (const { type } of events) {
    if (type === "loadoutSelected" && phase !== "equipment") yield "a loadout was chosen during the investigation.";
    if (type === "investigationStarted") phase = "investigation";
  }
  if (state.phase !== phase) yield `the phase is ${state.phase}, and by the events ${phase}.`;
  if (phase === "equipment" && state.timeMs + state.turn > before.timeMs + before.turn)
    yield "time passed in the equipment phase.";
}

/** A player regains walking time no faster than the clock runs, except in the equipment phase, where it stops. */
export function* paceReturnsWithTime(before: GameState, { state, events }: Step): Generator<string> {
  if (before.phase === "equipment") return;
  const passedMs = state.timeMs - before.timeMs;
  const usedBefore = new Map(before.players.map(({ id, pace }) => [id, pace?.usedMs ?? 0]));
  for (const event of events) if (event.type === "playerAdded") usedBefore.delete(event.playerId);
  for (const { id, pace } of state.players) {
    const regainedMs = (usedBefore.get(id) ?? 0) - (pace?.usedMs ?? 0);
    if (regainedMs > passedMs + ROUNDING_MS)
      yield `${show(id)} regained ${regainedMs} ms of walking in ${passedMs} ms.`;
  }
}

/** A player dies with one `playerDied`, and does not come back. */
export function* theDeadStayDead(before: GameState, { state, events }: Step): Generator<string> {
  const living = new Map(before.players.map(({ id, alive }) => [id, alive]));
  for (const event of events) {
    // A player may be added already dead.
    if (event.type === "playerAdded") living.delete(event.playerId);
    if (event.type !== "playerDied") continue;
    if (living.get(event.playerId) === false) yield `${show(event.playerId)} died twice.`;
    living.set(event.playerId, false);
  }
  for (const { id, alive } of state.players) {
    if (alive !== (living.get(id) ?? alive))
      yield `${show(id)} ${alive ? "came back to life" : "died without an event"}.`;
  }
}

/**
 * The seed and the ruleset never change. The depth and the map change only with `floorEntered`, and the config with
 * `configChanged`.
 */
export function* setupNeverChanges(before: GameState, { state, events }: Step): Generator<string> {
  const rulesOf = ({ ruleset }: GameState): string => (ruleset ? `${show(ruleset.name)} ${ruleset.version}` : "none");
  if (rulesOf(before) !== rulesOf(state)) yield `the ruleset went from ${rulesOf(before)} to ${rulesOf(state)}.`;
  const allowedBy = { seed: undefined, depth: "floorEntered", map: "floorEntered", config: "configChanged" };
  for (const key of ["seed", "depth", "map", "config"] as const) {
    if (before[key] === state[key] || events.some(({ type }) => type === allowedBy[key])) continue;
    if (hashJson(before[key]) !== hashJson(state[key])) yield `the ${key} changed.`;
  }
}

/** The state passes every check of `loadGame`: shape, ranges, ids, positions, timers and random streams. */
export function* stateIsValid(_before: GameState, { state }: Step): Generator<string> {
  try {
    loadGame(state);
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    yield error.message;
  }
}
