import * as z from "zod/mini";
import { type Position, positionSchema } from "../grid/position.js";
import { dataOf } from "../kernel/data.js";
import { nameSchema } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import type { EventFields } from "../model/events.js";
import type { ItemInput } from "../model/items.js";
import { isRefusal, type OptionalInputReducer, type Reducer, type Refusal, refuse } from "../model/step.js";
import { chooseItemToPickUp } from "../players/pick-up.js";
import { monsterFuelRange } from "../torches/pocket.js";
import { findItem, type ItemPlace, indexInInventory, inventoryOf, setPocket } from "../world/belongings.js";
import { append, type Draft, editPlayer, emit, indexIn, removeAt, removeFrom } from "../world/draft.js";
import { dropToGround } from "../world/ground-items.js";
import { findLivingPlayer, findMonster, refuseMissingItem, refuseTakenId, refuseUnknownItem } from "../world/ids.js";
import { addMember, NOT_FOUND } from "../world/list-draft.js";
import { indexesOf } from "../world/lists.js";
import { isItemIdTaken, makeItem } from "../world/make-item.js";
import { refuseUnlessGround } from "../world/terrain.js";
import { defineReducer } from "./command.js";
import { type ItemChoice, itemChoiceSchema, itemInputSchema, optionalId } from "./inputs.js";

/** The input of `addItem`. */
export interface AddItemInput {
  readonly item: ItemInput;
  readonly to: { readonly playerId?: string } | { readonly monsterId: string } | { readonly position: Position };
}

const destinationSchema = z
  .strictObject({ playerId: optionalId, monsterId: optionalId, position: z.optional(positionSchema) })
  .check(
    z.refine((to) => Object.values(to).filter((value) => value !== undefined).length <= 1, {
      error: "names several places. Give one of playerId, monsterId and position.",
    }),
  );

/** Makes an item: in a player's inventory, in a monster's empty pocket, or on the ground. */
export const addItem: Reducer<AddItemInput> = defineReducer(
  "addItem",
  z.strictObject({ item: itemInputSchema, to: destinationSchema }),
  (draft, { item, to }) => {
    const taken = refuseTakenId(item.id, (id) => isItemIdTaken(draft, id));
    if (taken) return taken;
    if (to.position !== undefined) return addToGround(draft, item, to.position);
    return to.monsterId === undefined
      ? addToInventory(draft, item, to.playerId)
      : addToPocket(draft, item, to.monsterId);
  },
);

/** Takes an item of any sort out of the game, wherever it is. */
export const removeItem: Reducer<{ readonly itemId: string }> = defineReducer(
  "removeItem",
  z.strictObject({ itemId: nameSchema }),
  (draft, { itemId }) => {
    const place = findItem(draft, itemId);
    if (place === undefined) return refuseUnknownItem(itemId);
    emit(draft, { type: "itemRemoved", atMs: draft.timeMs, itemId, ...takeAway(draft, place) });
  },
);

function addToGround(draft: Draft, input: ItemInput, position: Position): Refusal | undefined {
  const refusal = refuseUnlessGround(draft, position);
  if (refusal) return refusal;
  const item = makeItem(draft, input, draft.config.torches.playerFuel);
  append(draft, "groundItems", { position, item });
  emit(draft, { type: "itemAdded", atMs: draft.timeMs, itemId: item.id, position });
}

function addToInventory(draft: Draft, input: ItemInput, playerId: string | undefined): Refusal | undefined {
  const index = findLivingPlayer(draft, playerId);
  if (isRefusal(index)) return index;
  const item = makeItem(draft, input, draft.config.torches.playerFuel);
  const player = draft.players[index];
  addMember(inventoryOf(draft, index), item);
  emit(draft, {
    type: "itemAdded",
    atMs: draft.timeMs,
    itemId: item.id,
    position: player.position,
    playerId: player.id,
  });
}

function addToPocket(draft: Draft, input: ItemInput, monsterId: string): Refusal | undefined {
  const index = findMonster(draft, monsterId);
  if (isRefusal(index)) return index;
  const { kind, position, pocketConsumable } = draft.monsters[index];
  if (pocketConsumable !== null) return refuse("noFreeSlot", `The pocket of ${show(monsterId)} is full.`);
  const item = makeItem(draft, input, monsterFuelRange(draft, draft.config.monsters[kind]));
  setPocket(draft, index, item);
  emit(draft, { type: "itemAdded", atMs: draft.timeMs, itemId: item.id, position, monsterId });
}

/** Returns what the event says of where the item was. */
function takeAway(draft: Draft, place: ItemPlace): Omit<EventFields["itemRemoved"], "itemId"> {
  const { index } = place;
  switch (place.list) {
    case "inventory": {
      const { position, id: playerId } = draft.players[place.owner];
      removeFrom(draft, inventoryOf(draft, place.owner), index);
      return { position, playerId };
    }
    case "loadout": {
      const player = editPlayer(draft, place.owner);
      const item = player.loadout[index];
      player.loadout = player.loadout.filter((other) => other !== item);
      return { position: player.position, playerId: player.id, itemType: item.type };
    }
    case "monsters": {
      const { position, id: monsterId } = draft.monsters[index];
      setPocket(draft, index, null);
      return { position, monsterId };
    }
    default: {
      const lying = draft[place.list][index];
      removeAt(draft, place.list, index);
      return { position: lying.position, ...("type" in lying && { itemType: lying.type }) };
    }
  }
}

/** The input of `dropItem`. */
export interface DropItemInput extends ItemChoice {
  /** Where it lands, as after a throw: any ground. Only the host may give it. */
  readonly to?: Position;
}

/** A player drops an item from their inventory, by default where they stand. A lit torch burns on. */
export const dropItem: OptionalInputReducer<DropItemInput> = defineReducer(
  "dropItem",
  z.strictObject({ ...itemChoiceSchema.shape, to: z.optional(positionSchema) }),
  (draft, { playerId, itemId, to }) => {
    const index = findLivingPlayer(draft, playerId);
    if (isRefusal(index)) return index;
    const { id, position, inventory } = draft.players[index];
    const slot =
      itemId === undefined ? (indexesOf(inventory, 1).at(0) ?? NOT_FOUND) : indexInInventory(draft, index, itemId);
    if (slot === NOT_FOUND) return refuseMissingItem("item to drop", itemId);
    const refusal = to && refuseUnlessGround(draft, to);
    if (refusal) return refusal;
    const item = inventory[slot];
    removeFrom(draft, inventoryOf(draft, index), slot);
    dropToGround(draft, item, to ?? position, { playerId: id });
  },
);

/** A player takes an item from the ground, or a placed crucifix or salt back into a free slot with its charges. */
export const pickUpItem: OptionalInputReducer<ItemChoice> = defineReducer(
  "pickUpItem",
  itemChoiceSchema,
  (draft, { playerId, itemId }) => {
    const index = findLivingPlayer(draft, playerId);
    if (isRefusal(index)) return index;
    const found = chooseItemToPickUp(draft, draft.players[index], itemId);
    if (isRefusal(found)) return found;

    const player = editPlayer(draft, index);
    const event = {
      type: "itemPickedUp",
      atMs: draft.timeMs,
      itemId: "item" in found ? found.item.id : found.id,
      position: found.position,
      playerId: player.id,
    } as const;
    if ("item" in found) {
      removeAt(draft, "groundItems", indexIn(draft, "groundItems", found.item.id));
      addMember(inventoryOf(draft, index), found.item);
      emit(draft, event);
    } else {
      removeAt(draft, "placedItems", indexIn(draft, "placedItems", found.id));
      player.loadout = [
        ...player.loadout,
        { id: found.id, type: found.type, charges: found.charges, ...dataOf(found) },
      ];
      emit(draft, { ...event, itemType: found.type });
    }
  },
);
