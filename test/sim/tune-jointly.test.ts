import { describe, expect, it } from "vitest";
import * as z from "zod";
import { changeScenario, renderReport, runScenario, tune } from "../../src/sim/index.js";
import { errorOf, flawed, lottery, ruledBy } from "./lab.js";
import { chartsOf, headingsOf, wordsOf } from "./report/reading.js";
import { uniform } from "./samples.js";

const SHAPE = {
  odds: z.int().default(90),
  gap: z.int().default(0),
  idle: z.number().default(33.3),
  novice: z.boolean().default(false),
};
const chanceOf = ({ odds, gap, novice }) => (odds - (novice ? gap : 0)) / 100;
const game = lottery(SHAPE, chanceOf, { shuffles: true });
const NOVICE = { "custom.novice": true };
const knobs = {
  "custom.odds": { min: 0, max: 100 },
  "custom.gap": { min: 0, max: 60 },
  "custom.idle": { min: 0, max: 100, step: 5 },
};
const aiming = (expert, novice, tolerance = "8%") => [
  { metric: "wins", target: expert, tolerance },
  { metric: "wins", target: novice, tolerance, changes: NOVICE },
];
const RUNS = { runs: 1000 };
const trueChances = ({ values }) =>
  [false, true].map((novice) => chanceOf({ odds: values["custom.odds"], gap: values["custom.gap"], novice }));

/** The metric `score` is what the knobs make of a throw from 0 to 1. */
const scored = (shape, scoreOf) =>
  ruledBy(
    { knobs: z.object(shape) },
    {
      metrics: { score: ({ seed, state }) => scoreOf(state.config.custom, uniform(seed)()) },
      map: "@",
      end: { afterMs: 1 },
    },
  );

describe("a tuning of several knobs", () => {
  it("meets every target, leaves an idle knob as it is, and judges on seeds that the search never saw", async () => {
    const rows = [];
    const result = await tune(
      game,
      { knobs, targets: aiming("60%", "25%") },
      { ...RUNS, onRun: (row) => rows.push(row) },
    );
    expect(result).toMatchObject({
      found: true,
      conflicts: [],
      values: { "custom.idle": 33.3 },
      runsPlayed: rows.length,
    });
    const [expert, novice] = trueChances(result);
    expect(Math.abs(expert - 0.6)).toBeLessThan(0.08);
    expect(Math.abs(novice - 0.25)).toBeLessThan(0.08);
    expect(result.message).toMatch(
      /^Every target is met on fresh seeds, with custom.odds = \d+ and custom.gap = \d+\.$/,
    );
    expect(rows.length).toBeLessThanOrEqual(9 * 1000);

    const series = rows.at(-1).seed.replace(/\d+$/, "");
    const fresh = rows.filter(({ seed, changes }) => seed.startsWith(series) && changes["custom.novice"]);
    expect(series).toMatch(/^1:fresh/);
    expect(new Set(fresh.map(({ changes }) => JSON.stringify(changes))).size).toBe(1);
    expect(fresh[0].changes).toEqual({ ...result.values, ...NOVICE });
    expect(result.targets[1]).toMatchObject({ verdict: "met", seeds: "fresh", runs: fresh.length });
    expect(result.targets[1].estimate.mean).toBe(fresh.filter(({ metrics }) => metrics.wins).length / fresh.length);
    expect(runScenario(changeScenario(game, fresh[0].changes), { seed: fresh[0].seed }).metrics).toEqual(
      fresh[0].metrics,
    );

    const page = renderReport(game, JSON.parse(JSON.stringify(result)));
    expect(headingsOf(page)).toEqual(expect.arrayContaining(["What to change", "The targets", "Runs to watch"]));
    expect(wordsOf(page)).toContain(result.message);
    expect(chartsOf(page, "intervals")[1].rows.map(({ name, bands }) => [name, bands[0].mean])).toEqual([
      ["wanted", 25],
      ["before", 100 * result.targets[1].before.mean],
      ["tuned", 100 * result.targets[1].estimate.mean],
    ]);
  });

  it("changes nothing in a scenario that meets its targets", async () => {
    const fair = changeScenario(game, { "custom.odds": 62, "custom.gap": 38 });
    expect(await tune(fair, { knobs, targets: aiming("60%", "25%") }, RUNS)).toMatchObject({
      found: true,
      values: { "custom.odds": 62, "custom.gap": 38, "custom.idle": 33.3 },
      message: "Every target is met on fresh seeds, with the scenario's own values.",
    });
  });

  it("takes the nearer of two values that both meet the target", async () => {
    const hump = lottery({ x: z.int().default(0) }, ({ x }) => 0.9 - Math.abs(x - 50) / 60);
    const goal = {
      knobs: { "custom.x": { min: 0, max: 100 } },
      targets: [{ metric: "wins", target: 0.5, tolerance: 0.08 }],
    };
    const from = async (own) => (await tune(changeScenario(hump, { "custom.x": own }), goal, RUNS)).values["custom.x"];
    expect(Math.abs((await from(5)) - 26)).toBeLessThan(5);
    expect(Math.abs((await from(95)) - 74)).toBeLessThan(5);
  });

  it("gives the closest values for targets that pull apart, and names those", async () => {
    const narrow = { ...knobs, "custom.gap": { min: 0, max: 10 } };
    const result = await tune(game, { knobs: narrow, targets: aiming("75%", "25%") }, RUNS);
    expect(result).toMatchObject({
      found: false,
      conflicts: [[0, 1]],
      targets: [{ verdict: "missed" }, { verdict: "missed" }],
    });
    expect(Math.abs(trueChances(result)[0] - 0.55)).toBeLessThan(0.08);
    expect(result.message).toContain('"wins = 75.0%" and "wins = 25.0% with custom.novice=true" pull apart');
  });

  it("names a target that is out of reach by itself, and no other", async () => {
    const low = { ...knobs, "custom.odds": { min: 0, max: 50 } };
    const result = await tune(game, { knobs: low, targets: aiming("90%", "25%") }, RUNS);
    expect(result).toMatchObject({ found: false, conflicts: [[0]], values: { "custom.odds": 50 } });
    expect(result.targets[0].before).toBeNull();
    expect(result.message).toContain('"wins = 90.0%" is out of reach');
  });

  it("finds nothing if the fresh seeds tell against what the search saw", async () => {
    const fickle = ruledBy(
      { knobs: z.object(SHAPE) },
      {
        metrics: { wins: ({ seed }) => uniform(seed)() < (seed.includes("fresh") ? 0.3 : 0.6) },
        map: "@",
        end: { afterMs: 1 },
      },
    );
    const result = await tune(fickle, { knobs, targets: aiming("60%", "25%").slice(0, 1) }, { runs: 400 });
    expect(result).toMatchObject({ found: false, targets: [{ verdict: "missed" }] });
  });

  it("finds nothing on too few runs to tell, even at the right values", async () => {
    const result = await tune(game, { knobs, targets: aiming("90%", "90%") }, { runs: 20 });
    expect(result.found).toBe(false);
    expect(result.message).toContain("Raise runs");
  });

  it("meets the mean of a score to within 5% of it, over a range of a thousand to one", async () => {
    const gold = scored({ rate: z.number().default(1) }, ({ rate }, luck) => 2 ** rate * 2 * luck);
    const result = await tune(gold, {
      knobs: { "custom.rate": { min: 0, max: 10, step: 0.01 } },
      targets: [{ metric: "score", target: 100 }],
    });
    expect(result).toMatchObject({ found: true, targets: [{ tolerance: 5, isRate: false }] });
    expect(Math.abs(2 ** result.values["custom.rate"] - 100)).toBeLessThan(5);
  });

  it("meets a target of a metric that no luck changes", async () => {
    const sum = scored({ a: z.int().default(1), b: z.int().default(1) }, ({ a, b }) => 10 * a + b);
    const ranges = { "custom.a": { min: 0, max: 9 }, "custom.b": { min: 0, max: 9 } };
    expect(
      await tune(sum, { knobs: ranges, targets: [{ metric: "score", target: 47, tolerance: 0.5 }] }, RUNS),
    ).toMatchObject({
      found: true,
      values: { "custom.a": 4, "custom.b": 7 },
    });
  });

  it("plays no values that are each in range and do not go together", async () => {
    const hunts = { "hunt.durationMs.min": { min: 0, max: 60_000 }, "hunt.durationMs.max": { min: 0, max: 60_000 } };
    const spans = [];
    const onRun = ({ changes }) => spans.push(changes["hunt.durationMs.max"] - changes["hunt.durationMs.min"]);
    await tune(game, { knobs: hunts, targets: [{ metric: "wins", target: 0.5 }] }, { runs: 200, onRun });
    expect(new Set(spans).size).toBeGreaterThan(5);
    expect(Math.min(...spans)).toBeGreaterThanOrEqual(0);
  });

  it("gives the same bytes on any number of threads", async () => {
    const scenario = await flawed("too-hard");
    const goal = {
      knobs: { "hunt.attemptChancePerSecond": { min: 0, max: 0.3 }, "hunt.warningMs": { min: 0, max: 9000 } },
      targets: [{ target: "60%" }, { metric: "huntsStarted", target: 0.5 }],
    };
    const on = async (workers) => JSON.stringify(await tune(scenario, goal, { runs: 100, workers }));
    expect(await on(2)).toBe(await on(0));
  });
});

describe("a tuning of several knobs that ends early", () => {
  const goal = { knobs, targets: aiming("60%", "25%") };
  const stoppedAt = (stop) => {
    const interruption = new AbortController();
    const onRun = (row) => stop(row) && interruption.abort();
    return tune(game, goal, { ...RUNS, signal: interruption.signal, onRun });
  };

  it.each([
    ["search", ({ seed }) => seed.startsWith("1:search-50:")],
    ["fresh", ({ seed }) => seed === "1:fresh:300"],
  ])("keeps the best so far, from the %s seeds, and claims nothing", async (seeds, stop) => {
    const result = await stoppedAt(stop);
    expect(result).toMatchObject({
      interrupted: true,
      found: false,
      targets: [{ seeds, verdict: "unclear" }, { seeds }],
    });
    expect(Math.abs(trueChances(result)[1] - 0.25)).toBeLessThan(0.15);
    expect(wordsOf(renderReport(game, result))).toContain("The best so far is with custom.odds = ");
  });

  it("has the scenario's own values if no run finished", async () => {
    const result = await tune(game, goal, { signal: AbortSignal.abort() });
    expect(result).toMatchObject({ interrupted: true, found: false, runs: 0, values: { "custom.odds": 90 } });
    expect(wordsOf(renderReport(game, result))).toContain("Too few runs");
  });

  it("rejects with the best so far if a run fails", async () => {
    const brittle = lottery(SHAPE, (values) => (values.odds < 20 ? JSON.parse("{") : chanceOf(values)));
    const { message, partial } = await errorOf(() => tune(brittle, goal, RUNS));
    expect(message).toMatch(/^with custom.odds=\d+, /);
    expect(partial).toMatchObject({ interrupted: true, found: false, question: "joint-tune" });
  });
});

it.each([
  [{ knobs: {} }, /knobs: there is none/],
  [{ targets: [] }, /targets/],
  [{ knob: "depth" }, /knob/],
  [{ knobs: { depth: { min: 3, max: 3 } } }, /max: it must be greater than min/],
  [{ knobs: { "hunt.coolDownMs": { min: 1, max: 3 } } }, /cooldownMs/],
  [{ knobs: { "hunt.hidingSearchChance": { min: 0, max: 2 } } }, /with hunt.hidingSearchChance=2/],
  [{ knobs: { "hunt.graceMs": { min: 0, max: 9, step: 0.5 } } }, /with hunt.graceMs=0.5/],
  [
    { knobs: { "hunt.graceMs": { min: 0, max: 9 }, "config.hunt.graceMs": { min: 0, max: 9 } } },
    /the same knob as hunt.graceMs/,
  ],
  [
    {
      targets: [
        { metric: "wins", target: 0.5 },
        { metric: "win", target: 0.5 },
      ],
    },
    /targets\[1\].*"win" is not a metric/s,
  ],
  [{ targets: [{ metric: "wins", target: 60 }] }, /targets\[0\]: target: got 60, and wins lies between 0 and 1/],
  [{ targets: [{ target: 0.5, tolerance: 0 }] }, /tolerance: got 0/],
  [{ targets: [{ metric: "timeAliveMs", target: 0 }] }, /5% of a target of 0 is nothing/],
  [{ targets: [{ target: 0.5, changes: { "players.0.bot": "nobody" } }] }, /nobody/],
])("a tuning refuses %j", async (fault, message) => {
  await expect(tune(game, { knobs, targets: aiming(0.6, 0.3), ...fault }, { runs: 50 })).rejects.toThrow(message);
});
