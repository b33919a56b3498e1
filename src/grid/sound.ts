import { cellOf, type Grid, isInside, tileIs } from "./grid.js";
import type { Position } from "./position.js";
import { DIRECTIONS, openSteps, STEP_X, STEP_Y } from "./steps.js";
import { AUDIBLE, GROUND } from "./terrain.js";

/** The tiles within `volume` steps of the tile `origin`. Entering a closed door or a window takes `barrierSteps`. */
export function tilesInEarshot(grid: Grid, origin: Position, volume: number, barrierSteps: number): Position[] {
  if (!isInside(grid, origin.x, origin.y)) return [];
  const heard = [origin];
  const seen = new Set([cellOf(grid, origin.x, origin.y)]);
  const wavefronts: Position[][] = [[origin]];
  for (let steps = 0; steps < volume; steps++) {
    for (const from of wavefronts[steps] ?? []) {
      const open = openSteps(grid, from.x, from.y, AUDIBLE);
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const x = from.x + STEP_X[direction];
        const y = from.y + STEP_Y[direction];
        if ((open & (1 << direction)) === 0 || seen.has(cellOf(grid, x, y))) continue;
        // A tile costs the same to enter from any side, so the first wavefront to touch it is the quickest.
        seen.add(cellOf(grid, x, y));
        const arrival = steps + (tileIs(grid, x, y, GROUND) ? 1 : barrierSteps);
        if (arrival > volume) continue;
        const tile = { x, y };
        heard.push(tile);
        wavefronts[arrival] ??= [];
        wavefronts[arrival].push(tile);
      }
    }
  }
  return heard;
}
