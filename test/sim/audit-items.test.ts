import { describe, expect, it } from "vitest";
import { audit, changeScenario, runScenario } from "../../src/sim/index.js";
import { flawed } from "./lab.js";

const HERE = { workers: 0, timeoutMs: 60_000 };
const namesOf = (findings) => findings.map(({ kind, subject }) => `${kind} ${subject}`);

describe("an audit that searches the loadouts", () => {
  it.each([
    ["dominant-item", "dominantItem sage", 1, /^Sage crowds out the other items: with 2 × sage in place of/],
    ["skill-gap", "skillGap investigator", 0, /^The bot investigator plays badly.*warden/],
  ])("names the flaw of %s first", async (name, flaw, won, message) => {
    const scenario = await flawed(name);
    const { findings } = await audit(scenario, {}, { ...HERE, runs: 40 });
    const [{ changes, seed }] = findings;
    expect([namesOf(findings)[0], findings[0].message]).toEqual([flaw, expect.stringMatching(message)]);
    expect(runScenario(changeScenario(scenario, changes), { seed }).metrics.won).toBe(won);
  });

  it("says what a useless salt is for, and shows a run of the loadout that it names, in which an entity meets it", async () => {
    const scenario = await flawed("useless-item");
    const { findings } = await audit(scenario, { margin: 0.15 }, { ...HERE, runs: 60 });
    expect(findings).toMatchObject([
      { kind: "uselessItem", subject: "salt", message: expect.stringContaining("identify") },
    ]);
    const [{ message, changes, seed }] = findings;
    expect(message).toContain(`: with ${changes["players.0.loadout"].join(" + ")} in place of`);
    const { events } = runScenario(changeScenario(scenario, changes), { seed });
    expect(events.some(({ type }) => type === "saltTriggered" || type === "saltIgnored")).toBe(true);
  });

  it.each([
    [
      "no entity hunts, though only salt and sage identify",
      "fair",
      { "hunt.attemptChancePerSecond": 0, "entities.0.kind": "wraith" },
    ],
    ["a hunter can never kill", "useless-item", { "hunt.graceMs": 600_000 }],
  ])("is too easy where %s", async (_, name, changes) => {
    const { findings } = await audit(changeScenario(await flawed(name), changes), {}, { ...HERE, runs: 100 });
    expect(namesOf(findings)[0]).toBe("tooEasy won");
  });

  it("finds nothing in a fair game, and accounts for every check", async () => {
    const result = await audit(await flawed("fair"), {}, { ...HERE, runs: 60 });
    expect([result.findings, result.warnings]).toEqual([[], []]);
    expect(new Set(namesOf([...result.unclear, ...result.cleared, ...result.skipped])).size).toBe(10);
    expect(result.bestPlay.changes["players.0.loadout"]).toEqual(["crucifix", "sage", "salt"]);
  });
});
