import type { Facing } from "../grid/cone.js";
import type { TerrainChange } from "../grid/grid.js";
import type { GameMap } from "../grid/map.js";
import type { Position } from "../grid/position.js";
import type { Data, WithData } from "../kernel/data.js";
import { type ErrorCode, WardlightError } from "../kernel/errors.js";
import { isRecord } from "../kernel/json.js";
import type { RandomStream } from "../kernel/random.js";
import { show } from "../kernel/text.js";
import type { ActorId, Entity, Monster, Player } from "./actors.js";
import type { Config, LightStyle } from "./config.js";
import { FORMAT_VERSION } from "./format.js";
import type { GroundItem, PlacedItem } from "./items.js";

/** In `equipment`, players choose loadouts and time stands still. */
export type Phase = "equipment" | "investigation";

/** A light made by `setLight`. */
export interface HostLight extends LightStyle, WithData {
  readonly id: string;
  /** Always its present one: a held light moves with its holder. */
  readonly position: Position;
  readonly holder?: ActorId;
  readonly coneDegrees?: number;
  readonly facing?: Facing;
  /** The way that its holder last walked with it. A cone points there if neither of them has a `facing`. */
  readonly heading?: Facing;
  readonly flickers?: boolean;
  /** With `false` it gives no light. */
  readonly on?: boolean;
}

/** What an entity leaves in salt, and a UV light shows. */
export interface Footprint {
  readonly position: Position;
  /** The way that the entity went: a unit vector, or (0, 0) if it came straight up or down. */
  readonly heading: { readonly x: number; readonly y: number };
  readonly untilMs: number;
}

/** The cloud that burned sage leaves. */
export interface Smoke {
  readonly position: Position;
  readonly untilMs: number;
}

/** How many of each thing have been made. A thing's number gives it its default id and its random stream. */
export interface Serials {
  readonly player: number;
  readonly monster: number;
  readonly entity: number;
  readonly item: number;
}

/** Which rules a game is played by. */
export interface RulesetId {
  readonly name: string;
  readonly version: number;
}

/** What a state holds of its ruleset. */
export interface RulesetStamp extends RulesetId {
  /** The stream behind the context's `random`. */
  readonly random: RandomStream;
  /** The defaults of its knobs, so that `hashState` can leave them out without the ruleset at hand. */
  readonly defaults: Data;
}

/** The whole of a game, as plain JSON. Nothing changes it: each reducer returns a new one. */
export interface GameState extends WithData {
  readonly formatVersion: number;
  readonly seed: string;
  /** Whole milliseconds since the investigation began. */
  readonly timeMs: number;
  /** The fraction of a millisecond that the next `advance` adds in. */
  readonly carryMs: number;
  /** The turns that have ended. */
  readonly turn: number;
  readonly depth: number;
  readonly phase: Phase;
  readonly config: Config;
  readonly map: GameMap | null;
  /** Opened doors and the results of `setTile`, at most one for a tile. */
  readonly terrainChanges: readonly TerrainChange[];
  readonly switchedOffRoomIds: readonly string[];
  readonly lights: readonly HostLight[];
  readonly players: readonly Player[];
  /** The living ones, in spawn order. */
  readonly monsters: readonly Monster[];
  readonly groundItems: readonly GroundItem[];
  readonly entities: readonly Entity[];
  /** In the order of placing. */
  readonly placedItems: readonly PlacedItem[];
  readonly footprints: readonly Footprint[];
  readonly smoke: readonly Smoke[];
  /** The latest use of sage, which holds entities that arrive later too. */
  readonly lastSage: { readonly atMs: number; readonly preventionMs: number } | null;
  readonly serials: Serials;
  /** How often `enterFloor` has led on, once it has. */
  readonly floorsEntered?: number;
  /** Only that ruleset's own `step` and `run` play such a state. */
  readonly ruleset?: RulesetStamp;
}

/** Catches the slip of passing a `Step`, or nothing, for a state. Only `loadGame` looks any deeper. */
export function expectState(state: GameState, subject: string): void {
  if (state?.formatVersion === FORMAT_VERSION) return;
  const found: unknown = state;
  const fix =
    isRecord(found) && "state" in found ? "Pass its .state" : "Pass one from createGame, loadGame or a reducer";
  throw new WardlightError("invalidInput", `${subject}: expected a game state, and got ${show(found)}. ${fix}.`);
}

/** `expectState` for a function that plays the state. It also makes sure that the state belongs to these rules. */
export function expectPlayable(state: GameState, subject: string, rules?: RulesetId): void {
  expectState(state, subject);
  const { ruleset } = state;
  if (ruleset?.name !== rules?.name)
    throw otherRuleset(subject, "state", ruleset, ruleset ? "rulesetRequired" : "invalidInput");
  if (ruleset?.version !== rules?.version) {
    const message = `this state is of version ${ruleset?.version} of its ruleset, and the rules are of version ${rules?.version}`;
    throw new WardlightError("rulesetRequired", `${subject}: ${message}. Open it with the ruleset's loadGame.`);
  }
}

export function otherRuleset(subject: string, noun: string, found: RulesetId | undefined, code: ErrorCode): Error {
  const owner = found ? `the ruleset ${show(found.name)}. Use that ruleset's own` : "no ruleset. Use the plain";
  return new WardlightError(code, `${subject}: this ${noun} belongs to ${owner} functions.`);
}
