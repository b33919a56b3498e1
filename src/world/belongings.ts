import type { Monster } from "../model/actors.js";
import { type Item, isLitTorch } from "../model/items.js";
import type { Editable } from "./copies.js";
import { type Draft, editMonster, editPlayer, forgetLight, indexIn, NOTES } from "./draft.js";
import { indexOfId } from "./ids.js";
import { indexOfKey, type ListDraft, NOT_FOUND, openListDraft, SCANS_PER_INDEX } from "./list-draft.js";
import { INVENTORY, membersOf } from "./lists.js";

/** Where an item is. `owner` is a player's index. `index` is the item's in its list, or for a pocket the monster's. */
export type ItemPlace =
  | { readonly list: "inventory" | "loadout"; readonly owner: number; readonly index: number }
  | { readonly list: "monsters" | "groundItems" | "placedItems"; readonly index: number };

/** An inventory this short is quicker to scan than to look up. */
const FEW_ITEMS = 16;

/** A player's inventory, for `addMember`, `replaceMember` and `removeFrom` to change. */
export function inventoryOf(draft: Draft, playerIndex: number): ListDraft<Item> {
  forgetLight(draft);
  const notes = draft[NOTES];
  const { id, inventory } = draft.players[playerIndex];
  notes.inventories ??= new Map();
  let list = notes.inventories.get(id);
  if (list?.members !== inventory) {
    list = openListDraft(INVENTORY, inventory, (copy) => {
      editPlayer(draft, indexOfId(draft.players, id)).inventory = copy;
    });
    notes.inventories.set(id, list);
  }
  return list;
}

export function indexInInventory(draft: Draft, playerIndex: number, itemId: string): number {
  const { inventory } = draft.players[playerIndex];
  return inventory.length <= FEW_ITEMS
    ? indexOfId(inventory, itemId)
    : indexOfKey(inventoryOf(draft, playerIndex), itemId);
}

/** Items of every sort share one set of ids, wherever they are. */
export function findItem(draft: Draft, itemId: string): ItemPlace | undefined {
  for (let owner = 0; owner < draft.players.length; owner++) {
    const held = indexInInventory(draft, owner, itemId);
    if (held !== NOT_FOUND) return { list: "inventory", owner, index: held };
    const packed = indexOfId(draft.players[owner].loadout, itemId);
    if (packed !== NOT_FOUND) return { list: "loadout", owner, index: packed };
  }
  for (const list of ["groundItems", "placedItems", "monsters"] as const) {
    const index = list === "monsters" ? indexOfPocket(draft, itemId) : indexIn(draft, list, itemId);
    if (index !== NOT_FOUND) return { list, index };
  }
  return undefined;
}

/** Puts an item in a monster's pocket in place of what was there, or with `null` empties it. */
export function setPocket(draft: Draft, monsterIndex: number, item: Item | null): void {
  const { pocketOwners, lightCache } = draft[NOTES];
  const monster: Editable<Monster> = editMonster(draft, monsterIndex);
  const { id, position, pocketConsumable: old } = monster;
  monster.pocketConsumable = item;
  if (item !== null) pocketOwners?.set(item.id, id);
  const shines = isLitTorch(item);
  if (shines === isLitTorch(old)) return;
  lightCache?.torchMoved(draft, monsterIndex, shines ? null : position, shines ? position : null);
}

function indexOfPocket(draft: Draft, itemId: string): number {
  const notes = draft[NOTES];
  const holdsIt = (monster: Monster): boolean => monster.pocketConsumable?.id === itemId;
  if (notes.pocketOwners === undefined) {
    if (++notes.pocketScans <= SCANS_PER_INDEX) return draft.monsters.findIndex(holdsIt);
    notes.pocketOwners = new Map();
    for (const { id, pocketConsumable: item } of membersOf(draft.monsters))
      if (item !== null) notes.pocketOwners.set(item.id, id);
  }
  const ownerId = notes.pocketOwners.get(itemId);
  const index = ownerId === undefined ? NOT_FOUND : indexIn(draft, "monsters", ownerId);
  // `pocketOwners` keeps the entry of an item that has left its pocket, so the answer is checked.
  return index !== NOT_FOUND && holdsIt(draft.monsters[index]) ? index : NOT_FOUND;
}
