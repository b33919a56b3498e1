import { groundDistance, tileOf } from "../../grid/position.js";
import type { Position } from "../../index.js";
import { type Heap, popNode, pushNode } from "../../kernel/heap.js";
import { type Atlas, CLOSED_DOOR, cellAt, EXIT, GROUND, STEPS, UNKNOWN } from "./atlas.js";
import { tileKey } from "./tile-memory.js";

/** A tile, with the cheapest way to it. */
export interface Walk extends Position {
  readonly cost: number;
  readonly before: Walk | undefined;
}

export interface WalkRules {
  /** What it costs to enter a tile, on top of the step. `Infinity` bars it. */
  readonly toll?: (x: number, y: number) => number;
  /** Makes the search head for this tile, and take unseen tiles for open ground on the way. */
  readonly hopedFor?: Position;
}

/** Opening a door takes the rest of a thought. */
const DOOR_TILES = 1;
/** So that a way that is known wins over one as long that is only hoped for. */
const UNSEEN_TILES = 0.25;
const MOST_TILES_SEARCHED = 1_000_000;

/**
 * Dijkstra's search over the tiles seen, or A* towards `hopedFor`. It calls `isLast` with each tile, the cheapest
 * first, and returns the one that it accepts. An exit ends a walk, so no way leads across one or past its corner.
 */
export function searchWalks(
  atlas: Atlas,
  from: Position,
  { toll, hopedFor }: WalkRules,
  isLast: (walk: Walk) => boolean,
): Walk | undefined {
  const { x: startX, y: startY } = tileOf(from);
  const walks: Walk[] = [{ x: startX, y: startY, cost: 0, before: undefined }];
  const best = new Map([[tileKey(startX, startY), walks[0]]]);
  const heap: Heap = { nodes: [0], priorities: [0] };
  const [lastX, lastY] = [Math.max(atlas.width, hopedFor?.x ?? 0), Math.max(atlas.height, hopedFor?.y ?? 0)];
  const costToEnter = (x: number, y: number): number => {
    const cell = cellAt(atlas, x, y);
    const isHopedFor = cell === UNKNOWN && hopedFor !== undefined && x >= 0 && y >= 0 && x <= lastX && y <= lastY;
    if (cell < CLOSED_DOOR && !isHopedFor) return Number.POSITIVE_INFINITY;
    return (cell === CLOSED_DOOR ? DOOR_TILES : isHopedFor ? UNSEEN_TILES : 0) + (toll?.(x, y) ?? 0);
  };

  while (heap.nodes.length > 0 && walks.length < MOST_TILES_SEARCHED) {
    const walk = walks[popNode(heap)];
    if (best.get(tileKey(walk.x, walk.y)) !== walk) continue;
    if (isLast(walk)) return walk;
    if (walk.before !== undefined && cellAt(atlas, walk.x, walk.y) === EXIT) continue;
    // A bit for each straight step whose tile a diagonal one may brush.
    let openSides = 0;
    for (let step = 0; step < STEPS.length; step++) {
      const isDiagonal = step >= 4;
      if (isDiagonal && !((openSides >> (step & 3)) & (openSides >> ((step + 1) & 3)) & 1)) continue;
      const x = walk.x + STEPS[step][0];
      const y = walk.y + STEPS[step][1];
      const cost = walk.cost + (isDiagonal ? Math.SQRT2 : 1) + costToEnter(x, y);
      if (cost === Number.POSITIVE_INFINITY) continue;
      if (!isDiagonal && isPlainGround(cellAt(atlas, x, y))) openSides |= 1 << step;
      if (cost >= (best.get(tileKey(x, y))?.cost ?? Number.POSITIVE_INFINITY)) continue;
      const next = { x, y, cost, before: walk };
      best.set(tileKey(x, y), next);
      pushNode(heap, walks.push(next) - 1, hopedFor === undefined ? cost : cost + groundDistance(next, hopedFor));
    }
  }
  return undefined;
}

function isPlainGround(cell: number): boolean {
  return cell === UNKNOWN || (cell >= GROUND && cell !== EXIT);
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
  searchWalks(atlas, start, {}, ({ x, y, cost }) => {
    costs.set(tileKey(x, y), cost);
    return cost > mostTiles;
  });
  return costs;
}
