import { expect, test } from "vitest";
import { compare, explore, loadScenario, parseScenario, runScenario } from "wardlight/sim";
import { heist } from "../../examples/stealth/heist.js";

const scenario = await loadScenario("examples/stealth/scenario.yaml");

test("the burglar uses each of the game's actions on its way through three floors, and the run replays", () => {
  const { events, state, replay } = runScenario(scenario, { seed: 1 });
  expect(events.map(({ name }) => name)).toEqual(expect.arrayContaining(["doused", "thrown", "unlocked", "escaped"]));
  expect(state.data).toMatchObject({ floor: 3, escaped: true });
  expect(heist.verifyReplay(replay).ok).toBe(true);
});

test("the outcome is in doubt, and worse without torches", async () => {
  const { baseline, variants } = await compare(scenario, [{ "custom.torches": 0 }], { runs: 16, workers: 1 });
  expect(baseline.metrics.won.mean).toBeGreaterThan(0.3);
  expect(baseline.metrics.won.mean).toBeLessThan(0.95);
  expect(variants[0].differences.won.high).toBeLessThan(0);
});

test("the explorer gets past the guards, and through a floor that is drawn otherwise than in its calm game", async () => {
  const module = { ruleset: heist, metrics: { won: ({ state }) => state.data.floor === 3 } };
  const withoutBot = parseScenario({ ...scenario, module, players: [{}] });
  const { shortestWin } = await explore(withoutBot, {}, { seed: 103, steps: 15_000 });
  expect(heist.verifyReplay(shortestWin.replay)).toMatchObject({ ok: true, state: { data: { floor: 3 } } });
});
