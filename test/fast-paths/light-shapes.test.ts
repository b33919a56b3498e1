import fc from "fast-check";
import { expect, test } from "vitest";
import { computeLightMap, createGame, createMap, lightAt, run } from "../../src/index.js";
import { allTiles, plainLightMap } from "./plain.js";
import { check, tileIn } from "./worlds.js";

const byte = fc.noBias(fc.integer({ min: 0, max: 255 }));
const SIZE = { width: 27, height: 23 };

/** One tile in `spacing` is a wall, in no simple pattern. */
const pillars = (spacing, { width, height } = SIZE) =>
  createMap(width, height, (x, y) => ((x * 7 + y * 13 + x * y * y) % spacing === 0 ? "wall" : "floor"));

function lit(map, lights) {
  const actions = lights.map((light, index) => ({ type: "setLight", id: `${index}`, intensity: 255, ...light }));
  return run(createGame({ seed: 1, map }), actions).state;
}

function expectPlain(state, region) {
  const { brightness, rgba } = computeLightMap(state, { region });
  const plain = plainLightMap(state, region);
  expect(`${brightness} ${rgba}`).toBe(`${plain.brightness} ${plain.rgba}`);
}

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

test("lights that differ in one number alone each keep their own look", () => {
  const look = { radius: 5, intensity: 200, color: [90, 60, 30] };
  const others = [
    {},
    { radius: 6 },
    { intensity: 201 },
    { color: [99, 60, 30] },
    { color: [90, 69, 30] },
    { color: [90, 60, 39] },
  ];
  expectPlain(
    lit(
      pillars(11),
      others.map((other, index) => ({ ...look, ...other, position: { x: 2 + 4 * index, y: 3 * index } })),
    ),
  );
});

test("one small light equals a plain one on maps and regions of other widths in turn", () => {
  const light = { position: { x: 6, y: 6 }, radius: 6 };
  for (const width of [13, 14, 13]) {
    const state = lit(pillars(11, { width, height: 13 }), [light]);
    for (const regionWidth of [13, 12, 13]) expectPlain(state, { x: 0, y: 0, width: regionWidth, height: 13 });
  }
});

test.each([3, 7, 9])("a light of radius %i equals a plain one as a region slides over it", (radius) => {
  const state = lit(pillars(29), [{ position: { x: 13, y: 11 }, radius }]);
  const side = 2 * radius;
  for (let shift = -side; shift <= side; shift++) {
    expectPlain(state, { x: 13 - radius + shift, y: 11 - radius, width: side, height: side + 1 });
    expectPlain(state, { x: 13 - radius, y: 11 - radius + shift, width: side + 1, height: side });
  }
});

test("every tile of a large map is opaque black in the dark, and white where no floor is dark", () => {
  for (const [enabled, level] of [
    [true, 0],
    [false, 255],
  ]) {
    const state = createGame({
      seed: 1,
      map: pillars(11, { width: 83, height: 50 }),
      config: { lighting: { enabled } },
    });
    expect(lightAt(state, { x: 82, y: 49 })).toBe(level);
    expectPlain(state);
  }
});
