import { cellOf, isInside } from "../grid/grid.js";
import { assumedTerrain, type KnownTerrain } from "../grid/known-terrain.js";
import { adoptQueriedMap, type GameMap } from "../grid/map.js";
import { TERRAIN } from "../grid/terrain.js";
import { WardlightError } from "../kernel/errors.js";
import { isRecord } from "../kernel/json.js";
import { show } from "../kernel/text.js";
import { FORMAT_VERSION } from "../model/format.js";
import { expectState, type GameState } from "../model/state.js";
import { type Floor, gridOf } from "../world/terrain.js";
import { adoptMemory, type FloorMemory, isMemory } from "./memory-format.js";

/** Whatever says what the terrain is: a state, a map as it was drawn, or what a player remembers. */
export type Ground = GameState | GameMap | FloorMemory;

const NO_CHANGES: Floor["terrainChanges"] = [];

/**
 * Reads the traits of any tile, given as whole numbers. `null` where all is open: in a state without a map, or a memory
 * without tiles. Do not hold it across a call to a host's code, for the reason that `gridFor` gives.
 */
export function traitsOn(ground: Ground, subject: string): ((x: number, y: number) => number) | null {
  const source = terrainSourceOf(ground, subject);
  if (!("map" in source)) {
    const terrainAt = assumedTerrain(source);
    return source.height === 0 ? null : (x, y) => TERRAIN[terrainAt(x, y)].traits;
  }
  const grid = gridOf(source);
  if (grid === null) return null;
  return (x, y) => (isInside(grid, x, y) ? grid.cells[cellOf(grid, x, y)] : TERRAIN.wall.traits);
}

/** The part of a ground that holds its terrain, once it has been checked. */
export function terrainSourceOf(ground: Ground, subject: string): Floor | KnownTerrain {
  if (isMemory(ground)) return adoptOnce(ground, ground.terrain, () => adoptMemory(ground, `${subject}: memory`));
  if (isMap(ground)) return adoptOnce(ground, ground.rows, () => floorOf(ground, subject));
  if (ground?.formatVersion === FORMAT_VERSION) return ground;
  const found: unknown = ground;
  const fix =
    isRecord(found) && "state" in found ? "Pass its .state" : "Pass one from createGame, parseMap or remember";
  throw new WardlightError(
    "invalidInput",
    `${subject}: expected a game state, a map or a memory, and got ${show(found)}. ${fix}.`,
  );
}

/** A map stands for its terrain as it was drawn, which is all that a bot or a client may have. */
export function floorOf(given: GameState | GameMap, subject: string): Floor {
  if (isMap(given)) return { map: adoptQueriedMap(given, `${subject}: map`), terrainChanges: NO_CHANGES };
  expectState(given, subject);
  return given;
}

function isMap(given: unknown): given is GameMap {
  return isRecord(given) && "rows" in given;
}

const adopted = new WeakMap<object, { readonly rows: readonly unknown[]; readonly source: Floor | KnownTerrain }>();

/**
 * Checking a map or a memory reads all its tiles, and a renderer may ask about one for each tile of each frame. So one
 * that came through JSON is checked once, and again only when one of its rows has been replaced.
 */
function adoptOnce(given: object, rows: readonly unknown[], adopt: () => Floor | KnownTerrain): Floor | KnownTerrain {
  const last = adopted.get(given);
  if (last !== undefined && (last.rows === rows || sameMembers(last.rows, rows))) return last.source;
  const source = adopt();
  if (source !== given) adopted.set(given, { rows: Object.isFrozen(rows) ? rows : [...rows], source });
  return source;
}

function sameMembers(a: readonly unknown[], b: unknown): boolean {
  return Array.isArray(b) && a.length === b.length && a.every((member, index) => member === b[index]);
}
