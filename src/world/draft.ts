import type { Position } from "../grid/position.js";
import type { TileIndex } from "../grid/tile-index.js";
import { copyOf, copyPoint } from "../kernel/copy.js";
import type { Data, DataChange } from "../kernel/data.js";
import { limitExceeded, limits } from "../kernel/limits.js";
import type { Entity, Monster, Player } from "../model/actors.js";
import type { Config } from "../model/config.js";
import type { GameEvent } from "../model/events.js";
import type { Item } from "../model/items.js";
import type { GameState } from "../model/state.js";
import type { Refusal, SkippedAction, Step } from "../model/step.js";
import { copyEntity, copyMonster, copyPlayer, copyState, type Editable, fieldCount } from "./copies.js";
import {
  addMember,
  compact,
  indexOfKey,
  isOwned,
  type Key,
  type ListDraft,
  openListDraft,
  removeMember,
  replaceMember,
} from "./list-draft.js";
import { type ActorList, LISTS, type ListName, type Member } from "./lists.js";

/** The key of a draft's bookkeeping. It is a symbol, so copying the state's fields leaves it behind. */
export const NOTES = Symbol("notes");

/**
 * The next state while it is being written. It reads like a state, so queries work on it. It is copy-on-write: it
 * shares everything with the state that it began from, and copies a list or an actor when that is first changed. A
 * removed member may leave a tombstone in its list, so go through a list with `indexesOf` or `membersOf`.
 */
export interface Draft extends Editable<GameState> {
  readonly [NOTES]: Notes;
}

/** Lights and indexes follow these fields, so rules change them with `moveActor`, `turnMonster` and `setPocket`. */
type TrackedField = "position" | "facing" | "pocketConsumable";

/** A draft's own copy of an actor, to assign to. The objects and lists in it are still shared: replace them whole. */
export type ActorDraft<Actor> = Editable<Omit<Actor, TrackedField>> & Pick<Actor, TrackedField & keyof Actor>;

/**
 * What light/cache.ts has worked out about the light in a draft. The writers in this folder keep it true. They drop it
 * with `forgetLight`, except when a monster's torch changes, which in a crowd happens too often for that.
 */
export interface LightCache {
  /**
   * A monster's lit torch went from one tile to another.
   * `from` is `null` if it was just lit, and `to` if it is gone.
   */
  torchMoved(draft: Draft, monsterIndex: number, from: Position | null, to: Position | null): void;
}

/**
 * The points at which the library's rules call a ruleset.
 * The ruleset's own functions get snapshots, never the draft.
 */
export interface Hooks {
  /** Runs the timers, a tick or a turn, and then the reactions to their events. */
  runPhase(phase: (draft: Draft) => void): void;
  call(hook: "onFloor" | "onTick" | "onTurn"): void;
  amendConfig(base: Config, change: Data): Config;
  refuseData(data: Data, change: DataChange): Refusal | undefined;
}

/** What a draft keeps beside the state's fields. */
interface Notes {
  readonly base: GameState;
  readonly events: GameEvent[];
  refusals: SkippedAction[] | undefined;
  /** In a ruleset's game. */
  hooks: Hooks | undefined;
  lists: { [Name in ListName]?: ListDraft<Member<Name>> };
  /** By player's id. */
  inventories: Map<string, ListDraft<Item>> | undefined;
  listsWithTombstones: Set<ListDraft<unknown>> | undefined;
  /** Each `data` that nothing outside the draft refers to yet, so that it can be written in place. */
  ownData: Set<Data> | undefined;
  /** More than half of some list is tombstones. */
  hasSparseList: boolean;
  /** No timer ends before this, of those that the draft has started or that the clock has looked at. */
  soonestDeadlineMs: number;
  // Caches and indexes, each built when it is first needed.
  lightCache: LightCache | undefined;
  occupancy: TileIndex | undefined;
  pocketScans: number;
  pocketOwners: Map<string, string> | undefined;
  heldLightIds: Map<string, Set<string>> | undefined;
}

export function openDraft(state: GameState): Draft {
  const draft = copyState(state) as Editable<Draft>;
  draft[NOTES] = {
    base: state,
    events: [],
    refusals: undefined,
    hooks: undefined,
    lists: { players: undefined, entities: undefined, monsters: undefined },
    inventories: undefined,
    listsWithTombstones: undefined,
    ownData: undefined,
    hasSparseList: false,
    soonestDeadlineMs: Number.POSITIVE_INFINITY,
    lightCache: undefined,
    occupancy: undefined,
    pocketScans: 0,
    pocketOwners: undefined,
    heldLightIds: undefined,
  };
  return draft;
}

export function commit(draft: Draft): Step {
  const { base, events, refusals, listsWithTombstones } = draft[NOTES];
  listsWithTombstones?.forEach(compact);
  releaseData(draft);
  const state = copyState(draft);
  // An unchanged state keeps its identity, so that a frontend can skip its redraw.
  const unchanged =
    events.length === 0 &&
    state.timeMs === base.timeMs &&
    fieldCount(state) === fieldCount(base) &&
    (Object.keys(state) as (keyof GameState)[]).every((key) => state[key] === base[key]);
  const step = { state: unchanged ? base : state, events };
  return refusals ? { ...step, refusals } : step;
}

/** Freezes the data that was written, before it leaves the draft. The next write is to a copy. */
export function releaseData(draft: Draft): void {
  const notes = draft[NOTES];
  notes.ownData?.forEach(Object.freeze);
  notes.ownData = undefined;
}

/** Compacts each list that is mostly tombstones. Call it between actions, when no rule holds an index. */
export function compactSparseLists(draft: Draft): void {
  const notes = draft[NOTES];
  if (!notes.hasSparseList) return;
  notes.hasSparseList = false;
  compactWhere(draft, isMostlyTombstones);
}

export function compactWhere(draft: Draft, isChosen: (list: ListDraft<unknown>) => boolean): void {
  const notes = draft[NOTES];
  for (const list of notes.listsWithTombstones ?? []) {
    if (!isChosen(list)) continue;
    compact(list);
    notes.listsWithTombstones?.delete(list);
    if (list === notes.lists.monsters) forgetMonsterIndexes(draft);
  }
}

/** Both caches know monsters by their indexes, so they go when the monsters move up in their list. */
function forgetMonsterIndexes(draft: Draft): void {
  draft[NOTES].occupancy = undefined;
  forgetLight(draft);
}

export function forgetLight(draft: Draft): void {
  draft[NOTES].lightCache = undefined;
}

function isMostlyTombstones<Each>({ tombstones, members }: ListDraft<Each>): boolean {
  return 2 * tombstones > members.length;
}

/**
 * Adds an event to the step.
 * Its objects may be the state's own, so they are replaced by copies that a host may change.
 */
export function emit(draft: Draft, event: GameEvent): void {
  // Only the fields that can hold an object are copied, since `copyOf(event)` would double the time of a move.
  const parts = event as { position?: Position; from?: Position; data?: unknown };
  if (parts.position) parts.position = copyPoint(parts.position);
  if (parts.from) parts.from = copyPoint(parts.from);
  if (parts.data) parts.data = copyOf(parts.data);
  const count = draft[NOTES].events.push(event);
  if (count > limits.eventsPerStep) {
    throw limitExceeded("events in one step", count, limits.eventsPerStep, "Advance in shorter steps.");
  }
}

/** The end of a timer that starts now. Every deadline is made here, so the clock knows where to stop. */
export function deadlineAfter(draft: Draft, durationMs: number): number {
  const deadline = draft.timeMs + durationMs;
  draft[NOTES].soonestDeadlineMs = Math.min(draft[NOTES].soonestDeadlineMs, deadline);
  return deadline;
}

export function listIn<Name extends ListName>(draft: Draft, name: Name): ListDraft<Member<Name>> {
  const lists = draft[NOTES].lists as Record<Name, ListDraft<Member<Name>> | undefined>;
  const fields = draft as Record<Name, readonly Member<Name>[]>;
  lists[name] ??= openListDraft<Member<Name>>(LISTS[name], fields[name], (copy) => {
    fields[name] = copy;
  });
  return lists[name];
}

// These are `listIn` for the two lists that every tick writes.
// V8 finds a field much sooner if the code spells its name.

function playersIn(draft: Draft): ListDraft<Player> {
  const { lists } = draft[NOTES];
  lists.players ??= openListDraft(LISTS.players, draft.players, (copy) => {
    draft.players = copy;
  });
  return lists.players;
}

function entitiesIn(draft: Draft): ListDraft<Entity> {
  const { lists } = draft[NOTES];
  lists.entities ??= openListDraft(LISTS.entities, draft.entities, (copy) => {
    draft.entities = copy;
  });
  return lists.entities;
}

/** Puts a whole new list in the place of one. */
export function replaceList<Name extends ListName>(draft: Draft, name: Name, members: GameState[Name]): void {
  const notes = draft[NOTES];
  (draft as Editable<GameState>)[name] = members;
  notes.listsWithTombstones?.delete(notes.lists[name] as ListDraft<unknown>);
  notes.lists[name] = undefined;
  if (name === "monsters") forgetMonsterIndexes(draft);
  forgetLight(draft);
}

export function indexIn(draft: Draft, name: ListName, key: Key): number {
  return indexOfKey(listIn(draft, name), key);
}

export function append<Name extends ListName>(draft: Draft, name: Name, member: Member<Name>): number {
  forgetLight(draft);
  return addMember(listIn(draft, name), member);
}

export function replaceAt<Name extends Exclude<ListName, ActorList>>(
  draft: Draft,
  name: Name,
  index: number,
  member: Member<Name>,
): void {
  forgetLight(draft);
  replaceMember(listIn(draft, name), index, member);
}

/** An actor is removed by `removeActor`. */
export function removeAt(draft: Draft, name: Exclude<ListName, ActorList>, index: number): void {
  removeFrom(draft, listIn(draft, name), index);
}

export function removeFrom<Each>(draft: Draft, list: ListDraft<Each>, index: number): void {
  forgetLight(draft);
  removeMember(list, index);
  if (list.tombstones === 0) return;
  const notes = draft[NOTES];
  notes.listsWithTombstones ??= new Set();
  notes.listsWithTombstones.add(list as ListDraft<unknown>);
  notes.hasSparseList ||= isMostlyTombstones(list);
}

export function editPlayer(draft: Draft, index: number): ActorDraft<Player> {
  const list = playersIn(draft);
  if (!isOwned(list, index)) replaceMember(list, index, copyPlayer(draft.players[index]));
  return draft.players[index];
}

export function editMonster(draft: Draft, index: number): ActorDraft<Monster> {
  const list = draft[NOTES].lists.monsters ?? listIn(draft, "monsters");
  if (!isOwned(list, index)) replaceMember(list, index, copyMonster(draft.monsters[index]));
  return draft.monsters[index];
}

export function editEntity(draft: Draft, index: number): ActorDraft<Entity> {
  const list = entitiesIn(draft);
  if (!isOwned(list, index)) replaceMember(list, index, copyEntity(draft.entities[index]));
  return draft.entities[index];
}
