import { type Position, tileNumber } from "../grid/position.js";
import { limits } from "../kernel/limits.js";
import type { Monster } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { NOBODY } from "./distance.js";
import { append, type Draft, editMonster, type Occupancy, removeAt } from "./draft.js";
import { describePlace } from "./terrain.js";

/** Building an index takes about as long as this many scans. A single action stays below it, and a turn pays it once. */
const SCANS_PER_INDEX = 16;

export function isIndexWorthwhile(draft: Draft): boolean {
  return ++draft.scans > SCANS_PER_INDEX;
}

export function hasMonster(draft: Draft, x: number, y: number): boolean {
  if (draft.occupancy !== undefined || isIndexWorthwhile(draft)) return occupancyOf(draft).firstOnTile.has(keyOf(x, y));
  return draft.monsters.some(({ position }) => position.x === x && position.y === y);
}

export function hasLivingPlayer(state: GameState, x: number, y: number): boolean {
  for (const { alive, position } of state.players) {
    if (alive && tileNumber(position.x) === x && tileNumber(position.y) === y) return true;
  }
  return false;
}

export function hasBody(draft: Draft, x: number, y: number): boolean {
  return hasMonster(draft, x, y) || hasLivingPlayer(draft, x, y);
}

export function refuseOccupied(tile: Position): Refusal {
  return refuse("occupied", `Someone already stands on ${describePlace(tile)}.`);
}

/** The indexes of the monsters on `tiles`, in spawn order. */
export function monstersOn(draft: Draft, tiles: readonly Position[]): number[] {
  const { firstOnTile, nextOnTile } = occupancyOf(draft);
  const found: number[] = [];
  for (const { x, y } of tiles) {
    for (let index = firstOnTile.get(keyOf(x, y)) ?? NOBODY; index !== NOBODY; index = nextOnTile[index])
      found.push(index);
  }
  return found.sort((a, b) => a - b);
}

// Monsters come, go and move only through these three, which keep the indexes true.

export function addMonster(draft: Draft, monster: Monster): number {
  const index = draft.monsters.length;
  append(draft, "monsters", monster);
  draft.monsterIndexHints?.set(monster.id, index);
  if (draft.occupancy !== undefined) link(draft.occupancy, monster.position, index);
  return index;
}

export function deleteMonster(draft: Draft, index: number): void {
  removeAt(draft, "monsters", index);
  draft.occupancy = undefined;
  draft.scans = 0;
}

export function placeMonster(draft: Draft, index: number, tile: Position): void {
  const monster = editMonster(draft, index);
  if (draft.occupancy !== undefined) {
    unlink(draft.occupancy, monster.position, index);
    link(draft.occupancy, tile, index);
  }
  monster.position = tile;
}

function occupancyOf(draft: Draft): Occupancy {
  if (draft.occupancy === undefined) {
    const { monsters } = draft;
    draft.occupancy = { firstOnTile: new Map(), nextOnTile: [] };
    for (let index = 0; index < monsters.length; index++) link(draft.occupancy, monsters[index].position, index);
  }
  return draft.occupancy;
}

function link({ firstOnTile, nextOnTile }: Occupancy, { x, y }: Position, index: number): void {
  nextOnTile[index] = firstOnTile.get(keyOf(x, y)) ?? NOBODY;
  firstOnTile.set(keyOf(x, y), index);
}

function unlink({ firstOnTile, nextOnTile }: Occupancy, { x, y }: Position, index: number): void {
  let previous = firstOnTile.get(keyOf(x, y)) as number;
  if (previous !== index) {
    while (nextOnTile[previous] !== index) previous = nextOnTile[previous];
    nextOnTile[previous] = nextOnTile[index];
  } else if (nextOnTile[index] === NOBODY) {
    firstOnTile.delete(keyOf(x, y));
  } else {
    firstOnTile.set(keyOf(x, y), nextOnTile[index]);
  }
}

function keyOf(x: number, y: number): number {
  return y * limits.mapSideTiles + x;
}
