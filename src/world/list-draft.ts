import { limitExceeded } from "../kernel/limits.js";

// One list of the next state in the making. However long it is, a member is found, added, replaced or removed in
// constant time on average, so a `run` takes time in proportion to its actions.

export const NOT_FOUND = -1;

export type Key = string | number;

export interface ListRules<Member> {
  /** What its members are called in an error. */
  readonly noun: string;
  readonly limit: number;
  keyOf?(member: Member): Key;
  /**
   * Stands in for a removed member until the gaps are closed, so that no other has to move. It has a key that nothing
   * else can have, and neither shines nor burns. A list without one is short, and closes up at once.
   */
  readonly gap?: Member;
}

export interface ListDraft<Member> {
  readonly rules: ListRules<Member>;
  /** Puts the copy, once there is one, where the original was. */
  readonly install: (copy: readonly Member[]) => void;
  members: readonly Member[];
  /** By member: the `era` in which it was made. Absent until the list has been copied. */
  owned: number[] | undefined;
  /** Counts the snapshots. Nothing outside the draft refers to a member that was made since the last. */
  era: number;
  /** The open end of the writes that a snapshot would have to undo, if any shares `members`. */
  history: Write<Member> | undefined;
  gaps: number;
  lookups: number;
  indexes: Map<Key, number> | undefined;
}

/** Empty until the write is made. Each leads only to later ones, so they go when their snapshots do. */
export interface Write<Member> {
  index: number;
  replaced: Member | undefined;
  next: Write<Member> | undefined;
}

export function nextWrite<Member>(): Write<Member> {
  return { index: NOT_FOUND, replaced: undefined, next: undefined };
}

/** Indexing a list takes about as long as this many scans. A single action stays below it; a long run does not. */
export const SCANS_PER_INDEX = 16;

export function draftOfList<Member>(
  rules: ListRules<Member>,
  members: readonly Member[],
  install: ListDraft<Member>["install"],
): ListDraft<Member> {
  return {
    rules,
    install,
    members,
    owned: undefined,
    era: 0,
    history: undefined,
    gaps: 0,
    lookups: 0,
    indexes: undefined,
  };
}

export function indexOfKey<Member>(list: ListDraft<Member>, key: Key): number {
  const { rules, members } = list;
  if (list.indexes === undefined) {
    if (++list.lookups <= SCANS_PER_INDEX) return members.findIndex((member) => rules.keyOf?.(member) === key);
    list.indexes = new Map();
    for (let index = 0; index < members.length; index++) noteIndex(list, index);
  }
  return list.indexes.get(key) ?? NOT_FOUND;
}

export function expectRoom<Member>({ rules: { noun, limit }, members, gaps }: ListDraft<Member>): void {
  if (members.length - gaps >= limit) throw limitExceeded(noun, members.length - gaps + 1, limit, "Remove one first.");
}

/** Adds a record that nothing else refers to yet, and returns its index. */
export function addMember<Member>(list: ListDraft<Member>, member: Member): number {
  expectRoom(list);
  const index = list.members.length;
  replaceMember(list, index, member);
  noteIndex(list, index);
  return index;
}

/** For a new record with the key of the old one. */
export function replaceMember<Member>(list: ListDraft<Member>, index: number, member: Member): void {
  const members = writable(list);
  const write = list.history;
  if (write !== undefined) {
    write.index = index;
    write.replaced = members[index];
    write.next = list.history = nextWrite();
  }
  members[index] = member;
  (list.owned as number[])[index] = list.era;
}

export function isOwned<Member>({ owned, era }: ListDraft<Member>, index: number): boolean {
  return owned !== undefined && owned[index] === era;
}

/** Leaves `members` to whoever holds it: the next write is to a copy. */
export function release<Member>(list: ListDraft<Member>): void {
  list.owned = undefined;
  list.history = undefined;
}

export function removeMember<Member>(list: ListDraft<Member>, index: number): void {
  const { rules, members } = list;
  if (rules.gap === undefined) {
    rearrangeable(list).splice(index, 1);
    list.owned?.splice(index, 1);
    forgetIndexes(list);
    return;
  }
  if (rules.keyOf) list.indexes?.delete(rules.keyOf(members[index]));
  replaceMember(list, index, rules.gap);
  list.gaps++;
}

/** Every index that was taken from the list is stale after this. */
export function closeGaps<Member>(list: ListDraft<Member>): void {
  const members = rearrangeable(list);
  let length = 0;
  for (const member of members) if (member !== list.rules.gap) members[length++] = member;
  members.length = length;
  list.owned = [];
  list.gaps = 0;
  forgetIndexes(list);
}

/** For a change that the history could not undo. */
function rearrangeable<Member>(list: ListDraft<Member>): Member[] {
  if (list.history !== undefined) release(list);
  return writable(list);
}

function writable<Member>(list: ListDraft<Member>): Member[] {
  if (list.owned === undefined) {
    list.members = list.members.slice();
    list.owned = new Array(list.members.length);
    list.install(list.members);
  }
  return list.members as Member[];
}

function noteIndex<Member>({ rules, members, indexes }: ListDraft<Member>, index: number): void {
  if (rules.keyOf) indexes?.set(rules.keyOf(members[index]), index);
}

function forgetIndexes<Member>(list: ListDraft<Member>): void {
  list.indexes = undefined;
  list.lookups = 0;
}
