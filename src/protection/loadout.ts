import type { Position } from "../grid/position.js";
import { dataOf } from "../kernel/data.js";
import type { ItemType, LoadoutItem, PlacedItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { type Draft, editPlayer, emit, removeAt, replaceAt } from "../world/draft.js";
import { claimItemId } from "../world/make-item.js";

// The protection items that a player packs, and the charges that they spend.

/** A type for a new item, or an item as another state had it. */
export type LoadoutInput = ItemType | LoadoutItem;

export function refuseOverfullLoadout(state: GameState, itemCount: number): Refusal | undefined {
  const { slots } = state.config.protection;
  return itemCount > slots
    ? refuse("noFreeSlot", `A loadout has ${slots} slots, and this needs ${itemCount}.`)
    : undefined;
}

export function makeLoadoutItem(draft: Draft, input: LoadoutInput, reservedIds?: ReadonlySet<string>): LoadoutItem {
  if (typeof input !== "string")
    return {
      id: claimItemId(draft, input.id, reservedIds),
      type: input.type,
      charges: input.charges,
      ...dataOf(input),
    };
  return {
    id: claimItemId(draft, undefined, reservedIds),
    type: input,
    charges: draft.config.protection[input].charges,
  };
}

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
