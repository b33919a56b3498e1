import * as z from "zod/mini";
import { chebyshev, type Position, positionSchema, sameTile, tileOf } from "../grid/position.js";
import type { Entity, Monster } from "../model/actors.js";
import { isRefusal, type Reducer, type Refusal, refuse } from "../model/step.js";
import { clearTile } from "../protection/place.js";
import { isShielded, refuseBlocked } from "../world/distance.js";
import { type Draft, emit } from "../world/draft.js";
import { findLivingPlayer } from "../world/ids.js";
import { membersOf } from "../world/lists.js";
import { hasBody, refuseOccupied } from "../world/occupancy.js";
import { partyOf } from "../world/party.js";
import { changeTerrain, describePlace, requireGrid, swingOpen, terrainOf } from "../world/terrain.js";
import { defineReducer } from "./command.js";
import { type PlayerRef, playerRef } from "./inputs.js";

/** The input of `openDoor` and `closeDoor`. */
export interface DoorInput extends PlayerRef {
  /** On the door's tile. */
  readonly position: Position;
}

const doorSchema = z.strictObject({ ...playerRef, position: positionSchema });

/** A player opens the closed door on a tile beside them, and stays where they are. */
export const openDoor: Reducer<DoorInput> = defineReducer("openDoor", doorSchema, (draft, input) => {
  const tile = tileOf(input.position);
  const refusal = refuseHandling(draft, input.playerId, tile, () => {
    const terrain = terrainOf(draft, tile);
    if (terrain === "lockedDoor") return refuse("blocked", `The door at ${describePlace(tile)} is locked.`);
    if (terrain !== "closedDoor") return refuse("notClosed", `There is no closed door at ${describePlace(tile)}.`);
  });
  if (refusal) return refusal;
  swingOpen(draft, requireGrid(draft, "A door"), tile);
});

/**
 * A player closes the open door on a tile beside them. Items in the doorway are pushed out of it. Whoever has just
 * opened it holds it until they have acted again.
 */
export const closeDoor: Reducer<DoorInput> = defineReducer("closeDoor", doorSchema, (draft, input) => {
  const tile = tileOf(input.position);
  const refusal = refuseHandling(draft, input.playerId, tile, () => {
    if (terrainOf(draft, tile) !== "openDoor")
      return refuse("notOpen", `There is no open door at ${describePlace(tile)}.`);
  });
  if (refusal) return refusal;
  if (hasBody(draft, partyOf(draft), tile.x, tile.y)) return refuseOccupied(tile);
  const holdsIt = ({ openedDoor }: Monster | Entity): boolean => openedDoor !== undefined && sameTile(openedDoor, tile);
  if (membersOf(draft.monsters).some(holdsIt) || draft.entities.some(holdsIt))
    return refuse("occupied", `Something is holding the door at ${describePlace(tile)} open.`);
  changeTerrain(draft, requireGrid(draft, "A door"), tile, "closedDoor");
  emit(draft, { type: "doorClosed", atMs: draft.timeMs, position: tile });
  clearTile(draft, tile);
});

function refuseHandling(
  draft: Draft,
  playerId: string | undefined,
  tile: Position,
  refuseTerrain: () => Refusal | undefined,
): Refusal | undefined {
  const index = findLivingPlayer(draft, playerId);
  if (isRefusal(index)) return index;
  const hand = draft.players[index].position;
  // Reach comes first, so that a refusal tells a client nothing of a far tile.
  if (chebyshev(hand, tile) > 1) return refuse("outOfReach", `${describePlace(tile)} is not beside the player.`);
  return refuseTerrain() ?? (isShielded(draft, hand, tile) ? refuseBlocked() : undefined);
}
