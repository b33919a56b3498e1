import * as z from "zod/mini";
import { tickEntities } from "../hunt/tick.js";
import { fireDueTimers, soonestDeadline } from "../hunt/timers.js";
import { limits } from "../kernel/limits.js";
import { numberBetween } from "../kernel/scalars.js";
import { hasOnlyKeys, withFastPath } from "../kernel/validate.js";
import type { OptionalInputReducer, Reducer } from "../model/step.js";
import { passTurn } from "../monsters/turn.js";
import { drainSanity } from "../players/harm.js";
import { grantTurn, regainActions, regainTime, regainWhilePacking } from "../players/pace.js";
import { burnTorches } from "../torches/burn.js";
import { type Draft, NOTES } from "../world/draft.js";
import { defineReducer } from "./command.js";
import { noInput } from "./inputs.js";

/** Sixty frames of 1000/60 ms add up to a hair less than 1000, and must still end the second. */
const SNAP_MS = 1e-6;

/**
 * Lets time pass: timers end, entities think and move, sanity drains, monsters act and torches burn. Any split of the
 * same time into whole milliseconds gives the same game. A fraction of a millisecond is carried over to the next call.
 *
 * @example
 * const { state: next, events } = advance(state, { ms: frameMs });
 */
export const advance: Reducer<{ readonly ms: number }> = defineReducer(
  "advance",
  withFastPath(z.strictObject({ ms: numberBetween(0, limits.advanceMs) }), (input) => {
    const ms = hasOnlyKeys(input, ["ms"]) && input.ms;
    return typeof ms === "number" && ms > 0 && ms <= limits.advanceMs ? { ms } : undefined;
  }),
  (draft, { ms }) => {
    if (draft.phase === "equipment") return void regainWhilePacking(draft, ms);
    // The whole part is split off first, so that a whole frame leaves the carry exactly as it was.
    const wholeMs = Math.floor(ms);
    const fraction = draft.carryMs + (ms - wholeMs);
    const nearest = Math.round(fraction);
    const snapped = Math.abs(fraction - nearest) <= SNAP_MS ? nearest : fraction;
    draft.carryMs = snapped - Math.floor(snapped);
    runClock(draft, draft.timeMs + wholeMs + Math.floor(snapped));
    return undefined;
  },
);

/** Advances to the next turn. With `world.turnMs: null` the monsters act and the torches burn, and no time passes. */
export const endTurn: OptionalInputReducer = defineReducer("endTurn", noInput, (draft) => {
  if (draft.phase !== "equipment") {
    const { turnMs } = draft.config.world;
    if (turnMs === null) playTurn(draft);
    else runClock(draft, nextMultiple(draft.timeMs, turnMs));
  }
  grantTurn(draft);
  return undefined;
});

/**
 * Advances the clock to `untilMs`.
 * It jumps straight to each next timer, tick or turn, and plays them in that order.
 */
function runClock(draft: Draft, untilMs: number): void {
  const { tickMs, turnMs } = draft.config.world;
  const notes = draft[NOTES];
  notes.soonestDeadlineMs = soonestDeadline(draft);
  while (draft.timeMs < untilMs) {
    const nextTick = nextMultiple(draft.timeMs, tickMs);
    const nextTurn = turnMs === null ? Number.POSITIVE_INFINITY : nextMultiple(draft.timeMs, turnMs);
    const nextMs = Math.min(untilMs, notes.soonestDeadlineMs, nextTick, nextTurn);
    regainTime(draft, nextMs - draft.timeMs);
    draft.timeMs = nextMs;

    if (draft.timeMs === notes.soonestDeadlineMs) runPhase(draft, fireDueTimers);
    if (draft.timeMs === nextTick) {
      runPhase(draft, playTick);
      notes.hooks?.call("onTick");
    }
    if (draft.timeMs === nextTurn) playTurn(draft);
  }
}

function playTick(draft: Draft): void {
  drainSanity(draft);
  tickEntities(draft);
  fireDueTimers(draft);
}

function playTurn(draft: Draft): void {
  draft[NOTES].hooks?.call("onTurn");
  runPhase(draft, () => {
    passTurn(draft);
    burnTorches(draft);
    regainActions(draft);
    draft.turn++;
  });
}

function runPhase(draft: Draft, phase: (draft: Draft) => void): void {
  const { hooks } = draft[NOTES];
  if (hooks === undefined) phase(draft);
  else hooks.runPhase(phase);
}

function nextMultiple(timeMs: number, periodMs: number): number {
  return timeMs - (timeMs % periodMs) + periodMs;
}
