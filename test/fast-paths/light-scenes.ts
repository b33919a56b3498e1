import { expect } from "vitest";
import { computeLightMap, createGame, createMap, run } from "../../src/index.js";
import { plainLightMap } from "./plain.js";

export const SIZE = { width: 27, height: 23 };

/** One tile in `spacing` is a wall, in no simple pattern. */
export const pillars = (spacing, { width, height } = SIZE) =>
  createMap(width, height, (x, y) => ((x * 7 + y * 13 + x * y * y) % spacing === 0 ? "wall" : "floor"));

export function lit(map, lights) {
  const actions = lights.map((light, index) => ({ type: "setLight", id: `${index}`, intensity: 255, ...light }));
  return run(createGame({ seed: 1, map }), actions).state;
}

export function expectPlain(state, region) {
  const { brightness, rgba } = computeLightMap(state, { region });
  const plain = plainLightMap(state, region);
  expect(`${brightness} ${rgba}`).toBe(`${plain.brightness} ${plain.rgba}`);
}
