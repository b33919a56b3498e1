import { fireEntityTimers, soonestDeadlineOf } from "../hunt/timers.js";
import { fadeTraces } from "../protection/traces.js";
import type { Draft } from "../world/draft.js";

export function fireDueTimers(draft: Draft): void {
  if (draft.soonestDeadlineMs > draft.timeMs) return;
  fireEntityTimers(draft);
  fadeTraces(draft);
  draft.soonestDeadlineMs = soonestDeadline(draft);
}

export function soonestDeadline({ entities, smoke, footprints }: Draft): number {
  let soonest = Number.POSITIVE_INFINITY;
  for (const entity of entities) soonest = Math.min(soonest, soonestDeadlineOf(entity));
  for (const { untilMs } of smoke) soonest = Math.min(soonest, untilMs);
  for (const { untilMs } of footprints) soonest = Math.min(soonest, untilMs);
  return soonest;
}
