import * as z from "zod/mini";
import { distance, type Position, TOLERANCE, tileOf } from "../grid/position.js";
import { copyPoint } from "../kernel/copy.js";
import { functionSchema } from "../kernel/scalars.js";
import { includesTile } from "../kernel/sorted-tiles.js";
import { check } from "../kernel/validate.js";
import type { ActorId, Entity, Player } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { type SeenTile, seenTiles } from "../players/sight.js";
import { isWithinMeters } from "../world/distance.js";
import { gridOf, isInLineOfSight } from "../world/terrain.js";

/** What `canSee` is asked about. A `place` is that of an event which concerns no actor, item or light. */
export interface SightTarget {
  readonly type: "player" | "monster" | "entity" | "item" | "light" | "marker" | "footprint" | "smoke" | "place";
  /** There for an actor, an item and a light. A torch, as a light, has the id of its bearer, or on the ground its own. */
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
