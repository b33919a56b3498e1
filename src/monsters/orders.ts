import { positionIs } from "../grid/grid.js";
import { searchBetween } from "../grid/path.js";
import { type Position, sameTile, tileOf } from "../grid/position.js";
import { PASSABLE } from "../grid/terrain.js";
import type { Monster } from "../model/actors.js";
import { type Draft, editMonster } from "../world/draft.js";
import { takeStep } from "./movement.js";
import type { Scene } from "./senses.js";
import { freeStep, freeTilesAround } from "./way.js";

// Where the host sends a monster: to a goal, or round a patrol. Unlike a trail, these lead over the whole map.

/** A patrol as it is stored, from its first tile on. `null` clears one. */
export function patrolFields(patrol: readonly Position[] | null | undefined): {
  patrol?: Position[] | null;
  patrolIndex?: number | null;
} {
  return patrol ? { patrol: patrol.map(tileOf), patrolIndex: 0 } : { patrol, patrolIndex: patrol };
}

/** Takes a step towards a tile. False if it is there, or if the terrain or a body leaves it no step. */
export function headFor(draft: Draft, scene: Scene, index: number, goal: Position): boolean {
  const { position } = draft.monsters[index];
  const tile = sameTile(position, goal) ? undefined : stepOverMap(draft, scene, position, goal);
  if (tile) takeStep(draft, scene, index, tile);
  return Boolean(tile);
}

/** A tile that it has reached, or that it cannot get nearer to, gives way to the next. */
export function walkPatrol(draft: Draft, scene: Scene, index: number, patrol: NonNullable<Monster["patrol"]>): void {
  const { position, patrolIndex = 0 } = draft.monsters[index];
  let next = sameTile(position, patrol[patrolIndex]) ? (patrolIndex + 1) % patrol.length : patrolIndex;
  if (!headFor(draft, scene, index, patrol[next])) next = (next + 1) % patrol.length;
  if (next !== patrolIndex) editMonster(draft, index).patrolIndex = next;
}

function stepOverMap(draft: Draft, scene: Scene, from: Position, goal: Position): Position | null | undefined {
  // No path begins inside a wall, so one that is walled in first steps out.
  if (!positionIs(scene.grid, from, PASSABLE)) return freeTilesAround(draft, scene, from)[0];
  const search = searchBetween(scene.grid, from, goal);
  return search && freeStep(draft, scene, search, from);
}
