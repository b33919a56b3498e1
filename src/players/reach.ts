import { show } from "../kernel/text.js";
import type { Player } from "../model/actors.js";
import type { GroundItem, PlacedItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { refuseOverfullLoadout } from "../protection/loadout.js";
import { findItem } from "../world/belongings.js";
import { nearestOf, refuseOutOfReach } from "../world/distance.js";
import type { Draft } from "../world/draft.js";
import { membersOf } from "../world/lists.js";

// Which of the items that lie about a player can take.

type Lying = GroundItem | PlacedItem;

/** The nearest item that the player can take. Failing that, why they cannot take the nearest one. */
export function chooseLying(
  draft: Draft,
  player: Player,
  itemId: string | undefined,
  isSeen: (lying: GroundItem) => boolean = () => true,
): Lying | Refusal {
  const lying = lyingItems(draft, itemId).filter((each) => !("item" in each) || isSeen(each));
  const takeable = lying.filter((each) => refuseTaking(draft, player, each) === undefined);
  const nearest = nearestOf(draft, player.position, takeable.length > 0 ? takeable : lying);
  return nearest === undefined ? refuseNotLying(itemId) : (refuseTaking(draft, player, nearest) ?? nearest);
}

export function refuseNotLying(itemId: string | undefined): Refusal {
  return refuse(
    "noSuchItem",
    itemId === undefined ? "Nothing lies here." : `No item ${show(itemId)} lies on the ground.`,
  );
}

/** All that lies about, or only the item with this id. */
function lyingItems(draft: Draft, itemId: string | undefined): Lying[] {
  if (itemId === undefined) return [...membersOf(draft.groundItems), ...draft.placedItems];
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
