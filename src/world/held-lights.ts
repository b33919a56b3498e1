import type { Position } from "../grid/position.js";
import type { ActorId } from "../model/actors.js";
import type { HostLight } from "../model/state.js";
import { type Draft, emit, indexIn, NOTES, removeAt, replaceAt } from "./draft.js";
import { NOT_FOUND } from "./list-draft.js";

// Whatever moves, turns or removes an actor calls these, which keep its lights with it.

/** Call after the actor has moved to `position`, or has turned there. */
export function carryLights(draft: Draft, holder: ActorId, position: Position): void {
  for (const index of lightsHeldBy(draft, holder)) {
    const light = draft.lights[index];
    if (light.position !== position) replaceAt(draft, "lights", index, { ...light, position });
    draft[NOTES].lightChanges++;
  }
}

/** Call for the walk of an actor who has no facing. Their cones then point that way, unless those have one. */
export function pointLights(draft: Draft, holder: ActorId, from: Position, to: Position): void {
  if (draft.lights.length === 0 || (from.x === to.x && from.y === to.y)) return;
  const heading = { x: to.x - from.x, y: to.y - from.y };
  for (const index of lightsHeldBy(draft, holder)) {
    const light = draft.lights[index];
    if (light.coneDegrees !== undefined && light.facing === undefined)
      replaceAt(draft, "lights", index, { ...light, heading });
  }
}

export function removeHeldLights(draft: Draft, holder: ActorId): void {
  for (const index of lightsHeldBy(draft, holder)) removeLightAt(draft, index);
}

export function removeLightAt(draft: Draft, index: number): void {
  const { id: lightId, position } = draft.lights[index];
  removeAt(draft, "lights", index);
  draft[NOTES].lightChanges++;
  emit(draft, { type: "lightRemoved", atMs: draft.timeMs, lightId, position });
}

/** Call for each light that is set. */
export function noteHolder(draft: Draft, { id, holder }: HostLight): void {
  const { heldLightIds } = draft[NOTES];
  if (holder !== undefined) heldLightIds?.set(keyOf(holder), (heldLightIds.get(keyOf(holder)) ?? new Set()).add(id));
}

const NONE: readonly number[] = [];

/** Their indexes, in order. */
function lightsHeldBy(draft: Draft, holder: ActorId): readonly number[] {
  if (draft.lights.length === 0) return NONE;
  const notes = draft[NOTES];
  if (notes.heldLightIds === undefined) {
    notes.heldLightIds = new Map();
    for (const light of draft.lights) noteHolder(draft, light);
  }
  const ids = notes.heldLightIds.size === 0 ? undefined : notes.heldLightIds.get(keyOf(holder));
  if (ids === undefined) return NONE;
  const indexes: number[] = [];
  for (const id of ids) {
    // The index is not told when a light goes or changes hands.
    const index = indexIn(draft, "lights", id);
    const present = index === NOT_FOUND ? undefined : draft.lights[index].holder;
    if (present !== undefined && keyOf(present) === keyOf(holder)) indexes.push(index);
    else ids.delete(id);
  }
  return indexes.sort((a, b) => a - b);
}

function keyOf(holder: ActorId): string {
  return "monsterId" in holder
    ? `m${holder.monsterId}`
    : "playerId" in holder
      ? `p${holder.playerId}`
      : `e${holder.entityId}`;
}
