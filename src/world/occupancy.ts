import type { GameMap } from "../grid/map.js";
import type { Position } from "../grid/position.js";
import { emptyTileIndex, firstOn, link, type TileIndex } from "../grid/tile-index.js";
import { type Refusal, refuse } from "../model/step.js";
import { type Draft, NOTES } from "./draft.js";
import { NOT_FOUND } from "./list-draft.js";
import { indexesOf } from "./lists.js";
import { hasPlayer, type Party } from "./party.js";
import { describePlace } from "./terrain.js";

// Who stands on which tile. actors.ts keeps the index of monsters up to date.

/** (x, y) must be a tile of the map. */
export function hasMonster(draft: Draft, x: number, y: number): boolean {
  return draft.monsters.length > 0 && firstOn(occupancyOf(draft), x, y) !== NOT_FOUND;
}

/** The index of a monster on a tile of the map, or NOT_FOUND. */
export function monsterOn(draft: Draft, { x, y }: Position): number {
  const occupancy = occupancyOf(draft);
  let first = firstOn(occupancy, x, y);
  // After a teleport several monsters may share the tile.
  // Take the oldest, since their order in the index is no part of the state.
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

/**
 * Needs a map, as monsters do.
 * The index is built again if a ruleset's function has called a reducer, whose draft took its memory.
 */
function occupancyOf(draft: Draft): TileIndex {
  const notes = draft[NOTES];
  if (!notes.occupancy?.isValid) {
    const { monsters } = draft;
    notes.occupancy = emptyTileIndex(draft.map as GameMap);
    for (const index of indexesOf(monsters)) link(notes.occupancy, monsters[index].position, index);
  }
  return notes.occupancy;
}
