import * as z from "zod/mini";
import { type Grid, tileIs } from "../grid/grid.js";
import { distance, type Position, TOLERANCE, tileOf } from "../grid/position.js";
import { GROUND } from "../grid/terrain.js";
import { copyPoint } from "../kernel/copy.js";
import { functionSchema } from "../kernel/scalars.js";
import { includesTile } from "../kernel/sorted-tiles.js";
import { check } from "../kernel/validate.js";
import { brighterOf } from "../light/brightness.js";
import type { Light } from "../light/sources.js";
import type { ActorId, Entity, Player } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { type SeenTile, seenTiles } from "../players/sight.js";
import { isWithinMeters } from "../world/distance.js";
import { gridOf, isInLineOfSight } from "../world/terrain.js";

/** What `canSee` is asked about. A `place` is that of an event which concerns no actor, item or light. */
export interface SightTarget {
  readonly type: "player" | "monster" | "entity" | "item" | "light" | "marker" | "footprint" | "smoke" | "place";
  /** There for an actor, an item and a light of the host's. */
  readonly id?: string;
}

/** The options of `viewFor` and `eventsFor`. */
export interface ViewOptions {
  /**
   * The host's own sight, from the player's position. It then decides about every actor, item, light and event, in
   * place of the library's walls, light and range. The view's `tiles` still come from the map.
   */
  readonly canSee?: (from: Position, to: Position, target: SightTarget) => boolean;
  /** With `false`, a view's `tiles` are empty, for a client that draws the world by itself. */
  readonly tiles?: boolean;
}

/** What one player can see in one state. */
export interface Vision {
  tiles(): readonly SeenTile[];
  sees(position: Position, target: SightTarget): boolean;
  /** An invisible one is not seen, even in plain sight. */
  seesEntity(entity: Entity): boolean;
  seesLight(light: Light): boolean;
  /** Whether a footprint there would show. */
  seesByUv(position: Position): boolean;
}

const optionsSchema = z.strictObject({
  canSee: z.optional(functionSchema<ViewOptions["canSee"]>()),
  tiles: z.optional(z.boolean()),
});

export function checkViewOptions(options: ViewOptions | undefined, subject: string): ViewOptions {
  return options === undefined ? {} : check(optionsSchema, options, subject);
}

export function visionOf(state: GameState, { position: eye, uvLight }: Player, { canSee }: ViewOptions): Vision {
  const { players, protection } = state.config;
  let seen: readonly SeenTile[] | undefined;
  const tiles = (): readonly SeenTile[] => {
    const grid = seen === undefined ? gridOf(state) : null;
    seen ??= grid === null ? [] : seenTiles(state, grid, eye);
    return seen;
  };
  const ownSight = (position: Position): boolean =>
    state.map === null
      ? distance(eye, position) <= players.sightTiles + TOLERANCE
      : includesTile(tiles(), tileOf(position));
  const sees: Vision["sees"] = canSee
    ? (position, target) => canSee(copyPoint(eye), copyPoint(position), target)
    : ownSight;
  return {
    tiles,
    sees,
    seesEntity: ({ id, position, visible }) => visible !== false && sees(position, { type: "entity", id }),
    seesLight(light) {
      const { position } = light.origin;
      if (!targetsOf(light).every((target) => sees(position, target)) || isInvisible(state, holderOf(light)))
        return false;
      return canSee !== undefined || state.map === null || lightsGround(gridOf(state) as Grid, light, tiles());
    },
    seesByUv: (position) =>
      uvLight &&
      isWithinMeters(state, eye, position, protection.salt.footprintSightMeters) &&
      (canSee ? sees(position, { type: "footprint" }) : isInLineOfSight(state, eye, position)),
  };
}

export function isInvisible({ entities }: GameState, actor: ActorId | undefined): boolean {
  return (
    actor !== undefined &&
    "entityId" in actor &&
    entities.some(({ id, visible }) => visible === false && id === actor.entityId)
  );
}

export function targetOf(actor: ActorId): SightTarget {
  if ("monsterId" in actor) return { type: "monster", id: actor.monsterId };
  return "entityId" in actor ? { type: "entity", id: actor.entityId } : { type: "player", id: actor.playerId };
}

function holderOf({ origin }: Light): ActorId | undefined {
  return "radius" in origin ? origin.holder : undefined;
}

/** A light gives away whatever bears it, so that must be in sight too. */
function targetsOf({ origin }: Light): SightTarget[] {
  if ("radius" in origin)
    return [{ type: "light", id: origin.id }, ...(origin.holder ? [targetOf(origin.holder)] : [])];
  if ("item" in origin) return [{ type: "item", id: origin.item.id }];
  return [{ type: "kind" in origin ? "monster" : "player", id: origin.id }];
}

/** From behind, the wall of a sconce is in sight, and none of its light is. */
function lightsGround(grid: Grid, light: Light, tiles: readonly SeenTile[]): boolean {
  const isLit = ({ x, y }: Position): boolean => tileIs(grid, x, y, GROUND) && brighterOf(0, grid, light, x, y) > 0;
  return isLit(light) || tiles.some(({ position }) => isLit(position));
}
