import { describe, expect, it } from "vitest";
import * as classic from "zod";
import * as z from "zod/mini";
import { createGame, defaultConfig, defineRuleset, parseAction, parseConfig, step } from "../../src/index.js";
import { throughJson } from "../properties/games.js";
import { expectError } from "../support/errors.js";
import { say, write } from "../support/rulesets.js";

describe.each([
  [
    "zod/mini",
    z.object({
      bounty: z._default(z.int().check(z.lte(50)), 5),
      guard: z.prefault(z.object({ hp: z._default(z.int(), 3), ears: z._default(z.boolean(), true) }), {}),
    }),
  ],
  [
    "zod",
    classic.object({
      bounty: classic.int().max(50).default(5),
      guard: classic.object({ hp: classic.int().default(3), ears: classic.boolean().default(true) }).prefault({}),
    }),
  ],
])("a schema in %s", (_, schema) => {
  const defaults = { bounty: 5, guard: { hp: 3, ears: true } };
  const rules = defineRuleset({
    name: "test",
    knobs: schema,
    data: schema,
    on: { configChanged: ({ knobs }) => [say("knobs", { data: knobs })] },
  });
  const state = rules.createGame({
    seed: 1,
    players: [{}],
    config: { custom: { guard: { hp: 4 } } },
    data: { bounty: 6 },
  });

  it("fills in the defaults of knobs and data at creation", () => {
    expect(state.config.custom).toEqual({ bounty: 5, guard: { hp: 4, ears: true } });
    expect(state.data).toEqual({ ...defaults, bounty: 6 });
    expect(rules.knobsSchema).toBe(schema);
  });

  it("lets setConfig reach the knobs, and keeps those that it does not name", () => {
    const action = { type: "setConfig", config: { custom: { guard: { ears: false } }, players: { hp: 7 } } };
    const { state: next, events } = rules.step(state, rules.parseAction(action));
    expect(events[1].data).toEqual({ bounty: 5, guard: { hp: 4, ears: false } });
    expect(rules.step(next, { type: "setConfig", config: {} }).state.config).toEqual(next.config);
    expect(next.config.players.hp).toBe(7);
  });

  const WRONG = [
    [{ bounty: 51 }, "bounty: got 51. Use at most 50."],
    [{ bonty: 1 }, 'bonty: unknown key, set to 1. Did you mean "bounty"?'],
    [{ guard: { hp: 1, ears: true, eras: true } }, 'guard.eras: unknown key, set to true. Did you mean "ears"?'],
  ];

  it.each(WRONG)("is strict about %j", (wrong, message) => {
    expectError(() => rules.parseConfig({ custom: wrong }), "invalidConfig", `config: custom.${message}`);
    expectError(() => rules.step(state, { type: "setConfig", config: { custom: wrong } }), "invalidConfig", message);
    expectError(() => rules.createGame({ seed: 1, data: wrong }), "invalidInput", `createGame: data.${message}`);
    expect(rules.step(state, write(wrong))).toEqual({
      state,
      events: [],
      refusal: { code: "invalidData", message: `data: ${message}` },
    });
  });

  it("fills in no default for a write", () => {
    for (const action of [{ type: "setData", remove: ["bounty"] }, write({ guard: { hp: 1 } })])
      expect(rules.step(state, action).refusal).toMatchObject({
        code: "invalidData",
        message: expect.stringMatching(/(bounty|guard\.ears): is missing/),
      });
  });

  it("has no say in the data of a record", () => {
    expect(rules.step(state, write({ any: 1 }, { playerId: "player-1" })).state.players[0].data).toEqual({ any: 1 });
  });
});

it("without schemas, a ruleset has any data and no knobs", () => {
  const rules = defineRuleset({ name: "test" });
  const state = rules.createGame({ seed: 1, data: { a: [1] } });
  expect([state.data, state.config.custom]).toEqual([{ a: [1] }, {}]);
  expect(rules.step(state, { type: "setData", remove: ["a"] }).state.data).toEqual({});
  expectError(() => rules.parseConfig({ custom: { a: 1 } }), "invalidConfig", /custom\.a: unknown key/);
  expectError(() => rules.parseConfig({ custom: 7 }), "invalidConfig", /custom: got 7/);
  expectError(() => rules.parseConfig("easy"), "invalidConfig", /got "easy"/);
});

it("a schema must give JSON, and every knob a default", () => {
  const dated = z.object({ at: z._default(z.date(), () => new Date(0)) });
  expectError(
    () => defineRuleset({ name: "test", data: dated }).createGame({ seed: 1 }),
    "invalidInput",
    /data\.at: got an instance of "Date"/,
  );
  expectError(
    () => defineRuleset({ name: "test", knobs: z.object({ a: z.int() }) }),
    "invalidConfig",
    /^defineRuleset: .*custom\.a: got nothing/,
  );
});

describe("a ruleset's config", () => {
  const rules = defineRuleset({
    name: "test",
    knobs: z.object({ bounty: z._default(z.int(), 5) }),
    config: { monsters: { moth: { extends: "bat", damage: 7 } }, players: { hp: 3, damage: 9 } },
  });

  it("is merged with the caller's as both are written", () => {
    const { monsters, players } = rules.parseConfig({ monsters: { bat: { hp: 11, damage: 1 } }, players: { hp: 4 } });
    expect([monsters.moth, players]).toMatchObject([
      { hp: 11, damage: 7 },
      { hp: 4, damage: 9 },
    ]);
  });

  it("cannot be undone by a whole one that was made without the ruleset", () => {
    for (const config of [defaultConfig, throughJson(parseConfig({ hunt: { warningMs: 1000 } }))])
      expectError(() => rules.createGame({ seed: 1, config }), "invalidConfig", /players, monsters.*own parseConfig/);
    const frail = defineRuleset({ name: "test", config: { players: { hp: 3 } } });
    expect(frail.parseConfig(parseConfig({ players: { hp: 3, damage: 9 } })).players).toMatchObject({
      hp: 3,
      damage: 9,
    });
  });

  it("is replaced by a whole one with custom, which may have come through JSON", () => {
    const config = { ...defaultConfig, custom: {} };
    expect(rules.createGame({ seed: 1, config }).config).toEqual({ ...defaultConfig, custom: { bounty: 5 } });
    const own = rules.parseConfig({ custom: { bounty: 1 } });
    expect(rules.createGame({ seed: 1, config: own }).config).toBe(own);
    expect(rules.parseConfig(throughJson(own))).toEqual(own);
  });

  it("is checked when it is defined", () => {
    expectError(
      () => defineRuleset({ name: "test", config: { players: { hpp: 1 } } }),
      "invalidConfig",
      /players\.hpp/,
    );
  });

  it("is refused by the plain functions", () => {
    const change = { type: "setConfig", config: { custom: {} } };
    const calls = [
      () => createGame({ seed: 1, config: change.config }),
      () => parseConfig(rules.parseConfig()),
      () => step(createGame({ seed: 1 }), change),
      () => parseAction(change),
    ];
    for (const call of calls) expectError(call, "invalidConfig", /config: custom: /);
  });
});

it("one knob can be turned in a group that has its default as a whole", () => {
  const knobs = z.object({ dice: z._default(z.object({ count: z.int(), sides: z.int() }), { count: 1, sides: 6 }) });
  const rules = defineRuleset({ name: "test", knobs, config: { custom: { dice: { count: 2 } } } });
  expect(rules.parseConfig({ custom: { dice: { sides: 8 } } }).custom).toEqual({ dice: { count: 2, sides: 8 } });
});

describe("a value must parse to itself, since it is parsed again at each load", () => {
  const doubling = z.object({
    n: z.prefault(
      z.pipe(
        z.int(),
        z.transform((n) => 2 * n),
      ),
      1,
    ),
  });
  const tooBig = z.object({ n: z._default(z.int().check(z.lte(5)), 9) });

  it.each([
    [doubling, /n: got 2, which the schema turns into 4/],
    [tooBig, /n: got 9\. Use at most 5/],
  ])("%#", (schema, message) => {
    expectError(() => defineRuleset({ name: "test", knobs: schema }), "invalidConfig", message);
    const rules = defineRuleset({ name: "test", data: schema, actions: { act: { input: schema, apply: () => [] } } });
    expectError(() => rules.createGame({ seed: 1 }), "invalidInput", message);
    expectError(() => rules.parseAction({ type: "test/act" }), "invalidInput", message);
  });

  it("so a conversion helps at creation, and not in a write", () => {
    const rules = defineRuleset({ name: "test", data: z.object({ n: z.coerce.number() }) });
    const state = rules.createGame({ seed: 1, data: { n: "4" } });
    expect(state.data).toEqual({ n: 4 });
    expect(rules.step(state, write({ n: "5" })).refusal.message).toMatch(/n: got "5", which the schema turns into 5/);
  });
});

it.each([({ data }) => void data.count++, ({ data }) => void data.keys.push(1), ({ knobs }) => void knobs.count++])(
  "a function that writes to its data or knobs fails: %#",
  (onTick) => {
    const schema = z.object({ count: z._default(z.int(), 0), keys: z._default(z.array(z.int()), []) });
    const rules = defineRuleset({ name: "test", data: schema, knobs: schema, onTick });
    const fresh = rules.createGame({ seed: 1 });
    for (const state of [fresh, rules.loadGame(throughJson(fresh)), rules.step(fresh, write({ keys: [1] })).state])
      expectError(
        () => rules.step(state, { type: "endTurn" }),
        "rulesetFailed",
        /onTick failed at 100 ms: it threw TypeError/,
      );
  },
);
