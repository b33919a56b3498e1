import { expect, test } from "vitest";
import { chancePerTick } from "../../src/hunt/readiness.js";

test.each([1, 16, 100, 250, 500, 999, 1000, 1001, 2000, 60_000])(
  "the chance for a tick of %i ms adds up to that for a second",
  (tickMs) => {
    for (const perSecond of [0, 0.05, 0.6, 1]) {
      expect(chancePerTick(perSecond, tickMs)).toBeCloseTo(1 - (1 - perSecond) ** (tickMs / 1000), 6);
    }
  },
);
