import type { Facing } from "../grid/cone.js";
import { type Position, samePosition } from "../grid/position.js";
import { link, unlink } from "../grid/tile-index.js";
import type { ActorId, Monster } from "../model/actors.js";
import { isLitTorch } from "../model/items.js";
import type { Editable } from "./copies.js";
import {
  append,
  type Draft,
  editEntity,
  editMonster,
  editPlayer,
  emit,
  forgetLight,
  listIn,
  NOTES,
  removeFrom,
} from "./draft.js";
import { dropToGround } from "./ground-items.js";
import { carryLights, lightsHeldBy, pointLights, removeHeldLights } from "./host-lights.js";
import type { Actor } from "./ids.js";
import { type ActorList, membersOf } from "./lists.js";

// The only code that moves, turns or removes an actor. It keeps all that follows an actor up to date: the lights that
// it holds, the index of occupied tiles and the light cache.

/** Moves an actor and emits the event. The cones that it holds turn the way that it walks, unless it has a facing. */
export function moveActor(draft: Draft, list: ActorList, index: number, to: Position, isTeleport = false): void {
  const actor = actorsIn(draft, list)[index];
  const { id, position: from } = actor;
  if (samePosition(from, to)) return;
  placeActor(draft, list, index, to);
  if (draft.lights.length > 0 && !isTeleport && !("facing" in actor && actor.facing))
    pointLights(draft, actorIdOf(list, id), from, to);

  const { timeMs: atMs } = draft;
  if (list === "players") emit(draft, { type: "playerMoved", atMs, playerId: id, position: to, from });
  else if (list === "monsters") emit(draft, { type: "monsterMoved", atMs, monsterId: id, position: to, from });
  else emit(draft, { type: "entityMoved", atMs, entityId: id, position: to, from });
}

/** `moveActor` without the event, for a new floor and for a move that is only tried out. */
export function placeActor(draft: Draft, list: ActorList, index: number, to: Position): void {
  const actor: Editable<Actor> = editActor(draft, list, index);
  const { id, position: from } = actor;
  actor.position = to;
  if (draft.lights.length > 0) carryLights(draft, actorIdOf(list, id), to);

  if (list === "players") forgetLight(draft);
  if (list !== "monsters") return;
  const { occupancy, lightCache } = draft[NOTES];
  if (occupancy?.isValid) {
    unlink(occupancy, from, index);
    link(occupancy, to, index);
  }
  if (isLitTorch(draft.monsters[index].pocketConsumable)) lightCache?.torchMoved(draft, index, from, to);
}

export function turnMonster(draft: Draft, index: number, facing: Facing): void {
  const monster: Editable<Monster> = editMonster(draft, index);
  monster.facing = facing;
  // A cone that it holds turns with it.
  if (lightsHeldBy(draft, { monsterId: monster.id }).length > 0) forgetLight(draft);
}

/** Returns its index. */
export function addMonster(draft: Draft, monster: Monster): number {
  const { occupancy } = draft[NOTES];
  const index = append(draft, "monsters", monster);
  if (occupancy?.isValid) link(occupancy, monster.position, index);
  return index;
}

/** Takes an actor out of the game, with the lights that it holds. The caller emits the event that says why. */
export function removeActor(draft: Draft, list: ActorList, index: number): void {
  const { id, position } = actorsIn(draft, list)[index];
  const { occupancy } = draft[NOTES];
  if (list === "monsters" && occupancy?.isValid) unlink(occupancy, position, index);
  removeHeldLights(draft, actorIdOf(list, id));
  removeFrom(draft, listIn(draft, list), index);
}

/** A dead player stays in the game, but drops their inventory and loses the lights that they hold. */
export function leaveCorpse(draft: Draft, index: number): void {
  const player = editPlayer(draft, index);
  const { id: playerId, position, inventory } = player;
  player.hp = 0;
  player.alive = false;
  player.inventory = [];
  forgetLight(draft);
  for (const item of membersOf(inventory)) dropToGround(draft, item, position, { playerId });
  removeHeldLights(draft, { playerId });
}

/** `draft[list]`, spelt out because V8 then finds the field much sooner. */
function actorsIn(draft: Draft, list: ActorList): readonly Actor[] {
  if (list === "players") return draft.players;
  return list === "monsters" ? draft.monsters : draft.entities;
}

function editActor(draft: Draft, list: ActorList, index: number): Actor {
  if (list === "players") return editPlayer(draft, index);
  return list === "monsters" ? editMonster(draft, index) : editEntity(draft, index);
}

function actorIdOf(list: ActorList, id: string): ActorId {
  if (list === "players") return { playerId: id };
  return list === "monsters" ? { monsterId: id } : { entityId: id };
}
