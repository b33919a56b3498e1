import type { GameMap } from "../grid/map.js";
import type { Position } from "../grid/position.js";
import { emptyTileIndex, firstOn, link, type TileIndex, unlink } from "../grid/tile-index.js";
import type { Monster } from "../model/actors.js";
import { type Refusal, refuse } from "../model/step.js";
import { append, type Draft, editMonster, NOTES, removeAt } from "./draft.js";
import { carryLights, removeHeldLights } from "./held-lights.js";
import { NOT_FOUND } from "./list-draft.js";
import { NO_MONSTER } from "./lists.js";
import { hasPlayer, type Party } from "./party.js";
import { describePlace } from "./terrain.js";

/** For a tile of the map. */
export function hasMonster(draft: Draft, x: number, y: number): boolean {
  return draft.monsters.length > 0 && firstOn(occupancyOf(draft), x, y) !== NOT_FOUND;
}

/** The index of a monster on a tile of the map, or NOT_FOUND. */
export function monsterOn(draft: Draft, { x, y }: Position): number {
  const occupancy = occupancyOf(draft);
  let first = firstOn(occupancy, x, y);
  // After a teleport several may share the tile, and their order in the index is not part of the state.
  for (let other = first; other !== NOT_FOUND; other = occupancy.next[other]) first = Math.min(first, other);
  return first;
}

export function hasBody(draft: Draft, party: Party, x: number, y: number): boolean {
  return hasMonster(draft, x, y) || hasPlayer(party, x, y);
}

export function refuseOccupied(tile: Position): Refusal {
  return refuse("occupied", `Someone already stands on ${describePlace(tile)}.`);
}

/** The indexes of the monsters on `tiles`, in spawn order. */
export function monstersOn(draft: Draft, tiles: readonly Position[]): number[] {
  const occupancy = occupancyOf(draft);
  const found: number[] = [];
  for (const { x, y } of tiles) {
    for (let index = firstOn(occupancy, x, y); index !== NOT_FOUND; index = occupancy.next[index]) found.push(index);
  }
  return found.sort((a, b) => a - b);
}

// Monsters come, go and move only through these three, which keep the index and their lights true.

export function addMonster(draft: Draft, monster: Monster): number {
  const { occupancy } = draft[NOTES];
  const index = append(draft, "monsters", monster);
  if (occupancy?.isValid) link(occupancy, monster.position, index);
  return index;
}

export function deleteMonster(draft: Draft, index: number): void {
  const { occupancy } = draft[NOTES];
  if (occupancy?.isValid) unlink(occupancy, draft.monsters[index].position, index);
  removeHeldLights(draft, { monsterId: draft.monsters[index].id });
  removeAt(draft, "monsters", index);
}

export function placeMonster(draft: Draft, index: number, tile: Position): void {
  const { occupancy } = draft[NOTES];
  const monster = editMonster(draft, index);
  if (occupancy?.isValid) {
    unlink(occupancy, monster.position, index);
    link(occupancy, tile, index);
  }
  monster.position = tile;
  carryLights(draft, { monsterId: monster.id }, tile);
}

/** Only where there are monsters, and so a map. A ruleset's function may have used a reducer, and so taken the index. */
function occupancyOf(draft: Draft): TileIndex {
  const notes = draft[NOTES];
  if (!notes.occupancy?.isValid) {
    const { monsters } = draft;
    notes.occupancy = emptyTileIndex(draft.map as GameMap);
    for (let index = 0; index < monsters.length; index++) {
      if (monsters[index] !== NO_MONSTER) link(notes.occupancy, monsters[index].position, index);
    }
  }
  return notes.occupancy;
}
