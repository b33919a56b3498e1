import type { Position } from "../grid/position.js";
import type { LoadoutItem, PlacedItem } from "../model/items.js";
import { type Draft, editPlayer, emit, removeAt, replaceAt } from "../world/draft.js";

/** Returns the charges that are left. */
export function spendPlacedCharge(draft: Draft, item: PlacedItem): number {
  const index = draft.placedItems.indexOf(item);
  const charges = spend(draft, item, item.position);
  if (charges > 0) replaceAt(draft, "placedItems", index, { ...item, charges });
  else removeAt(draft, "placedItems", index);
  return charges;
}

export function spendHeldCharge(draft: Draft, playerIndex: number, item: LoadoutItem): void {
  const player = editPlayer(draft, playerIndex);
  const charges = spend(draft, item, player.position);
  player.loadout = player.loadout
    .map((held) => (held === item ? { ...item, charges } : held))
    .filter((held) => held.charges > 0);
}

function spend(draft: Draft, { id: itemId, type: itemType, charges }: LoadoutItem, position: Position): number {
  const { timeMs: atMs } = draft;
  const chargesRemaining = charges - 1;
  emit(draft, { type: "chargeConsumed", atMs, itemId, itemType, position, chargesRemaining });
  if (chargesRemaining === 0) emit(draft, { type: "protectionItemDepleted", atMs, itemId, itemType, position });
  return chargesRemaining;
}
