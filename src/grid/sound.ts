import type { Facing } from "./cone.js";
import { inSight } from "./field-of-view.js";
import { type Grid, isInside, tileIs } from "./grid.js";
import { chebyshev, groundDistance, type Position } from "./position.js";
import { firstDirection, openSteps, STEP_X, STEP_Y } from "./steps.js";
import { AUDIBLE, GROUND } from "./terrain.js";

/** How a sound reaches a listener. */
export interface Arrival {
  readonly steps: number;
  /** From the listener, towards where it seems to come from. */
  readonly direction: Facing;
}

/** The tiles within `volume` steps of the tile `origin`. Entering a closed door or a window takes `barrierSteps`. */
export function tilesInEarshot(grid: Grid, origin: Position, volume: number, barrierSteps: number): Position[] {
  return isInside(grid, origin.x, origin.y) ? spread(grid, origin, volume, barrierSteps).heard : [];
}

/**
 * How a sound reaches the tile `ear`, or nothing if that is out of earshot.
 * A sound from round a corner seems to come from the corner.
 */
export function arrivalAt(
  grid: Grid,
  ear: Position,
  origin: Position,
  volume: number,
  barrierSteps: number,
): Arrival | undefined {
  if (!isInside(grid, origin.x, origin.y) || chebyshev(ear, origin) > volume) return undefined;
  const { stepsTo } = spread(grid, origin, volume, barrierSteps);
  const steps = stepsTo(ear);
  if (steps > volume) return undefined;
  // Follow the sound back for as long as its way is in sight.
  let seeming = ear;
  while (stepsTo(seeming) > 0) {
    const earlier = tileBefore(grid, seeming, origin, stepsTo);
    if (!inSight(grid, ear.x, ear.y, earlier.x, earlier.y)) break;
    seeming = earlier;
  }
  return { steps, direction: compassPoint(ear, seeming) };
}

/** tan 22.5°, where one point of the compass gives way to the next. */
const HALFWAY_SLOPE = Math.SQRT2 - 1;

/** The nearest of the eight directions, as a unit vector, or (0, 0) if there is no way to go. */
export function compassPoint(from: Position, to: Position): Facing {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const x = Math.abs(dx) > HALFWAY_SLOPE * Math.abs(dy) ? Math.sign(dx) : 0;
  const y = Math.abs(dy) > HALFWAY_SLOPE * Math.abs(dx) ? Math.sign(dy) : 0;
  return x === 0 || y === 0 ? { x, y } : { x: x * Math.SQRT1_2, y: y * Math.SQRT1_2 };
}

interface Spread {
  readonly heard: Position[];
  /** More than the volume for a tile that the sound does not reach. */
  readonly stepsTo: (tile: Position) => number;
}

/** More steps than any sound takes. */
const UNTOUCHED = 1 << 20;

/** Dijkstra's search with one list of tiles for each number of steps. It runs on every footstep, so it uses no heap. */
function spread(grid: Grid, origin: Position, volume: number, barrierSteps: number): Spread {
  const heard = [origin];
  const side = 2 * volume + 1;
  const placeOf = (x: number, y: number): number => (y - origin.y + volume) * side + x - origin.x + volume;
  const arrivals = new Array<number>(side * side).fill(UNTOUCHED);
  arrivals[placeOf(origin.x, origin.y)] = 0;
  const wavefronts: Position[][] = [[origin]];
  for (let steps = 0; steps < volume; steps++) {
    for (const from of wavefronts[steps] ?? []) {
      for (let left = openSteps(grid, from.x, from.y, AUDIBLE); left !== 0; left &= left - 1) {
        const direction = firstDirection(left);
        const x = from.x + STEP_X[direction];
        const y = from.y + STEP_Y[direction];
        // A tile costs the same to enter from any side, so the first wavefront to touch it is the quickest.
        if (arrivals[placeOf(x, y)] !== UNTOUCHED) continue;
        const arrival = steps + (tileIs(grid, x, y, GROUND) ? 1 : barrierSteps);
        arrivals[placeOf(x, y)] = arrival;
        if (arrival > volume) continue;
        const tile = { x, y };
        heard.push(tile);
        wavefronts[arrival] ??= [];
        wavefronts[arrival].push(tile);
      }
    }
  }
  return {
    heard,
    stepsTo: (tile) => (chebyshev(tile, origin) > volume ? UNTOUCHED : arrivals[placeOf(tile.x, tile.y)]),
  };
}

/** The neighbour that the sound reached first, and of several the nearest to its origin. */
function tileBefore(grid: Grid, tile: Position, origin: Position, stepsTo: Spread["stepsTo"]): Position {
  const earlier: Position[] = [];
  for (let left = openSteps(grid, tile.x, tile.y, AUDIBLE); left !== 0; left &= left - 1) {
    const direction = firstDirection(left);
    const neighbour = { x: tile.x + STEP_X[direction], y: tile.y + STEP_Y[direction] };
    if (stepsTo(neighbour) < stepsTo(tile)) earlier.push(neighbour);
  }
  earlier.sort((a, b) => stepsTo(a) - stepsTo(b) || groundDistance(a, origin) - groundDistance(b, origin));
  // No step leads back into a wall, though a sound can start in one.
  return earlier[0] ?? origin;
}
