import { describe, expect, it } from "vitest";
import {
  createGame,
  defaultConfig,
  hashState,
  loadGame,
  loadReplay,
  recordReplay,
  saveGame,
  saveReplay,
  step,
  verifyReplay,
} from "../../src/index.js";
import { goldenFiles, readGolden } from "./files.js";
import { coreWith } from "./later-release.js";

// What CONTRIBUTING.md allows a later release to change must leave the stored files as they are.

const saves = goldenFiles(/^version-1\/.*\.save\.json$/).map(readGolden);
const replays = goldenFiles(/^version-1\/.*\.replay\.json$/).map(readGolden);

function expectFrozenFilesToHold(core) {
  for (const save of saves) expect(core.hashState(core.loadGame(save))).toBe(JSON.parse(save).checksum);
  for (const replay of replays) expect(core.verifyReplay(replay).message).toBeUndefined();
  expect(Math.min(saves.length, replays.length)).toBeGreaterThanOrEqual(5);
}

describe("with other defaults", async () => {
  const core = await coreWith(/\/knob\.js$/, "fixtures/other-defaults.ts");

  it("a new game takes the new ones", () => {
    const { hunt, monsters } = core.createGame({ seed: 1 }).config;
    expect(hunt.warningMs).toBe(defaultConfig.hunt.warningMs + 1000);
    expect(monsters.wolf.flanks).toBe(!defaultConfig.monsters.wolf.flanks);
  });

  it("the frozen files hold", () => expectFrozenFilesToHold(core));

  it("so do the files that this release writes", () => {
    const { setup, steps } = loadReplay(readGolden("0.2.0/slingers.from-setup.replay.json"));
    const config = { monsters: { sniper: { extends: "koboldSlinger" }, wolf: { torch: {} } } };
    const replay = recordReplay(
      { ...setup, config },
      steps.slice(0, 8).map(({ action }) => action),
    );
    const { state } = verifyReplay(replay);
    expect(core.verifyReplay(saveReplay(replay)).state).toEqual(state);
    expect(core.loadGame(saveGame(state))).toEqual(state);
  });

  it.each([
    ["monsters", "wolf", "torch"],
    ["entities", "spirit", "shyOfCrowd"],
  ])("a new knob in %s.%s.%s, which may be null, is hashed only once it is turned", (family, name, group) => {
    core.NULLABLE_GROUPS[group].defaults.trial = false;
    const state = core.createGame({ seed: 1, config: { [family]: { [name]: { [group]: {} } } } });
    const hashWith = (trial) => {
      const config = structuredClone(state.config);
      config[family][name][group].trial = trial;
      return core.hashState({ ...state, config });
    };
    expect(hashWith(false)).toBe(core.hashState(state));
    expect(hashWith(true)).not.toBe(core.hashState(state));
  });
});

it("a new optional field on the state and on each sort of actor lasts through every action, and is hashed", () => {
  const sorts = ["players", "monsters", "entities"];
  const mark = (record) => ({ ...record, trial: 7 });
  const marked = (state) =>
    mark({ ...state, ...Object.fromEntries(sorts.map((sort) => [sort, state[sort].map(mark)])) });
  const lasted = new Set();
  for (const { setup, steps } of replays.map(loadReplay)) {
    let state = createGame(setup);
    for (const { action, hash } of steps) {
      const start = marked(state);
      const end = step(start, action).state;
      for (const sort of sorts) {
        for (const { id, trial } of end[sort].filter(({ id }) => start[sort].some((old) => old.id === id))) {
          expect(trial, `${id} after ${action.type}`).toBe(7);
          lasted.add(sort);
        }
      }
      expect([end.trial, hashState(end) === hash]).toEqual([7, false]);
      state = step(state, action).state;
    }
  }
  expect(lasted.size).toBe(3);
});

describe("with a second format version", async () => {
  const core = await coreWith(/\/format\.js$/, "fixtures/second-format.ts");

  it("the frozen files hold", () => expectFrozenFilesToHold(core));

  it("an old save opens in the new shape, keeps its hash, and saves as version 2", () => {
    core.MIGRATIONS[0] = {
      up: (older) => ({ ...older, depth: older.depth + 100 }),
      down: (newer) => ({ ...newer, depth: newer.depth - 100 }),
    };
    for (const save of saves) {
      const old = loadGame(save);
      const state = core.loadGame(core.saveGame(core.loadGame(save)));
      expect(state).toMatchObject({ formatVersion: 2, depth: old.depth + 100 });
      expect(core.hashState(state)).toBe(hashState(old));
      expect(core.hashState({ ...state, depth: old.depth })).not.toBe(hashState(old));
      expect(() => loadGame(core.saveGame(state))).toThrow(/format version 2, newer than version 1/);
    }
  });
});
