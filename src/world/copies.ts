import type { Monster } from "../model/actors.js";
import type { GameState } from "../model/state.js";

// Every reducer copies the state twice, and every turn each monster. V8 builds a literal many times faster than a
// spread, so these two are written out. The compiler asks for each required field; all others are found as it runs.

export type Editable<Record> = { -readonly [Key in keyof Record]: Record[Key] };

export function copyState(state: GameState): Editable<GameState> {
  return withOtherFields(requiredOfState(state), state, STATE_FIELD_COUNT);
}

export function copyMonster(monster: Monster): Editable<Monster> {
  return withOtherFields(requiredOfMonster(monster), monster, MONSTER_FIELD_COUNT);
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

const STATE_FIELD_COUNT = fieldCount(requiredOfState({} as GameState));
const MONSTER_FIELD_COUNT = fieldCount(requiredOfMonster({} as Monster));

function withOtherFields<Record extends object>(copy: Record, original: Record, copied: number): Record {
  if (fieldCount(original) > copied) for (const key in original) copy[key] = original[key];
  return copy;
}

/** Unlike `Object.keys`, it makes no list. */
export function fieldCount(record: object): number {
  let count = 0;
  for (const _ in record) count++;
  return count;
}
