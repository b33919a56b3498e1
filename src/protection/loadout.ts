import { dataOf } from "../kernel/data.js";
import type { ItemType, LoadoutItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import type { Draft } from "../world/draft.js";
import { claimItemId } from "../world/ids.js";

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
