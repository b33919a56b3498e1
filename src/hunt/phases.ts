import { rollBetween, rollChance } from "../kernel/random.js";
import type { Entity, HuntPhase } from "../model/actors.js";
import { killPlayer } from "../players/harm.js";
import { spendPlacedCharge } from "../protection/loadout.js";
import { wardingCrucifix } from "../protection/wards.js";
import { type ActorDraft, type Draft, deadlineAfter, emit } from "../world/draft.js";

// idle → warning → hunting → cooldown → idle. Every change of phase is in this file.

export function attemptToHunt(draft: Draft, entity: ActorDraft<Entity>): void {
  emitAtEntity(draft, entity, "huntStarting");
  if (entity.heldUntilMs !== null) {
    emitPreventionBySage(draft, entity);
  } else if (!isStoppedByCrucifix(draft, entity)) {
    enter(draft, entity, "warning", draft.config.hunt.warningMs);
    emitAtEntity(draft, entity, "huntWarningStarted");
  }
}

/** Moves on from a phase whose time is up. */
export function finishPhase(draft: Draft, entity: ActorDraft<Entity>): void {
  if (entity.huntPhase === "hunting") {
    stopHunting(draft, entity);
  } else if (entity.huntPhase === "cooldown") {
    enter(draft, entity, "idle", null);
    emit(draft, { type: "cooldownEnded", atMs: draft.timeMs, entityId: entity.id });
  } else if (!(draft.config.protection.crucifix.stopsWarnings && isStoppedByCrucifix(draft, entity))) {
    startHunting(draft, entity);
  }
}

export function cancelWarning(draft: Draft, entity: ActorDraft<Entity>): void {
  enter(draft, entity, "idle", null);
  emitPreventionBySage(draft, entity);
}

export function stopHunting(draft: Draft, entity: ActorDraft<Entity>): void {
  rest(draft, entity);
  emitAtEntity(draft, entity, "huntEnded");
}

export function kill(draft: Draft, entity: ActorDraft<Entity>, playerIndex: number): void {
  killPlayer(draft, playerIndex, entity.id);
  stopHunting(draft, entity);
}

function startHunting(draft: Draft, entity: ActorDraft<Entity>): void {
  const { durationMs, hidingSearchChance } = draft.config.hunt;
  const searchesHidingSpots = rollChance(entity, hidingSearchChance);
  enter(draft, entity, "hunting", rollBetween(entity, durationMs.min, durationMs.max));
  entity.hunt = { startedAtMs: draft.timeMs, searchesHidingSpots, trackedPlayerIds: [], detectedPlayerIds: [] };
  emitAtEntity(draft, entity, "huntStarted");
}

function isStoppedByCrucifix(draft: Draft, entity: ActorDraft<Entity>): boolean {
  const crucifix = wardingCrucifix(draft, entity);
  if (crucifix === undefined) return false;
  const chargesRemaining = spendPlacedCharge(draft, crucifix);
  const { id: itemId, position } = crucifix;
  rest(draft, entity);
  emit(draft, {
    type: "huntPrevented",
    atMs: draft.timeMs,
    entityId: entity.id,
    by: "crucifix",
    itemId,
    position,
    chargesRemaining,
  });
  return true;
}

function rest(draft: Draft, entity: ActorDraft<Entity>): void {
  const { cooldownFactor } = draft.config.entities[entity.kind];
  enter(draft, entity, "cooldown", Math.round(draft.config.hunt.cooldownMs * cooldownFactor));
}

function enter(draft: Draft, entity: ActorDraft<Entity>, phase: HuntPhase, durationMs: number | null): void {
  entity.huntPhase = phase;
  entity.phaseUntilMs = durationMs === null ? null : deadlineAfter(draft, durationMs);
  entity.hunt = null;
  // The end of a cooldown keeps the errand.
  // If the entity stopped there, players could time the cooldown and tell its kind.
  if (phase !== "idle") entity.errand = null;
}

function emitPreventionBySage(draft: Draft, entity: Entity): void {
  emit(draft, { type: "huntPrevented", atMs: draft.timeMs, entityId: entity.id, by: "sage" });
}

function emitAtEntity(
  draft: Draft,
  entity: Entity,
  type: "huntStarting" | "huntWarningStarted" | "huntStarted" | "huntEnded",
): void {
  emit(draft, { type, atMs: draft.timeMs, entityId: entity.id, position: entity.position });
}
