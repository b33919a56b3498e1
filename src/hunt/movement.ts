import { firstObstacle } from "../grid/line.js";
import { atHeightOf, between, distance, groundDistance, type Position, samePosition } from "../grid/position.js";
import type { Entity, Errand } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { moveActor } from "../world/actors.js";
import { type Draft, editEntity } from "../world/draft.js";
import { swingOpen } from "../world/terrain.js";
import { crossSalt, speedFactorOf } from "./effects.js";
import { chooseErrand, nextWaypoint, walkingGrid } from "./errands.js";

/** Moves an entity along one straight line, over any salt on it. A teleport crosses nothing. */
export function relocateEntity(draft: Draft, index: number, to: Position, isTeleport = false): void {
  const { position: from } = draft.entities[index];
  if (samePosition(from, to)) return;
  moveActor(draft, "entities", index, to, isTeleport);
  if (!isTeleport) crossSalt(draft, editEntity(draft, index), from, to);
}

/** Rises or sinks by at most `tiles` towards `to`, which is straight above or below it. */
export function climb(draft: Draft, index: number, to: Position, tiles: number): void {
  const { position } = draft.entities[index];
  const stretch = distance(position, to);
  if (tiles > 0) relocateEntity(draft, index, stretch <= tiles ? to : between(position, to, tiles / stretch));
}

/** One tick of an auto entity's walk, at its present height. Returns how many more tiles it could have walked. */
export function walk(draft: Draft, index: number): number {
  const entity = editEntity(draft, index);
  const grid = walkingGrid(draft);
  entity.errand ??= chooseErrand(draft, grid, entity);
  let tilesLeft = entity.errand === null ? 0 : tilesPerTick(draft, entity, entity.errand);
  // Each round uses up the tick, ends the errand, or reaches a waypoint nearer to the destination.
  while (entity.errand !== null && tilesLeft > 0) {
    const { purpose, destination } = entity.errand;
    const waypoint: Position | undefined = entity.errand.waypoint ?? nextWaypoint(draft, grid, entity, entity.errand);
    const obstacle = waypoint && firstObstacle(grid, entity.position, waypoint);
    if (waypoint === undefined || (obstacle !== undefined && obstacle.kind !== "closedDoor")) {
      // If it is cut off from its home, the place where it stands becomes its home.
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
    relocateEntity(draft, index, to);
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
