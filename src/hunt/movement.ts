import { firstObstacle } from "../grid/line.js";
import { atHeightOf, between, distance, groundDistance, type Position, samePosition } from "../grid/position.js";
import type { Entity, Errand } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import type { Editable } from "../world/copies.js";
import { type Draft, emit } from "../world/draft.js";
import { carryLights, pointLights } from "../world/held-lights.js";
import { swingOpen } from "../world/terrain.js";
import { crossSalt, speedFactorOf } from "./effects.js";
import { chooseErrand, nextWaypoint, walkingGrid } from "./errands.js";

/** Moves an entity along one straight line, or past all that lies on it. */
export function relocateEntity(draft: Draft, entity: Editable<Entity>, to: Position, teleport: boolean): void {
  const { position: from } = entity;
  if (samePosition(from, to)) return;
  entity.position = to;
  carryLights(draft, { entityId: entity.id }, to);
  emit(draft, { type: "entityMoved", atMs: draft.timeMs, entityId: entity.id, position: to, from });
  if (teleport) return;
  pointLights(draft, { entityId: entity.id }, from, to);
  crossSalt(draft, entity, from, to);
}

/** Rises or sinks straight towards `to`, which is above or below it. */
export function climb(draft: Draft, entity: Editable<Entity>, to: Position, tiles: number): void {
  const stretch = distance(entity.position, to);
  if (tiles > 0)
    relocateEntity(draft, entity, stretch <= tiles ? to : between(entity.position, to, tiles / stretch), false);
}

/** One tick of an auto entity's walking, at the height that it has. Returns the tiles that it had to spare. */
export function walk(draft: Draft, entity: Editable<Entity>): number {
  const grid = walkingGrid(draft);
  entity.errand ??= chooseErrand(draft, grid, entity);
  let tilesLeft = entity.errand === null ? 0 : tilesPerTick(draft, entity, entity.errand);
  // Each round uses up the tick, ends the errand, or reaches a waypoint nearer to the destination.
  while (entity.errand !== null && tilesLeft > 0) {
    const { purpose, destination } = entity.errand;
    const waypoint: Position | undefined = entity.errand.waypoint ?? nextWaypoint(draft, grid, entity, entity.errand);
    const obstacle = waypoint && firstObstacle(grid, entity.position, waypoint);
    if (waypoint === undefined || (obstacle !== undefined && obstacle.kind !== "closedDoor")) {
      // Cut off from its home, it haunts the place where it is.
      if (purpose === "return" && entity.errand.waypoint === null && samePosition(destination, entity.home))
        entity.home = entity.position;
      entity.errand = null;
      return 0;
    }

    const stretch = groundDistance(entity.position, waypoint);
    const end = atHeightOf(entity.position, waypoint.x, waypoint.y);
    const arrives = stretch <= tilesLeft;
    const to = arrives ? end : between(entity.position, end, tilesLeft / stretch);
    if (obstacle !== undefined && firstObstacle(grid, entity.position, to)?.kind === "closedDoor") {
      swingOpen(draft, grid, obstacle.tile);
      entity.openedDoor = obstacle.tile;
      return 0;
    }
    relocateEntity(draft, entity, to, false);
    tilesLeft -= stretch;
    if (arrives)
      entity.errand = groundDistance(end, destination) === 0 ? null : { purpose, destination, waypoint: null };
    else if (entity.errand.waypoint === null) entity.errand = { purpose, destination, waypoint };
  }
  return Math.max(0, tilesLeft);
}

function tilesPerTick(state: GameState, entity: Entity, { purpose }: Errand): number {
  const kind = state.config.entities[entity.kind];
  const { tickMs, metersPerTile } = state.config.world;
  const hunterSpeed = purpose === "chase" ? kind.chaseMetersPerSecond : kind.searchMetersPerSecond;
  const metersPerSecond = entity.huntPhase === "hunting" ? hunterSpeed : kind.roamMetersPerSecond;
  return (metersPerSecond * speedFactorOf(state, entity) * tickMs) / 1000 / metersPerTile;
}
