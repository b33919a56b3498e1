import { chebyshev, type Position } from "../grid/position.js";
import { descend, type Search, settle } from "../grid/search.js";
import { searchTowards } from "../grid/shared-search.js";
import { firstDirection, openSteps, STEP_X, STEP_Y } from "../grid/steps.js";
import { PASSABLE } from "../grid/terrain.js";
import type { Monster } from "../model/actors.js";
import type { Draft } from "../world/draft.js";
import { hasBody } from "../world/occupancy.js";
import { firstStepOfDetour, freeSides, isBeside } from "./flank.js";
import type { Scene } from "./senses.js";

// Which step takes a monster towards a tile. Nothing here changes the draft.

/** The next step towards `goal`. It is `null` if others stand in the way, and `undefined` if there is no path. */
export function stepAlongTrail(
  draft: Draft,
  scene: Scene,
  monster: Monster,
  goal: Position,
): Position | null | undefined {
  const { flanks, pathSearchTiles } = draft.config.monsters[monster.kind];
  const search = searchNear(draft, scene, monster.position, goal, pathSearchTiles);
  if (search === undefined) return undefined;
  return (
    (flanks && flankingStep(draft, scene, search, monster.position, goal, pathSearchTiles)) ||
    freeStep(draft, scene, search, monster.position)
  );
}

/** The step that it would take along a trail, were nobody in the way. */
export function bestStepAlongTrail(draft: Draft, scene: Scene, monster: Monster, goal: Position): Position | undefined {
  const search = searchNear(draft, scene, monster.position, goal, draft.config.monsters[monster.kind].pathSearchTiles);
  const { x, y } = monster.position;
  const direction = search === undefined ? -1 : descend(search, x, y, openSteps(scene.grid, x, y, PASSABLE));
  return direction < 0 ? undefined : { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
}

/** Whether a step would bring it closer to `goal`, were nobody in the way. */
export function hasPathTo(draft: Draft, scene: Scene, monster: Monster, goal: Position): boolean {
  // A path to a solid tile ends beside it, so a monster that is there already may have a path but no step.
  if (chebyshev(monster.position, goal) <= 1) return bestStepAlongTrail(draft, scene, monster, goal) !== undefined;
  const { pathSearchTiles } = draft.config.monsters[monster.kind];
  return searchNear(draft, scene, monster.position, goal, pathSearchTiles) !== undefined;
}

/** The best step that leads closer and meets nobody. */
function freeStep(draft: Draft, { grid, party }: Scene, search: Search, { x, y }: Position): Position | null {
  let allowed = openSteps(grid, x, y, PASSABLE);
  for (let direction = descend(search, x, y, allowed); direction >= 0; direction = descend(search, x, y, allowed)) {
    if (!hasBody(draft, party, x + STEP_X[direction], y + STEP_Y[direction]))
      return { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
    allowed &= ~(1 << direction);
  }
  return null;
}

/** One bit for each direction in which a step meets nobody. */
export function freeSteps(draft: Draft, { grid, party }: Scene, { x, y }: Position): number {
  let free = openSteps(grid, x, y, PASSABLE);
  for (let left = free; left !== 0; left &= left - 1) {
    const direction = firstDirection(left);
    if (hasBody(draft, party, x + STEP_X[direction], y + STEP_Y[direction])) free &= ~(1 << direction);
  }
  return free;
}

/** The tiles one step from a tile on which nobody stands. */
export function freeTilesAround(draft: Draft, scene: Scene, from: Position): Position[] {
  const tiles: Position[] = [];
  for (let left = freeSteps(draft, scene, from); left !== 0; left &= left - 1)
    tiles.push({ x: from.x + STEP_X[firstDirection(left)], y: from.y + STEP_Y[firstDirection(left)] });
  return tiles;
}

/** A search that has found the monster's path to `goal`, if there is one. Use it before asking for another search. */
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

/**
 * Whether plain steps would bring it all the way to the goal.
 * Testing only the first would pull it back from a detour.
 */
function leadsBeside(draft: Draft, scene: Scene, search: Search, from: Position, goal: Position): boolean {
  let tile: Position | null = from;
  while (tile !== null && !isBeside(scene, tile, goal)) tile = freeStep(draft, scene, search, tile);
  return tile !== null;
}

/** The first step round the bodies that bar its way, if they do and there is a way round. */
function flankingStep(
  draft: Draft,
  scene: Scene,
  search: Search,
  from: Position,
  goal: Position,
  reach: number,
): Position | undefined {
  const sides = freeSides(draft, scene, goal);
  const firstSteps = sides.length > 0 ? freeSteps(draft, scene, from) : 0;
  if (firstSteps === 0 || leadsBeside(draft, scene, search, from, goal)) return undefined;
  return firstStepOfDetour(draft, scene, { from, firstSteps, goal, sides, reach });
}
