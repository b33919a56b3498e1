import { cellOf, type Grid } from "./grid.js";
import type { Position } from "./position.js";
import { PASSABLE } from "./terrain.js";

/**
 * The eight steps, straight ones first. Between equally good steps the earlier wins, so paths run straight.
 * `direction ^ 2` is the opposite one.
 */
export const STEP_X: readonly number[] = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Y: readonly number[] = [0, 1, 0, -1, 1, 1, -1, -1];

/**
 * Costs are whole numbers, so that ties are exact. 3363/2378 is a convergent of √2: it ranks two paths correctly
 * unless their counts of diagonals differ by thousands.
 */
export const STRAIGHT_COST = 2378;
export const DIAGONAL_COST = 3363;

export function stepCost(direction: number): number {
  return direction < 4 ? STRAIGHT_COST : DIAGONAL_COST;
}

/** The cost of a way with no walls. */
export function leastCost(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return Math.max(across, down) * STRAIGHT_COST + Math.min(across, down) * (DIAGONAL_COST - STRAIGHT_COST);
}

export function directionOf(dx: number, dy: number): number {
  return STEP_X.findIndex((each, direction) => each === dx && STEP_Y[direction] === dy);
}

/** The first direction in a set of them. `set &= set - 1` then drops it from the set. */
export function firstDirection(set: number): number {
  return 31 - Math.clz32(set & -set);
}

/** One bit for each direction in which a step from (x, y) ends on a tile with `trait` and cuts no corner. */
export function openSteps(grid: Grid, x: number, y: number, trait: number): number {
  const { cells, stride } = grid;
  const cell = cellOf(grid, x, y);
  const east = cells[cell + 1] & trait;
  const south = cells[cell + stride] & trait;
  const west = cells[cell - 1] & trait;
  const north = cells[cell - stride] & trait;
  const southEast = east & south & cells[cell + stride + 1];
  const southWest = west & south & cells[cell + stride - 1];
  const northWest = west & north & cells[cell - stride - 1];
  const northEast = east & north & cells[cell - stride + 1];
  const straight = east | (south << 1) | (west << 2) | (north << 3);
  const diagonal = southEast | (southWest << 1) | (northWest << 2) | (northEast << 3);
  // Each of the eight is 0 or the trait's single bit: shift that bit down to the first place.
  return (straight | (diagonal << 4)) >> (31 - Math.clz32(trait));
}

/** Whether a path may step from (x, y) by (dx, dy): one bit of `openSteps`, without working out the others. */
export function isOpenStep(grid: Grid, x: number, y: number, dx: number, dy: number): boolean {
  const { cells, stride } = grid;
  const cell = cellOf(grid, x, y);
  return (cells[cell + dx] & cells[cell + dy * stride] & cells[cell + dy * stride + dx] & PASSABLE) !== 0;
}

/** A flood fill: yields `start`, and then each tile that steps over tiles with `trait` can reach, the nearest first. */
export function* floodFrom(grid: Grid, start: Position, trait: number): Generator<Position> {
  const reached = new Map([[cellOf(grid, start.x, start.y), start]]);
  for (const tile of reached.values()) {
    yield tile;
    for (let left = openSteps(grid, tile.x, tile.y, trait); left !== 0; left &= left - 1) {
      const x = tile.x + STEP_X[firstDirection(left)];
      const y = tile.y + STEP_Y[firstDirection(left)];
      if (!reached.has(cellOf(grid, x, y))) reached.set(cellOf(grid, x, y), { x, y });
    }
  }
}
