import { tileIs } from "../grid/grid.js";
import { blocksBlow } from "../grid/line.js";
import { chebyshev, type Position } from "../grid/position.js";
import { descend, type Search, settle } from "../grid/search.js";
import { searchTowards } from "../grid/shared-search.js";
import { firstDirection, openSteps, STEP_X, STEP_Y } from "../grid/steps.js";
import { PASSABLE } from "../grid/terrain.js";
import type { Monster } from "../model/actors.js";
import type { Draft } from "../world/draft.js";
import { tileKey } from "../world/lists.js";
import { hasBody } from "../world/occupancy.js";
import type { Scene } from "./senses.js";

// Which step takes a monster towards a tile. Nothing here changes the draft.

/** The step along a trail that ends at `goal`. `null` if others fill the way, and nothing if there is no way. */
export function stepAlongTrail(
  draft: Draft,
  scene: Scene,
  monster: Monster,
  goal: Position,
): Position | null | undefined {
  const { flanks, pathSearchTiles } = draft.config.monsters[monster.kind];
  const search = searchNear(draft, scene, monster.position, goal, pathSearchTiles);
  if (search === undefined) return undefined;
  const isBarred = flanks && !leadsBeside(draft, scene, search, monster.position, goal);
  return (
    (isBarred && stepRound(draft, scene, monster.position, goal, pathSearchTiles)) ||
    freeStep(draft, scene, search, monster.position)
  );
}

/** Whether a step would bring it closer to `goal`, were nobody in the way. */
export function hasWayTo(draft: Draft, scene: Scene, monster: Monster, goal: Position): boolean {
  const search = searchNear(draft, scene, monster.position, goal, draft.config.monsters[monster.kind].pathSearchTiles);
  if (search === undefined) return false;
  const { x, y } = monster.position;
  // The way to a wall or a window ends beside it.
  return chebyshev(monster.position, goal) > 1 || descend(search, x, y, openSteps(scene.grid, x, y, PASSABLE)) >= 0;
}

/** The best step that leads closer and meets nobody. */
export function freeStep(draft: Draft, { grid, party }: Scene, search: Search, { x, y }: Position): Position | null {
  let allowed = openSteps(grid, x, y, PASSABLE);
  for (let direction = descend(search, x, y, allowed); direction >= 0; direction = descend(search, x, y, allowed)) {
    if (!hasBody(draft, party, x + STEP_X[direction], y + STEP_Y[direction]))
      return { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
    allowed &= ~(1 << direction);
  }
  return null;
}

/** The tiles one step from a tile on which nobody stands. */
export function freeTilesAround(draft: Draft, { grid, party }: Scene, { x, y }: Position): Position[] {
  const tiles: Position[] = [];
  for (let left = openSteps(grid, x, y, PASSABLE); left !== 0; left &= left - 1) {
    const direction = firstDirection(left);
    if (!hasBody(draft, party, x + STEP_X[direction], y + STEP_Y[direction]))
      tiles.push({ x: x + STEP_X[direction], y: y + STEP_Y[direction] });
  }
  return tiles;
}

/** A search that has found the monster's way to another tile. It holds until the next search is asked for. */
function searchNear(
  draft: Draft,
  { grid }: Scene,
  { x, y }: Position,
  goal: Position,
  reach: number,
): Search | undefined {
  if (goal.x === x && goal.y === y) return undefined;
  const search = searchTowards(grid, goal, reach, draft.monsters.length);
  return settle(search, grid, x, y) ? search : undefined;
}

function isBeside({ grid }: Scene, tile: Position, goal: Position): boolean {
  return chebyshev(tile, goal) <= 1 && !blocksBlow(grid, tile, goal);
}

/** Looks along the whole way: a monster that had gone round would otherwise be drawn straight back. */
function leadsBeside(draft: Draft, scene: Scene, search: Search, from: Position, goal: Position): boolean {
  let tile: Position | null = from;
  while (tile !== null && !isBeside(scene, tile, goal)) tile = freeStep(draft, scene, search, tile);
  return tile !== null;
}

/** The first of the fewest steps round all bodies to a free side of `goal`, within `reach` tiles of it. */
function stepRound(draft: Draft, scene: Scene, from: Position, goal: Position, reach: number): Position | undefined {
  const { grid, party } = scene;
  // Outwards from the sides, so that a crowd round a quarry who has none left does no searching.
  const sides = STEP_X.map((dx, direction) => ({ x: goal.x + dx, y: goal.y + STEP_Y[direction] })).filter(
    (side) =>
      tileIs(grid, side.x, side.y, PASSABLE) && !hasBody(draft, party, side.x, side.y) && isBeside(scene, side, goal),
  );
  const firstSteps = new Set(freeTilesAround(draft, scene, from).map(tileKey));
  const reached = new Map(sides.map((side) => [tileKey(side), side]));
  for (const [key, tile] of firstSteps.size > 0 ? reached : []) {
    if (firstSteps.has(key)) return tile;
    for (const next of freeTilesAround(draft, scene, tile))
      if (chebyshev(next, goal) <= reach) reached.set(tileKey(next), next);
  }
  return undefined;
}
