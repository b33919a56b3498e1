import { cellOf, type Grid } from "./grid.js";
import type { Position } from "./position.js";
import { squareAround } from "./region.js";
import { bytesOf, createSearch, restartSearch, type Search } from "./search.js";

/** The farthest that an actor may look for a path: a search's memory grows with the square of it. */
export const LARGEST_SEARCH_TILES = 127;

/** A search takes about 40 kB at the default reach. A large crowd follows many trails at once, so it keeps more. */
const FEWEST_KEPT = 64;
const SEEKERS_PER_SEARCH = 8;
/** For all games together. */
const MOST_BYTES_KEPT = 32_000_000;

interface KeptSearch {
  layout: number;
  readonly search: Search;
}

const kept = new Map<number, KeptSearch>();
let bytesKept = 0;

/**
 * A search towards the tile `goal` that stays within `reach` tiles of it. All who have the same goal share one, from
 * turn to turn too. Its answers depend on the terrain alone, so the sharing changes no result. `seekers` is how many
 * actors the game has that may ask, which sets the size of the cache.
 */
export function searchTowards(grid: Grid, goal: Position, reach: number, seekers: number): Search {
  const key = cellOf(grid, goal.x, goal.y) * (LARGEST_SEARCH_TILES + 1) + reach;
  let entry = kept.get(key);
  if (entry === undefined) {
    entry = { layout: 0, search: spareSearch(2 * reach + 1, seekers) };
    kept.set(key, entry);
  }
  if (entry.layout !== grid.layout) {
    // A timeout can stop the restart halfway. No grid has the layout 0, so the next use would then start again.
    entry.layout = 0;
    restartSearch(entry.search, squareAround(goal.x, goal.y, reach), goal, null);
    entry.layout = grid.layout;
  }
  return entry.search;
}

/** A new search while there is room for one, and otherwise the memory of the oldest. */
function spareSearch(side: number, seekers: number): Search {
  for (const [oldestKey, { search }] of kept) {
    if (kept.size < Math.max(FEWEST_KEPT, seekers / SEEKERS_PER_SEARCH) && bytesKept < MOST_BYTES_KEPT) break;
    kept.delete(oldestKey);
    if (search.bounds.width === side) return search;
    bytesKept -= bytesOf(search);
  }
  const search = createSearch(side, side);
  bytesKept += bytesOf(search);
  return search;
}
