import { cellOf, type Grid, positionIs } from "./grid.js";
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
import { openSteps, STEP_X, STEP_Y } from "./steps.js";
import { PASSABLE } from "./terrain.js";

/** A way from one tile to another, as `findPath` returns it. */
export interface Path {
  /** Every tile on the way, both ends included. */
  readonly tiles: Position[];
  /** The length in tiles; a diagonal step is √2. Any `extraCost` is added. */
  readonly cost: number;
}

const FIRST_PAUSE_NODES = 4096;
/** Keeps the look from the other end to a few percent of the work. */
const NODES_PER_FLOODED_TILE = 64;

const searches = new WeakMap<Grid, Search>();

/** The shortest path between two tiles, anywhere on the grid. */
export function shortestPath(grid: Grid, from: Position, to: Position): Path | null {
  if (!positionIs(grid, from, PASSABLE) || !positionIs(grid, to, PASSABLE)) return null;
  const search = searches.get(grid) ?? createSearch(grid.map.width, grid.map.height);
  searches.set(grid, search);
  restartSearch(search, boundsOf(grid.map), to, from);
  return findsWay(search, grid, from, to) ? followSearch(search, grid, from) : null;
}

/** Settles a passable tile in a search of the whole map towards `to`. False if no way leads there, or beside it. */
export function findsWay(search: Search, grid: Grid, from: Position, to: Position): boolean {
  // The search spreads from the goal, and would cover the goal's whole side of a wall before it gave up.
  let isCutOff = false;
  const firstPause = search.reachedCount + FIRST_PAUSE_NODES;
  for (let nodes = firstPause; !isCutOff && !searchUpTo(search, grid, from.x, from.y, nodes); nodes *= 4) {
    isCutOff = isShutIn(grid, from, to, nodes / NODES_PER_FLOODED_TILE);
  }
  const isFound = !isCutOff && settle(search, grid, from.x, from.y);
  if (search.reachedCount > MOST_NODES_LISTED) trimQueue(search);
  return isFound;
}

/** Whether `from` lies in a space of fewer than `mostTiles`, that neither holds nor touches `to`. */
function isShutIn(grid: Grid, from: Position, to: Position, mostTiles: number): boolean {
  // No step cuts a corner, so straight ones reach all that any can.
  const steps = [1, -1, grid.stride, -grid.stride];
  const space = new Set([cellOf(grid, from.x, from.y)]);
  for (const cell of space) {
    if (space.size >= mostTiles) return false;
    for (const step of steps) if (grid.cells[cell + step] & PASSABLE) space.add(cell + step);
  }
  return [0, ...steps].every((step) => !space.has(cellOf(grid, to.x, to.y) + step));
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
  let { x, y } = from;
  const tiles = [{ x, y }];
  while (x !== to.x || y !== to.y) {
    const across = Math.abs(to.x - x);
    const down = Math.abs(to.y - y);
    if (across >= down) x += Math.sign(to.x - x);
    if (down >= across) y += Math.sign(to.y - y);
    tiles.push({ x, y });
  }
  return measure(tiles);
}

export function measure(tiles: Position[]): Path {
  let diagonals = 0;
  for (let index = 1; index < tiles.length; index++) {
    if (tiles[index].x !== tiles[index - 1].x && tiles[index].y !== tiles[index - 1].y) diagonals++;
  }
  return { tiles, cost: tiles.length - 1 - diagonals + diagonals * Math.SQRT2 };
}
