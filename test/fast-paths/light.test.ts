import fc from "fast-check";
import { expect, test } from "vitest";
import { changedLightRegions, computeLightMap, createGame, createMap, lightAt, setLight } from "../../src/index.js";
import { allTiles, plainLightMap } from "./plain.js";
import { check, histories } from "./worlds.js";

function expectPlain(state, region) {
  const { brightness, rgba } = computeLightMap(state, { region });
  const plain = plainLightMap(state, region);
  expect(brightness.join()).toBe(plain.brightness.join());
  expect(rgba.join()).toBe(plain.rgba.join());
  return plain;
}

test("computeLightMap and lightAt equal a plain light map", () => {
  check(histories, (states) => {
    for (const state of states) {
      const { brightness } = expectPlain(state);
      expect(
        allTiles(state.map)
          .map((tile) => lightAt(state, tile))
          .join(),
      ).toBe(brightness.join());
    }
  });
});

test("any region, on the map or past its edge, equals that part of a plain light map", () => {
  const corner = fc.integer({ min: -6, max: 20 });
  check(
    fc.tuple(histories, fc.record({ x: corner, y: corner, width: fc.nat(30), height: fc.nat(30) })),
    ([states, region]) => {
      for (const state of states) expectPlain(state, region);
    },
  );
});

test("a light of every radius equals a plain one, in the middle, at an edge and in a corner", () => {
  const map = createMap(41, 23, (x, y) => ((x * 7 + y * 13 + x * y) % 11 === 0 ? "wall" : "floor"));
  const dark = createGame({ seed: 1, map });
  for (let radius = 1; radius <= 64; radius++) {
    for (const position of [
      { x: 20, y: 11 },
      { x: 40, y: 9 },
      { x: 0, y: 22 },
    ]) {
      expectPlain(setLight(dark, { id: "lamp", position, radius, intensity: 255, color: [255, 128, 7] }).state);
    }
  }
});

test("repainting the changed regions turns any state's light map into any other's", () => {
  check(histories, (states) => {
    for (const before of states) {
      for (const after of states) {
        const canvas = computeLightMap(before);
        for (const region of changedLightRegions(before, after)) {
          const patch = computeLightMap(after, { region });
          allTiles(region).forEach(({ x, y }, index) => {
            canvas.brightness[y * canvas.width + x] = patch.brightness[index];
            canvas.rgba.set(patch.rgba.subarray(4 * index, 4 * index + 4), 4 * (y * canvas.width + x));
          });
        }
        const expected = computeLightMap(after);
        expect(`${canvas.brightness} ${canvas.rgba}`).toBe(`${expected.brightness} ${expected.rgba}`);
      }
    }
  });
});
