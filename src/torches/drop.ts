import type { Position } from "../grid/position.js";
import type { Holder } from "../model/events.js";
import type { Item } from "../model/items.js";
import { append, type Draft, emit } from "../world/draft.js";

/** Lays an item that its holder no longer has on the ground, as it is: a lit torch burns on. */
export function dropToGround(draft: Draft, item: Item, position: Position, holder: Holder): void {
  append(draft, "groundItems", { position, item });
  emit(draft, { type: "itemDropped", atMs: draft.timeMs, itemId: item.id, position, ...holder });
}
