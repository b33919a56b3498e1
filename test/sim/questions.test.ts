import { describe, expect, it } from "vitest";
import {
  assertBalance,
  compare,
  loadScenario,
  renderReport,
  runScenario,
  simulate,
  sweep,
  tune,
} from "../../src/sim/index.js";
import { coinFlip, DARK_FLOOR, errorOf, steeredBy } from "./lab.js";

const CHANCE = "monsters.goblin.torch.spawnChance";
const covers = ({ low, high }, truth) => low <= truth && truth <= high;
const marginOf = ({ low, high }) => (high - low) / 2;

describe("simulate", () => {
  it("covers known odds with about 95% of its intervals, over consecutive seeds", async () => {
    const scenario = coinFlip(0.3);
    let hits = 0;
    for (let seed = 0; seed < 200; seed++)
      hits += covers((await simulate(scenario, { runs: 40, seed })).metrics.hasTorch, 0.3);
    expect(hits).toBeGreaterThanOrEqual(181);
    expect(hits).toBeLessThanOrEqual(198);
  });

  it("gives the mean of its runs, and the seeds that play the extreme ones again", async () => {
    const scenario = await loadScenario(DARK_FLOOR);
    const { runs, metrics, survival, heatMap } = await simulate(scenario, {
      runs: 23,
      seed: "x",
      workers: 0,
      heatMap: true,
    });
    const played = Array.from({ length: runs }, (_, index) => runScenario(scenario, { seed: `x:${index}` }).metrics);
    for (const [name, { mean, min, max }] of Object.entries(metrics)) {
      expect(mean).toBeCloseTo(played.reduce((sum, run) => sum + run[name], 0) / 23, 9);
      for (const { seed, value } of [min, max]) expect(runScenario(scenario, { seed }).metrics[name]).toBe(value);
    }
    expect(survival.at(-1).mean).toBeCloseTo(metrics.survived.mean, 9);
    expect(heatMap.deaths.reduce((a, b) => a + b)).toBe(played.filter(({ survived }) => survived === 0).length);
  });

  it("maps the mean light and the place of each death", async () => {
    const fields = {
      map: "@.,",
      players: [{ bot: "mine", hp: 1 }],
      monsters: [{ kind: "wolf", position: { x: 1, y: 0 } }],
    };
    const { heatMap } = await simulate(
      steeredBy(() => [], fields),
      { runs: 70, heatMap: true },
    );
    expect(heatMap).toEqual({ width: 3, height: 1, cellTiles: 1, light: [0, 0, 140], deaths: [70, 0, 0] });
  });

  it("maps the light of a large map's floor, and not of its walls", async () => {
    const { heatMap } = await simulate(
      steeredBy(() => [], { map: `@.${"#,".repeat(149)}` }),
      { runs: 1, heatMap: true },
    );
    expect([heatMap.cellTiles, heatMap.light]).toEqual([2, [0, ...new Array(149).fill(140)]]);
  });

  it("is certain of a count only where the scenario rules it out", async () => {
    const { metrics } = await simulate(coinFlip(0, { seven: () => 7 }), { runs: 100 });
    const ends = (name) => [metrics[name].low, metrics[name].high];
    expect(["huntsStarted", "chargesSpent", "torchesLit", "timeAliveMs", "seven"].map(ends)).toEqual([
      [0, 0],
      [0, 0],
      [0, expect.closeTo(0.181, 3)],
      [expect.closeTo(0.964, 3), 1],
      [-Infinity, Infinity],
    ]);
  });

  it("stops at the first batch that meets a target error, or at the most runs", async () => {
    const options = { targetError: 0.04, targetMetric: "hasTorch" };
    const { runs, metrics, interrupted } = await simulate(coinFlip(0.5), options);
    expect([marginOf(metrics.hasTorch) <= 0.04, interrupted]).toEqual([true, false]);
    expect(marginOf((await simulate(coinFlip(0.5), { runs: runs - 10 })).metrics.hasTorch)).toBeGreaterThan(0.04);
    expect((await simulate(coinFlip(0.5), { ...options, runs: 55 })).runs).toBe(55);
  });

  it("reports progress, and on abort gives just what a shorter question would", async () => {
    const stop = new AbortController();
    const seen = [];
    const onProgress = (progress) => seen.push(progress) === 3 && stop.abort();
    const result = await simulate(coinFlip(0.5), { runs: 500, signal: stop.signal, onProgress });
    expect(seen).toEqual([10, 20, 30].map((runs) => ({ runs, totalRuns: 500 })));
    expect(result).toEqual({ ...(await simulate(coinFlip(0.5), { runs: 30 })), interrupted: true });
    expect(await simulate(coinFlip(0.5), { signal: stop.signal })).toMatchObject({
      runs: 0,
      metrics: {},
      interrupted: true,
    });
  });

  it.each([
    [{ runs: 0 }, /runs: got 0/],
    [{ run: 5 }, /Did you mean "runs"/],
    [{ targetError: 0.1, targetMetric: "survive" }, /Did you mean "survived"/],
    [{ workers: 2 }, /cannot be sent to a worker/],
    [{ redis: "localhost" }, /not a Redis URL/],
  ])("refuses %j", async (options, message) => {
    await expect(simulate(coinFlip(0.5), options)).rejects.toThrow(message);
  });
});

describe("compare", () => {
  it("pairs the seeds, so that it sees a difference that two separate intervals would not", async () => {
    const { baseline, variants } = await compare(coinFlip(0.5), { more: { [CHANCE]: 0.54 }, same: {} }, { runs: 600 });
    const [more, same] = variants;
    expect(more.metrics.hasTorch.low).toBeLessThan(baseline.metrics.hasTorch.high);
    expect(more.differences.hasTorch.low).toBeGreaterThan(0);
    expect(covers(more.differences.hasTorch, 0.04)).toBe(true);
    expect([same.name, same.differences.hasTorch.mean, same.metrics]).toEqual(["same", 0, baseline.metrics]);
  });

  it("holds the difference to a target error, and names listed variants", async () => {
    const { runs, variants } = await compare(coinFlip(0.5), [{ [CHANCE]: 0.54 }], {
      targetError: 0.03,
      targetMetric: "hasTorch",
    });
    expect(variants[0].name).toBe(`${CHANCE}=0.54`);
    expect(marginOf(variants[0].differences.hasTorch)).toBeLessThanOrEqual(0.03);
    expect(runs).toBeLessThan(500);
  });

  it("needs a variant", async () => {
    await expect(compare(coinFlip(0.5), {})).rejects.toThrow(/Give at least one/);
  });
});

describe("sweep", () => {
  it("plays every point of a grid, each as simulate would", async () => {
    const { points } = await sweep(
      coinFlip(0.5),
      { [CHANCE]: { min: 0.1, max: 0.3, step: 0.1 }, depth: [3, 4] },
      { runs: 100 },
    );
    expect(points.map(({ values }) => Object.values(values))).toEqual([
      [0.1, 3],
      [0.1, 4],
      [0.2, 3],
      [0.2, 4],
      [0.3, 3],
      [0.3, 4],
    ]);
    expect(points[4].metrics.hasTorch.mean).toBe(0);
    expect(points[5].metrics).toEqual((await simulate(coinFlip(0.3), { runs: 100 })).metrics);
  });

  it("takes lists as values, and names each by its text", async () => {
    const scenario = coinFlip(0, { carried: ({ state }) => state.players[0].loadout.length });
    const { points } = await sweep(scenario, { "players.0.loadout": [["sage", "sage"], ["crucifix"]] }, { runs: 1 });
    expect(points.map(({ values, metrics }) => [values["players.0.loadout"], metrics.carried.mean])).toEqual([
      ["[sage, sage]", 2],
      ["[crucifix]", 1],
    ]);
  });

  it.each([
    [{}, /one or two knobs/],
    [{ depth: [] }, /at least 1/],
    [{ depth: { min: 0, max: 1e12 } }, /past the limit of 1024/],
    [{ [CHANCE]: [0.5, 2] }, /spawnChance=2: .*at most 1/],
  ])("refuses %j", async (knobs, message) => {
    await expect(sweep(coinFlip(0.5), knobs)).rejects.toThrow(message);
  });
});

describe("tune", () => {
  const goal = { knob: CHANCE, metric: "hasTorch", min: 0, max: 1 };
  const byHp = (measure) => coinFlip(0, { shape: ({ state }) => measure(state.monsters[0].hp) });
  const hpGoal = { knob: "monsters.goblin.hp", metric: "shape", min: 1, max: 101, step: 1 };

  it("finds a known value, and confirms it on other seeds", async () => {
    const { found, value, trials, confirmation } = await tune(coinFlip(0), { ...goal, target: 0.3 }, { runs: 600 });
    expect(found).toBe(true);
    expect(Math.abs(value - 0.3)).toBeLessThan(0.05);
    expect([trials[0].metrics.hasTorch.min.seed, confirmation.metrics.hasTorch.min.seed]).toEqual([
      "1:0",
      expect.stringMatching(/^1:fresh:/),
    ]);
  });

  it.each([
    ["falls", (hp) => 200 - hp, 163, 37],
    ["is below the target at both ends", (hp) => -Math.abs(hp - 50), -10, 40],
  ])("finds the value for a metric that %s", async (_, measure, target, value) => {
    expect((await tune(byHp(measure), { ...hpGoal, target }, { runs: 2 })).value).toBe(value);
  });

  it("says so when the range holds none", async () => {
    const result = await tune(coinFlip(0), { ...goal, max: 0.4, target: 0.9 }, { runs: 100 });
    expect(result).toMatchObject({
      found: false,
      value: null,
      message: expect.stringMatching(/^No value of .* from 0 to 0.4.*nearest is 0.4/),
    });
  });

  it("tries only whole numbers for a knob that takes no others, and says when the metric jumps the target", async () => {
    const { found, message, trials } = await tune(
      coinFlip(1),
      { ...goal, knob: "depth", max: 9, target: 0.5 },
      { runs: 50 },
    );
    expect([found, trials.every(({ value }) => Number.isInteger(value))]).toEqual([false, true]);
    expect(message).toMatch(/passes the target between 3 and 4/);
  });

  it("says how well the value is known", async () => {
    const { message } = await tune(coinFlip(0), { ...goal, target: 0.3 }, { runs: 200 });
    const [, from, to] = /brings hasTorch to about 30\.0%: .* somewhere between (\S+) and (\S+)\.$/.exec(message);
    expect([from < 0.3, to > 0.3, to - from < 0.3]).toEqual([true, true, true]);
  });

  it("finds no value for a knob that does nothing, even if every trial hits the target", async () => {
    const { mean } = (await simulate(coinFlip(0.5), { runs: 50 })).metrics.hasTorch;
    for (const target of [mean, mean + 0.05]) {
      const result = await tune(coinFlip(0.5), { ...goal, knob: "lighting.flickerAmplitude", target }, { runs: 50 });
      expect(result).toMatchObject({ found: false, value: null, message: expect.stringMatching(/made no difference/) });
    }
  });

  it("claims neither way about a target at the end of its reach, unless a tolerance says that it is near enough", async () => {
    const near = { ...goal, max: 0.5, target: 0.52 };
    expect((await tune(coinFlip(0), near, { runs: 100 })).message).toMatch(/do not show whether it is reached/);
    expect((await tune(coinFlip(0), { ...near, tolerance: 0.1 }, { runs: 100 })).found).toBe(true);
  });

  it("has no answer when it is interrupted", async () => {
    const result = await tune(coinFlip(0), { ...goal, target: 0.3 }, { signal: AbortSignal.abort() });
    expect(result).toMatchObject({ found: false, interrupted: true, trials: [], confirmation: null });
  });
});

describe("assertBalance", () => {
  it("passes when the whole interval is within the bounds", async () => {
    expect((await assertBalance(coinFlip(0.5), { hasTorch: [0.4, 0.6], survived: { min: 0.9 } })).runs).toBe(1000);
  });

  it.each([
    [0.1, 300, /hasTorch is .*below the least allowed, 40.0%/],
    [0.9, 300, /above the most allowed, 60.0%/],
    [0.5, 20, /too few runs to tell/],
  ])("fails odds of %f over %i runs", async (chance, runs, message) => {
    const error = await errorOf(() => assertBalance(coinFlip(chance), { hasTorch: { min: 0.4, max: 0.6 } }, { runs }));
    expect(error).toMatchObject({ code: "balanceMissed", message: expect.stringMatching(message) });
  });

  it.each([
    ["rare", /rare was 0\.00 in every run\. With no spread, .* gives true or false/],
    ["torchesLit", /reaches past 0\.0010: every run gave the same/],
  ])("takes no bound from %s, which was 0 in every run", async (metric, message) => {
    const asserted = assertBalance(coinFlip(0, { rare: () => 0 }), { [metric]: { max: 0.001 } }, { runs: 100 });
    await expect(asserted).rejects.toThrow(message);
  });

  it("passes a bound that the scenario itself ensures", async () => {
    expect((await assertBalance(coinFlip(0), { huntsStarted: { max: 0 } }, { runs: 5 })).runs).toBe(5);
  });

  it.each([[{}], [{ survived: {} }], [{ survival: [0, 1] }]])(
    "cannot pass by asserting nothing: %j",
    async (bounds) => {
      await expect(assertBalance(coinFlip(0.5), bounds)).rejects.toMatchObject({ code: "invalidInput" });
    },
  );
});

it("a report keeps users' names as text", async () => {
  const name = '</script><img src=x onerror="alert(1)">';
  const scenario = { ...coinFlip(0.5, { [name]: () => 1 }), name, description: name };
  const page = renderReport(scenario, await compare(scenario, { [name]: {} }, { runs: 5 }), { command: name });
  expect(page).not.toContain("<img");
  // The page's two scripts, and the one run that it embeds.
  expect(page.match(/<\/script/g)).toHaveLength(3);
  expect(page).toContain("<h1>&#60;/script&#62;&#60;img");
});
