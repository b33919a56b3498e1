import * as z from "zod/mini";
import { type Position, positionSchema } from "../grid/position.js";
import { spreadSage } from "../hunt/effects.js";
import { dataOf } from "../kernel/data.js";
import type { ItemType, PlacedItem } from "../model/items.js";
import { isRefusal, type OptionalInputReducer, type Reducer, refuseOutsidePhase } from "../model/step.js";
import { makeLoadoutItem, refuseOverfullLoadout } from "../protection/loadout.js";
import { placeItem, refusePlacing } from "../protection/place.js";
import { burnSage } from "../protection/wards.js";
import { editPlayer, emit } from "../world/draft.js";
import { findLivingPlayer, refuseMissingItem } from "../world/ids.js";
import { defineReducer } from "./command.js";
import {
  type ItemChoice,
  itemTypeSchema,
  loadoutOf,
  noInput,
  optionalId,
  type PlayerRef,
  playerRef,
} from "./inputs.js";

/** The input of `applyProtection`. */
export interface ApplyProtectionInput extends ItemChoice {
  readonly itemType: ItemType;
  /** Where to place a crucifix or salt: by default where the player stands. Sage always burns in the hand. */
  readonly position?: Position;
  /** Pours salt as a line from `position` to here, and not as a pile. */
  readonly lineEnd?: Position;
}

/**
 * A player places a crucifix or salt from their loadout, or burns sage.
 *
 * @example
 * applyProtection(state, { itemType: "salt", position: { x: 4, y: 2 }, lineEnd: { x: 4, y: 3 } });
 */
export const applyProtection: Reducer<ApplyProtectionInput> = defineReducer(
  "applyProtection",
  z
    .strictObject({
      itemType: itemTypeSchema,
      itemId: optionalId,
      ...playerRef,
      position: z.optional(positionSchema),
      lineEnd: z.optional(positionSchema),
    })
    .check(
      z.refine(({ itemType, lineEnd }) => lineEnd === undefined || itemType === "salt", {
        path: ["lineEnd"],
        error: "only salt can be poured in a line. Remove lineEnd.",
      }),
    ),
  (draft, { itemType, itemId, playerId, position, lineEnd }) => {
    const index = findLivingPlayer(draft, playerId);
    if (isRefusal(index)) return index;
    const tooEarly = refuseOutsidePhase(draft, "investigation");
    if (tooEarly) return tooEarly;
    const player = draft.players[index];
    const item = player.loadout.find(({ id, type }) => type === itemType && (itemId ?? id) === id);
    if (item === undefined) return refuseMissingItem(itemType, itemId);

    if (itemType === "sage") {
      burnSage(draft, index, item);
      spreadSage(draft);
      return;
    }
    const placed: PlacedItem = {
      id: item.id,
      type: itemType,
      position: position ?? player.position,
      lineEnd: lineEnd ?? null,
      charges: item.charges,
      ...dataOf(item),
    };
    const refusal = refusePlacing(draft, player.position, placed);
    if (refusal) return refusal;
    placeItem(draft, index, placed);
  },
);

/** Replaces a player's loadout with new items. Only in the equipment phase. */
export const selectLoadout: Reducer<PlayerRef & { readonly loadout: readonly ItemType[] }> = defineReducer(
  "selectLoadout",
  z.strictObject({ ...playerRef, loadout: loadoutOf(itemTypeSchema) }),
  (draft, { playerId, loadout }) => {
    const index = findLivingPlayer(draft, playerId);
    if (isRefusal(index)) return index;
    const refusal = refuseOutsidePhase(draft, "equipment") ?? refuseOverfullLoadout(draft, loadout.length);
    if (refusal) return refusal;
    const player = editPlayer(draft, index);
    player.loadout = loadout.map((itemType) => makeLoadoutItem(draft, itemType));
    emit(draft, { type: "loadoutSelected", atMs: draft.timeMs, playerId: player.id });
  },
);

/** Ends the equipment phase: loadouts are locked, and time runs. */
export const startInvestigation: OptionalInputReducer = defineReducer("startInvestigation", noInput, (draft) => {
  const refusal = refuseOutsidePhase(draft, "equipment");
  if (refusal) return refusal;
  draft.phase = "investigation";
  emit(draft, { type: "investigationStarted", atMs: draft.timeMs });
});
