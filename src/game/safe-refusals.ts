import type { AttackInput } from "../actions/fights.js";
import type { ItemChoice } from "../actions/inputs.js";
import type { ApplyProtectionInput } from "../actions/protection.js";
import { chebyshev, type Position } from "../grid/position.js";
import type { Player } from "../model/actors.js";
import { isRefusal, type Refusal } from "../model/step.js";
import { chooseItemToPickUp, refuseNotOnGround } from "../players/pick-up.js";
import { findItem } from "../world/belongings.js";
import { refuseBlocked, refuseOutOfReach } from "../world/distance.js";
import type { Draft } from "../world/draft.js";
import { findMonster, refuseUnknownMonster } from "../world/ids.js";
import { snapshotOf } from "../world/snapshot.js";
import { refuseUnlessGround } from "../world/terrain.js";
import type { CheckedAction } from "./ruleset-runtime.js";
import { type SightTarget, type Vision, visionOf } from "./vision.js";

// A client gets the refusal of its action, so that must tell nothing of what its player cannot see or touch.

/** Refuses an action on a monster or item that the player does not see, in the same words as if it did not exist. */
export function refuseUnseen(draft: Draft, player: Player, { type, input }: CheckedAction): Refusal | undefined {
  if (type === "attackMonster") {
    const { monsterId: id } = input as AttackInput;
    const index = findMonster(draft, id);
    const isSeen = !isRefusal(index) && sightOf(draft, player)(draft.monsters[index].position, { type: "monster", id });
    return isSeen ? undefined : refuseUnknownMonster(id);
  }
  const { itemId: id } = input as ItemChoice;
  if (type !== "pickUpItem" || id === undefined) return undefined;
  const place = findItem(draft, id);
  const isSeen =
    place?.list === "placedItems" ||
    (place?.list === "groundItems" &&
      sightOf(draft, player)(draft.groundItems[place.index].position, { type: "item", id }));
  return isSeen ? undefined : refuseNotOnGround(id);
}

/**
 * Rewords those of the library's refusals that would tell a player more than they know.
 * A ruleset's pass as they are.
 */
export function withoutSecrets(
  draft: Draft,
  player: Player,
  { type, input }: CheckedAction,
  refusal: Refusal | undefined,
): Refusal | undefined {
  const isSame = (other: unknown): boolean => isRefusal(other) && other.message === refusal?.message;
  if (refusal === undefined) return undefined;
  if (type === "pickUpItem" && (input as ItemChoice).itemId === undefined) {
    if (!isSame(chooseItemToPickUp(draft, player, undefined))) return refusal;
    const sees = sightOf(draft, player);
    // Had there been anything to take, there would have been no refusal.
    return chooseItemToPickUp(draft, player, undefined, ({ position }) => sees(position, { type: "item" })) as Refusal;
  }
  if (type === "applyProtection") {
    const { itemType, position = player.position, lineEnd = position } = input as ApplyProtectionInput;
    const namesTerrain = [position, lineEnd].some((place) => isSame(refuseUnlessGround(draft, place)));
    if (!namesTerrain || itemType === "sage") return refusal;
    const { reachMeters } = draft.config.protection[itemType];
    return refuseOutOfReach(draft, player.position, position, reachMeters) ?? refuseBlocked();
  }
  return refusal;
}

/** What the player sees. The tiles beside them show in any light, so most actions need no field of view. */
function sightOf(draft: Draft, player: Player): (position: Position, target: SightTarget) => boolean {
  let vision: Vision | undefined;
  return (position, target) => {
    if (draft.map !== null && chebyshev(player.position, position) <= 1) return true;
    vision ??= visionOf(snapshotOf(draft), player, {});
    return vision.sees(position, target);
  };
}
