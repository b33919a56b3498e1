import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { inOrder } from "../../src/sim/batches/executor.js";
import { compare, loadScenario, simulate } from "../../src/sim/index.js";
import { DARK_FLOOR, errorOf, folderWith } from "./lab.js";

// The threads run dist/, so these tests need a build.

const SCENARIO = "map: '#@.....>#'\nmodule: own.mjs\nplayers: [{ bot: mine }]\nend: { afterMs: 4000 }";
const GAMBLER = `export const bots = {
  mine: (view, memory, random) => ({ actions: random() < 0.7 ? [{ type: "movePlayer", to: { x: 7, y: 0 } }] : [], memory }),
};
export const metrics = { third: ({ state }) => state.timeMs / 3, early: ({ state }) => state.timeMs < 3500 };`;

const fileWith = (module) => join(folderWith({ "s.yaml": SCENARIO, "own.mjs": module }), "s.yaml");

describe("threads", () => {
  it("give the same bytes however many there are, up to a target error too", async () => {
    const scenario = await loadScenario(DARK_FLOOR);
    const ask = async (workers) =>
      JSON.stringify(
        await compare(scenario, [{ depth: 6 }], { targetError: 0.1, workers, heatMap: true, timeoutMs: 60_000 }),
      );
    const alone = await ask(0);
    expect(await ask(1)).toBe(alone);
    expect(await ask(3)).toBe(alone);
  });

  it("run a user's bots and metrics", async () => {
    const scenario = await loadScenario(fileWith(GAMBLER));
    const result = await simulate(scenario, { runs: 95, workers: 2 });
    expect(result).toEqual(await simulate(scenario, { runs: 95, workers: 0 }));
    expect([result.metrics.early.isRate, result.metrics.third.isRate]).toEqual([true, false]);
    expect(result.metrics.early.mean).toBeGreaterThan(0);
  });

  it.each([
    ["throws", 'throw new Error("lost")', /^seed 7:0, at 0 ms: the bot "mine" of "player-1" failed: lost/],
    ["hangs", "for (;;);", /^seed 7:0, at 0 ms: the bot "mine" of "player-1" hung/],
    ["calls process.exit", "process.exit(3)", /^seed 7:0, at 0 ms: the bot "mine" of "player-1" failed: it called/],
  ])("report a bot that %s with its seed", async (_, body, message) => {
    const scenario = await loadScenario(fileWith(`export default { bots: { mine() { ${body} } } };`));
    const error = await errorOf(() => simulate(scenario, { runs: 50, seed: 7, workers: 2, timeoutMs: 1000 }));
    expect(error).toMatchObject({ name: "WardlightError", code: "runFailed", message: expect.stringMatching(message) });
  });

  it("keep the rules an ES module under tsx, whose CommonJS copy of them is slow", () => {
    const file = fileWith(`import { readFileSync } from "node:fs";
      import { createRequire } from "node:module";
      export const bots = { mine: (view, memory) => ({ actions: [], memory }) };
      const required = () => Object.keys(createRequire(import.meta.url).cache).filter((path) => path.includes("dist"));
      const holding = (text) => () => required().some((path) => readFileSync(path, "utf8").includes(text));
      export const metrics = { entry: holding("playTask"), rules: holding("function tickEntities") };`);
    const command = ["--import", "tsx", "dist/cli.js", "simulate", file, ..."--runs 2 --workers 1 --json".split(" ")];
    const { metrics } = JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
    expect([metrics.entry.mean, metrics.rules.mean]).toEqual([1, 0]);
  });

  it.each([
    ["commonjs", 'const sim = require("wardlight/sim");'],
    ["module", 'import * as sim from "wardlight/sim";'],
  ])("work from the %s build, and let the process end", async (type, load) => {
    const file = fileWith(GAMBLER);
    const program = `${load} sim.loadScenario(process.argv[1]).then((s) => sim.simulate(s, { runs: 30, workers: 2 })).then((r) => console.log(JSON.stringify(r)));`;
    const printed = execFileSync(process.execPath, [`--input-type=${type}`, "-e", program, file], { encoding: "utf8" });
    expect(JSON.parse(printed)).toEqual(await simulate(await loadScenario(file), { runs: 30, workers: 0 }));
  });
});

it("work is yielded in order, with no more under way than its concurrency", async () => {
  const results = [];
  let started = 0;
  const work = (delayMs) => {
    expect(++started - results.length).toBeLessThanOrEqual(3);
    return new Promise((resolve) => setTimeout(resolve, delayMs, delayMs));
  };
  for await (const result of inOrder([30, 1, 20, 2, 10, 3].values(), 3, work)) results.push(result);
  expect(results).toEqual([30, 1, 20, 2, 10, 3]);
});
