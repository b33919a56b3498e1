import { sameTile, tileNumber } from "../../grid/position.js";
import type { Position } from "../../index.js";
import { type Heap, popNode, pushNode } from "../../kernel/heap.js";
import { type Atlas, CLOSED_DOOR, cellAt, EXIT, SOLID, STEPS } from "../bots/atlas.js";

// How far each tile is from the nearest of some goals, on foot: what roguelikes call a Dijkstra map.

/** It grows outwards from the goals, and only as far as it is asked about. */
interface DijkstraMap {
  readonly goals: readonly Position[];
  readonly width: number;
  readonly height: number;
  readonly costs: Float64Array;
  readonly heap: Heap;
}

/** A position that lies farther beyond the known tiles is probably no place on this floor at all. */
const FARTHEST_GOAL_TILES = 128;
/** Most goals and tiles stay the same from one thought to the next, so the latest map of each name is kept. */
const maps = new WeakMap<Atlas, Map<string, DijkstraMap>>();

/** The walk from a tile to the nearest goal, or `Infinity`. Tiles that have not been seen are taken to be open. */
export function tilesToNearest(atlas: Atlas, name: string, goals: readonly Position[]): (from: Position) => number {
  if (goals.length === 0) return () => Number.POSITIVE_INFINITY;
  const map = mapOf(atlas, name, goals);
  const { width, height, costs, heap } = map;
  return (from) => {
    const x = tileNumber(from.x);
    const y = tileNumber(from.y);
    if (x < 0 || y < 0 || x >= width || y >= height) return Number.POSITIVE_INFINITY;
    while (heap.nodes.length > 0 && heap.priorities[0] < costs[y * width + x]) grow(atlas, map);
    return costs[y * width + x];
  };
}

/** Whether a step in one of the eight directions is open. No diagonal step brushes a wall, a closed door or an exit. */
export function canStep(atlas: Atlas, x: number, y: number, dx: number, dy: number): boolean {
  if (cellAt(atlas, x + dx, y + dy) === SOLID) return false;
  return dx === 0 || dy === 0 || (mayBrush(cellAt(atlas, x + dx, y)) && mayBrush(cellAt(atlas, x, y + dy)));
}

function mayBrush(cell: number): boolean {
  return cell !== SOLID && cell !== CLOSED_DOOR && cell !== EXIT;
}

function mapOf(atlas: Atlas, name: string, goals: readonly Position[]): DijkstraMap {
  const byName = maps.get(atlas) ?? new Map<string, DijkstraMap>();
  const kept = byName.get(name);
  if (kept?.goals === goals) return kept;
  const isUnchanged = kept?.goals.length === goals.length && kept.goals.every((goal, i) => sameTile(goal, goals[i]));
  const map = isUnchanged ? { ...kept, goals } : startMap(atlas, goals);
  maps.set(atlas, byName.set(name, map));
  return map;
}

function startMap(atlas: Atlas, goals: readonly Position[]): DijkstraMap {
  const tiles = goals
    .map(({ x, y }) => [tileNumber(x), tileNumber(y)])
    .filter(([x, y]) => Math.min(x, y) >= 0 && Math.max(x - atlas.width, y - atlas.height) < FARTHEST_GOAL_TILES);
  const width = 1 + tiles.reduce((most, [x]) => Math.max(most, x), atlas.width);
  const height = 1 + tiles.reduce((most, [, y]) => Math.max(most, y), atlas.height);
  const costs = new Float64Array(width * height).fill(Number.POSITIVE_INFINITY);
  const heap: Heap = { nodes: [], priorities: [] };
  for (const [x, y] of tiles) {
    costs[y * width + x] = 0;
    pushNode(heap, y * width + x, 0);
  }
  return { goals, width, height, costs, heap };
}

function grow(atlas: Atlas, { width, height, costs, heap }: DijkstraMap): void {
  const cost = heap.priorities[0];
  const index = popNode(heap);
  if (cost > costs[index]) return;
  const x = index % width;
  const y = (index - x) / width;
  for (const step of STEPS) {
    const dx = step[0];
    const dy = step[1];
    const next = index + dy * width + dx;
    const nextCost = cost + (dx === 0 || dy === 0 ? 1 : Math.SQRT2);
    if (x + dx < 0 || y + dy < 0 || x + dx >= width || y + dy >= height || nextCost >= costs[next]) continue;
    if (!canStep(atlas, x, y, dx, dy)) continue;
    costs[next] = nextCost;
    pushNode(heap, next, nextCost);
  }
}
