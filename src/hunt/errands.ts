import { type Grid, tileIs } from "../grid/grid.js";
import { firstObstacle } from "../grid/line.js";
import { followSearch, shortestPath } from "../grid/path.js";
import { groundDistance, type Position, sameTile, tileOf } from "../grid/position.js";
import { LARGEST_SEARCH_TILES, searchTowards } from "../grid/shared-search.js";
import { GROUND } from "../grid/terrain.js";
import { rollBetween } from "../kernel/random.js";
import type { Entity, Errand } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import type { Editable } from "../world/copies.js";
import { tilesCovering } from "../world/distance.js";
import { requireGrid } from "../world/terrain.js";

// Where an auto entity goes, and by which way.

/** Most picks are wall in a narrow corridor. An entity whose tries all fail pauses, and tries again on the next tick. */
const TRIES_PER_TICK = 8;

/** A stroll to a tile that can be reached without leaving the entity's range, or the way back into that range. */
export function chooseErrand(state: GameState, grid: Grid, entity: Editable<Entity>): Errand | null {
  const { roamMeters, searchMeters } = state.config.entities[entity.kind];
  const range = tilesCovering(state, entity.huntPhase === "hunting" ? searchMeters : roamMeters);
  const inRange = (position: Position): boolean => groundDistance(position, entity.home) <= range;
  if (!inRange(entity.position)) return { purpose: "return", destination: entity.home, waypoint: null };

  const home = tileOf(entity.home);
  const reach = Math.ceil(range);
  for (let tries = 0; tries < TRIES_PER_TICK; tries++) {
    const x = rollBetween(entity, Math.max(0, home.x - reach), Math.min(grid.map.width - 1, home.x + reach));
    const y = rollBetween(entity, Math.max(0, home.y - reach), Math.min(grid.map.height - 1, home.y + reach));
    const destination = { x, y };
    if (!tileIs(grid, x, y, GROUND) || !inRange(destination) || sameTile(destination, entity.position)) continue;
    // The range is a disc, so a straight line between two of its points stays inside.
    if (
      isStraightWalk(grid, entity.position, destination) ||
      nearbyPath(state, grid, entity, destination)?.every(inRange)
    ) {
      return { purpose: "roam", destination, waypoint: null };
    }
  }
  return null;
}

/** The end of the next straight stretch, or nothing if there is no way. */
export function nextWaypoint(state: GameState, grid: Grid, entity: Entity, errand: Errand): Position | undefined {
  const { purpose, destination } = errand;
  if (isStraightWalk(grid, entity.position, destination)) return destination;
  const path = nearbyPath(state, grid, entity, destination);
  // A long chase can end anywhere, so the way home is the one search that may cover the whole map.
  if (path !== undefined || purpose !== "return") return path?.[1];
  return shortestPath(grid, tileOf(entity.position), tileOf(destination))?.tiles[1];
}

/** Where a chase to `destination` would end, or nothing if there is no way. */
export function endOfWalk(state: GameState, entity: Entity, destination: Position): Position | undefined {
  const grid = walkingGrid(state);
  return isStraightWalk(grid, entity.position, destination)
    ? destination
    : nearbyPath(state, grid, entity, destination)?.at(-1);
}

export function walkingGrid(state: GameState): Grid {
  return requireGrid(state, "An auto entity");
}

function isStraightWalk(grid: Grid, from: Position, to: Position): boolean {
  return firstObstacle(grid, from, to) === undefined;
}

function nearbyPath(state: GameState, grid: Grid, entity: Entity, destination: Position): Position[] | undefined {
  const { roamMeters, searchMeters } = state.config.entities[entity.kind];
  const { detectMeters, electronicsMeters, speakingMeters } = state.config.hunt;
  // Twice the farthest that it roams or senses: across its whole range, or a detour as long again as a chase.
  const meters = 2 * Math.max(roamMeters, searchMeters, detectMeters + electronicsMeters + speakingMeters);
  const reach = Math.min(LARGEST_SEARCH_TILES, Math.ceil(tilesCovering(state, meters)));
  return followSearch(
    searchTowards(grid, tileOf(destination), reach, state.entities.length),
    grid,
    tileOf(entity.position),
  )?.tiles;
}
