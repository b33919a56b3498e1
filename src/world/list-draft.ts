import { limitExceeded } from "../kernel/limits.js";

// A copy-on-write list, as a draft holds it. However long the list is, finding, adding, replacing or removing a member
// takes constant time on average, so a `run` takes time in proportion to its actions.

export const NOT_FOUND = -1;

export type Key = string | number;

export interface ListSpec<Member> {
  /** What its members are called in an error. */
  readonly noun: string;
  readonly limit: number;
  keyOf?(member: Member): Key;
  /**
   * Takes the place of a removed member until the list is compacted, so that the members after it need not move.
   * A list that is always short has no tombstone, and its members move up at once.
   */
  readonly tombstone?: Member;
}

export interface ListDraft<Member> {
  readonly spec: ListSpec<Member>;
  /** Called when the first write has copied the list, to put the copy where the original was. */
  readonly install: (copy: readonly Member[]) => void;
  members: readonly Member[];
  /** Goes up with each snapshot that shares the list's members. */
  generation: number;
  /**
   * For each member that the draft wrote, the generation in which it did. Only a member of the present generation may be
   * changed in place. This is absent while `members` is still someone else's array.
   */
  writtenIn: number[] | undefined;
  /** While a snapshot shares `members`: the entry that the next write will fill in. */
  undoLog: UndoEntry<Member> | undefined;
  tombstones: number;
  /** How many lookups have scanned the list, which decides when `indexByKey` is worth building. */
  scans: number;
  indexByKey: Map<Key, number> | undefined;
}

/**
 * One write, and what it replaced.
 * An entry links only to later ones, so the log is garbage as soon as the snapshots that point into it are.
 */
export interface UndoEntry<Member> {
  index: number;
  replaced: Member | undefined;
  next: UndoEntry<Member> | undefined;
}

export function emptyUndoEntry<Member>(): UndoEntry<Member> {
  return { index: NOT_FOUND, replaced: undefined, next: undefined };
}

/** Indexing a list takes about as long as this many scans. A single action stays below it; a long run does not. */
export const SCANS_PER_INDEX = 16;

export function openListDraft<Member>(
  spec: ListSpec<Member>,
  members: readonly Member[],
  install: ListDraft<Member>["install"],
): ListDraft<Member> {
  return {
    spec,
    install,
    members,
    writtenIn: undefined,
    generation: 0,
    undoLog: undefined,
    tombstones: 0,
    scans: 0,
    indexByKey: undefined,
  };
}

export function indexOfKey<Member>(list: ListDraft<Member>, key: Key): number {
  const { spec, members } = list;
  if (list.indexByKey === undefined) {
    if (++list.scans <= SCANS_PER_INDEX) return members.findIndex((member) => spec.keyOf?.(member) === key);
    list.indexByKey = new Map();
    for (let index = 0; index < members.length; index++) noteIndex(list, index);
  }
  return list.indexByKey.get(key) ?? NOT_FOUND;
}

export function expectRoom<Member>({ spec: { noun, limit }, members, tombstones }: ListDraft<Member>): void {
  if (members.length - tombstones >= limit)
    throw limitExceeded(noun, members.length - tombstones + 1, limit, "Remove one first.");
}

/** Adds a record that nothing else refers to yet, and returns its index. */
export function addMember<Member>(list: ListDraft<Member>, member: Member): number {
  expectRoom(list);
  const index = list.members.length;
  replaceMember(list, index, member);
  noteIndex(list, index);
  return index;
}

/** The new member must have the key of the old one, and nothing else may refer to it yet. */
export function replaceMember<Member>(list: ListDraft<Member>, index: number, member: Member): void {
  const members = writable(list);
  const entry = list.undoLog;
  if (entry !== undefined) {
    entry.index = index;
    entry.replaced = members[index];
    entry.next = list.undoLog = emptyUndoEntry();
  }
  members[index] = member;
  (list.writtenIn as number[])[index] = list.generation;
}

export function isOwned<Member>({ writtenIn, generation }: ListDraft<Member>, index: number): boolean {
  return writtenIn !== undefined && writtenIn[index] === generation;
}

/** Gives up the array `members` to whoever else holds it, so that the next write copies it first. */
export function release<Member>(list: ListDraft<Member>): void {
  list.writtenIn = undefined;
  list.undoLog = undefined;
}

export function removeMember<Member>(list: ListDraft<Member>, index: number): void {
  const { spec, members } = list;
  if (spec.tombstone === undefined) {
    rearrangeable(list).splice(index, 1);
    list.writtenIn?.splice(index, 1);
    forgetIndexes(list);
    return;
  }
  if (spec.keyOf) list.indexByKey?.delete(spec.keyOf(members[index]));
  replaceMember(list, index, spec.tombstone);
  list.tombstones++;
}

/** Drops the tombstones. The members move, so any index that was taken from the list before is wrong afterwards. */
export function compact<Member>(list: ListDraft<Member>): void {
  const members = rearrangeable(list);
  let length = 0;
  for (const member of members) if (member !== list.spec.tombstone) members[length++] = member;
  members.length = length;
  list.writtenIn = [];
  list.tombstones = 0;
  forgetIndexes(list);
}

/** `writable` for a change that moves members, which the undo log cannot record. */
function rearrangeable<Member>(list: ListDraft<Member>): Member[] {
  if (list.undoLog !== undefined) release(list);
  return writable(list);
}

function writable<Member>(list: ListDraft<Member>): Member[] {
  if (list.writtenIn === undefined) {
    list.members = list.members.slice();
    list.writtenIn = new Array(list.members.length);
    list.install(list.members);
  }
  return list.members as Member[];
}

function noteIndex<Member>({ spec, members, indexByKey }: ListDraft<Member>, index: number): void {
  if (spec.keyOf) indexByKey?.set(spec.keyOf(members[index]), index);
}

function forgetIndexes<Member>(list: ListDraft<Member>): void {
  list.indexByKey = undefined;
  list.scans = 0;
}
