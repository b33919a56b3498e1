import * as z from "zod/mini";
import { scanField } from "../grid/field-of-view.js";
import { openPath, type Path, shortestPath } from "../grid/path.js";
import { chebyshev, type Position, positionSchema, tileOf } from "../grid/position.js";
import type { Terrain } from "../grid/terrain.js";
import { limitExceeded, limits } from "../kernel/limits.js";
import { check } from "../kernel/validate.js";
import { expectState, type GameState } from "../model/state.js";
import { gridOf, isInLineOfSight, terrainOf } from "../world/terrain.js";

const radiusSchema = z.number().check(z.gte(0));

/** The terrain as it is now, with opened doors and `setTile`. Outside the map it is wall; without a map, floor. */
export function terrainAt(state: GameState, position: Position): Terrain {
  expectState(state, "terrainAt");
  return terrainOf(state, check(positionSchema, position, "terrainAt: position"));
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

/** A shortest path over the terrain, through closed doors and regardless of actors. `null` if there is none. */
export function findPath(state: GameState, from: Position, to: Position): Path | null {
  expectState(state, "findPath");
  const start = tileOf(check(positionSchema, from, "findPath: from"));
  const goal = tileOf(check(positionSchema, to, "findPath: to"));
  const grid = gridOf(state);
  if (grid !== null) return shortestPath(grid, start, goal);
  if (chebyshev(start, goal) > limits.mapSideTiles) {
    throw limitExceeded("findPath: steps without a map", chebyshev(start, goal), limits.mapSideTiles, "Go in stages.");
  }
  return openPath(start, goal);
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
