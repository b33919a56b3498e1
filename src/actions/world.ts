import * as z from "zod/mini";
import { type Position, positionSchema, tileOf } from "../grid/position.js";
import { type Terrain, terrainSchema } from "../grid/terrain.js";
import { isRecord } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { expecting, wholeBetween } from "../kernel/scalars.js";
import { faultsError } from "../kernel/validate.js";
import type { Config, ConfigInput } from "../model/config.js";
import { amendConfig } from "../model/parse-config.js";
import type { Reducer } from "../model/step.js";
import { makeNoise } from "../monsters/alertness.js";
import { clearTile } from "../protection/place.js";
import { emit, NOTES } from "../world/draft.js";
import { changeTerrain, refuseOutsideMap, requireGrid, terrainOf } from "../world/terrain.js";
import { defineReducer } from "./command.js";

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

/** Changes one tile: locks a door, digs a wall. Whoever stands there stays, and can walk out. Items are pushed off. */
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

/**
 * Lays knobs over the game's config, in mid-game. Fuel, charges, loadouts and running timers stay as they are.
 * The `world` knobs cannot change, since every position and deadline is measured in them.
 */
export const setConfig: Reducer<{ readonly config: ConfigInput }> = defineReducer(
  "setConfig",
  z.strictObject({
    config: z.custom<ConfigInput>(isRecord, expecting("an object of knobs")),
  }),
  (draft, input) => {
    const config =
      draft[NOTES].hooks?.amendConfig(draft.config, input.config) ?? amendConfig(draft.config, input.config);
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
