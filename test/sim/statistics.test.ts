import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { meanInterval, pairedRateInterval, rateInterval } from "../../src/sim/stats/intervals.js";
import { skewOf } from "../../src/sim/stats/mean.js";
import { addDeath, emptyDeathClock, survivalCurve } from "../../src/sim/stats/survival.js";
import { differenceOf, estimateOf, summarize } from "../../src/sim/stats/tally.js";
import { binomial, covers, tallyOf, times, uniform } from "./samples.js";

describe("intervals", () => {
  // The ends are the roots in p of (successes/runs - p)² = 1.96² p (1 - p) / runs.
  it.each([
    [81, 263, 0.2553, 0.3662],
    [0, 20, 0, 0.1611],
    [20, 20, 0.8389, 1],
  ])("gives Wilson's interval for %i of %i", (successes, runs, low, high) => {
    const interval = estimateOf(tallyOf(times(runs, (index) => index < successes)));
    expect(interval.mean).toBe(successes / runs);
    expect(interval.low).toBeCloseTo(low, 4);
    expect(interval.high).toBeCloseTo(high, 4);
  });

  it.each([
    [1, 100, 0.0545],
    [15, 148, 0.1605],
  ])("gives %i of %i the exact lower end, and Wilson's upper one", (successes, runs, wilsonHigh) => {
    const { low, high } = estimateOf(tallyOf(times(runs, (index) => index < successes)));
    expect(times(successes, (fewer) => binomial(runs, fewer, low)).reduce((a, b) => a + b)).toBeCloseTo(0.975, 5);
    expect(high).toBeCloseTo(wilsonHigh, 4);
  });

  it("gives Student's interval: with one degree of freedom the quantile is tan(0.475π)", () => {
    expect(meanInterval(2, 2, 2).high).toBeCloseTo(2 + Math.tan(0.475 * Math.PI), 5);
    expect(meanInterval(0, 1e6, 1e6).high).toBeCloseTo(1.96, 3);
  });

  it("keeps to Student's interval where the runs are enough for their skew", () => {
    const { high } = estimateOf(tallyOf(times(50, (index) => (index % 2) * 2)));
    expect(high).toBeCloseTo(meanInterval(1, 50 / 49, 50).high, 12);
  });

  it("knows the skew of a sample", () => {
    // That of a coin is (1 - 2p) / √(p (1 - p)).
    expect(skewOf(tallyOf(times(50, (index) => Number(index % 5 === 3))).moments)).toBeCloseTo(1.5, 9);
  });

  it("gives a count of 10 in 1,000 runs about the exact interval, which ends at 18.3", () => {
    const { high } = estimateOf(tallyOf(times(1000, (index) => Number(index < 10))));
    expect(high * 1000).toBeGreaterThan(18.3);
    expect(high * 1000).toBeLessThan(20.5);
  });

  it("bounds runs that all agree only by what is known beforehand", () => {
    const same = times(100, () => 0.25);
    const unseen = 1 - 0.025 ** 0.01;
    expect(estimateOf(tallyOf(same))).toEqual({ mean: 0.25, low: -Infinity, high: Infinity });
    const { low, high } = estimateOf(tallyOf(same, same, { least: 0, most: 1, assumedDeviation: 1 }));
    expect(low).toBeCloseTo(0.25 - unseen * 0.25, 9);
    expect(high).toBeCloseTo(0.25 + unseen * 0.75, 9);
  });

  it("takes no rounding error for a spread", () => {
    expect(estimateOf(tallyOf([0.1 + 0.2, 0.3, 0.3])).high).toBe(Infinity);
    const baseline = times(100, (index) => index / 7);
    const { low, high } = differenceOf(
      tallyOf(
        baseline.map((value) => value + 0.1),
        baseline,
      ),
    );
    expect(high - low).toBeCloseTo(2 * (1 - 0.025 ** 0.01) * (99 / 7), 6);
  });

  it("claims nothing from one run", () => {
    expect(estimateOf(tallyOf([4]))).toEqual({ mean: 4, low: -Infinity, high: Infinity });
  });

  it("keeps its precision where the mean dwarfs the spread", () => {
    expect(estimateOf(tallyOf([1e12 + 1, 1e12 + 3])).high - 1e12).toBeCloseTo(estimateOf(tallyOf([1, 3])).high, 2);
  });

  it("does not call two rates equal for certain because no run differed yet", () => {
    const { mean, low, high } = pairedRateInterval(0, 0, 20);
    expect(mean).toBe(0);
    expect(high).toBeCloseTo((1.959964 * Math.SQRT2) / 22, 6);
    expect(low).toBe(-high);
  });
});

describe("coverage", () => {
  it.each([0.02, 0.1, 0.3, 0.5, 0.9])("of a rate of %f over 200 runs, summed exactly, is near 95%", (p) => {
    const coverage = times(201, (k) => (covers(rateInterval(k / 200, 200), p) ? binomial(200, k, p) : 0));
    expect(Math.abs(coverage.reduce((a, b) => a + b) - 0.95)).toBeLessThan(0.02);
  });

  it.each([
    [0.2, 0.1],
    [0.05, 0],
    [0.02, 0.02],
  ])("of a paired difference with chances %f up and %f down, summed exactly, is at least 94%", (up, down) => {
    let coverage = 0;
    for (let gains = 0; gains <= 100; gains++) {
      for (let losses = 0; gains + losses <= 100; losses++) {
        const chance = binomial(100, gains, up) * binomial(100 - gains, losses, down / (1 - up));
        if (covers(pairedRateInterval(gains, losses, 100), up - down)) coverage += chance;
      }
    }
    expect(coverage).toBeGreaterThan(0.94);
    expect(coverage).toBeLessThan(0.995);
  });

  it.each([
    ["uniform", 60, (u) => u, 0.5],
    ["exponential", 400, (u) => -Math.log(1 - u), 1],
  ])("of the mean of a %s metric over %i runs is near 95%", (name, runs, draw, truth) => {
    const random = uniform(name);
    const hits = times(2000, () => covers(estimateOf(tallyOf(times(runs, () => draw(random())))), truth));
    expect(Math.abs(hits.filter(Boolean).length / 2000 - 0.95)).toBeLessThan(0.02);
  });

  it("of a paired mean is near 95%, however much luck the two share", () => {
    const random = uniform("paired");
    const intervals = times(2000, () => {
      const luck = times(60, () => 1000 * random());
      return differenceOf(
        tallyOf(
          luck.map((shared) => shared + random()),
          luck,
        ),
      );
    });
    expect(Math.abs(intervals.filter((each) => covers(each, 0.5)).length / 2000 - 0.95)).toBeLessThan(0.02);
    expect(Math.max(...intervals.map(({ low, high }) => high - low))).toBeLessThan(0.4);
  });
});

describe("distributions", () => {
  it("gives exact quantiles, the first seed of each extreme, and bars that hold every run", () => {
    const property = fc.property(
      fc.array(fc.integer({ min: -500, max: 500 }), { minLength: 1, size: "large" }),
      (values) => {
        const { quantiles, min, max, histogram } = summarize(tallyOf(values));
        const sorted = values.toSorted((a, b) => a - b);
        for (const percent of [5, 25, 50, 75, 95]) {
          expect(quantiles[`p${percent}`]).toBe(sorted[Math.ceil((percent * values.length) / 100) - 1]);
        }
        expect(min).toEqual({ value: sorted[0], seed: `s${values.indexOf(sorted[0])}` });
        expect(max).toEqual({ value: sorted.at(-1), seed: `s${values.indexOf(sorted.at(-1))}` });
        for (const { from, to, runs } of histogram) {
          expect(values.filter((value) => value === from || (value > from && value < to))).toHaveLength(runs);
        }
        expect(histogram.reduce((sum, { runs }) => sum + runs, 0)).toBe(values.length);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it("stays bounded over 100,000 different values, and an outlier does not blur the quantiles", () => {
    const values = [1e9, ...times(100_000, uniform("many"))];
    const tally = tallyOf(values);
    expect(tally.sketch.counts.size).toBeLessThanOrEqual(2048);
    const sorted = values.toSorted((a, b) => a - b);
    expect(Math.abs(summarize(tally).quantiles.p25 - sorted[25_000])).toBeLessThan(0.001);
  });

  it("draws survival as the share of players not yet dead", () => {
    const clock = emptyDeathClock(1000, 2);
    for (const atMs of [100, 100, 1000]) addDeath(clock, atMs);
    expect(survivalCurve(clock, 2).map(({ atMs, mean }) => [atMs, mean])).toEqual([
      [0, 1],
      [100, 0.5],
      [1000, 0.25],
    ]);
  });

  it("draws survival in finer steps when all deaths come early", () => {
    const clock = emptyDeathClock(6_400_000, 1);
    for (const atMs of [19_500, 0, 5000]) addDeath(clock, atMs);
    expect(survivalCurve(clock, 4).map(({ atMs, mean }) => [atMs, mean])).toEqual([
      [0, 0.75],
      [5000, 0.5],
      [20_000, 0.25],
      [6_400_000, 0.25],
    ]);
  });
});
