import { dataOf } from "../kernel/data.js";
import { openStream, rollBetween } from "../kernel/random.js";
import type { NumberRange } from "../model/config.js";
import type { Item, ItemInput } from "../model/items.js";
import type { Draft } from "./draft.js";
import { claimItemId, takeSerial } from "./ids.js";

/** The item that a caller describes. A torch without fuel rolls it from `fuel`, on a stream of its own. */
export function makeItem(draft: Draft, input: ItemInput, fuel: NumberRange, reservedIds?: ReadonlySet<string>): Item {
  const id = claimItemId(draft, input.id, reservedIds);
  // An item that brings its own id takes no serial for it, but still needs one for its stream.
  const serial = id === input.id ? takeSerial(draft, "item") : draft.serials.item;
  if (input.type === "other") return { id, type: "other", name: input.name, ...dataOf(input) };
  const rollFuel = (): number => rollBetween({ random: openStream(draft.seed, "item", serial) }, fuel.min, fuel.max);
  return { id, type: "torch", lit: input.lit ?? false, fuel: input.fuel ?? rollFuel(), ...dataOf(input) };
}
