import { directPath } from "./direct-path.js";
import { type Grid, positionIs } from "./grid.js";
import { boundsOf } from "./map.js";
import type { Position } from "./position.js";
import {
  createSearch,
  descend,
  MOST_NODES_LISTED,
  restartSearch,
  type Search,
  searchUpTo,
  settle,
  trimQueue,
} from "./search.js";
import { floodFrom, isOpenStep, openSteps, STEP_X, STEP_Y } from "./steps.js";
import { PASSABLE } from "./terrain.js";

/** A way from one tile to another, as `findPath` returns it. */
export interface Path {
  /** Every tile on the way, both ends included. */
  readonly tiles: Position[];
  /** The length in tiles; a diagonal step is √2. Any `extraCost` is added. */
  readonly cost: number;
}

const FIRST_PAUSE_NODES = 4096;
/** Keeps the flood fills to a few percent of the work. */
const NODES_PER_FLOODED_TILE = 128;

const searches = new WeakMap<Grid, Search>();

/** The shortest path between two tiles, anywhere on the grid. */
export function shortestPath(grid: Grid, from: Position, to: Position): Path | null {
  if (!positionIs(grid, from, PASSABLE) || !positionIs(grid, to, PASSABLE)) return null;
  const direct = directPath(from, to, (x, y, dx, dy) => isOpenStep(grid, x, y, dx, dy));
  if (direct !== undefined) return measure(direct);
  const search = searches.get(grid) ?? createSearch(grid.map.width, grid.map.height);
  searches.set(grid, search);
  restartSearch(search, boundsOf(grid.map), to, from);
  return findsPath(search, grid, from, to) ? followSearch(search, grid, from) : null;
}

/**
 * Runs a search of the whole map towards `to` until it has settled `from`, which is passable. False if no path leads
 * from there to `to`, or to beside it if it is solid.
 */
export function findsPath(search: Search, grid: Grid, from: Position, to: Position): boolean {
  // If no path exists, the search would cover all of the goal's side of the wall before it gave up. So it pauses now
  // and then, for a small flood fill that tells whether `from` is shut in.
  let isCutOff = false;
  const firstPause = search.reachedCount + FIRST_PAUSE_NODES;
  for (let nodes = firstPause; !isCutOff && !searchUpTo(search, grid, from.x, from.y, nodes); nodes *= 4) {
    isCutOff = isShutIn(grid, from, to, nodes / NODES_PER_FLOODED_TILE);
  }
  const isFound = !isCutOff && settle(search, grid, from.x, from.y);
  if (search.reachedCount > MOST_NODES_LISTED) trimQueue(search);
  return isFound;
}

/** Whether `from` lies in a closed space of fewer than `mostTiles`, which neither holds nor borders on `to`. */
function isShutIn(grid: Grid, from: Position, to: Position, mostTiles: number): boolean {
  let tiles = 0;
  for (const { x, y } of floodFrom(grid, from, PASSABLE)) {
    if (++tiles >= mostTiles || Math.abs(x - to.x) + Math.abs(y - to.y) <= 1) return false;
  }
  return true;
}

/** The path from the tile `from` to the goal of `search`. */
export function followSearch(search: Search, grid: Grid, from: Position): Path | null {
  let { x, y } = from;
  if (!settle(search, grid, x, y)) return null;
  const tiles = [{ x, y }];
  for (;;) {
    // Each step lowers the cost, so this ends, and it ends at the goal.
    const direction = descend(search, x, y, openSteps(grid, x, y, PASSABLE));
    if (direction < 0) return measure(tiles);
    x += STEP_X[direction];
    y += STEP_Y[direction];
    tiles.push({ x, y });
  }
}

/** The path that `shortestPath` would find if there were no walls: straight first, then diagonal. */
export function openPath(from: Position, to: Position): Path {
  return measure(directPath(from, to, () => true) as Position[]);
}

export function measure(tiles: Position[]): Path {
  let diagonals = 0;
  for (let index = 1; index < tiles.length; index++) {
    if (tiles[index].x !== tiles[index - 1].x && tiles[index].y !== tiles[index - 1].y) diagonals++;
  }
  return { tiles, cost: tiles.length - 1 - diagonals + diagonals * Math.SQRT2 };
}
