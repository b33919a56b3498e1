import type { TileIndex } from "../grid/tile-index.js";
import { limitExceeded, limits } from "../kernel/limits.js";
import type { Entity, Monster, Player } from "../model/actors.js";
import type { GameEvent } from "../model/events.js";
import type { GameState } from "../model/state.js";
import type { Step } from "../model/step.js";

export type Editable<Record> = { -readonly [Key in keyof Record]: Record[Key] };

type ListName = "players" | "monsters" | "entities" | "groundItems" | "placedItems" | "footprints" | "smoke" | "lights";
type Member<Name extends ListName> = GameState[Name][number];

/**
 * The next state in the making. It reads like a state, so queries work on it, and it shares everything with the
 * state that it began from until it is written: a list is copied once, and so is each actor in it.
 */
export interface Draft extends Editable<GameState> {
  readonly base: GameState;
  readonly events: GameEvent[];
  /** For each list that has been copied: which of its members are the draft's own. */
  readonly owned: Record<ListName, boolean[] | undefined>;
  /** No timer that was set or seen in this draft ends earlier. */
  soonestDeadlineMs: number;
  // Indexes, each built when it is first needed.
  occupancy: TileIndex | undefined;
  idLookups: number;
  monsterIndexHints: Map<string, number> | undefined;
  itemIdsSeen: Set<string> | undefined;
}

// The copies below are written out because V8 builds a literal many times faster than a spread of a spread.

export function openDraft(state: GameState): Draft {
  return {
    formatVersion: state.formatVersion,
    seed: state.seed,
    timeMs: state.timeMs,
    carryMs: state.carryMs,
    turn: state.turn,
    depth: state.depth,
    phase: state.phase,
    config: state.config,
    map: state.map,
    terrainChanges: state.terrainChanges,
    switchedOffRoomIds: state.switchedOffRoomIds,
    lights: state.lights,
    players: state.players,
    monsters: state.monsters,
    groundItems: state.groundItems,
    entities: state.entities,
    placedItems: state.placedItems,
    footprints: state.footprints,
    smoke: state.smoke,
    lastSage: state.lastSage,
    serials: state.serials,
    base: state,
    events: [],
    owned: {
      players: undefined,
      monsters: undefined,
      entities: undefined,
      groundItems: undefined,
      placedItems: undefined,
      footprints: undefined,
      smoke: undefined,
      lights: undefined,
    },
    soonestDeadlineMs: Number.POSITIVE_INFINITY,
    occupancy: undefined,
    idLookups: 0,
    monsterIndexHints: undefined,
    itemIdsSeen: undefined,
  };
}

export function commit(draft: Draft): Step {
  const { base, events } = draft;
  const state: GameState = {
    formatVersion: draft.formatVersion,
    seed: draft.seed,
    timeMs: draft.timeMs,
    carryMs: draft.carryMs,
    turn: draft.turn,
    depth: draft.depth,
    phase: draft.phase,
    config: draft.config,
    map: draft.map,
    terrainChanges: draft.terrainChanges,
    switchedOffRoomIds: draft.switchedOffRoomIds,
    lights: draft.lights,
    players: draft.players,
    monsters: draft.monsters,
    groundItems: draft.groundItems,
    entities: draft.entities,
    placedItems: draft.placedItems,
    footprints: draft.footprints,
    smoke: draft.smoke,
    lastSage: draft.lastSage,
    serials: draft.serials,
  };
  // An unchanged state keeps its identity, so that a frontend can skip its redraw.
  const unchanged =
    events.length === 0 &&
    state.timeMs === base.timeMs &&
    (Object.keys(state) as (keyof GameState)[]).every((key) => state[key] === base[key]);
  return { state: unchanged ? base : state, events };
}

export function emit(draft: Draft, event: GameEvent): void {
  if (draft.events.push(event) > limits.eventsPerStep) {
    throw limitExceeded("events in one step", draft.events.length, limits.eventsPerStep, "Advance in shorter steps.");
  }
}

/** Indexing ids takes about as long as this many scans for one. A single action stays below it; a long run does not. */
const SCANS_PER_INDEX = 16;

export function isIdIndexWorthwhile(draft: Draft): boolean {
  return ++draft.idLookups > SCANS_PER_INDEX;
}

/** The end of a timer that starts now. Every deadline is made here, so the clock knows where to stop. */
export function deadlineAfter(draft: Draft, durationMs: number): number {
  const deadline = draft.timeMs + durationMs;
  draft.soonestDeadlineMs = Math.min(draft.soonestDeadlineMs, deadline);
  return deadline;
}

/** Adds a record that nothing else refers to yet. */
export function append<Name extends ListName>(draft: Draft, name: Name, member: Member<Name>): void {
  const index = writable(draft, name).push(member) - 1;
  ownership(draft, name)[index] = true;
}

export function replaceAt<Name extends ListName>(draft: Draft, name: Name, index: number, member: Member<Name>): void {
  writable(draft, name)[index] = member;
  ownership(draft, name)[index] = true;
}

export function removeAt(draft: Draft, name: ListName, index: number): void {
  writable(draft, name).splice(index, 1);
  ownership(draft, name).splice(index, 1);
}

/** The draft's own copy of a player, to assign to. Its position and lists are still shared: replace them. */
export function editPlayer(draft: Draft, index: number): Editable<Player> {
  if (draft.owned.players?.[index] !== true) {
    const {
      id,
      position,
      hp,
      alive,
      sanity,
      inventory,
      loadout,
      sneaking,
      uvLight,
      electronics,
      speaking,
      brightness,
    } = draft.players[index];
    replaceAt(draft, "players", index, {
      id,
      position,
      hp,
      alive,
      sanity,
      inventory,
      loadout,
      sneaking,
      uvLight,
      electronics,
      speaking,
      brightness,
    });
  }
  return draft.players[index];
}

export function editMonster(draft: Draft, index: number): Editable<Monster> {
  if (draft.owned.monsters?.[index] !== true) {
    const {
      id,
      kind,
      control,
      position,
      hp,
      alerted,
      lastKnownPosition,
      trailTurns,
      provoked,
      pocketConsumable,
      random,
    } = draft.monsters[index];
    replaceAt(draft, "monsters", index, {
      id,
      kind,
      control,
      position,
      hp,
      alerted,
      lastKnownPosition,
      trailTurns,
      provoked,
      pocketConsumable,
      random,
    });
  }
  return draft.monsters[index];
}

export function editEntity(draft: Draft, index: number): Editable<Entity> {
  if (draft.owned.entities?.[index] !== true) {
    const {
      id,
      kind,
      control,
      position,
      home,
      brightness,
      huntPhase,
      phaseUntilMs,
      heldUntilMs,
      blindUntilMs,
      slowedUntilMs,
      hunt,
      errand,
      random,
    } = draft.entities[index];
    replaceAt(draft, "entities", index, {
      id,
      kind,
      control,
      position,
      home,
      brightness,
      huntPhase,
      phaseUntilMs,
      heldUntilMs,
      blindUntilMs,
      slowedUntilMs,
      hunt,
      errand,
      random,
    });
  }
  return draft.entities[index];
}

function writable<Name extends ListName>(draft: Draft, name: Name): Member<Name>[] {
  const lists = draft as unknown as Record<ListName, Member<Name>[]>;
  if (draft.owned[name] === undefined) {
    lists[name] = lists[name].slice();
    draft.owned[name] = new Array(lists[name].length);
  }
  return lists[name];
}

function ownership(draft: Draft, name: ListName): boolean[] {
  return draft.owned[name] as boolean[];
}
