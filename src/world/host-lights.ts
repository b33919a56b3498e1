import type { Position } from "../grid/position.js";
import type { ActorId } from "../model/actors.js";
import type { HostLight } from "../model/state.js";
import { append, type Draft, emit, indexIn, NOTES, removeAt, replaceAt } from "./draft.js";
import { NOT_FOUND } from "./list-draft.js";
import { membersOf } from "./lists.js";

// The lights that `setLight` makes, and which actor holds each. actors.ts keeps a held light with its holder.

/** Adds a light, or replaces the one with its id. */
export function putLight(draft: Draft, light: HostLight): void {
  const index = indexIn(draft, "lights", light.id);
  if (index === NOT_FOUND) append(draft, "lights", light);
  else replaceAt(draft, "lights", index, light);
  indexHolder(draft, light);
}

/** Brings an actor's lights to where it stands. */
export function carryLights(draft: Draft, holder: ActorId, position: Position): void {
  for (const index of lightsHeldBy(draft, holder))
    replaceAt(draft, "lights", index, { ...draft.lights[index], position });
}

/** Points an actor's cones the way that it walked, unless they have a facing of their own. */
export function pointLights(draft: Draft, holder: ActorId, from: Position, to: Position): void {
  if (from.x === to.x && from.y === to.y) return;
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
  emit(draft, { type: "lightRemoved", atMs: draft.timeMs, lightId, position });
}

function indexHolder(draft: Draft, { id, holder }: HostLight): void {
  const { heldLightIds } = draft[NOTES];
  if (holder !== undefined) heldLightIds?.set(keyOf(holder), (heldLightIds.get(keyOf(holder)) ?? new Set()).add(id));
}

const NONE: readonly number[] = [];

/** The indexes of the lights that an actor holds, in order. */
export function lightsHeldBy(draft: Draft, holder: ActorId): readonly number[] {
  if (draft.lights.length === 0) return NONE;
  const notes = draft[NOTES];
  if (notes.heldLightIds === undefined) {
    notes.heldLightIds = new Map();
    for (const light of membersOf(draft.lights)) indexHolder(draft, light);
  }
  const ids = notes.heldLightIds.size === 0 ? undefined : notes.heldLightIds.get(keyOf(holder));
  if (ids === undefined) return NONE;
  const indexes: number[] = [];
  for (const id of ids) {
    // `heldLightIds` keeps the entry of a light that has gone or changed hands, so each entry is checked.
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
