import { describe, expect, it } from "vitest";
import { assertBalance, compare, loadScenario, simulate, sweep, tune } from "../../src/sim/index.js";
import { coinFlip, errorOf, folderWith } from "./lab.js";

const CHANCE = "monsters.goblin.torch.spawnChance";
const failingAt = (seed) => coinFlip(0.5, { odd: (run) => (run.seed === seed ? Number.NaN : 1) });
const sound = failingAt("never");

const QUESTIONS = {
  simulate: (scenario, options) => simulate(scenario, options),
  compare: (scenario, options) => compare(scenario, [{ [CHANCE]: 0.9 }], options),
  sweep: (scenario, options) => sweep(scenario, { [CHANCE]: [0.1, 0.9] }, options),
};

describe("a question that fails keeps the runs that had finished", () => {
  it.each([
    ["simulate", 37, ""],
    ["compare", 30, ""],
    ["sweep", 30, `with ${CHANCE}=0.1: `],
  ])("%s, with the figures of %i runs", async (question, runs, variant) => {
    const error = await errorOf(() => QUESTIONS[question](failingAt("1:37"), { runs: 50, heatMap: true }));
    expect(error).toMatchObject({
      code: "runFailed",
      message: expect.stringMatching(`^${variant}seed 1:37.*returned NaN`),
    });
    expect(error.cause).toBeInstanceOf(Error);
    expect(error.partial).toEqual({
      ...(await QUESTIONS[question](sound, { runs, heatMap: true })),
      interrupted: true,
    });
    expect(Object.keys(error)).not.toContain("partial");
  });

  it("compare, up to the run in which its last variant fails", async () => {
    const odd = ({ seed, state }) => (seed === "1:37" && state.depth === 9 ? Number.NaN : 1);
    const ask = (runs) => compare(coinFlip(0.5, { odd }), [{ depth: 9 }], { runs });
    expect((await errorOf(() => ask(50))).partial).toEqual({ ...(await ask(37)), interrupted: true });
  });

  it("tune, with the trials of its search", async () => {
    const goal = { knob: CHANCE, min: 0, max: 1, metric: "hasTorch", target: 0.5, step: 0.25 };
    const { partial } = await errorOf(() => tune(failingAt("1:fresh:0"), goal, { runs: 40 }));
    const { trials } = await tune(sound, goal, { runs: 40 });
    expect(partial).toMatchObject({ interrupted: true, found: false, value: null, trials });
  });

  it("tune, with the trial or the confirmation that was cut short", async () => {
    const goal = { knob: CHANCE, min: 0, max: 1, metric: "hasTorch", target: 0.5, step: 0.25 };
    const endedAt = async (seed) => (await errorOf(() => tune(failingAt(seed), goal, { runs: 40 }))).partial;
    const unanswered = { interrupted: true, found: false, value: null, runs: 17 };
    expect(await endedAt("1:17")).toMatchObject({ ...unanswered, trials: [{ value: 0, runs: 17 }] });
    expect(await endedAt("1:fresh:17")).toMatchObject({ ...unanswered, confirmation: { runs: 17 } });
  });

  it("tune, when it comes to a value that the knob does not take", async () => {
    const goal = { knob: "depth", min: 1, max: 2, step: 0.5, metric: "hasTorch", target: 0.9 };
    const { message, partial } = await errorOf(() => tune(sound, goal, { runs: 20 }));
    expect(message).toContain("depth=1.5");
    expect(partial).toMatchObject({ interrupted: true, trials: [{ value: 1 }, { value: 2 }] });
  });

  it("assertBalance, which does not pass on them", async () => {
    const error = await errorOf(() => assertBalance(failingAt("1:37"), { hasTorch: [0, 1] }, { runs: 50 }));
    expect([error.code, error.partial.runs]).toEqual(["runFailed", 37]);
  });

  it("assertBalance, when it is aborted", async () => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort() };
    const error = await errorOf(() => assertBalance(sound, { hasTorch: [0, 1] }, options));
    expect([error.message, error.partial.runs]).toEqual([expect.stringContaining("aborted"), 10]);
  });

  it("when the caller's onProgress throws", async () => {
    const thrown = new Error("enough");
    const onProgress = ({ runs }) => {
      if (runs === 20) throw thrown;
    };
    expect(await errorOf(() => simulate(sound, { runs: 50, onProgress }))).toBe(thrown);
    expect(thrown).toHaveProperty("partial.runs", 20);
  });

  it("and has no partial answer if none had", async () => {
    expect(await errorOf(() => simulate(failingAt("1:0")))).not.toHaveProperty("partial");
  });

  it.each([
    ["throws", 'throw new Error("lost")', 37, /^seed 1:37.*failed: lost/],
    ["calls process.exit", "process.exit(0)", 37, /^seed 1:37.*it called process\.exit\(0\)/],
    ["ends its thread", "exit(0)", 30, /^seeds 1:30 to 1:39: the thread stopped/],
  ])("on threads, when a metric %s", async (_, body, runs, message) => {
    const folder = folderWith({
      "s.yaml": "map: '#@.>#'\nmodule: own.mjs\nplayers: [{ bot: sneaker }]",
      "own.mjs": `import { exit } from "node:process";
        export const metrics = { odd({ seed }) { if (seed === "1:37") ${body}; return 1; } };`,
    });
    const error = await errorOf(async () => simulate(await loadScenario(`${folder}/s.yaml`), { workers: 2 }));
    expect([error.message, error.partial.runs]).toEqual([expect.stringMatching(message), runs]);
  });
});
