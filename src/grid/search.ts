import type { Grid } from "./grid.js";
import type { Position } from "./position.js";
import { contains, type Region } from "./region.js";
import {
  DIAGONAL_COST,
  directionOf,
  firstDirection,
  leastCost,
  openSteps,
  STEP_X,
  STEP_Y,
  STRAIGHT_COST,
  stepCost,
} from "./steps.js";
import { PASSABLE } from "./terrain.js";

/**
 * The cost of reaching one goal from each tile, worked out from the goal outwards and only as far as someone has asked.
 * A path is found by stepping downhill through these costs with `descend`, so all paths break ties alike.
 */
export interface Search {
  bounds: Region;
  /** With a target this is A*, which is quickest for that tile. Without, it is Dijkstra's search. */
  target: Position | null;
  readonly stride: number;
  /** By direction, what a step adds to a node's number. */
  readonly stepOffsets: readonly number[];
  /** By node: UNREACHED, FENCE, or GOAL_COST plus the cost to the goal. */
  readonly costs: Int32Array | Float64Array;
  /** By node: 0 unless it waits in the queue, and then 1 plus the direction in which the search arrived at it. */
  readonly queued: Uint8Array;
  /** The first nodes reached, so that a short search is reset without touching the rest. */
  readonly reached: Int32Array;
  reachedCount: number;
  /** The queue: a ring of buckets, each holding the nodes whose estimates fall within one BUCKET_WIDTH. */
  readonly buckets: readonly NodeList[];
  /** The number of the first bucket that is not done. */
  frontier: number;
  pending: number;
}

/** A list that keeps its memory when emptied. */
interface NodeList {
  readonly nodes: number[];
  size: number;
}

const UNREACHED = 0;
/** Marks the nodes just outside the bounds. No cost is lower, so the search never enters them. */
const FENCE = -1;
const GOAL_COST = 1;

/** One step raises an estimate by two diagonals at most, which is less than a lap of the ring. */
const BUCKET_WIDTH = 1024;
const BUCKET_COUNT = 8;
/**
 * A mask that wraps a bucket's number round the ring. `% BUCKET_COUNT` would divide, as V8 sees a variable in a bundle.
 */
const LAST_BUCKET = BUCKET_COUNT - 1;

/**
 * A search that has reached more nodes than this is reset by clearing all its memory, which is quick beside the search.
 */
export const MOST_NODES_LISTED = 65_536;

/** The direction of arrival at the goal, where the search begins. */
const NO_DIRECTION = 8;

/**
 * The steps that a search must try from a tile, of the `open` ones, when its shortest path arrives in the direction
 * `arrival`. The tile before reaches all other neighbours at least as cheaply by another way. This is the pruning of
 * jump point search, without the jumps, so every tile still gets its exact cost.
 */
function onwardSteps(arrival: number, open: number): number {
  if (arrival === NO_DIRECTION) return open;
  const bit = (dx: number, dy: number): number => 1 << directionOf(dx, dy);
  const [dx, dy] = [STEP_X[arrival], STEP_Y[arrival]];
  if (dx !== 0 && dy !== 0) return open & (bit(dx, dy) | bit(dx, 0) | bit(0, dy));
  // After a straight step it needs to turn only where it has just passed a wall.
  const roundCorner = (sideX: number, sideY: number): number =>
    open & bit(sideX - dx, sideY - dy) ? 0 : bit(sideX, sideY) | bit(sideX + dx, sideY + dy);
  return open & (bit(dx, dy) | roundCorner(dy, dx) | roundCorner(-dy, -dx));
}

/** `onwardSteps`, at `arrival * 256 + open`. */
const ONWARD_STEPS = Uint8Array.from({ length: (NO_DIRECTION + 1) * 256 }, (_, index) =>
  onwardSteps(index >> 8, index & 255),
);

/** Memory for searches within `width` × `height` tiles. */
export function createSearch(width: number, height: number): Search {
  const stride = width + 2;
  const nodes = stride * (height + 2);
  // A path through a large maze can cost more than 32 bits hold.
  const costs = nodes * DIAGONAL_COST < 0x7fffffff ? new Int32Array(nodes) : new Float64Array(nodes);
  fence(costs, stride);
  return {
    bounds: { x: 0, y: 0, width, height },
    target: null,
    stride,
    stepOffsets: STEP_X.map((dx, direction) => (STEP_Y[direction] * stride + dx) | 0),
    costs,
    queued: new Uint8Array(costs.length),
    reached: new Int32Array(Math.min(nodes, MOST_NODES_LISTED)),
    reachedCount: 0,
    buckets: Array.from({ length: BUCKET_COUNT }, () => ({ nodes: [], size: 0 })),
    frontier: 0,
    pending: 0,
  };
}

function fence(costs: Search["costs"], stride: number): void {
  costs.fill(FENCE, 0, stride).fill(FENCE, -stride);
  for (let node = stride; node < costs.length; node += stride) costs.fill(FENCE, node - 1, node + 1);
}

export function bytesOf({ costs, queued, reached }: Search): number {
  return costs.byteLength + queued.byteLength + reached.byteLength;
}

/** Gives back the spare memory of the queue, which on open ground can hold a large share of the nodes at once. */
export function trimQueue(search: Search): void {
  for (const bucket of search.buckets) bucket.nodes.length = bucket.size;
}

/** Starts afresh. `bounds` has the size that the search was created with, and holds the tile `goal`. */
export function restartSearch(search: Search, bounds: Region, goal: Position, target: Position | null): void {
  const { costs, queued, reached, reachedCount } = search;
  if (reachedCount > reached.length) {
    fence(costs.fill(UNREACHED), search.stride);
    queued.fill(0);
  } else {
    for (let index = 0; index < reachedCount; index++) {
      costs[reached[index]] = UNREACHED;
      queued[reached[index]] = 0;
    }
  }
  search.reachedCount = 0;
  for (const bucket of search.buckets) bucket.size = 0;
  search.bounds = bounds;
  search.target = target;
  search.pending = 0;
  search.frontier = bucketOf(search, goal.x, goal.y, GOAL_COST);
  reach(search, nodeOf(search, goal.x, goal.y), GOAL_COST, NO_DIRECTION, search.frontier);
}

/** Searches until the cost of (x, y), and of each shortest path from it, is final. False if there is no path. */
export function settle(search: Search, grid: Grid, x: number, y: number): boolean {
  if (!contains(search.bounds, x, y)) return false;
  searchUpTo(search, grid, x, y, search.costs.length);
  return search.costs[nodeOf(search, x, y)] !== UNREACHED;
}

/** Works towards settling a tile within the bounds. False if it paused, on having reached `mostNodes`. */
export function searchUpTo(search: Search, grid: Grid, x: number, y: number, mostNodes: number): boolean {
  const { costs } = search;
  const node = nodeOf(search, x, y);
  while (search.pending > 0 && (costs[node] === UNREACHED || bucketOf(search, x, y, costs[node]) >= search.frontier)) {
    if (search.reachedCount >= mostNodes) return false;
    expandBucket(search, grid, mostNodes);
  }
  return true;
}

/** Goes on until the ways that are up to `tiles` longer than those found so far are known too. */
export function widenSearch(search: Search, grid: Grid, tiles: number): void {
  const end = search.frontier + (tiles * STRAIGHT_COST) / BUCKET_WIDTH;
  while (search.pending > 0 && search.frontier < end) expandBucket(search, grid, Number.POSITIVE_INFINITY);
}

/**
 * From a settled tile, the best of the `allowed` directions (one bit each) that lead closer to the goal, or -1.
 * When all are allowed it is the first step of a shortest path.
 */
export function descend(search: Search, x: number, y: number, allowed: number): number {
  const { costs, stepOffsets } = search;
  const node = nodeOf(search, x, y);
  const here = costs[node];
  let best = -1;
  let bestCost = 0;
  for (let left = allowed; left !== 0; left &= left - 1) {
    const direction = firstDirection(left);
    const onward = costs[node + stepOffsets[direction]];
    if (onward >= GOAL_COST && onward < here && (best < 0 || onward + stepCost(direction) < bestCost)) {
      best = direction;
      bestCost = onward + stepCost(direction);
    }
  }
  return best;
}

/** A bucket is not sorted. A node that turns out cheaper is queued again, so all are exact once it is empty. */
function expandBucket(search: Search, grid: Grid, mostNodes: number): void {
  const { bounds, costs, queued, stride, stepOffsets } = search;
  const bucket = search.buckets[search.frontier & LAST_BUCKET];
  for (let index = 0; index < bucket.size; index++) {
    const node = bucket.nodes[index];
    if (queued[node] === 0) continue;
    // On open ground one bucket can take in most of the map. It is gone through again after the pause.
    if (search.reachedCount >= mostNodes) return;
    const arrival = queued[node] - 1;
    queued[node] = 0;
    const row = (node / stride) | 0;
    const x = node - row * stride + bounds.x - 1;
    const y = row + bounds.y - 1;
    const here = costs[node];
    const open = openSteps(grid, x, y, PASSABLE);
    for (let left = ONWARD_STEPS[(arrival << 8) | open]; left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      const next = node + stepOffsets[direction];
      const cost = here + stepCost(direction);
      if (costs[next] === UNREACHED || cost < costs[next]) {
        reach(search, next, cost, direction, bucketOf(search, x + STEP_X[direction], y + STEP_Y[direction], cost));
      }
    }
  }
  search.pending -= bucket.size;
  bucket.size = 0;
  search.frontier++;
}

function reach(search: Search, node: number, cost: number, arrival: number, bucketNumber: number): void {
  // A node is listed before it is written, so a restart clears it wherever a timeout has stopped the search.
  if (search.costs[node] === UNREACHED && search.reachedCount++ < search.reached.length) {
    search.reached[search.reachedCount - 1] = node;
  }
  search.costs[node] = cost;
  search.queued[node] = arrival + 1;
  const bucket = search.buckets[bucketNumber & LAST_BUCKET];
  bucket.nodes[bucket.size++] = node;
  search.pending++;
}

function bucketOf({ target }: Search, x: number, y: number, cost: number): number {
  if (target === null) return (cost / BUCKET_WIDTH) | 0;
  return ((cost + leastCost(x - target.x, y - target.y)) / BUCKET_WIDTH) | 0;
}

function nodeOf({ bounds, stride }: Search, x: number, y: number): number {
  return (y - bounds.y + 1) * stride + x - bounds.x + 1;
}
