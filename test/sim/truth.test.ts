import { describe, expect, it } from "vitest";
import { measure } from "../../src/sim/experiment/measure.js";
import { planOf } from "../../src/sim/experiment/options.js";
import { preparedOf } from "../../src/sim/loading/parse.js";
import { metricNames } from "../../src/sim/play/prepare.js";
import { missOf } from "../../src/sim/questions/assert-balance.js";
import { rateInterval } from "../../src/sim/stats/intervals.js";
import { differenceOf, estimateOf } from "../../src/sim/stats/tally.js";
import { directionOf } from "../../src/sim/words/format.js";
import { coinFlip } from "./lab.js";
import { binomial, covers, METRICS, shareOf, tallyOf, times, uniform } from "./samples.js";

// Each test asks many questions whose answer is known, and counts the wrong answers.

const ONE_IN_TWENTY = 0.05;
const QUESTIONS = 400;

describe.each(METRICS)("for %s", (name, truth, draw) => {
  describe.each([10, 100])("over %i runs", (runs) => {
    const random = uniform(`${name}, ${runs}`);
    const sample = () => times(runs, () => draw(random));
    const wrongShare = (isWrong) => shareOf(QUESTIONS, isWrong);

    it("the interval misses the mean at most one time in twenty", () => {
      expect(wrongShare(() => !covers(estimateOf(tallyOf(sample())), truth))).toBeLessThanOrEqual(ONE_IN_TWENTY);
    });

    it("assertBalance seldom passes a bound that is just false, or calls a true one missed", () => {
      const wrong = wrongShare(() => {
        const tally = tallyOf(sample());
        const summary = { ...estimateOf(tally), min: tally.min, max: tally.max, isRate: tally.onlyBooleans };
        const verdict = (bounds) => missOf("metric", summary, bounds, runs) ?? "passed";
        const falseBounds = [{ max: truth - 1e-9 }, { min: truth + 1e-9 }];
        return falseBounds.map(verdict).includes("passed") || /allowed/.test(verdict({ min: truth, max: truth }));
      });
      expect(wrong).toBeLessThanOrEqual(ONE_IN_TWENTY);
    });

    it("compare seldom sees a difference in a variant that only shuffles the luck", () => {
      const wrong = wrongShare(() => directionOf(differenceOf(tallyOf(sample(), sample()))) !== "unclear");
      expect(wrong).toBeLessThanOrEqual(ONE_IN_TWENTY);
    });

    it("compare's interval seldom misses a difference that shows in one run in five", () => {
      const wrong = wrongShare(() => {
        const baseline = sample();
        const variant = baseline.map((value) => (random() >= 0.2 ? value : typeof value === "boolean" ? false : 0));
        return !covers(differenceOf(tallyOf(variant, baseline)), -0.2 * truth);
      });
      expect(wrong).toBeLessThanOrEqual(ONE_IN_TWENTY);
    });
  });
});

describe("a target error", () => {
  const prepared = preparedOf(coinFlip(0, { drawn: () => 0 }));
  const names = metricNames(prepared);

  /** Asks as `simulate` does, but each run is one draw and no game. */
  async function ask(draw, options) {
    const play = async (_, { count }) => ({
      rows: times(count, () => ({
        values: names.map((name) => (name === "drawn" ? draw() : 0)),
        deaths: [],
        observed: [],
        actions: {},
      })),
    });
    const plan = planOf({ ...options, targetMetric: "drawn" }, prepared, "test");
    const experiment = {
      base: prepared,
      plan,
      executor: { concurrency: 1, play },
      warnings: new Set(),
      runsPlayed: 0,
      coverage: new Map(),
    };
    const { totals, answer } = await measure(experiment, [{ prepared, changes: {} }]);
    return { ...estimateOf(totals[0].tallies.get("drawn")), runs: answer.runs };
  }

  // Each target is one that a lucky sample of 100 runs seems to meet.
  it.each([
    ["a rate of one in ten", 0.05],
    ["a rare count", 0.008],
    ["a rare amount of any size", 0.015],
    ["a log-normal amount", 0.3],
  ])("stops farther than that from the mean of %s at most one time in twenty", async (name, targetError) => {
    const [, truth, draw] = METRICS.find(([each]) => each === name);
    const random = uniform(name);
    const answers = [];
    for (let question = 0; question < 600; question++) answers.push(await ask(() => draw(random), { targetError }));
    const wrong = answers.filter(({ mean }) => Math.abs(mean - truth) > targetError);
    expect(wrong.length / answers.length).toBeLessThanOrEqual(ONE_IN_TWENTY);
  });

  it("is not met by runs that all agree", async () => {
    expect((await ask(() => 7, { targetError: 1, runs: 730 })).runs).toBe(730);
    expect(await ask(() => 7, { targetError: 1 })).toEqual({ mean: 7, low: -Infinity, high: Infinity, runs: 10_000 });
  });
});

describe("a rate's interval, summed exactly over every outcome", () => {
  it.each([20, 100, 1000])("misses a rare chance at most one time in twenty over %i runs", (runs) => {
    const intervals = times(Math.min(runs, 60) + 1, (successes) => rateInterval(successes / runs, runs));
    for (const chance of times(200, (step) => ((step + 1) / 200) * Math.min(0.25, 15 / runs))) {
      const hits = intervals.map((each, successes) => (covers(each, chance) ? binomial(runs, successes, chance) : 0));
      expect(1 - hits.reduce((a, b) => a + b)).toBeLessThanOrEqual(ONE_IN_TWENTY);
    }
  });

  it.each([20, 100, 400])("passes no bound wrongly more than one time in twenty over %i runs", (runs) => {
    const intervals = times(runs + 1, (successes) => rateInterval(successes / runs, runs));
    // An interval is most often wrong about a chance just outside one of its ends.
    for (const chance of intervals.slice(1).map(({ low }) => low - 1e-12)) {
      const passes = intervals.map(({ low }, successes) => (low > chance ? binomial(runs, successes, chance) : 0));
      expect(passes.reduce((a, b) => a + b)).toBeLessThanOrEqual(ONE_IN_TWENTY);
    }
  });

  it("treats failures as it does successes", () => {
    for (const few of [1, 7, 30, 31])
      expect(1 - rateInterval(1 - few / 100, 100).high).toBeCloseTo(rateInterval(few / 100, 100).low, 9);
  });
});
