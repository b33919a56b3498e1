import { describe, expect, it } from "vitest";
import * as z from "zod";
import { changeScenario, loadScenario, rank } from "../../src/sim/index.js";
import { preparedOf } from "../../src/sim/loading/parse.js";
import { testContrasts } from "../../src/sim/questions/rank/effects.js";
import { flawed, lottery } from "./lab.js";
import { covers, times, uniform } from "./samples.js";

const RUNS = 400;
const QUESTIONS = 300;

const six = z.int().default(6);
const byPath = ({ knobs }) => Object.fromEntries(knobs.map((knob) => [knob.path.replace("custom.", ""), knob]));
const ranked = (scenario, options, knobs = ["custom"]) => rank(scenario, { knobs, metric: "wins" }, options);

describe("rank", () => {
  it("orders knobs by their effect, and gives each its verdict", async () => {
    const game = lottery(
      { idle: six, weak: six, strong: six, bad: six },
      ({ strong, bad, weak }) => 0.08 * strong - 0.04 * bad + 0.003 * weak + 0.25,
    );
    const result = await ranked(game);
    expect(result.knobs.map(({ path, verdict }) => `${path} ${verdict}`)).toEqual([
      "custom.strong matters",
      "custom.bad matters",
      expect.stringMatching(/^custom.weak (negligible|unclear)/),
      "custom.idle inert",
    ]);
    const { strong, bad } = byPath(result);
    expect([strong.from, strong.to, covers(strong.effect, 0.4), covers(bad.effect, -0.2)]).toEqual([4, 9, true, true]);
    expect(result.runsPlayed).toBeLessThan(0.7 * 4 * 2 * 400);
  });

  it("finds two knobs whose changes cancel, among many that do nothing", async () => {
    const shape = Object.fromEntries(times(14, (index) => [`knob${index}`, six]));
    const game = lottery(shape, ({ knob4, knob5 }) => 0.5 + 0.1 * (knob4 - knob5));
    const { knobs } = await ranked(game, { runs: 100 });
    expect(
      knobs
        .filter(({ verdict }) => verdict !== "inert")
        .map(({ path }) => path)
        .sort(),
    ).toEqual(["custom.knob4", "custom.knob5"]);
  });

  it.each([
    [0.5, 10],
    [0.05, 4],
  ])("takes luck for an effect in at most 1 question in 20, at a chance of %d with %i knobs", async (chance, knobs) => {
    const prepared = preparedOf(lottery({}, () => chance));
    const random = uniform(chance);
    // Candidates that already have all their runs are not played.
    const played = () => ({ prepared, metric: "wins", values: times(RUNS, () => random() < chance) });
    const experiment = { plan: { runs: RUNS }, runsPlayed: 0, executor: { concurrency: 1 } };
    let wrong = 0;
    for (let question = 0; question < QUESTIONS; question++) {
      const effects = await testContrasts(
        experiment,
        times(knobs, () => ({ from: played(), to: played() })),
        0.05,
      );
      if (effects.some(({ verdict }) => verdict === "matters")) wrong++;
    }
    expect(wrong / QUESTIONS).toBeLessThanOrEqual(0.05);
  });

  it("tries each sort of knob within what is valid, and says why it skips the others", async () => {
    const game = lottery(
      {
        one: z.int().min(0).default(1),
        none: z.int().min(0).default(0),
        share: z.number().min(0).max(1).default(0),
        high: z.number().max(1).default(0.9),
        span: z.object({ min: z.int().default(10), max: z.int().default(12) }).prefault({}),
        flag: z.boolean().default(true),
        mode: z.enum(["plain", "mild", "wild"]).default("plain"),
        nothing: z.int().nullable().default(null),
        list: z.array(z.int()).default([1]),
      },
      ({ mode }) => ({ plain: 0.2, mild: 0.3, wild: 0.9 })[mode],
    );
    const result = await ranked(game, { runs: 60 }, ["custom", "world.tickMs"]);
    expect(
      Object.fromEntries(Object.entries(byPath(result)).map(([name, { from, to }]) => [name, [from, to]])),
    ).toEqual({
      one: [0, 2],
      none: [0, 1],
      share: [0, 0.1],
      high: [0.6, 1],
      "span.min": [7, 12],
      "span.max": [10, 18],
      flag: [true, false],
      mode: ["plain", "wild"],
    });
    expect(result.skipped.map(({ path, reason }) => `${path}: ${reason}`)).toEqual([
      "custom.nothing: it is null",
      "custom.list: it is a list",
      expect.stringMatching(/^world.tickMs: it sets the scale/),
    ]);
  });

  it("takes a pair of values, a bot's option and a field of the scenario", async () => {
    const knobs = { "end.afterMs": [10_000, 25_000], "players.0.bot.options.flee": null, "monsters.orc.hp": null };
    const result = await rank(await flawed("fair"), { knobs }, { runs: 60, workers: 0 });
    expect(result).toMatchObject({
      metric: "won",
      knobs: [{ path: "end.afterMs", from: 10_000, verdict: "matters" }, {}, {}],
    });
    expect(byPath(result)).toMatchObject({
      "players.0.bot.options.flee": { from: "far", to: "hide" },
      "monsters.orc.hp": { verdict: "inert" },
    });
  });

  it("shows that the crucifix's radius matters in vigil.yaml", async () => {
    const scenario = await loadScenario("examples/scenarios/vigil.yaml");
    const knobs = ["protection.crucifix.radiusMeters"];
    const [radius] = (await rank(scenario, { knobs }, { runs: 200, workers: 0, timeoutMs: 60_000 })).knobs;
    expect(radius).toMatchObject({ from: 2, to: 4.5, verdict: "matters" });
    expect(radius.effect.low).toBeGreaterThan(0);
  });

  it("by default takes every knob of the game and its ruleset, in few runs", async () => {
    const game = lottery({ luck: six }, ({ luck }) => luck / 10);
    const { knobs, runsPlayed } = await rank(changeScenario(game, { depth: 1 }), { metric: "wins" }, { runs: 60 });
    expect(knobs.length).toBeGreaterThan(200);
    expect(knobs.filter(({ verdict }) => verdict !== "inert")).toMatchObject([
      { path: "custom.luck", verdict: "matters" },
    ]);
    expect(runsPlayed).toBeLessThan(1500);
  });

  it.each([
    [{ knobs: ["hunt.warning"] }, /Did you mean "warningMs"/],
    [{ knobs: [] }, /it is empty/],
    [{ knobs: { "hunt.warningMs": [-1, 1] } }, /hunt\.warningMs: got -1/],
    [{ metric: "win" }, /"win" is not a metric/],
    [{ margin: 0 }, /margin: got 0/],
  ])("refuses %j", async (goal, message) => {
    await expect(rank(await flawed("fair"), goal)).rejects.toThrow(message);
  });
});
