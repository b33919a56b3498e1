import { show } from "../kernel/text.js";
import type { Player } from "../model/actors.js";
import type { GroundItem, PlacedItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { isRefusal, type OptionalInputReducer, type Refusal, refuse } from "../model/step.js";
import { refuseOverfullLoadout } from "../protection/loadout.js";
import { dropToGround } from "../torches/drop.js";
import { nearestOf, refuseOutOfReach } from "../world/distance.js";
import { editPlayer, emit, removeAt } from "../world/draft.js";
import { findLivingPlayer, refuseMissingItem } from "../world/lookup.js";
import { defineReducer } from "./command.js";
import { type ItemChoice, itemChoiceSchema } from "./inputs.js";

/** A player drops an item from their inventory where they stand. A lit torch burns on. */
export const dropItem: OptionalInputReducer<ItemChoice> = defineReducer(
  "dropItem",
  itemChoiceSchema,
  (draft, { playerId, itemId }) => {
    const index = findLivingPlayer(draft, playerId);
    if (isRefusal(index)) return index;
    const { id, position, inventory } = draft.players[index];
    const item = inventory.find((held) => (itemId ?? held.id) === held.id);
    if (item === undefined) return refuseMissingItem("item to drop", itemId);
    editPlayer(draft, index).inventory = inventory.filter((held) => held !== item);
    dropToGround(draft, item, position, { playerId: id });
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
      removeAt(draft, "groundItems", draft.groundItems.indexOf(found));
      player.inventory = [...player.inventory, found.item];
      emit(draft, event);
    } else {
      removeAt(draft, "placedItems", draft.placedItems.indexOf(found));
      player.loadout = [...player.loadout, { id: found.id, type: found.type, charges: found.charges }];
      emit(draft, { ...event, itemType: found.type });
    }
  },
);

type Lying = GroundItem | PlacedItem;

/** The nearest item that the player can take. Failing that, why they cannot take the nearest one. */
function chooseLying(state: GameState, player: Player, itemId: string | undefined): Lying | Refusal {
  const lying = [...state.groundItems, ...state.placedItems].filter(
    (each) => itemId === undefined || idOf(each) === itemId,
  );
  const takeable = lying.filter((each) => refuseTaking(state, player, each) === undefined);
  const nearest = nearestOf(state, player.position, takeable.length > 0 ? takeable : lying);
  if (nearest !== undefined) return refuseTaking(state, player, nearest) ?? nearest;
  return refuse(
    "noSuchItem",
    itemId === undefined ? "Nothing lies here." : `No item ${show(itemId)} lies on the ground.`,
  );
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
