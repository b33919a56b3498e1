import { atHeightOf, type Position } from "../grid/position.js";
import type { Holder } from "../model/events.js";
import type { Item } from "../model/items.js";
import { append, type Draft, emit, replaceAt } from "./draft.js";
import { freeTileFor } from "./free-tile.js";

/** Lays an item that its holder no longer has on the ground, as it is: a lit torch burns on. */
export function dropToGround(draft: Draft, item: Item, position: Position, holder: Holder): void {
  const index = append(draft, "groundItems", { position, item });
  emit(draft, { type: "itemDropped", atMs: draft.timeMs, itemId: item.id, position, ...holder });
  // Its holder may have been walled in.
  const tile = freeTileFor(draft, position);
  if (tile !== undefined) pushGroundItem(draft, index, tile);
}

export function pushGroundItem(draft: Draft, index: number, { x, y }: Position): void {
  const { position: from, item } = draft.groundItems[index];
  const position = atHeightOf(from, x, y);
  replaceAt(draft, "groundItems", index, { position, item });
  emit(draft, { type: "itemMoved", atMs: draft.timeMs, itemId: item.id, position, from });
}
