import type { Entity } from "../model/actors.js";
import { fadeTraces } from "../protection/wards.js";
import { type Draft, editEntity, emit, NOTES } from "../world/draft.js";
import { finishPhase } from "./phases.js";

const NEVER = Number.POSITIVE_INFINITY;

export function fireDueTimers(draft: Draft): void {
  if (draft[NOTES].soonestDeadlineMs > draft.timeMs) return;
  fireEntityTimers(draft);
  fadeTraces(draft);
  draft[NOTES].soonestDeadlineMs = soonestDeadline(draft);
}

export function soonestDeadline({ entities, smoke, footprints }: Draft): number {
  let soonest = NEVER;
  for (const entity of entities) soonest = Math.min(soonest, soonestDeadlineOf(entity));
  for (const { untilMs } of smoke) soonest = Math.min(soonest, untilMs);
  for (const { untilMs } of footprints) soonest = Math.min(soonest, untilMs);
  return soonest;
}

function soonestDeadlineOf({ heldUntilMs, blindUntilMs, slowedUntilMs, phaseUntilMs }: Entity): number {
  return Math.min(heldUntilMs ?? NEVER, blindUntilMs ?? NEVER, slowedUntilMs ?? NEVER, phaseUntilMs ?? NEVER);
}

function fireEntityTimers(draft: Draft): void {
  const { timeMs: atMs } = draft;
  const isDue = (deadline: number | null): boolean => deadline !== null && deadline <= atMs;
  for (let index = 0; index < draft.entities.length; index++) {
    if (!isDue(soonestDeadlineOf(draft.entities[index]))) continue;
    const entity = editEntity(draft, index);
    const { id: entityId, position } = entity;
    if (isDue(entity.heldUntilMs)) {
      entity.heldUntilMs = null;
      emit(draft, { type: "huntPreventionEnded", atMs, entityId });
    }
    if (isDue(entity.blindUntilMs)) {
      entity.blindUntilMs = null;
      emit(draft, { type: "entityBlindnessEnded", atMs, entityId });
    }
    if (isDue(entity.slowedUntilMs)) {
      entity.slowedUntilMs = null;
      emit(draft, { type: "entitySlowingEnded", atMs, entityId, position });
    }
    // A phase may last no time at all. Idle has no deadline, so this ends within three rounds.
    while (isDue(entity.phaseUntilMs)) finishPhase(draft, entity);
  }
}
