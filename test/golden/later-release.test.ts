import { describe, expect, it } from "vitest";
import { hashState, loadGame, loadReplay, recordReplay, saveGame, saveReplay, verifyReplay } from "../../src/index.js";
import { goldenFiles, readGolden } from "./files.js";
import { coreAfter } from "./later-release.js";

// Each test makes the changes that a later release might, as CONTRIBUTING.md describes them, and opens the frozen files.

const saves = goldenFiles(/^version-1\/.*\.save\.json$/).map(readGolden);
const replays = goldenFiles(/^version-1\/.*\.replay\.json$/).map(readGolden);

function expectFrozenFilesToHold(core) {
  for (const save of saves) expect(core.hashState(core.loadGame(save))).toBe(JSON.parse(save).checksum);
  for (const replay of replays) expect(core.verifyReplay(replay).message).toBeUndefined();
  expect(Math.min(saves.length, replays.length)).toBeGreaterThanOrEqual(5);
}

const before = (anchor, addition) => [anchor, `${addition} ${anchor}`];

describe("with defaults changed, each in its own line", async () => {
  const core = await coreAfter({
    "model/knobs/world.ts": [
      ["stepVolume: count(5", "stepVolume: count(6"],
      ["combatVolume: count(4", "combatVolume: count(9"],
    ],
    "model/knobs/hunt.ts": [["warningMs: milliseconds(3000", "warningMs: milliseconds(1000"]],
    "model/knobs/kinds.ts": [
      ["flanks: flag(false", "flanks: flag(true"],
      ["spawnChance: 0.12", "spawnChance: 1"],
      ["wolf: monsterKind({", "wolf: monsterKind({ torch: {},"],
    ],
  });

  it("a new game takes the new defaults", () => {
    expect(core.createGame({ seed: 1 }).config.noise).toEqual({ stepVolume: 6, barrierSteps: 2, combatVolume: 9 });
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
});

describe("with a new knob at the top of a kind, and in each group that may be null", async () => {
  const knob = 'trial: flag(false, ""),';
  const core = await coreAfter({
    "model/knobs/kinds.ts": [
      before("bonusFuel: count(", knob),
      before("players: count(FIRST", knob),
      before("wanderChance: chance(", knob),
      before("bonusFuel: 0,", "trial: false,"),
      before("players: 2, radiusMeters: 7 };", "trial: false,"),
    ],
  });

  it("the frozen files hold", () => expectFrozenFilesToHold(core));

  it("the knob is hashed once it is turned", () => {
    const configs = [
      { monsters: { wolf: { torch: {} } } },
      { monsters: { wolf: { torch: { trial: true } } } },
      { entities: { spirit: { shyOfCrowd: {} } } },
      { entities: { spirit: { shyOfCrowd: { trial: true } } } },
    ];
    expect(new Set(configs.map((config) => core.hashState(core.createGame({ seed: 1, config })))).size).toBe(4);
  });
});

describe("with a new optional field on the state and on each sort of actor", async () => {
  const field = "trial: z.optional(whole),";
  const core = await coreAfter({
    "game/state-schema.ts": ["seed: seedText", "alive: flag", "provoked: flag", "home: position"].map((anchor) =>
      before(anchor, field),
    ),
  });

  it("the frozen files hold", () => expectFrozenFilesToHold(core));

  it("the field lasts through every action and a save, and is hashed", () => {
    const mark = (record) => ({ ...record, trial: 7 });
    const marked = (state) =>
      mark({
        ...state,
        players: state.players.map(mark),
        monsters: state.monsters.map(mark),
        entities: state.entities.map(mark),
      });
    const sorts = ["players", "monsters", "entities"];
    const lasted = new Set();
    for (const { setup, steps } of replays.map(core.loadReplay)) {
      let state = core.createGame(setup);
      for (const { action, hash } of steps) {
        const start = marked(state);
        const end = core.step(start, action).state;
        const loaded = core.loadGame(core.saveGame(end));
        for (const sort of sorts) {
          for (const { id, trial } of loaded[sort].filter(({ id }) => start[sort].some((old) => old.id === id))) {
            expect(trial, `${id} after ${action.type}`).toBe(7);
            lasted.add(sort);
          }
        }
        expect([loaded.trial, core.hashState(loaded) === hash]).toEqual([7, false]);
        state = core.step(state, action).state;
      }
    }
    expect(lasted.size).toBe(3);
  });
});

describe("with a migration that renames a field and adds a required one", async () => {
  const migration = `{
    up: ({ ["last" + "Sage"]: sage, ...rest }) => ({ ...rest, latestSage: sage, weather: "clear" }),
    down: ({ latestSage, weather, ...rest }) => ({ ...rest, ["last" + "Sage"]: latestSage, ...(weather !== "clear" && { weather }) }),
  }`;
  const core = await coreAfter(
    {
      "model/format.ts": [["Migration[] = [", `Migration[] = [${migration},`]],
      "game/state-schema.ts": [before("seed: seedText", "weather: name,")],
      "game/create.ts": [before("timeMs: 0,", 'weather: "clear",')],
    },
    (text) => text.replaceAll("lastSage", "latestSage"),
  );

  it("the frozen files hold", () => expectFrozenFilesToHold(core));

  it("an old save opens in the new shape, keeps its hash, and saves as version 2", () => {
    for (const save of saves) {
      const old = loadGame(save);
      const state = core.loadGame(core.saveGame(core.loadGame(save)));
      expect(state).toMatchObject({ formatVersion: 2, latestSage: old.lastSage, weather: "clear" });
      expect(state).not.toHaveProperty("lastSage");
      expect(core.hashState(state)).toBe(hashState(old));
      expect(core.hashState({ ...state, weather: "fog" })).not.toBe(hashState(old));
      expect(() => loadGame(core.saveGame(state))).toThrow(/format version 2, newer than version 1/);
    }
    expect(core.hashState(core.verifyReplay(replays[0]).state)).toBe(hashState(verifyReplay(replays[0]).state));
  });
});
