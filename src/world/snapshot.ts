import type { GameState } from "../model/state.js";
import { copyState } from "./copies.js";
import { compactWhere, type Draft, NOTES, openDraft, releaseData } from "./draft.js";
import { emptyUndoEntry, type ListDraft, release, type UndoEntry } from "./list-draft.js";
import { INVENTORY, type ListName } from "./lists.js";

/**
 * A snapshot keeps the array of a short list, and the draft copies that at its next write. With a long list, 10,000
 * reactions would then copy 10,000 monsters each. So there the draft goes on writing in place and keeps an undo log,
 * from which the snapshot rebuilds the list only if someone reads it.
 */
const LONGEST_SHORT_LIST = 256;

/** Keyed by a place in the undo log, so that snapshots with no write between them share one rebuilt list. */
const readers = new WeakMap<UndoEntry<unknown>, () => readonly unknown[]>();

/** The draft as a finished state, which no later write changes. Take it when no rule holds an index or a record. */
export function snapshotOf(draft: Draft): GameState {
  const notes = draft[NOTES];
  if (notes.listsWithTombstones) compactWhere(draft, (list) => isShort(list) || list.spec === INVENTORY);
  notes.inventories = undefined;
  releaseData(draft);
  const state = copyState(draft);
  // The carry depends on how the host cuts time into frames, and no rule may depend on that.
  state.carryMs = 0;
  for (const name in notes.lists) {
    const list = notes.lists[name as ListName] as ListDraft<unknown> | undefined;
    if (list?.writtenIn === undefined) continue;
    list.generation++;
    if (isShort(list)) release(list);
    else Object.defineProperty(state, name, { get: readerOf(list), enumerable: true });
  }
  return state;
}

/** Takes back every write since a snapshot, and the events from the index `firstEvent` on. */
export function rollBack(draft: Draft, snapshot: GameState, firstEvent: number, soonestDeadlineMs: number): void {
  const notes = draft[NOTES];
  const { base, events, refusals, hooks } = notes;
  const { [NOTES]: blank, ...fields } = openDraft(snapshot);
  events.length = firstEvent;
  if (snapshot.floorsEntered === undefined) delete draft.floorsEntered;
  Object.assign(draft, fields, { carryMs: draft.carryMs });
  Object.assign(notes, blank, { base, events, refusals, hooks, soonestDeadlineMs });
}

function isShort({ members }: ListDraft<unknown>): boolean {
  return members.length <= LONGEST_SHORT_LIST;
}

function readerOf(list: ListDraft<unknown>): () => readonly unknown[] {
  list.undoLog ??= emptyUndoEntry();
  const { members, spec, undoLog } = list;
  const { length } = members;
  let asItWas: readonly unknown[] | undefined;
  const reader =
    readers.get(undoLog) ??
    (() => {
      asItWas ??= listBefore(members, undoLog, length).filter((member) => member !== spec.tombstone);
      return asItWas;
    });
  readers.set(undoLog, reader);
  return reader;
}

function listBefore(members: readonly unknown[], since: UndoEntry<unknown>, length: number): unknown[] {
  const writes: UndoEntry<unknown>[] = [];
  for (let write = since; write.next !== undefined; write = write.next) writes.push(write);
  const copy = members.slice();
  for (const { index, replaced } of writes.reverse()) copy[index] = replaced;
  copy.length = length;
  return copy;
}
