import { describe, expect, it } from "vitest";
import * as z from "zod";
import { defineBot, parseScenario, search } from "../../src/sim/index.js";
import { lottery } from "./lab.js";
import { covers } from "./samples.js";

const KNOBS = { x: z.int().default(0), y: z.int().default(0) };
const over = { "custom.x": { min: 1, max: 6 }, "custom.y": { min: 1, max: 6 } };
const hill = ({ x, y }) => Math.max(0.05, 0.85 - 0.2 * (Math.abs(x - 4) + Math.abs(y - 2)));

describe("search", () => {
  it("finds the top of a hill in a quarter of the grid's runs, and measures it on other seeds", async () => {
    const seeds = [];
    const options = { runs: 200, onRun: ({ seed }) => seeds.push(seed) };
    const result = await search(lottery(KNOBS, hill, { shuffles: true }), { over, maximize: "wins" }, options);
    expect(result).toMatchObject({ candidates: 36, tied: false, best: { values: { "custom.x": 4, "custom.y": 2 } } });
    expect(covers(result.best.metrics.wins, 0.85)).toBe(true);
    expect(result.runsPlayed).toBe(seeds.length);
    expect(result.runsPlayed).toBeLessThanOrEqual((36 * 200) / 4);
    expect(seeds.filter((seed) => seed.startsWith("1:fresh:"))).toHaveLength(3 * result.runs);
  });

  it("minimizes", async () => {
    const valley = lottery(KNOBS, (knobs) => 1 - hill(knobs));
    const { best, direction } = await search(valley, { over, minimize: "wins" }, { runs: 100 });
    expect([best.values, direction]).toEqual([{ "custom.x": 4, "custom.y": 2 }, "minimize"]);
  });

  it("calls equals tied, and does not report the winner's luck as its chance", async () => {
    const flat = lottery(KNOBS, () => 0.5, { shuffles: true });
    const { best, tied, runnersUp } = await search(flat, { over, maximize: "wins" }, { runs: 200 });
    expect([tied, runnersUp.length, covers(best.metrics.wins, 0.5)]).toEqual([true, 2, true]);
  });

  it.each([
    ["plays leaders that 400 runs do not part further, within its budget", {}, 0.5, true],
    ["keeps to the runs that it was given", { runs: 400 }, 0.5, false],
    ["spends nothing more on leaders that win alike in every run", {}, 1, false],
  ])("%s", async (_, options, chance, goesOn) => {
    const runsOfSeed = [];
    const onRun = ({ seed }) => runsOfSeed.push(Number(seed.match(/^1:(\d+)$/)?.[1] ?? 0));
    const game = lottery(KNOBS, ({ x }) => (x <= 3 ? chance : 0), { shuffles: true });
    const goal = { over: { "custom.x": { min: 1, max: 60 } }, maximize: "wins" };
    const { runsPlayed } = await search(game, goal, { ...options, onRun });
    expect(runsOfSeed.some((run) => run >= 400)).toBe(goesOn);
    expect(runsPlayed).toBeLessThanOrEqual((60 * 400) / 4);
  });

  it("tries the enums, switches and ranges of a user's bot by default", async () => {
    const runner = defineBot({
      options: z.object({
        way: z.enum(["west", "east"]).default("west"),
        dawdles: z.boolean().default(true),
        stride: z.number().min(0.2).max(1).default(0.2),
        motto: z.string().default("onward"),
      }),
      think: ({ self, timeMs }, memory, _, { options: { way, dawdles, stride } }) => {
        const to = { x: self.position.x + (way === "east" ? stride : -stride), y: 0 };
        return { actions: dawdles && timeMs < 1000 ? [] : [{ type: "movePlayer", to }], memory };
      },
    });
    const fields = {
      map: "#@......>#",
      module: { bots: { runner } },
      players: [{ bot: "runner" }],
      end: { afterMs: 6000 },
    };
    const { best, candidates } = await search(parseScenario(fields), { minimize: "timeAliveMs" }, { runs: 20 });
    expect([candidates, Object.values(best.values)]).toEqual([20, ["east", false, 1]]);
  });

  it.each([
    [{ over, maximize: "wins", minimize: "wins" }, /not both/],
    [{ over: {} }, /over: it is empty/],
    [{}, /no picks and no bot's options/],
    [{ over, maximize: "win" }, /maximize: "win" is not a metric/],
    [{ over: { "custom.z": [1] } }, /custom\.z/],
    [{ over: { "custom.x": { min: 0, max: 5000 } } }, /5001.*4096|5,001.*4,096/],
  ])("refuses %j", async (goal, message) => {
    await expect(search(lottery(KNOBS, hill), goal)).rejects.toThrow(message);
  });
});
