import { show } from "../kernel/text.js";
import type { GameState, Serials } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { type Draft, isIdIndexWorthwhile } from "./draft.js";

export function takeSerial(draft: Draft, counter: keyof Serials): number {
  const { player, monster, entity, item } = draft.serials;
  const serials = { player, monster, entity, item };
  draft.serials = serials;
  return ++serials[counter];
}

/** `stem-serial`, or the next such name that a caller has not taken for something else. */
export function defaultId(stem: string, serial: number, isTaken: (id: string) => boolean): string {
  let number = serial;
  while (isTaken(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}

export function refuseTakenId(id: string | undefined, isTaken: (id: string) => boolean): Refusal | undefined {
  return id !== undefined && isTaken(id) ? refuse("idTaken", `The id ${show(id)} is in use.`) : undefined;
}

/** Items of every sort share one set of ids, wherever they are. */
export function itemIdsOf(state: GameState): string[] {
  const ids: string[] = [];
  for (const { inventory, loadout } of state.players) for (const { id } of [...inventory, ...loadout]) ids.push(id);
  for (const { pocketConsumable } of state.monsters) if (pocketConsumable !== null) ids.push(pocketConsumable.id);
  for (const { item } of state.groundItems) ids.push(item.id);
  for (const { id } of state.placedItems) ids.push(id);
  return ids;
}

export function isItemIdTaken(draft: Draft, id: string): boolean {
  if (draft.itemIdsSeen === undefined && isIdIndexWorthwhile(draft)) draft.itemIdsSeen = new Set(itemIdsOf(draft));
  // The set also keeps the ids of items that are gone, so it can only rule an id out.
  return draft.itemIdsSeen?.has(id) !== false && itemIdsOf(draft).includes(id);
}

/** The id of a new item: `wanted` if that is free. No default id is one of `reserved`. */
export function claimItemId(draft: Draft, wanted: string | undefined, reserved?: ReadonlySet<string>): string {
  const id =
    wanted !== undefined && !isItemIdTaken(draft, wanted)
      ? wanted
      : nextItemId(draft, (candidate) => reserved?.has(candidate) === true || isItemIdTaken(draft, candidate));
  draft.itemIdsSeen?.add(id);
  return id;
}

function nextItemId(draft: Draft, isTaken: (id: string) => boolean): string {
  let id: string;
  do id = `item-${takeSerial(draft, "item")}`;
  while (isTaken(id));
  return id;
}
