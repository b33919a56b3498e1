import * as z from "zod/mini";
import { lightShape } from "../actions/inputs.js";
import { boundsOf } from "../grid/map.js";
import { chebyshev, type Position, positionSchema } from "../grid/position.js";
import { type Region, regionShape } from "../grid/region.js";
import { listOf } from "../kernel/collections.js";
import { fingerprint } from "../kernel/hash.js";
import { check } from "../kernel/validate.js";
import { brightnessAt } from "../light/brightness.js";
import { regionsOfChangedLight } from "../light/changes.js";
import { flameFactor, flickerFactor } from "../light/flicker.js";
import { type LightMap, paintLightMap } from "../light/light-map.js";
import { holderOf, idOf, type LightSource, pointLightOf, sourceOf } from "../light/light-source.js";
import { gatherLights, isDark, lightsOf } from "../light/sources.js";
import { expectState, type GameState } from "../model/state.js";
import { gridOf, requireGrid } from "../world/terrain.js";
import { isView, type PlayerView } from "./view.js";

// A region is not strict, so that a room or an earlier light map can stand for its own rectangle.
const lightMapOptionsSchema = z.strictObject({ region: z.optional(z.object(regionShape)) });
const timeSchema = z.number();
const flameSchema = z.object({ id: z.string(), flickerAmplitude: z.number() });
// A frontend may have eased a view's lights to numbers that no light of a state could have.
const sourcesSchema = listOf(
  z.object({ ...lightShape, radius: z.number(), intensity: z.number(), color: z.unknown(), flickers: z.boolean() }),
);

/**
 * The light on every tile of the map, or of one region. A region may reach past the map's edge, as a camera does.
 *
 * @example
 * const { rgba, width, height } = computeLightMap(state);
 * context.putImageData(new ImageData(rgba, width, height), 0, 0);
 */
export function computeLightMap(state: GameState, options?: { readonly region?: Region }): LightMap {
  expectState(state, "computeLightMap");
  const region = options === undefined ? undefined : check(lightMapOptionsSchema, options, "computeLightMap").region;
  const grid = requireGrid(state, "A light map");
  // A whole map is seldom painted twice for one state, so caching the state's lights would only cost time.
  return region ? paintLightMap(state, grid, region) : paintLightMap(state, grid, boundsOf(grid.map), gatherLights);
}

/** Regions outside which the two states have the same light map: repaint only these. They may overlap. */
export function changedLightRegions(before: GameState, after: GameState): Region[] {
  expectState(before, "changedLightRegions: before");
  expectState(after, "changedLightRegions: after");
  return regionsOfChangedLight(before, after, requireGrid(after, "A light map").map);
}

/** The brightness of one tile, 0 to 255: the light map's, without building it. */
export function lightAt(state: GameState, position: Position): number {
  expectState(state, "lightAt");
  return brightnessAt(state, check(positionSchema, position, "lightAt: position"), lightsOf);
}

/** Every light that shines, for a renderer with its own lighting. Torches past the cap and lights that are off are left out. */
export function lightSources(state: GameState): LightSource[] {
  expectState(state, "lightSources");
  return lightsOf(state).map((light) => sourceOf(state, light, idOf(light), holderOf(light)));
}

/** Whether this floor is dark. If it is not, every tile has brightness 255. */
export function darknessActive(state: GameState): boolean {
  expectState(state, "darknessActive");
  return isDark(state);
}

/**
 * A factor near 1 to multiply one light's strength or radius by at `timeMs`, on any clock. It goes by the light's `id`,
 * so it does not jump when the light moves or is dropped. It is 1 for a light that does not flicker.
 */
export function flickerOf(light: LightSource, timeMs: number): number {
  const { id, flickerAmplitude } = check(flameSchema, light, "flickerOf: light");
  return flameFactor(fingerprint(id), flickerAmplitude, check(timeSchema, timeMs, "flickerOf: timeMs"));
}

/**
 * A factor near 1 to multiply a tile's colour by at `timeMs`, on any clock. It is 1 where no flame shines. Given a
 * view, it knows only the view's lights, and no shadows.
 */
export function flickerAt(stateOrView: GameState | PlayerView, position: Position, timeMs: number): number {
  const place = check(positionSchema, position, "flickerAt: position");
  check(timeSchema, timeMs, "flickerAt: timeMs");
  if (isView(stateOrView)) {
    const { lights, flickerAmplitude } = stateOrView;
    if (!checkedLights.has(lights)) check(sourcesSchema, lights, "flickerAt: view.lights");
    checkedLights.add(lights);
    const near = lights.filter((light) => chebyshev(light.position, place) < light.radius);
    return flickerFactor(near.map(pointLightOf), null, flickerAmplitude, place, timeMs);
  }
  expectState(stateOrView, "flickerAt");
  return flickerFactor(
    lightsOf(stateOrView),
    gridOf(stateOrView),
    stateOrView.config.lighting.flickerAmplitude,
    place,
    timeMs,
  );
}

/** The lights of the views that `flickerAt` has checked already, since a renderer calls it for each tile. */
const checkedLights = new WeakSet<PlayerView["lights"]>();
