import { dataOf } from "../kernel/data.js";
import { openStream, rollBetween } from "../kernel/random.js";
import type { NumberRange } from "../model/config.js";
import type { Item, ItemInput } from "../model/items.js";
import { findItem } from "./belongings.js";
import type { Draft } from "./draft.js";
import { takeSerial } from "./ids.js";

/** The item that a caller describes. A torch without fuel rolls it from `fuel`, on a stream of its own. */
export function makeItem(draft: Draft, input: ItemInput, fuel: NumberRange, reservedIds?: ReadonlySet<string>): Item {
  const id = claimItemId(draft, input.id, reservedIds);
  // A default id has taken a serial already.
  // An item that brings its own id takes one here, to seed the roll of its fuel.
  const serial = id === input.id ? takeSerial(draft, "item") : draft.serials.item;
  if (input.type === "other") return { id, type: "other", name: input.name, ...dataOf(input) };
  const rollFuel = (): number => rollBetween({ random: openStream(draft.seed, "item", serial) }, fuel.min, fuel.max);
  return { id, type: "torch", lit: input.lit ?? false, fuel: input.fuel ?? rollFuel(), ...dataOf(input) };
}

export function isItemIdTaken(draft: Draft, id: string): boolean {
  return findItem(draft, id) !== undefined;
}

/**
 * The id of a new item: `wanted` if that is free,
 * and otherwise the next `item-N` that is neither taken nor `reserved`.
 */
export function claimItemId(draft: Draft, wanted: string | undefined, reserved?: ReadonlySet<string>): string {
  if (wanted !== undefined && !isItemIdTaken(draft, wanted)) return wanted;
  let id: string;
  do id = `item-${takeSerial(draft, "item")}`;
  while (reserved?.has(id) || isItemIdTaken(draft, id));
  return id;
}
