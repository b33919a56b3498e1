import { cellOf, type Grid } from "./grid.js";
import type { Position } from "./position.js";
import { squareAround } from "./region.js";
import { createSearch, restartSearch, type Search } from "./search.js";

/** The farthest that an actor may look for a path: a search's memory grows with the square of it. */
export const LARGEST_SEARCH_TILES = 127;

/** Enough for each trail that is still warm behind several players: about 5 MB at the default reach. */
const SEARCHES_KEPT = 128;

interface KeptSearch {
  layout: number;
  readonly search: Search;
}

const kept = new Map<number, KeptSearch>();

/**
 * A search towards the tile `goal` that stays within `reach` tiles of it. A crowd with one goal shares one search,
 * from turn to turn too. Its answers depend on the terrain alone, so the sharing cannot be observed.
 */
export function searchTowards(grid: Grid, goal: Position, reach: number): Search {
  const key = cellOf(grid, goal.x, goal.y) * (LARGEST_SEARCH_TILES + 1) + reach;
  let entry = kept.get(key);
  if (entry === undefined) {
    entry = { layout: 0, search: spareSearch(2 * reach + 1) };
    kept.set(key, entry);
  }
  if (entry.layout !== grid.layout) {
    restartSearch(entry.search, squareAround(goal.x, goal.y, reach), goal, null);
    entry.layout = grid.layout;
  }
  return entry.search;
}

function spareSearch(side: number): Search {
  if (kept.size < SEARCHES_KEPT) return createSearch(side, side);
  const [[oldestKey, { search }]] = kept;
  kept.delete(oldestKey);
  return search.bounds.width === side ? search : createSearch(side, side);
}
