import type { Facing } from "../grid/cone.js";
import type { TerrainChange } from "../grid/grid.js";
import type { GameMap } from "../grid/map.js";
import type { Position } from "../grid/position.js";
import { WardlightError } from "../kernel/errors.js";
import { isRecord } from "../kernel/json.js";
import { show } from "../kernel/text.js";
import type { ActorId, Entity, Monster, Player } from "./actors.js";
import type { Config, LightStyle } from "./config.js";
import { FORMAT_VERSION } from "./format.js";
import type { GroundItem, PlacedItem } from "./items.js";

/** In `equipment`, players choose loadouts and time stands still. */
export type Phase = "equipment" | "investigation";

/** A light made by `setLight`. */
export interface HostLight extends LightStyle {
  readonly id: string;
  /** Always its present one: a held light moves with its holder. */
  readonly position: Position;
  readonly holder?: ActorId;
  readonly coneDegrees?: number;
  readonly facing?: Facing;
  readonly flickers?: boolean;
  /** With `false` it gives no light. */
  readonly on?: boolean;
}

export interface Footprint {
  readonly position: Position;
  /** The way that the entity went: a unit vector, or (0, 0) if it came straight up or down. */
  readonly heading: { readonly x: number; readonly y: number };
  readonly untilMs: number;
}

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

/** The whole of a game, as plain JSON. Nothing changes it: each reducer returns a new one. */
export interface GameState {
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
}

/** Catches the slip of passing a `Step`, or nothing, for a state. Only `loadGame` looks any deeper. */
export function expectState(state: GameState, subject: string): void {
  if (state?.formatVersion === FORMAT_VERSION) return;
  const found: unknown = state;
  const mend =
    isRecord(found) && "state" in found ? "Pass its .state" : "Pass one from createGame, loadGame or a reducer";
  throw new WardlightError("invalidInput", `${subject}: expected a game state, and got ${show(found)}. ${mend}.`);
}
