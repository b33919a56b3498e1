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
  closeGaps,
  draftOfList,
  indexOfKey,
  isOwned,
  type Key,
  type ListDraft,
  removeMember,
  replaceMember,
} from "./list-draft.js";
import { LISTS, type ListName, type Member } from "./lists.js";

/** A symbol, so that it is no field of the state and no copy takes it along. */
export const NOTES = Symbol("notes");

/**
 * The next state in the making. It reads like a state, so queries work on it, and it shares everything with the
 * state that it began from until it is written: a list is copied once, and so is each actor in it. A long list may
 * have gaps, which lists.ts describes.
 */
export interface Draft extends Editable<GameState> {
  readonly [NOTES]: Notes;
}

/** Where the library's rules call on a ruleset. Its functions never see the draft. */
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
  gappedLists: Set<ListDraft<unknown>> | undefined;
  /** Each `data` that nothing outside the draft refers to yet, so that it can be written in place. */
  ownData: Set<Data> | undefined;
  /** Some list is more than half gaps. */
  isSparse: boolean;
  /** No timer that was set or seen in this draft ends earlier. */
  soonestDeadlineMs: number;
  /** Counts what makes a `LightWatch` stale: a tile changes, a player dies, or a held light moves, turns or goes. */
  lightChanges: number;
  // Indexes, each built when it is first needed.
  occupancy: TileIndex | undefined;
  pocketLookups: number;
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
    gappedLists: undefined,
    ownData: undefined,
    isSparse: false,
    soonestDeadlineMs: Number.POSITIVE_INFINITY,
    lightChanges: 0,
    occupancy: undefined,
    pocketLookups: 0,
    pocketOwners: undefined,
    heldLightIds: undefined,
  };
  return draft;
}

export function commit(draft: Draft): Step {
  const { base, events, refusals, gappedLists } = draft[NOTES];
  gappedLists?.forEach(closeGaps);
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

/** Closes the gaps of each list that is mostly gaps. Call it between actions, when no rule holds an index. */
export function closeSparseLists(draft: Draft): void {
  const notes = draft[NOTES];
  if (!notes.isSparse) return;
  notes.isSparse = false;
  closeGapsWhere(draft, isMostlyGaps);
}

export function closeGapsWhere(draft: Draft, isChosen: (list: ListDraft<unknown>) => boolean): void {
  const notes = draft[NOTES];
  for (const list of notes.gappedLists ?? []) {
    if (!isChosen(list)) continue;
    closeGaps(list);
    notes.gappedLists?.delete(list);
    if (list === notes.lists.monsters) notes.occupancy = undefined;
  }
}

function isMostlyGaps<Each>({ gaps, members }: ListDraft<Each>): boolean {
  return 2 * gaps > members.length;
}

/** Takes a new event, which may hold the state's own objects, and swaps those for copies that a host may change. */
export function emit(draft: Draft, event: GameEvent): void {
  // By name, since `copyOf(event)` would double the time of a move.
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
  lists[name] ??= draftOfList<Member<Name>>(LISTS[name], fields[name], (copy) => {
    fields[name] = copy;
  });
  return lists[name];
}

// Every tick writes these two lists, and V8 finds a field much sooner if the code names it.

function playersIn(draft: Draft): ListDraft<Player> {
  const { lists } = draft[NOTES];
  lists.players ??= draftOfList(LISTS.players, draft.players, (copy) => {
    draft.players = copy;
  });
  return lists.players;
}

function entitiesIn(draft: Draft): ListDraft<Entity> {
  const { lists } = draft[NOTES];
  lists.entities ??= draftOfList(LISTS.entities, draft.entities, (copy) => {
    draft.entities = copy;
  });
  return lists.entities;
}

/** Puts a whole new list in the place of one. */
export function replaceList<Name extends ListName>(draft: Draft, name: Name, members: GameState[Name]): void {
  const notes = draft[NOTES];
  (draft as Editable<GameState>)[name] = members;
  notes.gappedLists?.delete(notes.lists[name] as ListDraft<unknown>);
  notes.lists[name] = undefined;
  if (name === "monsters") notes.occupancy = undefined;
}

export function indexIn(draft: Draft, name: ListName, key: Key): number {
  return indexOfKey(listIn(draft, name), key);
}

export function append<Name extends ListName>(draft: Draft, name: Name, member: Member<Name>): number {
  return addMember(listIn(draft, name), member);
}

export function replaceAt<Name extends ListName>(draft: Draft, name: Name, index: number, member: Member<Name>): void {
  replaceMember(listIn(draft, name), index, member);
}

export function removeAt(draft: Draft, name: ListName, index: number): void {
  removeFrom(draft, listIn(draft, name), index);
}

export function removeFrom<Each>(draft: Draft, list: ListDraft<Each>, index: number): void {
  removeMember(list, index);
  if (list.gaps === 0) return;
  const notes = draft[NOTES];
  notes.gappedLists ??= new Set();
  notes.gappedLists.add(list as ListDraft<unknown>);
  notes.isSparse ||= isMostlyGaps(list);
}

/** The draft's own copy of a player, to assign to. Its position and lists are still shared: replace them. */
export function editPlayer(draft: Draft, index: number): Editable<Player> {
  const list = playersIn(draft);
  if (!isOwned(list, index)) replaceMember(list, index, copyPlayer(draft.players[index]));
  return draft.players[index];
}

export function editMonster(draft: Draft, index: number): Editable<Monster> {
  const list = draft[NOTES].lists.monsters ?? listIn(draft, "monsters");
  if (!isOwned(list, index)) replaceMember(list, index, copyMonster(draft.monsters[index]));
  return draft.monsters[index];
}

export function editEntity(draft: Draft, index: number): Editable<Entity> {
  const list = entitiesIn(draft);
  if (!isOwned(list, index)) replaceMember(list, index, copyEntity(draft.entities[index]));
  return draft.entities[index];
}
