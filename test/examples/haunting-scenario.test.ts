import { expect, test } from "vitest";
import { changeScenario, compare, loadScenario, runScenario, simulate } from "wardlight/sim";
import { haunting } from "../../examples/haunting/ruleset.js";

/** With so little sanity the first hunt comes early, which keeps the runs short. */
const scenario = changeScenario(await loadScenario("examples/haunting/scenario.yaml"), {
  "sanity.start": 75,
  "hunt.durationMs": { min: 10_000, max: 10_000 },
});
const options = { runs: 24, workers: 0 };

test("the bots close every case, and solve more than a guess would but not all", async () => {
  const { solved, mistaken, lost } = (await simulate(scenario, options)).metrics;
  expect(solved.mean + mistaken.mean + lost.mean).toBeCloseTo(1);
  expect(solved.low).toBeGreaterThan(1 / 3);
  expect(solved.mean).toBeLessThan(1);
});

test("a ghost that gathers speed scores differently from the same ghost without the knob", async () => {
  const stalked = changeScenario(scenario, { "custom.fixedKind": "stalker" });
  const plain = { "custom.ghosts.stalker.speedGainPerSecond": 0 };
  const { variants } = await compare(stalked, { plain }, options);
  expect(variants[0].metrics.solved.mean).toBe(0);
  expect(variants[0].differences.solved.high).toBeLessThan(0);
});

test("a run's replay verifies under the ruleset", async () => {
  const { replay, state } = await runScenario(scenario, { seed: 3 });
  expect(state.data.outcome).not.toBe("open");
  expect(haunting.verifyReplay(replay)).toEqual({ ok: true, state });
});
