import { describe, expect, it } from "vitest";
import * as z from "zod";
import { assertBalance, audit, compare, rank, search, simulate, sweep, tune } from "../../src/sim/index.js";
import { coinFlip, lottery } from "./lab.js";

// Each verdict, in a case where it could not have come out otherwise.

const CHANCE = "monsters.goblin.torch.spawnChance";
const KNOBS = { x: z.int().default(3), idle: z.int().default(3) };
const gold = ({ state }) => (state.monsters[0].pocketConsumable ? 200 : 100);
const game = coinFlip(0.5, { gold });
const aborted = { signal: AbortSignal.abort() };

describe("rank", () => {
  const ranked = async (chanceOf, knobs, options = { runs: 100 }) =>
    (await rank(lottery(KNOBS, chanceOf), { knobs, metric: "wins" }, options)).knobs[0];

  it.each([
    ["its usual ends", ["custom.x"]],
    ["given ends", { "custom.x": [2, 5] }],
  ])("finds that a knob matters whose ends agree, but not with the scenario's value: %s", async (_, knobs) => {
    expect(await ranked(({ x }) => (x === 3 ? 1 : 0), knobs)).toMatchObject({
      from: 2,
      to: 3,
      effect: { mean: 1 },
      verdict: "matters",
    });
  });

  it("gives a peak its whole height, though the ends differ too", async () => {
    const peak = ({ x }) => ({ 2: 0.4, 3: 1, 5: 0 })[x];
    expect(await ranked(peak, ["custom.x"])).toMatchObject({ from: 3, to: 5, effect: { mean: -1 } });
  });

  it("keeps to given ends that differ, if the scenario's value lies outside them", async () => {
    const slope = ({ x }) => ({ 0: 0, 1: 0.4, 3: 1 })[x];
    expect(await ranked(slope, { "custom.x": [0, 1] })).toMatchObject({ from: 0, to: 1, verdict: "matters" });
  });

  it("calls a knob inert only after more than one run, and not when it is interrupted", async () => {
    const verdicts = [];
    for (const options of [{ runs: 2 }, { runs: 1 }, aborted])
      verdicts.push((await ranked(() => 0.5, ["custom.idle"], options)).verdict);
    expect(verdicts).toEqual(["inert", "unclear", "unclear"]);
  });

  it("refuses two ends that are the same", async () => {
    await expect(ranked(() => 0.5, { "custom.x": [2, 2] })).rejects.toThrow(/the two values are the same/);
  });
});

describe("tune", () => {
  const goal = { knob: CHANCE, min: 0, max: 1, metric: "hasTorch", target: 0.5 };

  it.each([
    [4, "25%"],
    [40, "50%"],
  ])("finds nothing where %i fresh runs must agree within %s", async (runs, tolerance) => {
    expect(await tune(game, { ...goal, tolerance }, { runs })).toMatchObject({
      found: false,
      message: expect.stringContaining("whatever they gave"),
    });
  });

  it.each([
    ["hasTorch", "60%", { target: 0.6, tolerance: 0.25 }],
    ["gold", 160, { target: 160, tolerance: 40 }],
  ])("reads 25%% of %s at %s as %j", async (metric, target, read) => {
    const tuning = await tune(game, { ...goal, step: 1, metric, target, tolerance: "25%" }, { runs: 2 });
    expect(tuning.goal).toMatchObject(read);
  });

  it.each([
    [{ target: 60 }, /got 60, and hasTorch lies between 0 and 1/],
    [{ metric: "survived", target: "120%" }, /got 120%, and survived lies between 0 and 1/],
    [{ metric: "timeAliveMs", target: "50%", knob: "end.afterMs", min: 1000, max: 2000 }, /not a share/],
    [{ metric: "gold", target: "50%" }, /got 50%, and gold is not a share/],
    [{ tolerance: 5 }, /tolerance: got 5, and hasTorch lies between 0 and 1/],
  ])("refuses %j", async (more, message) => {
    await expect(tune(game, { ...goal, ...more }, { runs: 2 })).rejects.toThrow(message);
  });
});

describe("search", () => {
  const searched = (values, options) =>
    search(
      lottery(KNOBS, () => 0.5),
      { over: { "custom.idle": values }, maximize: "wins" },
      options,
    );

  it.each([
    ["a knob that no run reads", { runs: 20 }],
    ["one run", { runs: 1 }],
    ["no run", aborted],
  ])("puts none ahead with %s", async (_, options) => {
    expect((await searched([1, 2], options)).tied).toBe(true);
  });

  it("says that a single combination had no rival", async () => {
    expect((await searched([1], { runs: 2 })).warnings).toContainEqual(expect.stringContaining("only one combination"));
  });
});

describe("compare and sweep", () => {
  it("warn of a variant that is the scenario, and show that a knob which no run reads changed nothing", async () => {
    const changes = {
      same: { [CHANCE]: 0.5 },
      usual: { "protection.crucifix.charges": 2 },
      unread: { "hunt.graceMs": 1 },
    };
    const { warnings, variants } = await compare(game, changes, { runs: 5 });
    const named = warnings.flatMap((warning) => /"(\w+)" is the scenario itself/.exec(warning)?.[1] ?? []);
    expect([named, variants[2].differenceRanges.gold]).toEqual([["same", "usual"], { min: 0, max: 0 }]);
  });

  it("find no difference in one run, and give no figure for none", async () => {
    const { variants } = await compare(coinFlip(0, { gold }), [{ [CHANCE]: 1 }], { runs: 1 });
    const { gold: amount, hasTorch: rate } = variants[0].differences;
    expect([amount.mean, amount.low < 0, rate.mean, rate.low < 0]).toEqual([100, true, 1, true]);
    expect((await sweep(game, { [CHANCE]: [0, 1] }, aborted)).points.map(({ metrics }) => metrics)).toEqual([{}, {}]);
  });
});

describe("assertBalance", () => {
  it.each([
    [{ survived: { max: 60 } }, /survived: got 60, and it lies between 0 and 1/],
    [{ hasTorch: [0.4, 60] }, /hasTorch: got 60/],
    [{ survived: [0, 1] }, /nothing is asserted/],
    [{ hasTorch: { max: 1 } }, /nothing is asserted/],
    [{ timeAliveMs: { min: 0 } }, /nothing is asserted/],
  ])("refuses %j, which no game could miss", async (bounds, message) => {
    await expect(assertBalance(game, bounds, { runs: 2 })).rejects.toThrow(message);
  });

  it.each([
    [{ runs: 1 }, /too few runs to tell|but a rare one may not/],
    [aborted, /aborted after 0 runs/],
  ])("does not pass with %o", async (options, message) => {
    await expect(assertBalance(game, { survived: { min: 0.5 } }, options)).rejects.toThrow(message);
  });
});

describe("an amount", () => {
  it("as a target error in percent is points of a rate, and a share of any other mean", async () => {
    const runsFor = async (targetMetric, targetError) =>
      (await simulate(game, { targetMetric, targetError, runs: 1000 })).runs;
    expect(await runsFor("hasTorch", "8%")).toBe(await runsFor("hasTorch", 0.08));
    // Gold is 150 ± 50, so 5% of it takes about (1.96 × 50 / 7.5)² = 171 runs.
    expect(await runsFor("gold", "5%")).toSatisfy((runs) => runs > 140 && runs < 220);
  });

  it.each(["survived", "hasTorch"])("of 2 is refused as the target error of the rate %s", async (targetMetric) => {
    await expect(simulate(game, { targetMetric, targetError: 2 })).rejects.toThrow(/got 2, .* between 0 and 1/);
  });

  it("as a margin may be more than all of a mean", async () => {
    const goal = { knobs: ["hunt.graceMs"], metric: "gold", margin: "150%" };
    const { margin, baseline } = await rank(game, goal, { runs: 10 });
    expect(margin).toBe(1.5 * baseline.mean);
  });

  it.each([
    [5, /margin: got 5, which may be meant in percent/],
    ["100%", /margin: got 100%/],
  ])("of %s is refused as a margin", async (margin, message) => {
    await expect(rank(game, { knobs: ["hunt.graceMs"], margin }, { runs: 2 })).rejects.toThrow(message);
    await expect(audit(game, { margin }, { runs: 2 })).rejects.toThrow(message);
  });
});
