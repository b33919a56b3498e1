import { expect, it } from "vitest";
import * as z from "zod";
import { search } from "../../src/sim/index.js";
import { ruledBy } from "./lab.js";

/** Each value of the knob wins so many runs in ten: `searched` on the search's seeds, and `fresh` on the others. */
function searchOf(searched, fresh, goal = { maximize: "wins" }) {
  const wins = ({ seed, state }) =>
    Number(seed.at(-1)) < (seed.includes("fresh") ? fresh : searched)[state.config.custom.pick];
  const knobs = z.object({ pick: z.number().default(0) });
  const scenario = ruledBy({ knobs }, { metrics: { wins }, map: "@", end: { afterMs: 1 } });
  return search(scenario, { over: { "custom.pick": [0, 1, 2] }, ...goal }, { runs: 100, workers: 0, heatMap: true });
}

const orderOf = ({ best, runnersUp }) => [best, ...runnersUp].map(({ values }) => values["custom.pick"]);

it("keeps the search's winner first in a tie, and orders the others by their figures", async () => {
  const result = await searchOf([9, 5, 1], [8, 1, 9]);
  expect(orderOf(result)).toEqual([0, 2, 1]);
  expect(result).toMatchObject({ tied: true, runnersUp: [{ tied: true }, { tied: false }], heatMap: {} });
});

it.each([
  [{ maximize: "wins" }, [9, 5, 1], [4, 0, 10], -1],
  [{ minimize: "wins" }, [1, 5, 9], [6, 10, 0], 1],
])("to %j, puts first one that fresh seeds show to be surely better", async (goal, searched, fresh, sign) => {
  const result = await searchOf(searched, fresh, goal);
  expect([orderOf(result), result.tied, result.heatMap]).toEqual([[2, 0, 1], false, undefined]);
  const [second, third] = result.runnersUp.map(({ difference }) => difference);
  expect([second.mean, third.mean]).toEqual([expect.closeTo(0.6 * sign), expect.closeTo(sign)]);
  expect([third.low >= -1, third.high <= 1]).toEqual([true, true]);
});
