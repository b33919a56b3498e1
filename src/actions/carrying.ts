import * as z from "zod/mini";
import { type Position, positionSchema } from "../grid/position.js";
import { dataOf } from "../kernel/data.js";
import { isRefusal, type OptionalInputReducer } from "../model/step.js";
import { chooseItemToPickUp } from "../players/pick-up.js";
import { indexInInventory, inventoryOf } from "../world/belongings.js";
import { editPlayer, emit, indexIn, removeAt, removeFrom } from "../world/draft.js";
import { dropToGround } from "../world/ground-items.js";
import { findLivingPlayer, refuseMissingItem } from "../world/ids.js";
import { addMember, NOT_FOUND } from "../world/list-draft.js";
import { indexesOf } from "../world/lists.js";
import { refuseUnlessGround } from "../world/terrain.js";
import { defineReducer } from "./command.js";
import { type ItemChoice, itemChoiceSchema } from "./inputs.js";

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
