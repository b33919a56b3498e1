import { type Position, sameTile } from "../grid/position.js";
import type { Draft } from "../world/draft.js";
import { freeTileFor } from "../world/free-tile.js";
import { pushGroundItem } from "../world/ground-items.js";
import { indexesOf } from "../world/lists.js";
import { pushPlacedItem } from "./place.js";

/** Moves what lies on a tile off it, if the tile is no longer ground. */
export function clearTile(draft: Draft, tile: Position): void {
  const indexesOn = (items: readonly { readonly position: Position }[]): number[] =>
    indexesOf(items).filter((index) => sameTile(items[index].position, tile));
  const [lying, placed] = [indexesOn(draft.groundItems), indexesOn(draft.placedItems)];
  const free = lying.length + placed.length > 0 ? freeTileFor(draft, tile) : undefined;
  if (free === undefined) return;
  for (const index of lying) pushGroundItem(draft, index, free);
  for (const index of placed) pushPlacedItem(draft, index, free);
}
