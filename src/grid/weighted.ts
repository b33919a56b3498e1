import { type Heap, popNode, pushNode } from "../kernel/heap.js";
import { type Grid, positionIs } from "./grid.js";
import { boundsOf } from "./map.js";
import { measure, type Path, shortestPath } from "./path.js";
import { type Position, TOLERANCE } from "./position.js";
import { area, contains, enclose, grow, overlap, type Region } from "./region.js";
import { DIAGONAL_COST, firstDirection, leastCost, openSteps, STEP_X, STEP_Y, STRAIGHT_COST } from "./steps.js";
import { PASSABLE } from "./terrain.js";

// Searches whose costs are any numbers. search.ts is quicker, but its queue relies on every step costing about the same.

/** How far it is to walk from each tile of a rectangle, row by row. */
export interface DistanceMap extends Region {
  /** In tiles, a diagonal being √2. `Infinity` where there is no way, or none within `maxTiles`. */
  readonly distances: Float64Array;
}

interface WeightedSearch {
  /** A function, since `entryCost` runs a host's code, which may patch the grid for another state. */
  readonly grid: () => Grid;
  readonly region: Region;
  readonly goals: readonly Position[];
  readonly stepCosts: readonly [straight: number, diagonal: number];
  readonly mostCost: number;
  /** What it costs to enter a tile, besides the step. It is asked once for each. */
  readonly entryCost?: (x: number, y: number) => number;
  /** The one tile whose way is wanted, if there is one. */
  readonly start?: Position;
}

export function distancesTo(grid: Grid, tiles: readonly Position[], maxTiles = Number.POSITIVE_INFINITY): DistanceMap {
  const whole = boundsOf(grid.map);
  const goals = tiles.filter((tile) => positionIs(grid, tile, PASSABLE));
  const spots = goals.map(({ x, y }): Region => ({ x, y, width: 1, height: 1 }));
  const reach = Math.floor(Math.min(maxTiles, whole.width + whole.height));
  const region = goals.length === 0 ? whole : overlap(grow(spots.reduce(enclose), reach), whole);
  const { costs } = searchWeighted({
    grid: () => grid,
    region,
    goals,
    stepCosts: [1, Math.SQRT2],
    mostCost: maxTiles + TOLERANCE,
  });
  return { ...region, distances: costs };
}

/** With no extra cost it is `shortestPath`, ties included. */
export function cheapestPath(
  grid: () => Grid,
  from: Position,
  to: Position,
  extraCost: (tile: Position) => number,
): Path | null {
  if (shortestPath(grid(), from, to) === null) return null;
  const region = boundsOf(grid().map);
  const extras = new Map<number, number>();
  const entryCost = (x: number, y: number): number => {
    const extra = extraCost({ x, y });
    if (extra > 0) extras.set(y * region.width + x, extra);
    return extra * STRAIGHT_COST;
  };
  const stepCosts = [STRAIGHT_COST, DIAGONAL_COST] as const;
  const { costs, firstSteps } = searchWeighted({
    grid,
    region,
    goals: [to],
    stepCosts,
    mostCost: Number.MAX_VALUE,
    entryCost,
    start: from,
  });
  let { x, y } = from;
  if (costs[y * region.width + x] > Number.MAX_VALUE) return null;
  const tiles = [{ x, y }];
  let paid = 0;
  while (x !== to.x || y !== to.y) {
    const direction = firstSteps[y * region.width + x];
    x += STEP_X[direction];
    y += STEP_Y[direction];
    paid += extras.get(y * region.width + x) ?? 0;
    tiles.push({ x, y });
  }
  return { tiles, cost: measure(tiles).cost + paid };
}

/** Dijkstra's search outwards from the goals, or A* if there is a start. `firstSteps` holds each tile's first step. */
function searchWeighted({ grid, region, goals, stepCosts, mostCost, entryCost, start }: WeightedSearch): {
  costs: Float64Array;
  firstSteps: Uint8Array;
} {
  const costs = new Float64Array(area(region)).fill(Number.POSITIVE_INFINITY);
  const firstSteps = new Uint8Array(costs.length);
  const done = new Uint8Array(costs.length);
  const heap: Heap = { nodes: [], priorities: [] };
  const nodeOf = (x: number, y: number): number => (y - region.y) * region.width + x - region.x;
  const reach = (x: number, y: number, cost: number): void => {
    costs[nodeOf(x, y)] = cost;
    pushNode(heap, nodeOf(x, y), start ? cost + leastCost(x - start.x, y - start.y) : cost);
  };
  for (const { x, y } of goals) reach(x, y, 0);
  const startNode = start ? nodeOf(start.x, start.y) : -1;
  // It goes on through every way as cheap as the best, so that ties are settled by rule and not by luck.
  while (heap.nodes.length > 0 && (!start || heap.priorities[0] <= costs[startNode])) {
    const node = popNode(heap);
    if (done[node] || node === startNode) continue;
    done[node] = 1;
    const x = region.x + (node % region.width);
    const y = region.y + Math.floor(node / region.width);
    const onward = costs[node] + (entryCost?.(x, y) ?? 0);
    for (let left = openSteps(grid(), x, y, PASSABLE); left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      const [fromX, fromY] = [x + STEP_X[direction], y + STEP_Y[direction]];
      const cost = onward + stepCosts[direction >> 2];
      if (cost > mostCost || !contains(region, fromX, fromY)) continue;
      const from = nodeOf(fromX, fromY);
      const back = direction ^ 2;
      // Beside a huge cost a step is lost in rounding. The last test keeps two tiles from then leading to each other.
      const winsTie = cost === costs[from] && back < firstSteps[from] && cost > costs[node];
      if (cost < costs[from]) reach(fromX, fromY, cost);
      else if (!winsTie) continue;
      firstSteps[from] = back;
    }
  }
  return { costs, firstSteps };
}
