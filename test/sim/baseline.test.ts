import { describe, expect, it } from "vitest";
import {
  changeScenario,
  compare,
  compareAgainst,
  driftsOf,
  loadBaseline,
  parseScenario,
  recordBaseline,
  saveBaseline,
} from "../../src/sim/index.js";
import { coinFlip } from "./lab.js";

const CHANCE = "monsters.goblin.torch.spawnChance";
const gold = ({ state }) => (state.monsters[0].pocketConsumable ? 200 : 100);
const game = coinFlip(0.5, { gold });
const baseline = await recordBaseline(game, { runs: 300, seed: "main" });

describe("a baseline", () => {
  it("gives the differences that compare would", async () => {
    const stored = await compareAgainst(changeScenario(game, { [CHANCE]: 0.7 }), saveBaseline(baseline));
    const live = await compare(game, [{ [CHANCE]: 0.7 }], { runs: 300, seed: "main" });
    expect(stored.variants[0].differences).toEqual(live.variants[0].differences);
    expect(stored.baseline).toEqual(live.baseline);
  });

  it("warns of a metric that only one side has, and cannot be held to it", async () => {
    const comparison = await compareAgainst(coinFlip(0.5, { silver: gold }), baseline, { runs: 10 });
    expect(comparison.warnings).toEqual([
      expect.stringContaining("seeks an exit"),
      expect.stringContaining('only the scenario has the metric "silver"'),
      expect.stringContaining('only the baseline has the metric "gold"'),
    ]);
    expect(() => driftsOf(comparison, { gold: "100%" })).toThrow(/not a metric of both sides/);
  });

  it("reads the same with a byte order mark and CRLF", () => {
    expect(loadBaseline(`\ufeff${saveBaseline(baseline).replaceAll("\n", "\r\n")}`)).toEqual(baseline);
  });

  it.each([
    [{ format: undefined }, /this is no baseline/],
    [{ formatVersion: 2 }, /Update wardlight/],
    [{ runs: 299 }, /metrics\[0\]\.values: got 300 values for 299 runs/],
    [{ runs: 1, metrics: [{ name: "won", isRate: true, values: [2] }] }, /a rate lies outside 0 to 1/],
  ])("is refused with %j", (damage, message) => {
    expect(() => loadBaseline({ ...baseline, ...damage })).toThrow(message);
  });

  it.each([
    [{ seed: 2 }, /the baseline has "main"/],
    [{ runs: 301 }, /the baseline has 300/],
  ])("cannot be played with %j", async (options, message) => {
    await expect(compareAgainst(game, baseline, options)).rejects.toThrow(message);
  });

  it("is not made of a part of the runs", async () => {
    const abort = new AbortController();
    const recording = recordBaseline(game, { signal: abort.signal, onProgress: () => abort.abort() });
    await expect(recording).rejects.toThrow(/aborted after 10 runs/);
  });
});

describe("a gate", () => {
  const verdictsOf = (comparison, amounts) =>
    driftsOf(comparison, amounts).map(({ metric, verdict }) => `${metric} ${verdict}`);
  const at = (chance, options = {}, stored = baseline) =>
    compareAgainst(changeScenario(game, { [CHANCE]: chance }), stored, options);

  it.each([
    [0.5, { hasTorch: 0, gold: 0 }, []],
    [0.7, { hasTorch: 0.1 }, ["hasTorch drifted"]],
    [0.3, { hasTorch: "10%" }, ["hasTorch drifted"]],
    [0.7, { hasTorch: 0.19 }, ["hasTorch unclear"]],
    [0.7, { hasTorch: "99%" }, []],
    [0.7, { gold: 0.05, survived: 0.05 }, ["gold drifted"]],
    [0.7, { gold: 0.2 }, []],
    [0.7, { gold: "150%", survived: 0 }, []],
  ])("at a chance of %d, beyond %j, finds %j", async (chance, amounts, verdicts) => {
    expect(verdictsOf(await at(chance), amounts)).toEqual(verdicts);
  });

  it("fails when every run takes twice as long, though the interval is wide", async () => {
    const corridor = parseScenario({
      map: "@.........>",
      players: [{ bot: "thief" }],
      pace: { walkMetersPerSecond: 2 },
    });
    const slower = changeScenario(corridor, { "pace.walkMetersPerSecond": 1 });
    const stored = await recordBaseline(corridor, { runs: 30, workers: 0 });
    const [drift] = driftsOf(await compareAgainst(slower, stored, { workers: 0 }), { timeAliveMs: "10%" });
    expect(drift).toMatchObject({ verdict: "drifted", message: expect.stringContaining("in each of 30 runs") });
    expect(drift.difference.low).toBeLessThan(0);
  });

  it.each([
    ["hasTorch", "8%"],
    ["survived", "2%"],
  ])("that cannot tell about %s names a number of runs that can", async (metric, amount) => {
    const ask = async (runs) =>
      driftsOf(await at(0.53, {}, await recordBaseline(game, { runs })), { [metric]: amount });
    const [{ verdict, runsNeeded, message }] = await ask(40);
    expect([verdict, runsNeeded < 1000]).toEqual(["unclear", true]);
    expect(message).toContain(`40 runs cannot tell: the baseline needs about ${runsNeeded}.`);
    expect(await ask(runsNeeded)).toEqual([]);
  });

  it("names no number of runs for a difference that is at the limit", async () => {
    const comparison = await at(0.7);
    const [drift] = driftsOf(comparison, { hasTorch: comparison.variants[0].differences.hasTorch.mean });
    expect([drift.runsNeeded, drift.message]).toEqual([undefined, expect.stringContaining("too near the limit")]);
  });

  it("does not take differences that cancel for runs that are equal", async () => {
    const odd = (first) => coinFlip(0.5, { odd: ({ seed }) => seed.split(":")[1] % 2 === first });
    const comparison = await compareAgainst(odd(0), await recordBaseline(odd(1), { runs: 40 }));
    expect(comparison.variants[0].differences.odd.mean).toBe(0);
    expect(verdictsOf(comparison, { odd: "5%" })).toEqual(["odd unclear"]);
  });

  it.each([
    [30, "10%", ["price drifted"]],
    [30, "30%", []],
    [29, "10%", ["price unclear"]],
    [29, "30%", ["price unclear"]],
  ])("judges a constant that rose by a fifth, over %i runs and beyond %s, as %j", async (runs, price, verdicts) => {
    const priced = (value) => coinFlip(0.5, { price: () => value });
    const comparison = await compareAgainst(priced(12), await recordBaseline(priced(10), { runs }));
    expect(verdictsOf(comparison, { price })).toEqual(verdicts);
    expect(verdictsOf(JSON.parse(JSON.stringify(comparison)), { price })).toEqual(verdicts);
  });

  it("passes 30 runs that equal the baseline's, and asks for 30 if there are fewer", async () => {
    expect(verdictsOf(await at(0.5, { runs: 30 }), { hasTorch: "1%" })).toEqual([]);
    for (const runs of [1, 2, 29])
      expect(driftsOf(await at(0.5, { runs }), { hasTorch: "1%" })).toMatchObject([
        { verdict: "unclear", runsNeeded: 30 },
      ]);
  });

  it("does not pass a real drift whose first runs happen to be equal", async () => {
    const comparison = await at(0.6, { runs: 2 });
    expect(comparison.variants[0].differenceRanges.hasTorch).toEqual({ min: 0, max: 0 });
    expect(verdictsOf(comparison, { hasTorch: "5%" })).toEqual(["hasTorch unclear"]);
  });

  it("judges a stored comparison that has no ranges by its intervals alone", async () => {
    const comparison = await at(0.5, { runs: 20 });
    const stored = JSON.parse(
      JSON.stringify(comparison, (key, value) => (key === "differenceRanges" ? undefined : value)),
    );
    expect(verdictsOf(stored, { hasTorch: "5%", survived: "20%" })).toEqual(["hasTorch unclear"]);
  });

  it("does not pass an interrupted comparison, with runs or without", async () => {
    const abort = new AbortController();
    const begun = await at(0.5, { signal: abort.signal, onProgress: () => abort.abort() });
    const unbegun = await at(0.5, { signal: abort.signal });
    expect([begun, unbegun].flatMap((comparison) => driftsOf(comparison, { hasTorch: "50%" }))).toMatchObject([
      { verdict: "unclear", message: expect.stringContaining("interrupted after 10 runs") },
      { verdict: "unclear", message: expect.stringContaining("no run finished") },
    ]);
  });

  it("takes 100% for 100 points, and 1% for one", async () => {
    const comparison = await at(1);
    expect(["100%", "1%"].map((hasTorch) => driftsOf(comparison, { hasTorch }).length)).toEqual([0, 1]);
  });

  it.each([
    [{}, /nothing is checked/],
    [{ gold: 10 }, /gold: got 10, which may be meant in percent/],
    [{ hasTorch: 1 }, /hasTorch: got 1, which may be meant/],
    [{ gold: "-5%" }, /leave out its sign/],
    [{ gold: "5" }, /a percentage such as "5%"/],
  ])("refuses %j", async (amounts, message) => {
    const comparison = await at(0.5, { runs: 2 });
    expect(() => driftsOf(comparison, amounts)).toThrow(message);
  });
});

it("still shows the hunts' metrics where only the stored runs had an entity", async () => {
  const fields = {
    map: "@....",
    config: { hunt: { attemptChancePerSecond: 1 } },
    players: [{ bot: "camper", sanity: 0 }],
    end: { afterMs: 5000 },
  };
  const options = { runs: 3, workers: 0 };
  const baseline = await recordBaseline(parseScenario({ ...fields, entities: [{ kind: "spirit" }] }), options);
  const { inapplicableMetrics } = await compareAgainst(parseScenario(fields), baseline, options);
  expect(inapplicableMetrics).toEqual(["huntsPrevented", "chargesSpent"]);
});
