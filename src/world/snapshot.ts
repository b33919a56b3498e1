import type { GameState } from "../model/state.js";
import { copyState } from "./copies.js";
import { closeGapsWhere, type Draft, NOTES, openDraft, releaseData } from "./draft.js";
import { type ListDraft, nextWrite, release, type Write } from "./list-draft.js";
import { INVENTORY, type ListName } from "./lists.js";

/**
 * A snapshot takes a short list as it is, and the draft copies it at its next write. For a long one that would make
 * 10,000 reactions copy 10,000 monsters each. The draft writes on, and the snapshot undoes that if the list is read.
 */
const LONGEST_SHORT_LIST = 256;

/** So that snapshots with no write between them share one list. */
const readers = new WeakMap<Write<unknown>, () => readonly unknown[]>();

/** The draft as a finished state, which no later write changes. Take it when no rule holds an index or a record. */
export function snapshotOf(draft: Draft): GameState {
  const notes = draft[NOTES];
  if (notes.gappedLists) closeGapsWhere(draft, (list) => isShort(list) || list.rules === INVENTORY);
  notes.inventories = undefined;
  releaseData(draft);
  const state = copyState(draft);
  // The carry depends on how time was cut into frames.
  state.carryMs = 0;
  for (const name in notes.lists) {
    const list = notes.lists[name as ListName] as ListDraft<unknown> | undefined;
    if (list?.owned === undefined) continue;
    list.era++;
    if (isShort(list)) release(list);
    else Object.defineProperty(state, name, { get: readerOf(list), enumerable: true });
  }
  return state;
}

/** Takes back every write since a snapshot, and the events from the index `firstEvent` on. */
export function rollBack(draft: Draft, snapshot: GameState, firstEvent: number, soonestDeadlineMs: number): void {
  const notes = draft[NOTES];
  const { base, events, refusals, hooks, lightChanges } = notes;
  const { [NOTES]: blank, ...fields } = openDraft(snapshot);
  events.length = firstEvent;
  if (snapshot.floorsEntered === undefined) delete draft.floorsEntered;
  Object.assign(draft, fields, { carryMs: draft.carryMs });
  Object.assign(notes, blank, { base, events, refusals, hooks, soonestDeadlineMs, lightChanges: lightChanges + 1 });
}

function isShort({ members }: ListDraft<unknown>): boolean {
  return members.length <= LONGEST_SHORT_LIST;
}

function readerOf(list: ListDraft<unknown>): () => readonly unknown[] {
  list.history ??= nextWrite();
  const { members, rules, history } = list;
  const { length } = members;
  let asItWas: readonly unknown[] | undefined;
  const reader =
    readers.get(history) ??
    (() => {
      asItWas ??= undone(members, history, length).filter((member) => member !== rules.gap);
      return asItWas;
    });
  readers.set(history, reader);
  return reader;
}

function undone(members: readonly unknown[], since: Write<unknown>, length: number): unknown[] {
  const writes: Write<unknown>[] = [];
  for (let write = since; write.next !== undefined; write = write.next) writes.push(write);
  const copy = members.slice();
  for (const { index, replaced } of writes.reverse()) copy[index] = replaced;
  copy.length = length;
  return copy;
}
