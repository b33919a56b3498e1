import { copyOf } from "../kernel/copy.js";
import { applyDataChange, countValues, type Data, type DataChange, type WithData } from "../kernel/data.js";
import { deepFreeze, own } from "../kernel/json.js";
import type { ActorId } from "../model/actors.js";
import type { Item } from "../model/items.js";
import { isRefusal, type Refusal } from "../model/step.js";
import { findItem, inventoryOf, setPocket } from "./belongings.js";
import type { Editable } from "./copies.js";
import { type Draft, editEntity, editMonster, editPlayer, NOTES, replaceAt } from "./draft.js";
import { findEntity, findLight, findMonster, findPlayer, refuseUnknownItem } from "./ids.js";
import { replaceMember } from "./list-draft.js";

// Finding and writing the `data` that a user keeps on the game, an actor, an item or a light.

/** One actor, item or light. */
export type DataOwner = ActorId | { readonly itemId: string } | { readonly lightId: string };

interface FoundOwner {
  readonly data: Data | undefined;
  /** The draft's own copy of the record, to assign to. */
  edit(): Editable<WithData>;
}

/** Without `of`, the owner is the game itself. */
export function findDataOwner(draft: Draft, of: DataOwner | undefined): FoundOwner | Refusal {
  if (of === undefined) return { data: draft.data, edit: () => draft };
  if ("itemId" in of) return findItemOwner(draft, of.itemId);
  if ("lightId" in of) {
    const index = findLight(draft, of.lightId);
    return isRefusal(index)
      ? index
      : ownerByCopy(draft.lights[index], (copy) => replaceAt(draft, "lights", index, copy));
  }
  const [list, index, edit] =
    "playerId" in of
      ? [draft.players, findPlayer(draft, of.playerId), editPlayer]
      : "monsterId" in of
        ? [draft.monsters, findMonster(draft, of.monsterId), editMonster]
        : [draft.entities, findEntity(draft, of.entityId), editEntity];
  return isRefusal(index) ? index : { data: list[index].data, edit: () => edit(draft, index) };
}

function findItemOwner(draft: Draft, itemId: string): FoundOwner | Refusal {
  const place = findItem(draft, itemId);
  if (place === undefined) return refuseUnknownItem(itemId);
  const { list, index } = place;
  switch (list) {
    case "inventory":
      return ownerByCopy(draft.players[place.owner].inventory[index], (copy) =>
        replaceMember(inventoryOf(draft, place.owner), index, copy),
      );
    case "loadout": {
      const { loadout } = draft.players[place.owner];
      return ownerByCopy(loadout[index], (copy) => {
        editPlayer(draft, place.owner).loadout = loadout.map((item, slot) => (slot === index ? copy : item));
      });
    }
    case "monsters":
      return ownerByCopy(draft.monsters[index].pocketConsumable as Item, (copy) => setPocket(draft, index, copy));
    case "groundItems": {
      const { position, item } = draft.groundItems[index];
      return ownerByCopy(item, (copy) => replaceAt(draft, list, index, { position, item: copy }));
    }
    case "placedItems":
      return ownerByCopy(draft.placedItems[index], (copy) => replaceAt(draft, list, index, copy));
  }
}

/** The owner for an item or a light. These are never changed in place, so `edit` puts a copy where the record was. */
function ownerByCopy<Record extends WithData>(record: Record, put: (copy: Record) => void): FoundOwner {
  return {
    data: record.data,
    edit() {
      const copy = { ...record };
      put(copy);
      return copy;
    },
  };
}

/** Remembered, so that a write need not count the values that it leaves alone. */
const valueCounts = new WeakMap<Data, number>();

/** How many values `data` would hold after the change, itself included. */
export function countAfter(data: Data, change: DataChange): number {
  if (!valueCounts.has(data)) valueCounts.set(data, countValues(data));
  let count = valueCounts.get(data) as number;
  for (const [key, value] of change) count += countValues(value) - countValues(own(data, key));
  return count;
}

/**
 * The draft's own version of `data`, with the change made. `count` is what `countAfter` gave. The keys are copied once
 * between two snapshots and the values never, so a write takes time in proportion to what it changes.
 */
export function writeData(draft: Draft, data: Data, change: DataChange, count: number): Data {
  const notes = draft[NOTES];
  notes.ownData ??= new Set();
  // Frozen data is frozen at every depth, and can be shared. Data that came through JSON is not, so it is copied first.
  const written = notes.ownData.has(data) ? data : { ...(Object.isFrozen(data) ? data : deepFreeze(copyOf(data))) };
  notes.ownData.add(written);
  valueCounts.set(written, count);
  return applyDataChange(written, change);
}
