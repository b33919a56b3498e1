import { describe, expect, it } from "vitest";
import { audit, parseScenario, rank, renderReport, search } from "../../src/sim/index.js";
import { errorOf, flawed } from "./lab.js";

// What rank, search and audit share. The threads run dist/, so these tests need a build.

const PATIENT = { runs: 20, timeoutMs: 60_000 };

describe.each([
  ["rank", (scenario, options) => rank(scenario, { knobs: ["hunt.warningMs", "hunt.graceMs", "noise"] }, options)],
  ["search", (scenario, options) => search(scenario, {}, options)],
  ["audit", (scenario, options) => audit(scenario, {}, options)],
])("%s", (_, ask) => {
  it("gives the same bytes and rows on threads, and a progress that rises to its end", async () => {
    const scenario = await flawed("safe-spot");
    const answerOn = async (workers) => {
      const [rows, progress] = [[], []];
      const listeners = { onRun: (row) => rows.push(row), onProgress: (each) => progress.push(each) };
      return { result: await ask(scenario, { ...PATIENT, workers, ...listeners }), rows, progress };
    };
    const alone = await answerOn(0);
    expect(JSON.stringify(await answerOn(2))).toBe(JSON.stringify(alone));
    const { result, rows, progress } = alone;
    expect([rows.length, progress.at(-1)]).toEqual([result.runsPlayed, { runs: rows.length, totalRuns: rows.length }]);
    expect(
      progress.filter(({ runs, totalRuns }, index) => runs > totalRuns || runs < progress[index - 1]?.runs),
    ).toEqual([]);
  });

  it.each([1, 25])("aborted after %i runs, claims nothing and can be reported", async (runs) => {
    const scenario = await flawed("safe-spot");
    const abort = new AbortController();
    const onProgress = (progress) => progress.runs >= runs && abort.abort();
    const result = await ask(scenario, { ...PATIENT, workers: 0, signal: abort.signal, onProgress });
    expect(result).toMatchObject({ interrupted: true, runsPlayed: expect.toSatisfy((played) => played < runs + 10) });
    expect([result.findings ?? [], result.tied ?? true]).toEqual([[], true]);
    expect((result.knobs ?? []).filter(({ verdict }) => verdict !== "unclear")).toEqual([]);
    expect(/<main>.*<\/main>/s.exec(renderReport(scenario, result))[0]).not.toMatch(/NaN|undefined|Infinity/);
  });

  it("keeps its finished runs when a metric fails", async () => {
    let calls = 0;
    const brittle = () => (++calls > 12 ? Number.NaN : 0);
    const scenario = parseScenario({ ...(await flawed("safe-spot")), module: { metrics: { brittle } } });
    const error = await errorOf(() => ask(scenario, PATIENT));
    expect(error.message).toMatch(/seed 1:\d+, .*"brittle" failed/);
    expect(error.partial).toMatchObject({ interrupted: true, runsPlayed: 12 });
  });
});
