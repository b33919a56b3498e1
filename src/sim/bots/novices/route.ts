import type { Position } from "../../../index.js";
import { type Atlas, CLOSED_DOOR, cellAt, EXIT, GROUND, STEPS, UNKNOWN } from "../atlas.js";
import { apart, tileUnder } from "../geometry.js";
import type { Route } from "../routes.js";

// The novices count steps, where the other bots weigh them. Their every choice is part of what a seed gives.

export type TileTest = (x: number, y: number) => boolean;

export interface Search {
  readonly isGoal: TileTest;
  readonly isBarred?: TileTest;
  /** 0 to 3: which way is tried first, and so wins ties. */
  readonly bearing?: number;
}

/** The way to the nearest goal over known tiles. An exit ends a walk, so no way leads across one. */
export function findRoute(atlas: Atlas, from: Position, { isGoal, isBarred, bearing = 0 }: Search): Route | undefined {
  const { width } = atlas;
  const start = tileUnder(from);
  const isOpen: TileTest = (x, y) => cellAt(atlas, x, y) >= GROUND && !isBarred?.(x, y);
  // A map of the tiles reached, and not an array of all, keeps a short search cheap on a large floor.
  const cameFrom = new Map([[start.y * width + start.x, -1]]);
  for (const index of cameFrom.keys()) {
    const x = index % width;
    const y = (index - x) / width;
    if (isGoal(x, y)) return retrace(cameFrom, index, width);
    if (cellAt(atlas, x, y) === EXIT && cameFrom.size > 1) continue;
    for (let step = 0; step < STEPS.length; step++) {
      const [dx, dy] = STEPS[(step & 4) + ((step + bearing) & 3)];
      const next = index + dy * width + dx;
      if (cellAt(atlas, x + dx, y + dy) < CLOSED_DOOR || cameFrom.has(next) || isBarred?.(x + dx, y + dy)) continue;
      if (step < 4 || (isOpen(x + dx, y) && isOpen(x, y + dy))) cameFrom.set(next, index);
    }
  }
  return undefined;
}

function retrace(cameFrom: ReadonlyMap<number, number>, end: number, width: number): Route {
  const route: Position[] = [];
  for (let index = end; cameFrom.get(index) !== -1; index = cameFrom.get(index) as number) {
    route.push({ x: index % width, y: Math.floor(index / width) });
  }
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
export function exploringRoute(atlas: Atlas, from: Position, search: Omit<Search, "isGoal">): Route | undefined {
  return findRoute(atlas, from, { ...search, isGoal: (x, y) => isFrontier(atlas, x, y) });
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
  return findRoute(atlas, from, { isGoal: (x, y) => apart({ x, y }, goal) <= within && cellAt(atlas, x, y) !== EXIT });
}

export function randomBearing(random: () => number): number {
  return Math.floor(random() * 4);
}

export interface NoviceMemory {
  readonly atlas: Atlas;
  readonly bearing: number;
}
