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
  ])("that the scenario would refuse at %s are an error before any run", async (path, pick, message) => {
    const runs = [];
    const scenario = kitGame(() => 1, { picks: { [path]: pick } });
    await expect(audit(scenario, {}, { ...HERE, onRun: (run) => runs.push(run) })).rejects.toThrow(message);
    expect(runs).toEqual([]);
  });

  it("are what search tries by default, with empty slots for a value that is a burden", async () => {
    const chanceOf = (has, { role }) => 0.4 + 0.3 * has("rope") - 0.3 * has("anvil") + 0.3 * (role === "cook");
    const picks = { ...kitOf(2, ["anvil", "rope"]).picks, "data.role": { of: ["scout", "cook"] } };
    const { best, candidates, metric } = await search(kitGame(chanceOf, { picks }), {}, HERE);
    expect([metric, candidates, best.values]).toEqual(["won", 8, { "data.kit": ["rope"], "data.role": "cook" }]);
  });
});
