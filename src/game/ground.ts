import { cellOf, isInside } from "../grid/grid.js";
import { adoptMap, type GameMap } from "../grid/map.js";
import { TERRAIN } from "../grid/terrain.js";
import { isRecord } from "../kernel/json.js";
import { expectState, type GameState } from "../model/state.js";
import { type Floor, gridOf } from "../world/terrain.js";

/** Whatever says what the terrain is: a state, or a map as it was drawn. */
export type Ground = GameState | GameMap;

/**
 * Reads the traits of any tile, given as whole numbers. `null` for a state without a map, where all is open.
 * Do not hold it across a call to a host's code, for the reason that `gridFor` gives.
 */
export function traitsOn(ground: Ground, subject: string): ((x: number, y: number) => number) | null {
  const grid = gridOf(floorOf(ground, subject));
  if (grid === null) return null;
  return (x, y) => (isInside(grid, x, y) ? grid.cells[cellOf(grid, x, y)] : TERRAIN.wall.traits);
}

/** A map stands for its terrain as it was drawn, which is all that a bot or a client may have. */
export function floorOf(given: GameState | GameMap, subject: string): Floor {
  if (isRecord(given) && "rows" in given) return { map: adoptMap(given, `${subject}: map`), terrainChanges: [] };
  expectState(given as GameState, subject);
  return given as GameState;
}
