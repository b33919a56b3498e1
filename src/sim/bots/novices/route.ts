import { groundDistance, tileOf } from "../../../grid/position.js";
import type { Position } from "../../../index.js";
import { type Atlas, CLOSED_DOOR, cellAt, EXIT, GROUND, STEPS, UNKNOWN } from "../atlas.js";
import type { Route } from "../routes.js";

// The novices count steps, where the other bots weigh them. Their every choice is part of what a seed gives.

export type TileTest = (x: number, y: number) => boolean;

export interface Search {
  readonly isGoal: TileTest;
  readonly isBarred?: TileTest;
  /** 0 to 3: which way is tried first, and so wins ties. */
  readonly bearing?: number;
}

/** For each tile, the number of the search that last reached it, and the tile that it was reached from. */
let reachedIn = new Float64Array();
let cameFrom = new Int32Array();
let searches = 0;

/** The way to the nearest goal over known tiles. An exit ends a walk, so no way leads across one. */
export function findRoute(atlas: Atlas, from: Position, { isGoal, isBarred, bearing = 0 }: Search): Route | undefined {
  const { width, cells } = atlas;
  // Shared arrays, which are never cleared, keep a short search cheap on a large floor.
  if (reachedIn.length < cells.length)
    [cameFrom, reachedIn] = [new Int32Array(cells.length), new Float64Array(cells.length)];
  const search = ++searches;
  const isOpen: TileTest = (x, y) => cellAt(atlas, x, y) >= GROUND && !isBarred?.(x, y);
  const start = tileOf(from);
  const queue = [start.y * width + start.x];
  reachedIn[queue[0]] = search;
  for (let head = 0; head < queue.length; head++) {
    const index = queue[head];
    const x = index % width;
    const y = (index - x) / width;
    if (isGoal(x, y)) return retrace(queue[0], index, width);
    if (cellAt(atlas, x, y) === EXIT && queue.length > 1) continue;
    for (let step = 0; step < STEPS.length; step++) {
      const offset = STEPS[(step & 4) + ((step + bearing) & 3)];
      const nextX = x + offset[0];
      const nextY = y + offset[1];
      const next = nextY * width + nextX;
      if (cellAt(atlas, nextX, nextY) < CLOSED_DOOR || reachedIn[next] === search || isBarred?.(nextX, nextY)) continue;
      if (step >= 4 && !(isOpen(nextX, y) && isOpen(x, nextY))) continue;
      reachedIn[next] = search;
      cameFrom[next] = index;
      queue.push(next);
    }
  }
  return undefined;
}

function retrace(start: number, end: number, width: number): Route {
  const route: Position[] = [];
  for (let index = end; index !== start; index = cameFrom[index])
    route.push({ x: index % width, y: Math.floor(index / width) });
  return route.reverse();
}

/** A closed door, or ground with an unseen tile on one of its four sides. */
export function isFrontier(atlas: Atlas, x: number, y: number): boolean {
  const cell = cellAt(atlas, x, y);
  if (cell === EXIT) return false;
  return (
    cell === CLOSED_DOOR ||
    (x > 0 && cellAt(atlas, x - 1, y) === UNKNOWN) ||
    (y > 0 && cellAt(atlas, x, y - 1) === UNKNOWN) ||
    cellAt(atlas, x + 1, y) === UNKNOWN ||
    cellAt(atlas, x, y + 1) === UNKNOWN
  );
}

/** The way to the nearest place from which more can be seen. */
export function exploringRoute(
  atlas: Atlas,
  from: Position,
  { isBarred, bearing }: Omit<Search, "isGoal">,
): Route | undefined {
  return findRoute(atlas, from, { isBarred, bearing, isGoal: (x, y) => isFrontier(atlas, x, y) });
}

/** The way to an exit, or on into the unknown while no way to one is known. */
export function leavingRoute(atlas: Atlas, from: Position, search: Omit<Search, "isGoal">): Route | undefined {
  const isGoal: TileTest = (x, y) => cellAt(atlas, x, y) === EXIT;
  return (
    (atlas.hasExit ? findRoute(atlas, from, { ...search, isGoal }) : undefined) ?? exploringRoute(atlas, from, search)
  );
}

/** The way to the reachable tile that is at most `within` tiles from `goal`. */
export function routeTowards(atlas: Atlas, from: Position, goal: Position, within: number): Route | undefined {
  return findRoute(atlas, from, {
    isGoal: (x, y) => groundDistance({ x, y }, goal) <= within && cellAt(atlas, x, y) !== EXIT,
  });
}

export function randomBearing(random: () => number): number {
  return Math.floor(random() * 4);
}

export interface NoviceMemory {
  readonly atlas: Atlas;
  readonly bearing: number;
}
