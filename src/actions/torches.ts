import type { Torch } from "../model/items.js";
import { isRefusal, type OptionalInputReducer, type Refusal, refuse } from "../model/step.js";
import { grantTurn } from "../players/pace.js";
import { burnTorches, withFlame } from "../torches/burn.js";
import { indexInInventory, inventoryOf } from "../world/belongings.js";
import { type Draft, emit } from "../world/draft.js";
import { findLivingPlayer, refuseMissingItem } from "../world/ids.js";
import { replaceMember } from "../world/list-draft.js";
import { membersOf } from "../world/lists.js";
import { defineReducer } from "./command.js";
import { type ItemChoice, itemChoiceSchema, noInput } from "./inputs.js";

/**
 * Takes one turn's fuel from every lit torch: the players', the monsters' and those on the ground. A torch is gone
 * at 0. It leaves the clock alone, and gives each player the blow and the step of a new turn.
 * It is for a host with its own scheduler; otherwise use `endTurn`.
 */
export const tickTorches: OptionalInputReducer = defineReducer("tickTorches", noInput, (draft) => {
  if (draft.phase !== "equipment") burnTorches(draft);
  grantTurn(draft);
  return undefined;
});

/** A player lights a torch: by default their first unlit one. */
export const lightTorch: OptionalInputReducer<ItemChoice> = defineReducer(
  "lightTorch",
  itemChoiceSchema,
  (draft, choice) => setFlame(draft, choice, true),
);

/** A player puts out a torch, which keeps its fuel: by default their first lit one. */
export const douseTorch: OptionalInputReducer<ItemChoice> = defineReducer(
  "douseTorch",
  itemChoiceSchema,
  (draft, choice) => setFlame(draft, choice, false),
);

function setFlame(draft: Draft, { playerId, itemId }: ItemChoice, lit: boolean): Refusal | undefined {
  const index = findLivingPlayer(draft, playerId);
  if (isRefusal(index)) return index;
  const { id, position, inventory } = draft.players[index];
  const candidates = itemId === undefined ? membersOf(inventory) : [inventory[indexInInventory(draft, index, itemId)]];
  const torches = candidates.filter((item): item is Torch => item?.type === "torch");
  if (torches.length === 0) return refuseMissingItem("torch", itemId);
  const torch = torches.find((candidate) => candidate.lit !== lit);
  if (torch === undefined)
    return lit ? refuse("alreadyLit", "The torch is lit already.") : refuse("notLit", "The torch is not lit.");

  replaceMember(inventoryOf(draft, index), indexInInventory(draft, index, torch.id), withFlame(torch, lit));
  emit(draft, { type: lit ? "torchLit" : "torchDoused", atMs: draft.timeMs, itemId: torch.id, position, playerId: id });
}
