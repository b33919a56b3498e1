import type { Position } from "../grid/position.js";
import type { Entity } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { spendPlacedCharge } from "../protection/loadout.js";
import { leaveFootprint, sagePreventionLeftMs, saltCrossings } from "../protection/wards.js";
import { type ActorDraft, type Draft, deadlineAfter, editEntity, emit } from "../world/draft.js";
import { cancelWarning } from "./phases.js";

// What sage and salt do to an entity.

export function spreadSage(draft: Draft): void {
  for (let index = 0; index < draft.entities.length; index++) {
    const entity = editEntity(draft, index);
    if (entity.huntPhase === "warning") cancelWarning(draft, entity);
    if (entity.hunt !== null) {
      const durationMs = draft.config.protection.sage.blindMs;
      entity.blindUntilMs = deadlineAfter(draft, durationMs);
      entity.hunt = { ...entity.hunt, trackedPlayerIds: [] };
      entity.errand = null;
      emit(draft, { type: "entityBlinded", atMs: draft.timeMs, entityId: entity.id, durationMs });
    }
    preventHunts(draft, entity, sagePreventionLeftMs(draft, draft.config.entities[entity.kind]));
  }
}

export function preventHunts(draft: Draft, entity: ActorDraft<Entity>, durationMs: number): void {
  entity.heldUntilMs = deadlineAfter(draft, durationMs);
  emit(draft, { type: "huntPreventionStarted", atMs: draft.timeMs, entityId: entity.id, durationMs });
}

export function crossSalt(draft: Draft, entity: ActorDraft<Entity>, from: Position, to: Position): void {
  const { timeMs: atMs } = draft;
  const { id: entityId } = entity;
  const response = draft.config.entities[entity.kind].salt;
  for (const { salt, position } of saltCrossings(draft, from, to)) {
    emit(draft, {
      type: response === "ignored" ? "saltIgnored" : "saltTriggered",
      atMs,
      entityId,
      position,
      itemId: salt.id,
    });
    if (response === "ignored") continue;
    spendPlacedCharge(draft, salt);
    leaveFootprint(draft, position, from, to);
    if (response === "unslowed") continue;
    const durationMs = draft.config.protection.salt.slowMs;
    entity.slowedUntilMs = deadlineAfter(draft, durationMs);
    emit(draft, { type: "entitySlowed", atMs, entityId, position, durationMs });
  }
}

export function speedFactorOf(state: GameState, entity: Entity): number {
  return (entity.speedFactor ?? 1) * (entity.slowedUntilMs === null ? 1 : state.config.protection.salt.slowFactor);
}
