import { type Grid, positionIs } from "../grid/grid.js";
import { followSearch } from "../grid/path.js";
import { atHeightOf, type Position, tileOf } from "../grid/position.js";
import { LARGEST_SEARCH_TILES, searchTowards } from "../grid/shared-search.js";
import { STEP_X, STEP_Y } from "../grid/steps.js";
import { GROUND } from "../grid/terrain.js";
import type { Holder } from "../model/events.js";
import type { Item } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { append, type Draft, emit, replaceAt } from "./draft.js";
import { partyOf, tileOfPlayer } from "./party.js";
import { gridOf } from "./terrain.js";

/** Lays an item that its holder no longer has on the ground, as it is: a lit torch burns on. */
export function dropToGround(draft: Draft, item: Item, position: Position, holder: Holder): void {
  const index = append(draft, "groundItems", { position, item });
  emit(draft, { type: "itemDropped", atMs: draft.timeMs, itemId: item.id, position, ...holder });
  // If its holder was walled in, the item cannot stay there.
  const tile = freeTileFor(draft, position);
  if (tile !== undefined) pushGroundItem(draft, index, tile);
}

export function pushGroundItem(draft: Draft, index: number, { x, y }: Position): void {
  const { position: from, item } = draft.groundItems[index];
  const position = atHeightOf(from, x, y);
  replaceAt(draft, "groundItems", index, { position, item });
  emit(draft, { type: "itemMoved", atMs: draft.timeMs, itemId: item.id, position, from });
}

/**
 * Where an item is pushed to from a wall, window or closed door: the nearest ground on the way to the player who has
 * the shortest walk, so that whoever could fetch it still can. Nothing if it is on ground already, or finds none.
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

/** The nearest ground in any of the eight directions. A straight direction wins a tie. */
function nearestGround(grid: Grid, { x, y }: Position): Position | undefined {
  for (let tiles = 1; tiles <= LARGEST_SEARCH_TILES; tiles++) {
    for (let direction = 0; direction < STEP_X.length; direction++) {
      const tile = { x: x + tiles * STEP_X[direction], y: y + tiles * STEP_Y[direction] };
      if (positionIs(grid, tile, GROUND)) return tile;
    }
  }
  return undefined;
}
