import { expect, test, vi } from "vitest";
import { computeLightMap, createGame, createMap, lightAt } from "../../src/index.js";
import { gridOf } from "../../src/world/terrain.js";
import { expectPlain, lit, pillars } from "../fast-paths/light-scenes.js";

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
  "a light of radius %i equals a plain one among pillars",
  (radius) => {
    for (const map of [pillars(5), pillars(11), pillars(29)]) {
      const lights = [11, 12, 13, 14].map((x) => ({ position: { x, y: 24 - x }, radius, intensity: 60 + x }));
      expectPlain(lit(map, lights));
    }
  },
);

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

test("a small cone is not stamped as a round light", () => {
  expectPlain(lit(pillars(11), [{ position: { x: 13, y: 11 }, radius: 5, coneDegrees: 90 }]));
});

test("a room lights the doors on each of its four sides, and no others", () => {
  const isFloor = (x, y) => (x === 2 && y === 2) || y === 0 || y === 4;
  const rooms = [
    { id: "cell", x: 2, y: 2, width: 1, height: 1 },
    { id: "strip", x: 0, y: 0, width: 1, height: 2 },
  ];
  const map = createMap(5, 5, (x, y) => (isFloor(x, y) ? "floor" : "closedDoor"), { rooms });
  expectPlain(createGame({ seed: 1, map }));
});

test("where a word's highest byte comes first in memory, the bytes of each colour are turned round", async () => {
  const wordOf = vi.spyOn(Int32Array, "of").mockReturnValue(new Int32Array([1 << 24]));
  const { paintLightMap } = await import("../../src/light/light-map.js?big-endian").finally(() => wordOf.mockRestore());
  const state = lit(
    createMap(2, 1, () => "floor"),
    [{ position: { x: 0, y: 0 }, radius: 1, color: [10, 20, 30] }],
  );
  const { rgba } = paintLightMap(state, gridOf(state), { x: 0, y: 0, width: 2, height: 1 });
  expect([...rgba]).toEqual([255, 30, 20, 10, 255, 0, 0, 0]);
});

test("a light keeps its look after hundreds of other colours have been painted", () => {
  const stateWith = (red, green) =>
    lit(pillars(11), [{ position: { x: 13, y: 11 }, radius: 3, color: [red, green, 2] }]);
  expectPlain(stateWith(0, 0));
  for (let red = 0; red < 256; red++) computeLightMap(stateWith(red, 1));
  for (const state of [stateWith(0, 0), stateWith(255, 1)]) expectPlain(state);
});

test("an empty region has an empty light map", () => {
  const state = lit(pillars(11), [{ position: { x: 10, y: 10 }, radius: 3 }]);
  const { brightness, rgba } = computeLightMap(state, { region: { x: 10, y: 10, width: 0, height: 0 } });
  expect([brightness.length, rgba.length]).toEqual([0, 0]);
});
