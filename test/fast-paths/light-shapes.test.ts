import fc from "fast-check";
import { expect, test } from "vitest";
import { computeLightMap, createMap } from "../../src/index.js";
import { expectPlain, lit, pillars, SIZE } from "./light-scenes.js";
import { allTiles } from "./plain.js";
import { check, tileIn } from "./worlds.js";

const byte = fc.noBias(fc.integer({ min: 0, max: 255 }));

test("lights of any radius, intensity, colour and cone, in any region, equal plain ones", () => {
  const part = fc.noBias(fc.integer({ min: -9, max: 9 }));
  const light = fc.record(
    {
      position: fc.noBias(tileIn(SIZE)),
      radius: fc.oneof(fc.integer({ min: 1, max: 8 }), fc.noBias(fc.integer({ min: 1, max: 64 }))),
      intensity: byte,
      color: fc.tuple(byte, byte, byte),
      coneDegrees: fc.noBias(fc.integer({ min: 1, max: 360 })),
      facing: fc.record({ x: part, y: part }).filter(({ x, y }) => x !== 0 || y !== 0),
    },
    { requiredKeys: ["position", "radius", "intensity", "color"] },
  );
  const region = fc.option(fc.record({ x: part, y: part, width: fc.nat(30), height: fc.nat(30) }), { nil: undefined });
  const maps = fc.constantFrom(pillars(5), pillars(11), pillars(29));
  check(fc.tuple(maps, fc.array(light, { minLength: 1, maxLength: 4 }), region), ([map, lights, region]) =>
    expectPlain(lit(map, lights), region),
  );
});

test.each([1, 30, 89, 90, 91, 180, 181, 269, 270, 300, 359, 360])(
  "a cone of %i degrees equals a plain one, whichever way it points",
  (coneDegrees) => {
    const map = pillars(11);
    for (const facing of allTiles({ x: -2, y: -2, width: 5, height: 5 }).filter(({ x, y }) => x !== 0 || y !== 0))
      expectPlain(lit(map, [{ position: { x: 13, y: 10 }, radius: 14, coneDegrees, facing }]));
  },
);

test("a wall in a cone is lit when only a part of it outside the cone is in sight", () => {
  const map = createMap(8, 3, (_, y) => (y === 0 ? "wall" : "floor"));
  // The line to the centre of (4, 0) passes through (3, 0), but the wall's face is in plain view.
  const state = lit(map, [{ position: { x: 0, y: 1 }, radius: 12, coneDegrees: 2, facing: { x: 4, y: -1 } }]);
  expect(computeLightMap(state).brightness[4]).toBeGreaterThan(0);
  expectPlain(state);
});
