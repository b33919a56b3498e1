import * as z from "zod/mini";
import { distance, type Position, TOLERANCE, tileOf } from "../grid/position.js";
import { show } from "../kernel/text.js";
import { check } from "../kernel/validate.js";
import type { Player } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { type SeenTile, seenTiles } from "../players/sight.js";
import { isWithinMeters } from "../world/distance.js";
import { gridOf, isInLineOfSight } from "../world/terrain.js";

export interface ViewOptions {
  /**
   * The host's own sight, from the player's position. It then decides about every actor, item and event, in place
   * of the library's walls, light and range. The view's `tiles` still come from the map.
   */
  readonly canSee?: (from: Position, to: Position) => boolean;
}

/** What one player can see in one state. */
export interface Vision {
  readonly tiles: readonly SeenTile[];
  sees(position: Position): boolean;
  /** Whether a footprint there would show. */
  seesByUv(position: Position): boolean;
}

const optionsSchema = z.strictObject({
  canSee: z.optional(
    z.custom<ViewOptions["canSee"]>((value) => typeof value === "function", {
      error: (issue) => `got ${show(issue.input)}. Use a function.`,
    }),
  ),
});

export function checkViewOptions(options: ViewOptions | undefined, subject: string): ViewOptions {
  return options === undefined ? {} : check(optionsSchema, options, subject);
}

export function visionOf(state: GameState, { position: eye, uvLight }: Player, { canSee }: ViewOptions): Vision {
  const grid = gridOf(state);
  const tiles = grid === null ? [] : seenTiles(state, grid, eye);
  const { players, protection } = state.config;
  const ownSight = (position: Position): boolean =>
    grid === null ? distance(eye, position) <= players.sightTiles + TOLERANCE : includesTile(tiles, tileOf(position));
  return {
    tiles,
    sees: canSee ? (position) => canSee(eye, position) : ownSight,
    seesByUv: (position) =>
      uvLight &&
      isWithinMeters(state, eye, position, protection.salt.footprintSightMeters) &&
      (canSee ? canSee(eye, position) : isInLineOfSight(state, eye, position)),
  };
}

/** A binary search, since the tiles come row by row. */
function includesTile(tiles: readonly SeenTile[], { x, y }: Position): boolean {
  let low = 0;
  let high = tiles.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const order = tiles[middle].position.y - y || tiles[middle].position.x - x;
    if (order === 0) return true;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return false;
}
