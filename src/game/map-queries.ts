import * as z from "zod/mini";
import { assumedPath } from "../grid/assumed-path.js";
import { scanField } from "../grid/field-of-view.js";
import { knownTerrainAt } from "../grid/known-terrain.js";
import type { GameMap, Room } from "../grid/map.js";
import { openPath, type Path, shortestPath } from "../grid/path.js";
import { chebyshev, type Position, positionSchema, tileOf } from "../grid/position.js";
import { contains } from "../grid/region.js";
import type { Terrain } from "../grid/terrain.js";
import { cheapestPath, type DistanceMap, distancesTo } from "../grid/weighted.js";
import { listOf } from "../kernel/collections.js";
import { WardlightError } from "../kernel/errors.js";
import { limitExceeded, limits } from "../kernel/limits.js";
import { functionSchema } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import { check } from "../kernel/validate.js";
import { expectState, type GameState } from "../model/state.js";
import { refuseOutOfReach } from "../world/distance.js";
import { type Floor, gridOf, isInLineOfSight, requireGrid, terrainOf } from "../world/terrain.js";
import { floorOf, type Ground, terrainSourceOf } from "./ground.js";

/** The options of `findPath`. */
export interface FindPathOptions {
  /** What it costs to enter a tile, in tiles, on top of the step: 0 or more. `Infinity` bars the tile. */
  readonly extraCost?: (position: Position) => number;
}

/** The options of `distanceMap`. */
export interface DistanceMapOptions {
  /** The longest walk to measure. The result then covers only the rectangle that such walks can reach. */
  readonly maxTiles?: number;
}

const NO_MAP: Floor = { map: null, terrainChanges: [] };

const radiusSchema = z.number().check(z.gte(0));
const goalsSchema = listOf(positionSchema);
const pathOptionsSchema = z.strictObject({ extraCost: z.optional(functionSchema<FindPathOptions["extraCost"]>()) });
const distanceOptionsSchema = z.strictObject({ maxTiles: z.optional(radiusSchema) });

/** A state's terrain as it is now, or a map's as it was drawn. Outside the map it is wall; without a map, floor. */
export function terrainAt(ground: GameState | GameMap, position: Position): Terrain;
/** A memory gives the terrain as it was last seen, and `null` for a tile that it lacks. */
export function terrainAt(ground: Ground, position: Position): Terrain | null;
export function terrainAt(ground: Ground, position: Position): Terrain | null {
  const source = terrainSourceOf(ground, "terrainAt");
  const tile = tileOf(check(positionSchema, position, "terrainAt: position"));
  return "map" in source ? terrainOf(source, tile) : knownTerrainAt(source, tile.x, tile.y);
}

/** The first of the map's rooms that holds this position's tile, or `null`. It is frozen, as the map is. */
export function roomAt(stateOrMap: GameState | GameMap, position: Position): Room | null {
  const { map } = floorOf(stateOrMap, "roomAt");
  const { x, y } = tileOf(check(positionSchema, position, "roomAt: position"));
  const room = map?.rooms.find((each) => contains(each, x, y)) ?? null;
  if (room === null || Object.isFrozen(room)) return room;
  if (!frozenRooms.has(room)) frozenRooms.set(room, Object.freeze({ ...room }));
  return frozenRooms.get(room) as Room;
}

/** Frozen copies of the rooms of a map that came through JSON. Keeping them makes two answers for one room `===`. */
const frozenRooms = new WeakMap<Room, Room>();

/** Whether `to` is within `meters`, with no wall, window or closed door in the way: the test for taking an item. */
export function canReach(state: GameState, from: Position, to: Position, meters: number): boolean {
  expectState(state, "canReach");
  const hand = check(positionSchema, from, "canReach: from");
  const aim = check(positionSchema, to, "canReach: to");
  return refuseOutOfReach(state, hand, aim, check(radiusSchema, meters, "canReach: meters")) === undefined;
}

/** Whether the tile of `to` is in the field of view from `from`, whatever the light. */
export function hasLineOfSight(state: GameState, from: Position, to: Position): boolean {
  expectState(state, "hasLineOfSight");
  return isInLineOfSight(
    state,
    check(positionSchema, from, "hasLineOfSight: from"),
    check(positionSchema, to, "hasLineOfSight: to"),
  );
}

/** The tiles in line of sight at a distance of at most `radius`, row by row, whatever the light. */
export function fieldOfView(state: GameState, from: Position, radius: number): Position[] {
  expectState(state, "fieldOfView");
  const eye = tileOf(check(positionSchema, from, "fieldOfView: from"));
  check(radiusSchema, radius, "fieldOfView: radius");
  const grid = gridOf(state);
  if (grid === null) return openField(eye, radius);
  // As numbers first, which take a tenth of the memory and sort faster.
  const { width } = grid.map;
  const seen: number[] = [];
  scanField(grid, eye.x, eye.y, radius * radius, (x, y) => {
    if (seen.push(y * width + x) <= limits.fieldOfViewTiles) return;
    throw limitExceeded("fieldOfView: tiles in sight", seen.length, limits.fieldOfViewTiles, "Use a smaller radius.");
  });
  return Array.from(Int32Array.from(seen).sort(), (tile) => ({ x: tile % width, y: Math.floor(tile / width) }));
}

/**
 * A shortest path over the terrain, through closed doors and regardless of actors. `null` if there is none. The tiles
 * that a memory lacks count as floor.
 *
 * @example
 * const stealthy = findPath(state, thief, vault, { extraCost: (tile) => (lightAt(state, tile) > 0 ? 10 : 0) });
 */
export function findPath(ground: Ground, from: Position, to: Position, options?: FindPathOptions): Path | null {
  const source = terrainSourceOf(ground, "findPath");
  const start = tileOf(check(positionSchema, from, "findPath: from"));
  const goal = tileOf(check(positionSchema, to, "findPath: to"));
  const extraCost = options === undefined ? undefined : check(pathOptionsSchema, options, "findPath").extraCost;
  const costOf = extraCost && ((tile: Position): number => checkedCost(extraCost, tile));
  if (!("map" in source) && source.height > 0) return assumedPath(source, start, goal, costOf);
  const floor = "map" in source ? source : NO_MAP;
  if (costOf) return cheapestPath(() => requireGrid(floor, "findPath with extraCost"), start, goal, costOf);
  const grid = gridOf(floor);
  if (grid !== null) return shortestPath(grid, start, goal);
  if (chebyshev(start, goal) > limits.mapSideTiles) {
    throw limitExceeded("findPath: steps without a map", chebyshev(start, goal), limits.mapSideTiles, "Go in stages.");
  }
  return openPath(start, goal);
}

/** For each tile, the walk to the nearest of `goals`, as `findPath` measures it. A solid goal counts for nothing. */
export function distanceMap(
  stateOrMap: GameState | GameMap,
  goals: readonly Position[],
  options: DistanceMapOptions = {},
): DistanceMap {
  const floor = floorOf(stateOrMap, "distanceMap");
  const tiles = check(goalsSchema, goals, "distanceMap: goals").map(tileOf);
  const { maxTiles } = check(distanceOptionsSchema, options, "distanceMap");
  return distancesTo(requireGrid(floor, "distanceMap"), tiles, maxTiles);
}

function checkedCost(extraCost: (position: Position) => number, { x, y }: Position): number {
  const cost: unknown = extraCost({ x, y });
  if (typeof cost === "number" && cost >= 0) return cost;
  const message = `findPath: extraCost gave ${show(cost)} for (${x}, ${y}). Return 0 or more, or Infinity to bar the tile.`;
  throw new WardlightError("invalidInput", message);
}

function openField(eye: Position, radius: number): Position[] {
  if (radius > limits.lightRadiusTiles) {
    throw limitExceeded(
      "fieldOfView: radius without a map",
      radius,
      limits.lightRadiusTiles,
      "Everything is in sight there.",
    );
  }
  const tiles: Position[] = [];
  const reach = Math.floor(radius);
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      if (dx * dx + dy * dy <= radius * radius) tiles.push({ x: eye.x + dx, y: eye.y + dy });
    }
  }
  return tiles;
}
