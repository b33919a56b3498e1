import * as z from "zod/mini";
import { roomNamed } from "../grid/map.js";
import { type Position, positionSchema, tileOf } from "../grid/position.js";
import { type Terrain, terrainSchema } from "../grid/terrain.js";
import { isRecord } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { nameSchema, wholeBetween } from "../kernel/scalars.js";
import { show, suggest } from "../kernel/text.js";
import { faultsError } from "../kernel/validate.js";
import type { Color, Config, ConfigInput } from "../model/config.js";
import { colorSchema } from "../model/knobs/knob.js";
import { amendConfig } from "../model/parse-config.js";
import { type Reducer, refuse } from "../model/step.js";
import { makeNoise } from "../monsters/hearing.js";
import { clearTile } from "../protection/clear-tile.js";
import { append, emit, indexIn, removeAt, replaceAt } from "../world/draft.js";
import { NOBODY } from "../world/list-draft.js";
import { changeTerrain, refuseOutsideMap, requireGrid, terrainOf } from "../world/terrain.js";
import { defineReducer } from "./command.js";
import { lightShape } from "./inputs.js";

export interface SetLightInput {
  readonly id: string;
  readonly position: Position;
  /** In whole tiles, 1 to 64. */
  readonly radius: number;
  /** The brightness on its own tile, 0 to 255. */
  readonly intensity: number;
  /** White by default. */
  readonly color?: Color;
}

/** Makes a noise that spreads `volume` steps. A monster that hears it, and sees no player, goes to look. */
export const emitNoise: Reducer<{ readonly position: Position; readonly volume: number }> = defineReducer(
  "emitNoise",
  z.strictObject({ position: positionSchema, volume: wholeBetween(0, limits.noiseVolume) }),
  (draft, { position, volume }) => {
    const refusal = refuseOutsideMap(draft, position);
    if (refusal) return refusal;
    makeNoise(draft, position, volume);
  },
);

/** Changes one tile: closes a door, digs a wall. Whoever stands there stays, and can walk out. Items are pushed off. */
export const setTile: Reducer<{ readonly position: Position; readonly terrain: Terrain }> = defineReducer(
  "setTile",
  z.strictObject({ position: positionSchema, terrain: terrainSchema }),
  (draft, { position, terrain }) => {
    const grid = requireGrid(draft, "setTile");
    const refusal = refuseOutsideMap(draft, position);
    if (refusal) return refusal;
    if (terrainOf(draft, position) === terrain) return;
    changeTerrain(draft, grid, tileOf(position), terrain);
    emit(draft, { type: "tileChanged", atMs: draft.timeMs, position: tileOf(position), terrain });
    clearTile(draft, position);
  },
);

/** Flips the switch of one of the map's rooms. */
export const setRoomLight: Reducer<{ readonly roomId: string; readonly on: boolean }> = defineReducer(
  "setRoomLight",
  z.strictObject({ roomId: nameSchema, on: z.boolean() }),
  (draft, { roomId, on }) => {
    if (roomNamed(draft.map, roomId) === undefined) {
      const roomIds = draft.map?.rooms.map((room) => room.id) ?? [];
      return refuse("noSuchRoom", `There is no room ${show(roomId)}. ${suggest(roomId, roomIds)}`);
    }
    const index = indexIn(draft, "switchedOffRoomIds", roomId);
    if (on === (index === NOBODY)) return;
    if (on) removeAt(draft, "switchedOffRoomIds", index);
    else append(draft, "switchedOffRoomIds", roomId);
    emit(draft, { type: "roomLightChanged", atMs: draft.timeMs, roomId, on });
  },
);

/** Makes a steady light of the host's own, or moves or changes the one with this id. */
export const setLight: Reducer<SetLightInput> = defineReducer(
  "setLight",
  z.strictObject({ ...lightShape, color: z.optional(colorSchema) }),
  (draft, { id, position, radius, intensity, color }) => {
    const refusal = refuseOutsideMap(draft, position);
    if (refusal) return refusal;
    const light = { id, position, radius, intensity, color: color ?? ([255, 255, 255] as const) };
    const index = indexIn(draft, "lights", id);
    if (index === NOBODY) append(draft, "lights", light);
    else replaceAt(draft, "lights", index, light);
    emit(draft, { type: "lightSet", atMs: draft.timeMs, lightId: id, position });
  },
);

/** Removes a light that `setLight` made. */
export const removeLight: Reducer<{ readonly id: string }> = defineReducer(
  "removeLight",
  z.strictObject({ id: nameSchema }),
  (draft, { id }) => {
    const index = indexIn(draft, "lights", id);
    if (index === NOBODY) return refuse("noSuchLight", `There is no light ${show(id)}.`);
    const { position } = draft.lights[index];
    removeAt(draft, "lights", index);
    emit(draft, { type: "lightRemoved", atMs: draft.timeMs, lightId: id, position });
  },
);

/**
 * Lays knobs over the game's config, in mid-game. Fuel, charges, loadouts and running timers stay as they are.
 * The `world` knobs cannot change, since every position and deadline is measured in them.
 */
export const setConfig: Reducer<{ readonly config: ConfigInput }> = defineReducer(
  "setConfig",
  z.strictObject({
    config: z.custom<ConfigInput>(isRecord, { error: (issue) => `got ${show(issue.input)}. Use an object of knobs.` }),
  }),
  (draft, input) => {
    const config = amendConfig(draft.config, input.config);
    const { world } = draft.config;
    const faults = (Object.keys(world) as (keyof Config["world"])[])
      .filter((knob) => config.world[knob] !== world[knob])
      .map((knob) => ({
        path: ["world", knob],
        message: `got ${config.world[knob]}, but it is ${world[knob]} for the whole game. Set it in createGame.`,
      }));
    if (faults.length > 0) throw faultsError("invalidConfig", "setConfig", faults);
    draft.config = config;
    emit(draft, { type: "configChanged", atMs: draft.timeMs });
    return undefined;
  },
);
