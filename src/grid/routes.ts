import { cellOf, type Grid } from "./grid.js";
import { boundsOf } from "./map.js";
import { findsPath } from "./path.js";
import type { Position } from "./position.js";
import { bytesOf, createSearch, descend, restartSearch, type Search, settle, widenSearch } from "./search.js";
import { firstDirection, openSteps, STEP_X, STEP_Y } from "./steps.js";
import { PASSABLE } from "./terrain.js";

// Paths over the whole map, for monsters that ask for one step on every turn. They are cached, so only the first step
// costs a search. Every answer depends on the terrain alone, so the cache changes no result.

interface Routes {
  readonly layout: number;
  /** By goal and tile: the direction of the best step, or NO_STEP. This is small, and serves most turns. */
  readonly steps: Map<number, number>;
  /** By goal, the least recently used first. A search is large, and is needed again only to step off the route. */
  readonly searches: Map<number, Search>;
}

const NO_STEP = -1;
const MOST_STEPS_KEPT = 1_000_000;
/** So that the routes of a thousand monsters fit within MOST_STEPS_KEPT. */
const STEPS_NOTED_AT_ONCE = 1000;
/** A search goes this much further than it must, so that a later sidestep finds its costs worked out already. */
const SLACK_TILES = 8;
const MOST_SEARCHES_KEPT = 64;
const MOST_BYTES_KEPT = 32_000_000;

const routesByGrid = new WeakMap<Grid, Routes>();

/**
 * The tile after `from`, which is passable, on the shortest path to `goal` or to beside a solid one. Nothing at the end
 * of that path, or if there is none.
 */
export function nextOnRoute(grid: Grid, from: Position, goal: Position): Position | undefined {
  const { steps } = routesOf(grid);
  const direction = steps.get(stepKey(grid, from.x, from.y, goal)) ?? noteRoute(grid, from, goal, steps);
  return direction === NO_STEP ? undefined : { x: from.x + STEP_X[direction], y: from.y + STEP_Y[direction] };
}

/** The best step in one of the `allowed` directions that brings `from` closer to `goal`, where it has a route. */
export function sidestep(grid: Grid, from: Position, goal: Position, allowed: number): Position | undefined {
  if (allowed === 0) return undefined;
  const { x, y } = from;
  const search = searchFor(grid, from, goal);
  settle(search, grid, x, y);
  for (let left = allowed; left !== 0; left &= left - 1)
    settle(search, grid, x + STEP_X[firstDirection(left)], y + STEP_Y[firstDirection(left)]);
  const direction = descend(search, x, y, allowed);
  return direction < 0 ? undefined : { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
}

function routesOf(grid: Grid): Routes {
  const kept = routesByGrid.get(grid);
  if (kept?.layout === grid.layout) return kept;
  // The old searches are out of date, but their memory can be used again. Negative keys match no goal.
  const spare = [...(kept?.searches.values() ?? [])].map((search, index) => [-1 - index, search] as const);
  const routes: Routes = { layout: grid.layout, steps: new Map(), searches: new Map(spare) };
  routesByGrid.set(grid, routes);
  return routes;
}

function stepKey(grid: Grid, x: number, y: number, goal: Position): number {
  return cellOf(grid, goal.x, goal.y) * grid.cells.length + cellOf(grid, x, y);
}

/** Notes the steps of the route until it ends or joins a known one, and returns the first. */
function noteRoute(grid: Grid, from: Position, goal: Position, steps: Routes["steps"]): number {
  if (steps.size > MOST_STEPS_KEPT) steps.clear();
  const search = searchFor(grid, from, goal);
  const { frontier } = search;
  const isFound = findsPath(search, grid, from, goal);
  const hasSearched = search.frontier > frontier;
  if (isFound && hasSearched) widenSearch(search, grid, SLACK_TILES);
  // If the search knew the way already, later steps will be as cheap to look up there, so only one is noted.
  const stepsToNote = hasSearched ? STEPS_NOTED_AT_ONCE : 1;
  let { x, y } = from;
  for (let noted = 0; noted < stepsToNote && !steps.has(stepKey(grid, x, y, goal)); noted++) {
    const direction = isFound ? descend(search, x, y, openSteps(grid, x, y, PASSABLE)) : NO_STEP;
    steps.set(stepKey(grid, x, y, goal), direction);
    if (direction === NO_STEP) break;
    x += STEP_X[direction];
    y += STEP_Y[direction];
  }
  return steps.get(stepKey(grid, from.x, from.y, goal)) as number;
}

/** A search from `goal`, aimed at the first who asked. It goes on from where it stopped for any other tile. */
function searchFor(grid: Grid, from: Position, goal: Position): Search {
  const { searches } = routesOf(grid);
  const key = cellOf(grid, goal.x, goal.y);
  let search = searches.get(key);
  if (search === undefined) {
    search = spareSearch(grid, searches);
    restartSearch(search, boundsOf(grid.map), goal, from);
  }
  searches.delete(key);
  searches.set(key, search);
  return search;
}

/** A new search while there is room for one, and otherwise the memory of the least recently used. */
function spareSearch({ map }: Grid, searches: Routes["searches"]): Search {
  for (const [key, oldest] of searches) {
    const hasRoom = searches.size < Math.min(MOST_SEARCHES_KEPT, MOST_BYTES_KEPT / bytesOf(oldest));
    if (hasRoom && key >= 0) break;
    searches.delete(key);
    return oldest;
  }
  return createSearch(map.width, map.height);
}
