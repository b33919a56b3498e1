import { fireEntityTimers, soonestDeadlineOf } from "../hunt/timers.js";
import { fadeTraces } from "../protection/traces.js";
import { type Draft, NOTES } from "../world/draft.js";

export function fireDueTimers(draft: Draft): void {
  if (draft[NOTES].soonestDeadlineMs > draft.timeMs) return;
  fireEntityTimers(draft);
  fadeTraces(draft);
  draft[NOTES].soonestDeadlineMs = soonestDeadline(draft);
}

export function soonestDeadline({ entities, smoke, footprints }: Draft): number {
  let soonest = Number.POSITIVE_INFINITY;
  for (const entity of entities) soonest = Math.min(soonest, soonestDeadlineOf(entity));
  for (const { untilMs } of smoke) soonest = Math.min(soonest, untilMs);
  for (const { untilMs } of footprints) soonest = Math.min(soonest, untilMs);
  return soonest;
}
