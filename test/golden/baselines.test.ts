import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { compareAgainst, loadBaseline, loadScenario, saveBaseline } from "../../src/sim/index.js";
import { goldenFiles, readGolden } from "./files.js";

// A scenario takes today's defaults and bots, so it may have drifted from its baseline.

it.each(goldenFiles(/^baselines\/.*\.baseline\.json$/))(
  "%s opens whole, and each of its metrics is compared with today's runs",
  async (path) => {
    const text = readGolden(path);
    expect(saveBaseline(loadBaseline(text))).toBe(text);
    const scenario = await loadScenario(
      fileURLToPath(new URL(path.replace(/baseline\.json$/, "scenario.yaml"), import.meta.url)),
    );
    const { runs, baseline, variants } = await compareAgainst(scenario, text, { workers: 0, timeoutMs: 60_000 });
    const [now] = variants;
    const stored = JSON.parse(text);
    expect([runs, baseline.survival]).toEqual([stored.runs, stored.survival]);
    for (const { name, values } of stored.metrics) {
      const mean = values.reduce((sum, value) => sum + value) / runs;
      expect(baseline.metrics[name].mean, name).toBeCloseTo(mean, 6);
      expect(now.differences[name].mean, name).toBeCloseTo(now.metrics[name].mean - mean, 6);
    }
  },
);
