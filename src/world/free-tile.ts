import { type Grid, positionIs } from "../grid/grid.js";
import { followSearch } from "../grid/path.js";
import { type Position, tileOf } from "../grid/position.js";
import { LARGEST_SEARCH_TILES, searchTowards } from "../grid/shared-search.js";
import { STEP_X, STEP_Y } from "../grid/steps.js";
import { GROUND } from "../grid/terrain.js";
import type { GameState } from "../model/state.js";
import { partyOf, tileOfPlayer } from "./party.js";
import { gridOf } from "./terrain.js";

/**
 * Where an item goes from a wall, window or closed door: to the first ground on the way to the player with the
 * shortest walk to it, so that whoever could fetch it still can. Nothing if it may stay, or has nowhere to go.
 */
export function freeTileFor(state: GameState, position: Position): Position | undefined {
  const grid = gridOf(state);
  if (grid === null || positionIs(grid, position, GROUND)) return undefined;
  const tile = tileOf(position);
  const search = searchTowards(grid, tile, LARGEST_SEARCH_TILES, 0);
  const ways = partyOf(state)
    .all.flatMap((player) => followSearch(search, grid, tileOfPlayer(player)) ?? [])
    .sort((a, b) => a.cost - b.cost);
  const onTheWay = ways.flatMap(({ tiles }) => tiles.filter((each) => positionIs(grid, each, GROUND)).slice(-1));
  return onTheWay[0] ?? nearestGround(grid, tile);
}

/** Along the eight directions, straight ones first. */
function nearestGround(grid: Grid, { x, y }: Position): Position | undefined {
  for (let tiles = 1; tiles <= LARGEST_SEARCH_TILES; tiles++) {
    for (let direction = 0; direction < STEP_X.length; direction++) {
      const tile = { x: x + tiles * STEP_X[direction], y: y + tiles * STEP_Y[direction] };
      if (positionIs(grid, tile, GROUND)) return tile;
    }
  }
  return undefined;
}
