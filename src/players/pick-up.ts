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

// Which item a player picks up: one that lies on the ground, or a crucifix or salt that was placed.

type LooseItem = GroundItem | PlacedItem;

/** The nearest item that the player can take. Failing that, why they cannot take the nearest one. */
export function chooseItemToPickUp(
  draft: Draft,
  player: Player,
  itemId: string | undefined,
  isSeen: (loose: GroundItem) => boolean = () => true,
): LooseItem | Refusal {
  const loose = looseItems(draft, itemId).filter((each) => !("item" in each) || isSeen(each));
  const takeable = loose.filter((each) => refuseTaking(draft, player, each) === undefined);
  const nearest = nearestOf(draft, player.position, takeable.length > 0 ? takeable : loose);
  return nearest === undefined ? refuseNotOnGround(itemId) : (refuseTaking(draft, player, nearest) ?? nearest);
}

export function refuseNotOnGround(itemId: string | undefined): Refusal {
  return refuse(
    "noSuchItem",
    itemId === undefined ? "Nothing lies here." : `No item ${show(itemId)} lies on the ground.`,
  );
}

/** Every item that could be picked up, or only the one with this id. */
function looseItems(draft: Draft, itemId: string | undefined): LooseItem[] {
  if (itemId === undefined) return [...membersOf(draft.groundItems), ...draft.placedItems];
  const place = findItem(draft, itemId);
  return place?.list === "groundItems" || place?.list === "placedItems" ? [draft[place.list][place.index]] : [];
}

function refuseTaking(state: GameState, { position, loadout }: Player, loose: LooseItem): Refusal | undefined {
  if ("item" in loose) return refuseOutOfReach(state, position, loose.position, state.config.players.pickUpMeters);
  return (
    refuseOutOfReach(state, position, loose.position, state.config.protection[loose.type].reachMeters) ??
    refuseOverfullLoadout(state, loadout.length + 1)
  );
}
