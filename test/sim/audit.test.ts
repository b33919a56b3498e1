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

  it("does not compare a bot with itself, nor call a play the best that camping beats", async () => {
    const scenario = await flawed("safe-spot");
    const result = await audit(scenario, {}, { ...HERE, runs: 100 });
    expect(result.cleared.at(-1).message).toBe(
      "The bot warden plays well enough: no better play was found for its loadout.",
    );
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

  it("warns without an objective, and where the map varies", async () => {
    const scenario = parseScenario({ map: { oneOf: ["@.>", "@..>"] }, players: [{ bot: "sneaker" }] });
    const { warnings, metric } = await audit(scenario, {}, { ...HERE, runs: 10 });
    expect(metric).toBe("survived");
    expect(warnings).toEqual([
      expect.stringMatching(/^objective: there is none/),
      expect.stringMatching(/camping is not tried/),
    ]);
  });

  it("refuses a metric that is no rate", async () => {
    await expect(audit(await flawed("fair"), { metric: "timeAliveMs" }, HERE)).rejects.toThrow(/is not a rate/);
  });
});
