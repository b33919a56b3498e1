import * as z from "zod/mini";
import { type Position, positionSchema } from "../grid/position.js";
import { dataOf } from "../kernel/data.js";
import { show } from "../kernel/text.js";
import type { Player } from "../model/actors.js";
import type { GroundItem, PlacedItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { isRefusal, type OptionalInputReducer, type Refusal, refuse } from "../model/step.js";
import { refuseOverfullLoadout } from "../protection/loadout.js";
import { findItem, indexInInventory, inventoryOf } from "../world/belongings.js";
import { nearestOf, refuseOutOfReach } from "../world/distance.js";
import { type Draft, editPlayer, emit, indexIn, removeAt, removeFrom } from "../world/draft.js";
import { dropToGround } from "../world/ground-items.js";
import { addMember, NOT_FOUND } from "../world/list-draft.js";
import { NO_GROUND_ITEM, NO_ITEM } from "../world/lists.js";
import { findLivingPlayer, refuseMissingItem } from "../world/lookup.js";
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
      itemId === undefined ? inventory.findIndex((held) => held !== NO_ITEM) : indexInInventory(draft, index, itemId);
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
    const found = chooseLying(draft, draft.players[index], itemId);
    if (isRefusal(found)) return found;

    const player = editPlayer(draft, index);
    const event = {
      type: "itemPickedUp",
      atMs: draft.timeMs,
      itemId: idOf(found),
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

type Lying = GroundItem | PlacedItem;

/** The nearest item that the player can take. Failing that, why they cannot take the nearest one. */
function chooseLying(draft: Draft, player: Player, itemId: string | undefined): Lying | Refusal {
  const lying = lyingItems(draft, itemId);
  const takeable = lying.filter((each) => refuseTaking(draft, player, each) === undefined);
  const nearest = nearestOf(draft, player.position, takeable.length > 0 ? takeable : lying);
  if (nearest !== undefined) return refuseTaking(draft, player, nearest) ?? nearest;
  return refuse(
    "noSuchItem",
    itemId === undefined ? "Nothing lies here." : `No item ${show(itemId)} lies on the ground.`,
  );
}

/** All that lies about, or only the item with this id. */
function lyingItems(draft: Draft, itemId: string | undefined): Lying[] {
  if (itemId === undefined)
    return [...draft.groundItems, ...draft.placedItems].filter((each) => each !== NO_GROUND_ITEM);
  const place = findItem(draft, itemId);
  return place?.list === "groundItems" || place?.list === "placedItems" ? [draft[place.list][place.index]] : [];
}

function refuseTaking(state: GameState, { position, loadout }: Player, lying: Lying): Refusal | undefined {
  if ("item" in lying) return refuseOutOfReach(state, position, lying.position, state.config.players.pickUpMeters);
  return (
    refuseOutOfReach(state, position, lying.position, state.config.protection[lying.type].reachMeters) ??
    refuseOverfullLoadout(state, loadout.length + 1)
  );
}

function idOf(lying: Lying): string {
  return "item" in lying ? lying.item.id : lying.id;
}
