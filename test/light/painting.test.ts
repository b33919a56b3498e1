import { expect, test } from "vitest";
import { createGame, lightAt } from "../../src/index.js";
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
