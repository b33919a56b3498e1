import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { compareAgainst, loadBaseline, loadScenario, saveBaseline } from "../../src/sim/index.js";
import { goldenFiles, readGolden } from "./files.js";

it.each(goldenFiles(/^baselines\/.*\.baseline\.json$/))(
  "%s opens whole, and its scenario has not drifted",
  async (path) => {
    const text = readGolden(path);
    expect(saveBaseline(loadBaseline(text))).toBe(text);
    const scenario = await loadScenario(
      fileURLToPath(new URL(path.replace(/baseline\.json$/, "scenario.yaml"), import.meta.url)),
    );
    const { variants } = await compareAgainst(scenario, text, { workers: 0, timeoutMs: 60_000 });
    const names = JSON.parse(text).metrics.map(({ name }) => name);
    expect(names.map((name) => variants[0].differences[name].mean)).toEqual(names.map(() => 0));
  },
);
