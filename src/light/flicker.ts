import type { Grid } from "../grid/grid.js";
import { type Position, tileOf } from "../grid/position.js";
import { mix } from "../kernel/hash.js";
import { brighterOf } from "./brightness.js";
import type { PointLight } from "./sources.js";

/** A slow sway and a quicker flutter. The periods share no factor, so the two never fall into step. */
const SWAY_MS = 311;
const FLUTTER_MS = 83;
const SWAY_SHARE = 0.625;

/**
 * The flicker of the flame that is brightest at the tile,
 * so that all the tiles that one torch lights flicker together.
 */
export function flickerFactor(
  lights: readonly PointLight[],
  grid: Grid | null,
  amplitude: number,
  position: Position,
  timeMs: number,
): number {
  const { x, y } = tileOf(position);
  let flame: PointLight | undefined;
  let brightest = 0;
  for (const light of lights) {
    const level = light.flickers ? brighterOf(brightest, grid, light, x, y) : brightest;
    if (level > brightest) [flame, brightest] = [light, level];
  }
  if (flame === undefined) return 1;
  return flameFactor(mix(mix(flame.x) ^ flame.y), amplitude, timeMs);
}

/** A factor near 1 that wavers with time. Each `salt` gives another pattern, so that flames do not flicker in step. */
export function flameFactor(salt: number, amplitude: number, timeMs: number): number {
  const wave = SWAY_SHARE * noise(salt, timeMs / SWAY_MS) + (1 - SWAY_SHARE) * noise(~salt, timeMs / FLUTTER_MS);
  return 1 + amplitude * wave;
}

/** Smooth value noise between -1 and 1. It hashes the time, so it draws on no random stream. */
function noise(salt: number, time: number): number {
  const whole = Math.floor(time);
  const part = time - whole;
  const eased = part * part * (3 - 2 * part);
  const valueAt = (moment: number): number => mix(salt ^ mix(moment | 0)) / 0x80000000;
  return valueAt(whole) * (1 - eased) + valueAt(whole + 1) * eased;
}
