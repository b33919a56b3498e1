import { describe, expect, it } from "vitest";
import { audit, search } from "../../src/sim/index.js";
import { kitGame, kitOf } from "./kit-game.js";

const HERE = { workers: 0, runs: 100 };

describe("picks", () => {
  it.each([
    [{ of: ["a", "b", "a"] }, /of\[2\].*listed twice/],
    [{ of: ["a", "b"], repeats: true }, /repeats.*Add choose/],
    [{ of: ["a"] }, /one value is no choice/],
    [{ of: ["a"], choose: 0 }, /choose/],
    [{ of: ["a"], chose: 1 }, /Did you mean "choose"/],
  ])("%j is a fault", (pick, message) => {
    expect(() => kitGame(() => 1, { picks: { "data.kit": pick } })).toThrow(message);
  });

  it.each([
    ["data.role", { of: ["scout", "burte"] }, /picks.*of\[1\].*"brute"/],
    ["data.kitt", { of: ["a"], choose: 1 }, /picks.*kitt/],
    [
      "players.0.loadout",
      { of: ["sage"], choose: 9, repeats: true },
      /choose: the list may hold from 0 to 9 values, but with/,
    ],
  ])("that the scenario would refuse at %s are an error before any run", async (path, pick, message) => {
    const runs = [];
    const scenario = kitGame(() => 1, { picks: { [path]: pick } });
    await expect(audit(scenario, {}, { ...HERE, onRun: (run) => runs.push(run) })).rejects.toThrow(message);
    expect(runs).toEqual([]);
  });

  it("cannot be of a bot", () => {
    expect(() => kitGame(() => 1, { picks: { "players.0.bot": { of: ["mine", "thief"] } } })).toThrow(
      /a bot is no pick/,
    );
  });

  it("may be of items, of a bot's option and for each player, and a name that two share gets its path", async () => {
    const picks = {
      "players.*.inventory": { choose: 1, of: [{ type: "torch" }, { type: "other", name: "rope" }] },
      "players.0.bot.options.tools": { choose: 1, of: ["rope"] },
    };
    const scenario = kitGame(() => 0.5, { map: "@@.", players: [{ bot: "mine" }, { bot: "mine" }], picks });
    const { worth } = await audit(scenario, {}, { workers: 0, runs: 10 });
    expect(worth.map(({ subject }) => subject)).toEqual([
      "torch",
      "players.*.inventory=rope",
      "players.0.bot.options.tools=rope",
    ]);
  });

  it("are what search tries by default, with empty slots for a value that is a burden", async () => {
    const chanceOf = (has, { role }) => 0.4 + 0.3 * has("rope") - 0.3 * has("anvil") + 0.3 * (role === "cook");
    const picks = { ...kitOf(2, ["anvil", "rope"]).picks, "data.role": { of: ["scout", "cook"] } };
    const { best, candidates, metric } = await search(kitGame(chanceOf, { picks }), {}, HERE);
    expect([metric, candidates, best.values]).toEqual(["won", 8, { "data.kit": ["rope"], "data.role": "cook" }]);
  });
});
