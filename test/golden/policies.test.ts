import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { loadScenario, runScenario, savePolicy } from "../../src/sim/index.js";
import { goldenFiles, readGolden } from "./files.js";

it.each(goldenFiles(/^policies\/.*\.policy\.json$/))("%s opens whole, and its bot does what it did", async (path) => {
  const sibling = (ending) => path.replace(/policy\.json$/, ending);
  const scenario = await loadScenario(fileURLToPath(new URL(sibling("scenario.yaml"), import.meta.url)));
  expect(savePolicy(scenario.players[0].bot.options.policy)).toBe(readGolden(path));
  const { replay, metrics } = runScenario(scenario);
  const deeds = replay.steps
    .filter(({ action }) => action.paced && action.type !== "movePlayer")
    .map(({ action: { type, kind = "" } }) => `${type} ${kind}`.trim());
  expect([...deeds, metrics.escaped]).toEqual([...readGolden(sibling("deeds.txt")).trim().split("\n"), 1]);
});
