import { type Grid, tileIs } from "../grid/grid.js";
import { firstObstacle } from "../grid/line.js";
import { boundsOf, roomNamed } from "../grid/map.js";
import { followSearch, shortestPath } from "../grid/path.js";
import { groundDistance, type Position, sameTile, tileNumber, tileOf } from "../grid/position.js";
import { contains, overlap, type Region, squareAround } from "../grid/region.js";
import { LARGEST_SEARCH_TILES, searchTowards } from "../grid/shared-search.js";
import { GROUND } from "../grid/terrain.js";
import { rollBetween } from "../kernel/random.js";
import type { Entity, Errand } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { tilesCovering } from "../world/distance.js";
import type { ActorDraft } from "../world/draft.js";
import { requireGrid } from "../world/terrain.js";

// Where an auto entity goes, and by which way.

/** In a narrow corridor most random tiles are wall. If all these tries fail, the entity waits for the next tick. */
const TRIES_PER_TICK = 8;

/** Where an entity strolls. It is convex, so a straight line between two of its points stays inside. */
interface RoamingArea {
  readonly bounds: Region;
  holds(position: Position): boolean;
}

/** A stroll to a tile that can be reached without leaving the entity's range, or the way back into that range. */
export function chooseErrand(state: GameState, grid: Grid, entity: ActorDraft<Entity>): Errand | null {
  const room =
    entity.huntPhase === "hunting" || entity.roomId === undefined ? undefined : roomNamed(grid.map, entity.roomId);
  if (room !== undefined) {
    const range: RoamingArea = { bounds: room, holds: ({ x, y }) => contains(room, tileNumber(x), tileNumber(y)) };
    if (range.holds(entity.position)) return chooseStroll(state, grid, entity, range);
    const destination = pickTile(grid, entity, range, () => true);
    // Shut out of its room, it roams as if it had none, and tries again after each stroll.
    if (destination && shortestPath(grid, tileOf(entity.position), destination))
      return { purpose: "return", destination, waypoint: null };
  }
  const range = rangeRoundHome(state, entity);
  return range.holds(entity.position)
    ? chooseStroll(state, grid, entity, range)
    : { purpose: "return", destination: entity.home, waypoint: null };
}

function rangeRoundHome(state: GameState, { kind, huntPhase, home }: Entity): RoamingArea {
  const { roamMeters, searchMeters } = state.config.entities[kind];
  const tiles = tilesCovering(state, huntPhase === "hunting" ? searchMeters : roamMeters);
  return {
    bounds: squareAround(tileNumber(home.x), tileNumber(home.y), Math.ceil(tiles)),
    holds: (position) => groundDistance(position, home) <= tiles,
  };
}

function chooseStroll(state: GameState, grid: Grid, entity: ActorDraft<Entity>, range: RoamingArea): Errand | null {
  const staysInRange = (tile: Position): boolean =>
    isStraightWalk(grid, entity.position, tile) || nearbyPath(state, grid, entity, tile)?.every(range.holds) === true;
  const destination = pickTile(grid, entity, range, (tile) => !sameTile(tile, entity.position) && staysInRange(tile));
  return destination === undefined ? null : { purpose: "roam", destination, waypoint: null };
}

function pickTile(
  grid: Grid,
  entity: ActorDraft<Entity>,
  range: RoamingArea,
  suits: (tile: Position) => boolean,
): Position | undefined {
  const { x, y, width, height } = overlap(range.bounds, boundsOf(grid.map));
  for (let tries = 0; tries < TRIES_PER_TICK; tries++) {
    const tile = { x: rollBetween(entity, x, x + width - 1), y: rollBetween(entity, y, y + height - 1) };
    if (tileIs(grid, tile.x, tile.y, GROUND) && range.holds(tile) && suits(tile)) return tile;
  }
  return undefined;
}

/** The end of the next straight stretch, or nothing if there is no way. */
export function nextWaypoint(state: GameState, grid: Grid, entity: Entity, errand: Errand): Position | undefined {
  const { purpose, destination } = errand;
  if (isStraightWalk(grid, entity.position, destination)) return destination;
  const path = nearbyPath(state, grid, entity, destination);
  // A long chase can end anywhere, so only the way home may search the whole map.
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
  // Twice the farthest that it roams or senses.
  // That covers a walk across its whole range, and a chase with a long detour.
  const meters = 2 * Math.max(roamMeters, searchMeters, detectMeters + electronicsMeters + speakingMeters);
  const reach = Math.min(LARGEST_SEARCH_TILES, Math.ceil(tilesCovering(state, meters)));
  return followSearch(
    searchTowards(grid, tileOf(destination), reach, state.entities.length),
    grid,
    tileOf(entity.position),
  )?.tiles;
}
