import type { Data } from "../kernel/data.js";
import type { ActorId } from "../model/actors.js";
import type { Item } from "../model/items.js";
import { isRefusal, type Refusal } from "../model/step.js";
import type { WithData } from "../model/with-data.js";
import { findItem, inventoryOf, setPocket } from "./belongings.js";
import type { Editable } from "./copies.js";
import { type Draft, editEntity, editMonster, editPlayer, replaceAt } from "./draft.js";
import { replaceMember } from "./list-draft.js";
import { findEntity, findLight, findMonster, findPlayer, refuseUnknownItem } from "./lookup.js";

/** One actor, item or light. */
export type DataOwner = ActorId | { readonly itemId: string } | { readonly lightId: string };

interface FoundOwner {
  readonly data: Data | undefined;
  /** The draft's own copy of the record, to assign to. */
  edit(): Editable<WithData>;
}

/** Without `of`, the game itself. */
export function findDataOwner(draft: Draft, of: DataOwner | undefined): FoundOwner | Refusal {
  if (of === undefined) return { data: draft.data, edit: () => draft };
  if ("itemId" in of) return findItemOwner(draft, of.itemId);
  if ("lightId" in of) {
    const index = findLight(draft, of.lightId);
    return isRefusal(index) ? index : replaced(draft.lights[index], (copy) => replaceAt(draft, "lights", index, copy));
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
      return replaced(draft.players[place.owner].inventory[index], (copy) =>
        replaceMember(inventoryOf(draft, place.owner), index, copy),
      );
    case "loadout": {
      const { loadout } = draft.players[place.owner];
      return replaced(loadout[index], (copy) => {
        editPlayer(draft, place.owner).loadout = loadout.map((item, slot) => (slot === index ? copy : item));
      });
    }
    case "monsters":
      return replaced(draft.monsters[index].pocketConsumable as Item, (copy) => setPocket(draft, index, copy));
    case "groundItems": {
      const { position, item } = draft.groundItems[index];
      return replaced(item, (copy) => replaceAt(draft, list, index, { position, item: copy }));
    }
    case "placedItems":
      return replaced(draft.placedItems[index], (copy) => replaceAt(draft, list, index, copy));
  }
}

/** For a record that is never written in place. */
function replaced<Record extends WithData>(record: Record, put: (copy: Record) => void): FoundOwner {
  return {
    data: record.data,
    edit() {
      const copy = { ...record };
      put(copy);
      return copy;
    },
  };
}
