import { show } from "../kernel/text.js";
import type { Serials } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { findItem } from "./belongings.js";
import type { Draft } from "./draft.js";

export function takeSerial(draft: Draft, counter: keyof Serials): number {
  const serials = { ...draft.serials };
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

export function isItemIdTaken(draft: Draft, id: string): boolean {
  return findItem(draft, id) !== undefined;
}

/** The id of a new item: `wanted` if that is free. No default id is one of `reserved`. */
export function claimItemId(draft: Draft, wanted: string | undefined, reserved?: ReadonlySet<string>): string {
  if (wanted !== undefined && !isItemIdTaken(draft, wanted)) return wanted;
  let id: string;
  do id = `item-${takeSerial(draft, "item")}`;
  while (reserved?.has(id) || isItemIdTaken(draft, id));
  return id;
}
