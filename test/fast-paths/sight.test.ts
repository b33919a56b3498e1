import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldOfView, hasLineOfSight, terrainAt } from "../../src/index.js";
import { allTiles, keyOf, plainSight, plainTerrain } from "./plain.js";
import { check, histories, withTiles } from "./worlds.js";

test("the patched grid shows each state its own terrain, in any order of asking", () => {
  check(histories, (states) => {
    for (const state of states) {
      const tiles = allTiles({ x: -1, y: -1, width: state.map.width + 2, height: state.map.height + 2 });
      expect(tiles.map((tile) => terrainAt(state, tile))).toEqual(tiles.map((tile) => plainTerrain(state, tile)));
    }
  });
});

test("fieldOfView and hasLineOfSight equal plain shadowcasting", () => {
  check(fc.tuple(withTiles(2), fc.nat(64)), ([[states, eyes], radius]) => {
    for (const state of states) {
      for (const eye of eyes) {
        const seen = plainSight(state, eye);
        const expected = allTiles(state.map).filter((tile) => seen.has(keyOf(tile)));
        const inRadius = expected.filter(({ x, y }) => (x - eye.x) ** 2 + (y - eye.y) ** 2 <= radius ** 2);
        expect(fieldOfView(state, eye, radius).map(keyOf).join(" ")).toBe(inRadius.map(keyOf).join(" "));
        const inLine = allTiles(state.map).filter((tile) => hasLineOfSight(state, eye, tile));
        expect(inLine.map(keyOf).join(" ")).toBe(expected.map(keyOf).join(" "));
      }
    }
  });
});
