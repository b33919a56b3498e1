import { groundDistance, tileKey, tileOf } from "../../grid/position.js";
import type { Position } from "../../index.js";
import { type Heap, popNode, pushNode } from "../../kernel/heap.js";
import { limits } from "../../kernel/limits.js";
import { type Atlas, CLOSED_DOOR, cellAt, EXIT, SOLID, STEPS, UNKNOWN } from "./atlas.js";

/** A tile, with the cheapest way to it. */
export interface Walk extends Position {
  readonly cost: number;
  readonly before: Walk | undefined;
}

export interface WalkRules {
  /** What it costs to enter a tile, on top of the step. `Infinity` bars it. */
  readonly entryCost?: (x: number, y: number) => number;
  /** Makes the search head for this tile, and take unseen tiles for open ground on the way. */
  readonly hopedFor?: Position;
}

/** Opening a door takes the rest of a thought. */
const DOOR_TILES = 1;
/** So that a way that is known wins over one as long that is only hoped for. */
const UNSEEN_TILES = 0.25;
const MOST_TILES_SEARCHED = 1_000_000;

const NO_SLOTS = new Int32Array();
/**
 * For each tile, the index of the best walk to it. One search leaves them to the next uncleared, which keeps a short
 * search cheap on a large floor. So a slot counts only if the walk that it points to is on its tile.
 */
let spareSlots = NO_SLOTS;

/**
 * Dijkstra's search over the tiles seen, or A* towards `hopedFor`. It calls `isLast` with each tile, the cheapest
 * first, and returns the one that it accepts. An exit ends a walk, so no way leads across one or past its corner.
 */
export function searchWalks(
  atlas: Atlas,
  from: Position,
  { entryCost, hopedFor }: WalkRules,
  isLast: (walk: Walk) => boolean,
): Walk | undefined {
  const width = Math.max(atlas.width, Math.min(limits.mapSideTiles, hopedFor?.x ?? 0)) + 1;
  const height = Math.max(atlas.height, Math.min(limits.mapSideTiles, hopedFor?.y ?? 0)) + 1;
  // They are taken away until the end, since a user's `extraCost` may start a search of its own.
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
    // A bit for each straight step whose tile a diagonal one may brush.
    let openSides = 0;
    for (let step = 0; step < STEPS.length; step++) {
      const isDiagonal = step >= 4;
      if (isDiagonal && !((openSides >> (step & 3)) & (openSides >> ((step + 1) & 3)) & 1)) continue;
      const x = walk.x + STEPS[step][0];
      const y = walk.y + STEPS[step][1];
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      const cell = cellAt(atlas, x, y);
      if (cell === SOLID || (cell === UNKNOWN && hopedFor === undefined)) continue;
      const entry =
        (cell === CLOSED_DOOR ? DOOR_TILES : cell === UNKNOWN ? UNSEEN_TILES : 0) + (entryCost ? entryCost(x, y) : 0);
      const cost = walk.cost + (isDiagonal ? Math.SQRT2 : 1) + entry;
      if (cost === Number.POSITIVE_INFINITY) continue;
      if (cell !== CLOSED_DOOR && cell !== EXIT) openSides |= 1 << step;
      const slot = slots[y * width + x];
      const rival = slot < walks.length ? walks[slot] : walks[0];
      if (rival.x === x && rival.y === y && rival.cost <= cost) continue;
      const next = { x, y, cost, before: walk };
      slots[y * width + x] = walks.length;
      pushNode(heap, walks.push(next) - 1, hopedFor === undefined ? cost : cost + groundDistance(next, hopedFor));
    }
  }
  spareSlots = slots;
  return last;
}

/** Its tiles in order, without the first. */
export function tilesOf(last: Walk): Position[] {
  const tiles: Position[] = [];
  for (let walk = last; walk.before !== undefined; walk = walk.before) tiles.push({ x: walk.x, y: walk.y });
  return tiles.reverse();
}

/** The walk to each tile within about `mostTiles`, by its `tileKey`. */
export function costsFrom(atlas: Atlas, start: Position, mostTiles: number): Map<number, number> {
  const costs = new Map<number, number>();
  searchWalks(atlas, start, {}, (walk) => {
    costs.set(tileKey(walk), walk.cost);
    return walk.cost > mostTiles;
  });
  return costs;
}
