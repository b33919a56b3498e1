import { groundDistance, tileKey, tileOf } from "../../grid/position.js";
import type { Position } from "../../index.js";
import { type Heap, popNode, pushNode } from "../../kernel/heap.js";
import { limits } from "../../kernel/limits.js";
import { type Atlas, CLOSED_DOOR, cellAt, EXIT, SOLID, STEPS, UNKNOWN } from "./atlas.js";

/** A node of the search: a tile, and the cheapest known way to it. */
export interface Walk extends Position {
  readonly cost: number;
  readonly before: Walk | undefined;
}

export interface SearchOptions {
  /** What it costs to enter a tile, on top of the step. `Infinity` bars it. */
  readonly entryCost?: (x: number, y: number) => number;
  /** Makes the search head for this tile, and assume that unseen tiles on the way are open. */
  readonly target?: Position;
}

/** Opening a door uses up the rest of a thought. */
const DOOR_COST = 1;
/** Makes a known route win over an equally long one through unseen tiles. */
const UNSEEN_COST = 0.25;
const MOST_TILES_SEARCHED = 1_000_000;

const NO_SLOTS = new Int32Array();
/**
 * For each tile, the index of the best walk to it. Searches reuse this array without clearing it, which keeps a short
 * search cheap on a large floor. So a slot is valid only if the walk that it points to is on the slot's tile.
 */
let spareSlots = NO_SLOTS;

/**
 * Dijkstra's search over the tiles seen, or A* towards `target`. Calls `isLast` with the walk to each tile, cheapest
 * first, and returns the first walk that it accepts. A player leaves at an exit, so no walk crosses an exit or cuts its
 * corner.
 */
export function searchWalks(
  atlas: Atlas,
  from: Position,
  { entryCost, target }: SearchOptions,
  isLast: (walk: Walk) => boolean,
): Walk | undefined {
  const width = Math.max(atlas.width, Math.min(limits.mapSideTiles, target?.x ?? 0)) + 1;
  const height = Math.max(atlas.height, Math.min(limits.mapSideTiles, target?.y ?? 0)) + 1;
  // This search owns the array until it ends, since a user's `extraCost` may start another search.
  const slots = spareSlots.length >= width * height ? spareSlots : new Int32Array(width * height);
  spareSlots = NO_SLOTS;

  const start = tileOf(from);
  const walks: Walk[] = [{ x: start.x, y: start.y, cost: 0, before: undefined }];
  const heap: Heap = { nodes: [0], priorities: [0] };
  slots[start.y * width + start.x] = 0;
  let last: Walk | undefined;
  while (heap.nodes.length > 0 && walks.length < MOST_TILES_SEARCHED) {
    const index = popNode(heap);
    const walk = walks[index];
    if (index > 0 && slots[walk.y * width + walk.x] !== index) continue;
    if (isLast(walk)) {
      last = walk;
      break;
    }
    if (index > 0 && cellAt(atlas, walk.x, walk.y) === EXIT) continue;
    // One bit for each straight step that is open. A diagonal step needs the straight steps on both of its sides.
    let openSides = 0;
    for (let step = 0; step < STEPS.length; step++) {
      const isDiagonal = step >= 4;
      if (isDiagonal && !((openSides >> (step & 3)) & (openSides >> ((step + 1) & 3)) & 1)) continue;
      const x = walk.x + STEPS[step][0];
      const y = walk.y + STEPS[step][1];
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      const cell = cellAt(atlas, x, y);
      if (cell === SOLID || (cell === UNKNOWN && target === undefined)) continue;
      const entry =
        (cell === CLOSED_DOOR ? DOOR_COST : cell === UNKNOWN ? UNSEEN_COST : 0) + (entryCost ? entryCost(x, y) : 0);
      const cost = walk.cost + (isDiagonal ? Math.SQRT2 : 1) + entry;
      if (cost === Number.POSITIVE_INFINITY) continue;
      if (cell !== CLOSED_DOOR && cell !== EXIT) openSides |= 1 << step;
      const slot = slots[y * width + x];
      const best = slot < walks.length ? walks[slot] : walks[0];
      if (best.x === x && best.y === y && best.cost <= cost) continue;
      const next = { x, y, cost, before: walk };
      slots[y * width + x] = walks.length;
      pushNode(heap, walks.push(next) - 1, target === undefined ? cost : cost + groundDistance(next, target));
    }
  }
  spareSlots = slots;
  return last;
}

/** The tiles of a walk in order, without the starting tile. */
export function tilesOf(last: Walk): Position[] {
  const tiles: Position[] = [];
  for (let walk = last; walk.before !== undefined; walk = walk.before) tiles.push({ x: walk.x, y: walk.y });
  return tiles.reverse();
}

/** The cost of walking to each tile within about `mostTiles`, by the tile's `tileKey`. */
export function costsFrom(atlas: Atlas, start: Position, mostTiles: number): Map<number, number> {
  const costs = new Map<number, number>();
  searchWalks(atlas, start, {}, (walk) => {
    costs.set(tileKey(walk), walk.cost);
    return walk.cost > mostTiles;
  });
  return costs;
}
