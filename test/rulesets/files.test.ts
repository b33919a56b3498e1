import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import {
  createGame,
  defineRuleset,
  hashState,
  loadGame,
  loadReplay,
  parseMap,
  recordReplay,
  run,
  saveGame,
  saveReplay,
  verifyReplay,
} from "../../src/index.js";
import { throughJson } from "../properties/games.js";
import { expectError } from "../support/errors.js";
import { write } from "../support/rulesets.js";
import { at, errorOf } from "../support/scene.js";

const whole = (value) => z._default(z.int(), value);
const heistWith = (changes = {}) =>
  defineRuleset({
    name: "heist",
    knobs: z.object({ bounty: whole(5) }),
    data: z.object({ gold: whole(0), luck: z.optional(z.number()) }),
    actions: {
      loot: {
        byPlayers: true,
        apply: ({ data, knobs, random }) => [write({ luck: random(), gold: data.gold + knobs.bounty })],
      },
    },
    ...changes,
  });
const heist = heistWith();
const setup = { seed: 1, map: parseMap("@..") };
const actions = [
  { type: "advance", ms: 100.5 },
  { type: "movePlayer", to: at(1, 0) },
  { type: "heist/loot" },
  { type: "setConfig", config: { custom: { bounty: 2 } } },
  { type: "heist/loot" },
];
const { state } = heist.run(heist.createGame(setup), actions);
const save = saveGame(state);

describe("a ruleset's save", () => {
  it("opens as it was, with or without the ruleset", () => {
    for (const load of [heist.loadGame, loadGame]) {
      expect(load(save)).toEqual(state);
      expect(saveGame(load(save))).toBe(save);
      expect(heist.run(load(save), actions)).toEqual(heist.run(state, actions));
    }
  });

  it("keeps the order of its data's keys", () => {
    const rules = heistWith({ data: z.object({ a: z.optional(z.int()), b: z.optional(z.int()) }) });
    const { state } = rules.run(rules.createGame(setup), [write({ b: 1 }), write({ a: 1 })]);
    expect(Object.keys(rules.loadGame(saveGame(state)).data)).toEqual(["b", "a"]);
  });

  it("is refused by name by another ruleset, as a plain one is", () => {
    expectError(
      () => heistWith({ name: "raid" }).loadGame(save),
      "invalidSave",
      /"raid": this save belongs to the ruleset "heist"/,
    );
    expectError(
      () => heist.loadGame(saveGame(createGame(setup))),
      "invalidSave",
      /"heist": this save belongs to no ruleset/,
    );
  });

  it("gains the defaults of new keys and knobs, and keeps its own values", () => {
    const later = heistWith({
      knobs: z.object({ bounty: whole(9), toll: whole(1) }),
      data: z.object({ gold: whole(0), luck: z.number(), keys: whole(4) }),
    });
    expect(later.loadGame(save)).toMatchObject({
      data: { gold: 7, keys: 4 },
      config: { custom: { bounty: 2, toll: 1 } },
    });
    const fresh = heist.createGame(setup);
    expect(hashState(heistWith({ knobs: later.knobsSchema }).loadGame(saveGame(fresh)))).toBe(hashState(fresh));
  });

  it("is refused where it does not fit the schemas", () => {
    expectError(
      () => heistWith({ data: z.object({ gold: z.string() }) }).loadGame(save),
      "invalidSave",
      /data\.luck: unknown key.*data\.gold: got 7/s,
    );
    expectError(
      () => heistWith({ knobs: z.object({}) }).loadGame(save),
      "invalidSave",
      /config\.custom\.bounty: unknown key/,
    );
  });

  it("cannot lose its data, nor a plain one gain knobs", () => {
    const { data: _data, ...dataless } = throughJson(state);
    const { ruleset: _ruleset, ...plain } = throughJson(state);
    expectError(() => loadGame(dataless), "invalidSave", /data: is missing/);
    expectError(() => loadGame(plain), "invalidSave", /config\.custom: these knobs belong to a ruleset/);
  });

  it("of an older version goes through migrate, which may change its copy in place", () => {
    const migrate = (stored, fromVersion) => {
      stored.data = { coins: stored.data.gold * 10 + fromVersion };
      stored.config.players.hp = 99;
      return stored;
    };
    const third = heistWith({ version: 3, data: z.object({ coins: z.int(), gems: whole(2) }), migrate });
    const opened = third.loadGame(save);
    expect(opened).toMatchObject({
      data: { coins: 71, gems: 2 },
      config: { players: { hp: 99 } },
      ruleset: { version: 3, random: state.ruleset.random },
    });
    expect(third.loadGame(saveGame(opened))).toEqual(opened);
    expectError(
      () => heist.loadGame(saveGame(opened)),
      "invalidSave",
      /version 3 of "heist", and the rules are of version 1\. Update/,
    );
  });

  it("of an older version is otherwise refused with both versions", () => {
    expectError(
      () => heistWith({ version: 2 }).loadGame(save),
      "invalidSave",
      /version 1 of "heist", and the rules are of version 2\. Give/,
    );
  });

  it.each([
    [() => undefined, /it returned nothing\. Return the whole state/],
    [async (stored) => stored, /it returned a promise/],
    [(stored) => stored.nothing.at.all, /it threw TypeError/],
    [(stored) => ({ ...stored, turn: -1 }), /turn: got -1/],
  ])("names a migrate that fails: %#", (migrate, message) => {
    const error = errorOf(() => heistWith({ version: 2, migrate }).loadGame(save));
    expect(error.message).toMatch(/^heist: migrate failed/);
    expect(error.message).toMatch(message);
  });
});

describe("the hash", () => {
  const hashOf = (rules, more) => hashState(rules.createGame({ ...setup, ...more }));

  it("leaves out the version, and knobs at their defaults", () => {
    expect(hashOf(heistWith({ version: 7, knobs: z.object({ bounty: whole(6), toll: whole(1) }) }))).toBe(
      hashOf(heist),
    );
  });

  it("covers the name, the data, a turned knob and the stream", () => {
    const drawn = heistWith({ onFloor: ({ random }) => void random() });
    const hashes = [
      hashOf(heist),
      hashOf(heistWith({ name: "raid" })),
      hashOf(heist, { data: { gold: 1 } }),
      hashOf(heist, { config: { custom: { bounty: 6 } } }),
      hashOf(drawn),
    ];
    expect(new Set(hashes).size).toBe(5);
  });
});

describe.each([
  ["a setup", { ...setup, data: { gold: 3 }, config: { custom: {} } }],
  ["a state", heist.step(heist.createGame(setup), { type: "advance", ms: 1234.5 }).state],
])("a ruleset's replay from %s", (_, start) => {
  const replay = heist.recordReplay(start, actions);
  const text = saveReplay(replay);

  it("holds only the actions from outside, and verifies", () => {
    expect(replay).toMatchObject({
      ruleset: { name: "heist", version: 1 },
      steps: actions.map((action) => ({ action })),
    });
    expect([heist.loadReplay(text), loadReplay(text)]).toEqual([replay, replay]);
    const first = "formatVersion" in start ? start : heist.createGame(start);
    expect(heist.verifyReplay(text)).toEqual({ ok: true, state: heist.run(first, actions).state });
  });

  it("fails at the first action that changed rules play differently", () => {
    const meaner = heistWith({ actions: { loot: { byPlayers: true, apply: () => [write({ gold: 1 })] } } });
    expect(meaner.verifyReplay(text)).toMatchObject({ ok: false, index: 2, action: { type: "heist/loot" } });
    for (const migrate of [undefined, (stored) => stored])
      expect(heistWith({ version: 2, migrate, onTick: () => [] }).verifyReplay(text).ok).toBe(true);
  });

  it("is refused by the plain verifyReplay, and by another ruleset", () => {
    expectError(() => verifyReplay(text), "rulesetRequired", /this replay belongs to the ruleset "heist"/);
    expectError(() => heistWith({ name: "raid" }).loadReplay(text), "invalidReplay", /the ruleset "heist"/);
    expectError(() => heist.verifyReplay(recordReplay(setup, [])), "invalidReplay", /belongs to no ruleset/);
    expectError(
      () => heistWith({ actions: {} }).loadReplay(text),
      "invalidReplay",
      /steps\[2\]\.action\.type: got "heist\/loot"/,
    );
  });
});

it("a changed default fails a replay where it first counts", () => {
  const text = saveReplay(heist.recordReplay(setup, actions));
  expect(heistWith({ version: 2, knobs: z.object({ bounty: whole(6) }) }).verifyReplay(text).index).toBe(2);
});

it("a plain replay starts from any state too", () => {
  const stock = actions.slice(0, 2);
  const start = run(createGame(setup), [{ type: "spawnMonster", kind: "orc", position: at(2, 0) }, ...stock]).state;
  const replay = recordReplay(start, stock);
  expect(verifyReplay(saveReplay(replay))).toEqual({ ok: true, state: run(start, stock).state });
  expectError(() => loadReplay({ ...replay, setup: { ...start, turn: -1 } }), "invalidReplay", /setup\.turn: got -1/);
  expectError(() => verifyReplay({ ...replay, setup: state }), "rulesetRequired", /the ruleset "heist"/);
});
