import { inSight } from "../grid/field-of-view.js";
import { type Grid, isInside } from "../grid/grid.js";
import { type Position, tileNumber } from "../grid/position.js";
import type { GameState } from "../model/state.js";
import { gridOf } from "../world/terrain.js";
import { ambientAt } from "./ambient.js";
import { brightnessAtOffset } from "./falloff.js";
import { isDark, type Light, type PointLight } from "./sources.js";

export const FULL_BRIGHTNESS = 255;

/** The light map's value at one position. `lights` gathers the lights, and is called only if the floor is dark. */
export function brightnessAt(
  state: GameState,
  position: Position,
  lights: (state: GameState, near: Position) => readonly Light[],
): number {
  const grid = gridOf(state);
  if (grid === null || !isDark(state)) return FULL_BRIGHTNESS;
  const x = tileNumber(position.x);
  const y = tileNumber(position.y);
  if (!isInside(grid, x, y)) return 0;
  let brightest = ambientAt(state, grid, x, y);
  for (const light of lights(state, position)) brightest = brighterOf(brightest, grid, light, x, y);
  return brightest;
}

/** `level`, or what `light` gives the tile if that is more. Line of sight is the costly part, so it is asked last. */
export function brighterOf(level: number, grid: Grid | null, light: PointLight, x: number, y: number): number {
  const given = brightnessAtOffset(light.beam, x - light.x, y - light.y);
  return given > level && (grid === null || inSight(grid, light.x, light.y, x, y)) ? given : level;
}
