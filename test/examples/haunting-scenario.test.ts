import { expect, test } from "vitest";
import { changeScenario, compare, loadScenario, runScenario, simulate } from "wardlight/sim";
import { haunting } from "../../examples/haunting/ruleset.js";

const scenario = await loadScenario("examples/haunting/scenario.yaml");
const options = { runs: 24, workers: 0 };

test("the bots use every action, and win more than a guess would but not always", async () => {
  // With safe closets few runs end in a death, so these few runs are enough to judge the names.
  const { metrics, actions } = await simulate(changeScenario(scenario, { "hunt.hidingSearchChance": 0 }), options);
  expect(metrics.won.low).toBeGreaterThan(1 / 3);
  expect(metrics.won.mean).toBeLessThan(1);
  for (const name of ["setFlashlight", "setSwitch", "resetFuse", "nameGhost", "driveOff"])
    expect(actions[`haunting/${name}`].accepted, name).toBeGreaterThan(0);
});

test("a ghost that gathers speed scores differently from the same ghost without the knob", async () => {
  const stalked = changeScenario(scenario, { "custom.fixedKind": "stalker" });
  const plain = { "custom.ghosts.stalker.speedGainPerSecond": 0 };
  const { variants } = await compare(stalked, { plain }, options);
  expect(variants[0].metrics.won.mean).toBe(0);
  expect(variants[0].differences.won.high).toBeLessThan(0);
});

test("with a meter and a crucifix the bots name a stalker that never hunted, and the run replays", async () => {
  const changes = { "custom.fixedKind": "stalker", "data.instruments": ["meter"], "players.0.loadout": ["crucifix"] };
  const { replay, state, events } = await runScenario(changeScenario(scenario, changes), { seed: 3 });
  const types = events.map(({ type }) => type);
  expect([state.data.outcome, types.includes("huntPrevented"), types.includes("huntStarted")]).toEqual([
    "solved",
    true,
    false,
  ]);
  expect(haunting.verifyReplay(replay)).toEqual({ ok: true, state });
});
