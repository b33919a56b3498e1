import { describe, expect, it } from "vitest";
import { audit, changeScenario, parseScenario, renderReport, runScenario } from "../../src/sim/index.js";
import { flawed } from "./lab.js";

const HERE = { workers: 0, timeoutMs: 60_000 };
const namesOf = (findings) => findings.map(({ kind, subject }) => `${kind} ${subject}`);

describe("audit", () => {
  it.each([
    ["too-easy", 100, "tooEasy won", 1, /^It is too easy: won is 100\.0% \(9\d.*for warden with no items\.$/],
    ["too-hard", 200, "tooHard won", 0, /^It is too hard: won is \d\.\d% /],
    ["safe-spot", 40, "safeSpot 8,2", 1, /^The tile 8,2 is a safe spot: .* points \(/],
  ])("names the flaw of %s first, with a run that shows it", async (name, runs, flaw, won, message) => {
    const scenario = await flawed(name);
    const { findings } = await audit(scenario, {}, { ...HERE, runs });
    expect(namesOf(findings)[0]).toBe(flaw);
    const [finding] = findings;
    expect(finding.message).toMatch(message);
    expect(runScenario(changeScenario(scenario, finding.changes), { seed: finding.seed }).metrics.won).toBe(won);
  });

  it("does not call a play the best that camping beats", async () => {
    const scenario = await flawed("safe-spot");
    const result = await audit(scenario, {}, { ...HERE, runs: 40 });
    expect(renderReport(scenario, result)).toContain("Camping aside, the best play is warden");
  });

  it("reports nothing beside a game that is too hard", async () => {
    const result = await audit(await flawed("too-hard"), {}, { ...HERE, runs: 200 });
    expect([result.findings.length, result.unclear, result.cleared]).toEqual([1, [], []]);
  });

  it("takes a lack of evidence for none", async () => {
    const { findings, unclear } = await audit(await flawed("too-easy"), {}, { ...HERE, runs: 3 });
    expect(findings).toEqual([]);
    expect(namesOf(unclear)).toContain("tooEasy won");
  });

  it("warns where idling may win, and tries no camping where the map varies", async () => {
    const scenario = parseScenario({
      map: { oneOf: ["@..", "@..."] },
      players: [{ bot: "camper" }],
      end: { afterMs: 500 },
    });
    const { warnings, metric, skipped } = await audit(scenario, {}, { ...HERE, runs: 10 });
    expect([metric, warnings]).toEqual(["survived", [expect.stringMatching(/^objective: there is none/)]]);
    expect(skipped).toMatchObject([{ kind: "safeSpot", reason: expect.stringContaining("map differs") }]);
  });

  it("refuses a metric that is no rate", async () => {
    await expect(audit(await flawed("fair"), { metric: "timeAliveMs" }, HERE)).rejects.toThrow(/is not a rate/);
  });
});
