import { sameJson } from "../kernel/json.js";
import type { Entity, Monster, Player } from "../model/actors.js";
import type { GameState } from "../model/state.js";

// Shallow copies of a state and its actors. They are written out as literals, which V8 builds many times faster than a
// spread: with spreads for players and entities alone, a tick takes half as long again. No field can be lost. The
// compiler asks for each required one, and `withOtherFields` copies any others.

export type Editable<Record> = { -readonly [Key in keyof Record]: Record[Key] };

export function copyState(state: GameState): Editable<GameState> {
  const copy: Editable<GameState> = requiredOfState(state);
  let copied = STATE_FIELD_COUNT;
  if (state.floorsEntered !== undefined) {
    copy.floorsEntered = state.floorsEntered;
    copied++;
  }
  if (state.ruleset === undefined) return withOtherFields(copy, state, copied);
  // A ruleset's state always has these two, and is copied for each call of its functions, so they skip the slow way.
  copy.data = state.data;
  copy.ruleset = state.ruleset;
  return withOtherFields(copy, state, copied + 2);
}

export function copyMonster(monster: Monster): Editable<Monster> {
  return withOtherFields(requiredOfMonster(monster), monster, MONSTER_FIELD_COUNT);
}

export function copyPlayer(player: Player): Editable<Player> {
  return withOtherFields(requiredOfPlayer(player), player, PLAYER_FIELD_COUNT);
}

export function copyEntity(entity: Entity): Editable<Entity> {
  return withOtherFields(requiredOfEntity(entity), entity, ENTITY_FIELD_COUNT);
}

function requiredOfState(state: GameState): GameState {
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
  };
}

function requiredOfMonster(monster: Monster): Monster {
  return {
    id: monster.id,
    kind: monster.kind,
    control: monster.control,
    position: monster.position,
    hp: monster.hp,
    alerted: monster.alerted,
    lastKnownPosition: monster.lastKnownPosition,
    trailTurns: monster.trailTurns,
    provoked: monster.provoked,
    pocketConsumable: monster.pocketConsumable,
    random: monster.random,
  };
}

function requiredOfPlayer(player: Player): Player {
  return {
    id: player.id,
    position: player.position,
    hp: player.hp,
    alive: player.alive,
    sanity: player.sanity,
    inventory: player.inventory,
    loadout: player.loadout,
    sneaking: player.sneaking,
    uvLight: player.uvLight,
    electronics: player.electronics,
    speaking: player.speaking,
    brightness: player.brightness,
  };
}

function requiredOfEntity(entity: Entity): Entity {
  return {
    id: entity.id,
    kind: entity.kind,
    control: entity.control,
    position: entity.position,
    home: entity.home,
    brightness: entity.brightness,
    huntPhase: entity.huntPhase,
    phaseUntilMs: entity.phaseUntilMs,
    heldUntilMs: entity.heldUntilMs,
    blindUntilMs: entity.blindUntilMs,
    slowedUntilMs: entity.slowedUntilMs,
    hunt: entity.hunt,
    errand: entity.errand,
    random: entity.random,
  };
}

const STATE_FIELD_COUNT = fieldCount(requiredOfState({} as GameState));
const MONSTER_FIELD_COUNT = fieldCount(requiredOfMonster({} as Monster));
const PLAYER_FIELD_COUNT = fieldCount(requiredOfPlayer({} as Player));
const ENTITY_FIELD_COUNT = fieldCount(requiredOfEntity({} as Entity));

function withOtherFields<Record extends object>(copy: Record, original: Record, copied: number): Record {
  if (fieldCount(original) > copied) for (const key in original) copy[key] = original[key];
  return copy;
}

/** `Object.keys(record).length`, without making the list. */
export function fieldCount(record: object): number {
  let count = 0;
  for (const _ in record) count++;
  return count;
}

/** Sets optional fields of a copy. `undefined` leaves one as it is, and `null` takes it away. */
export function setOptional<Record extends object>(
  copy: Editable<Record>,
  fields: { readonly [Key in keyof Record]?: Record[Key] | null },
): void {
  for (const key in fields) {
    if (fields[key] === null) delete copy[key];
    else if (fields[key] !== undefined) copy[key] = fields[key] as Record[typeof key];
  }
}

/** Whether `setOptional` would change anything. An action that changes nothing returns the very state that it got. */
export function wouldChange<Record extends object>(
  record: Record,
  fields: { readonly [Key in keyof Record]?: Record[Key] | null },
): boolean {
  for (const key in fields) {
    if (fields[key] !== undefined && !sameJson(fields[key], record[key] ?? null)) return true;
  }
  return false;
}
