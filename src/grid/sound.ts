import { type Grid, isInside, tileIs } from "./grid.js";
import type { Position } from "./position.js";
import { firstDirection, openSteps, STEP_X, STEP_Y } from "./steps.js";
import { AUDIBLE, GROUND } from "./terrain.js";

/** The tiles within `volume` steps of the tile `origin`. Entering a closed door or a window takes `barrierSteps`. */
export function tilesInEarshot(grid: Grid, origin: Position, volume: number, barrierSteps: number): Position[] {
  if (!isInside(grid, origin.x, origin.y)) return [];
  const heard = [origin];
  const side = 2 * volume + 1;
  const placeOf = (x: number, y: number): number => (y - origin.y + volume) * side + x - origin.x + volume;
  const seen = new Array<boolean>(side * side).fill(false);
  seen[placeOf(origin.x, origin.y)] = true;
  const wavefronts: Position[][] = [[origin]];
  for (let steps = 0; steps < volume; steps++) {
    for (const from of wavefronts[steps] ?? []) {
      for (let left = openSteps(grid, from.x, from.y, AUDIBLE); left !== 0; left &= left - 1) {
        const direction = firstDirection(left);
        const x = from.x + STEP_X[direction];
        const y = from.y + STEP_Y[direction];
        if (seen[placeOf(x, y)]) continue;
        // A tile costs the same to enter from any side, so the first wavefront to touch it is the quickest.
        seen[placeOf(x, y)] = true;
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
