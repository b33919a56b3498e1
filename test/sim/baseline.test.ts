import { describe, expect, it } from "vitest";
import {
  changeScenario,
  compare,
  compareAgainst,
  driftsOf,
  loadBaseline,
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

  it.each([
    [0.5, { hasTorch: 0, gold: 0 }, []],
    [0.7, { hasTorch: 0.1 }, ["hasTorch"]],
    [0.3, { hasTorch: 0.1 }, ["hasTorch"]],
    [0.7, { hasTorch: 10 }, ["hasTorch"]],
    [0.7, { hasTorch: 0.19 }, []],
    [0.7, { gold: 0.05, survived: 0.05 }, ["gold"]],
    [0.7, { gold: 0.2 }, []],
  ])("at a chance of %d, beyond %j, has drifted in %j", async (chance, amounts, metrics) => {
    const comparison = await compareAgainst(changeScenario(game, { [CHANCE]: chance }), baseline);
    expect(driftsOf(comparison, amounts).map(({ metric }) => metric)).toEqual(metrics);
  });

  it("has drifted if a constant has", async () => {
    const priced = (price) => coinFlip(0.5, { price: () => price });
    const comparison = await compareAgainst(priced(12), await recordBaseline(priced(10), { runs: 30 }));
    expect([0.1, 0.3].map((price) => driftsOf(comparison, { price }).length)).toEqual([1, 0]);
  });

  it("warns of a metric that only one side has, and cannot be held to it", async () => {
    const comparison = await compareAgainst(coinFlip(0.5, { silver: gold }), baseline, { runs: 10 });
    expect(comparison.warnings).toEqual([
      expect.stringContaining("seeks an exit"),
      expect.stringContaining('only the scenario has the metric "silver"'),
      expect.stringContaining('only the baseline has the metric "gold"'),
    ]);
    expect(() => driftsOf(comparison, { gold: 1 })).toThrow(/not a metric of both sides/);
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
