import fc from "fast-check";
import { expect, it } from "vitest";
import { domainOf, labelled, roundTicks, ticksAt, widened } from "../../../src/sim/report/page/ticks.js";

const ruler = (pixels) => ({ pixels, roomFor: (label) => 8 * label.length + 10 });
const labels = (ticks) => ticks.map(({ label }) => label);

it.each([
  [[0, 0.1 + 0.2, 1500], "0 0.3 1,500"],
  [[0, 1e-7, 2.5e-7], "0 1e-7 2.5e-7"],
  [[5e5, 1e6, 2.5e9], "500K 1M 2.5B"],
  [[1e9 + 5, 1e9 + 10], "1,000,000,005 1,000,000,010"],
  [[-2e21, -0], "-2e21 0"],
])("labels %j as %s", (values, words) => {
  expect(labels(labelled(values, "")).join(" ")).toBe(words);
});

it("labels a knob's own values if they fit, and otherwise round whole ones", () => {
  expect(labels(ticksAt([1, 3, 7], [1, 7], "", ruler(300)))).toEqual(["1", "3", "7"]);
  expect(labels(ticksAt([1, 2, 3, 4, 5, 6], [1, 6], "", ruler(60)))).toEqual(["2", "4", "6"]);
  expect(labels(roundTicks([1, 3], "", ruler(900), 1))).toEqual(["1", "2", "3"]);
});

it("never widens a share past 0 or 100%", () => {
  for (let low = 0; low < 100; low += 0.7) expect(widened([low, 100])[1]).toBeCloseTo(100, 9);
  expect(widened([3, 96])).toEqual([0, 100]);
});

it("gives any range labels that differ, lie within it and keep apart", () => {
  const figure = fc.tuple(fc.integer({ min: -999, max: 999 }), fc.integer({ min: -30, max: 30 }));
  fc.assert(
    fc.property(figure, figure, fc.integer({ min: 100, max: 1000 }), ([a, aPower], [b, bPower], pixels) => {
      const start = a * 10 ** aPower;
      const [low, high] = widened(domainOf([start, start + b * 10 ** bPower]));
      const { roomFor } = ruler(pixels);
      const ticks = roundTicks([low, high], "", ruler(pixels));
      const places = ticks.map(({ value }) => ((value - low) / (high - low)) * pixels);
      expect(ticks.length).toBeGreaterThan(0);
      expect(new Set(labels(ticks)).size).toBe(ticks.length);
      expect(places.filter((place) => !(place > -1 && place < pixels + 1))).toEqual([]);
      for (let next = 1; next < ticks.length; next++) {
        const needed = (roomFor(ticks[next].label) + roomFor(ticks[next - 1].label)) / 2;
        expect(places[next] - places[next - 1]).toBeGreaterThan(needed - 0.001);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
