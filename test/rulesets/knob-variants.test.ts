import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as classic from "zod";
import * as z from "zod/mini";
import { defineRuleset, hashState, saveGame, saveReplay } from "../../src/index.js";
import { changeScenario, parseScenario } from "../../src/sim/index.js";
import { arbitraryConfig } from "../../src/testing/index.js";
import { throughJson } from "../properties/games.js";
import { expectError } from "../support/errors.js";

const int = (usual) => z._default(z.int(), usual);
const DICE = { type: "dice", count: 2, sides: 6 };
const dice = z.object({ type: z.literal("dice"), count: z.int(), sides: z.int() });
const flat = z.object({ type: z.literal("flat"), amount: int(3), count: int(1) });
const damage = z.discriminatedUnion("type", [dice, flat]);
const area = z.union([z.object({ radius: z.int() }), z.object({ width: z.int(), height: z.int() })]);

const knobs = z.object({
  damage: z._default(damage, DICE),
  area: z._default(area, { width: 4, height: 2 }),
  prices: z._default(z.record(z.string(), z.int()), { oil: 1, rope: 2 }),
  weapons: z._default(
    z.record(
      z.string(),
      z.lazy(() => damage),
    ),
    { axe: DICE },
  ),
  alarm: z._default(z.nullable(z.object({ delay: z.int(), volume: z.int() })), { delay: 5, volume: 9 }),
  trap: z._default(
    classic
      .discriminatedUnion("type", [
        classic.strictObject({ type: classic.literal("pit"), depth: classic.int() }),
        classic.strictObject({ type: classic.literal("net") }),
      ])
      .readonly(),
    { type: "pit", depth: 2 },
  ),
});
const rules = defineRuleset({ name: "test", knobs });
const usual = rules.parseConfig().custom;
const FLAT = { type: "flat", amount: 3, count: 1 };
const setTo = (knob, value) => ({ custom: { [knob]: value } });

describe.each([
  ["another variant takes nothing from the default's", "damage", undefined, { type: "flat" }, FLAT],
  ["the same variant keeps its other knobs", "damage", { count: 4 }, { sides: 8 }, { ...DICE, count: 4, sides: 8 }],
  ["a change without a tag is of the present variant", "damage", { type: "flat" }, { count: 7 }, { ...FLAT, count: 7 }],
  ["a variant takes nothing from the one that was set", "damage", { count: 4, sides: 8 }, { type: "flat" }, FLAT],
  ["the default's variant comes back with its defaults", "damage", FLAT, { type: "dice" }, DICE],
  ["a union of classic zod is the same", "trap", { depth: 3 }, { type: "net" }, { type: "net" }],
  ["a union without tags goes by what fits", "area", { width: 9 }, { radius: 1 }, { radius: 1 }],
  ["a part of its present variant is laid over it", "area", { width: 9 }, { height: 1 }, { width: 9, height: 1 }],
  ["a record keeps its other entries", "prices", { oil: 5 }, { map: 3 }, { oil: 5, rope: 2, map: 3 }],
  ["null removes an entry for good", "prices", { oil: null }, { map: 3 }, { rope: 2, map: 3 }],
  ["an entry may change its variant", "weapons", { axe: { sides: 8 } }, { axe: { type: "flat" } }, { axe: FLAT }],
  ["a group may be switched off", "alarm", { delay: 1 }, null, null],
  ["a group comes back from null with its defaults", "alarm", null, { delay: 1 }, { delay: 1, volume: 9 }],
])("%s", (_, knob, first, second, value) => {
  const wanted = { ...usual, [knob]: value };
  const setup = { seed: 1, config: setTo(knob, first) };
  const change = { type: "setConfig", config: setTo(knob, second) };

  it("over a ruleset's own config", () => {
    const configured = defineRuleset({ name: "test", knobs, config: setTo(knob, first) });
    expect(configured.createGame({ seed: 1, config: setTo(knob, second) }).config.custom).toEqual(wanted);
  });

  it("in setConfig, and then in a save, a whole config and a replay", () => {
    const { state } = rules.step(rules.createGame(setup), change);
    expect(state.config.custom).toEqual(wanted);
    expect(saveGame(rules.loadGame(saveGame(state)))).toBe(saveGame(state));
    expect(rules.parseConfig(throughJson(state.config))).toEqual(state.config);
    for (const start of [setup, { seed: 1, config: state.config }, state]) {
      const verdict = rules.verifyReplay(saveReplay(rules.recordReplay(start, [change])));
      expect([verdict.ok, verdict.state.config.custom]).toEqual([true, wanted]);
    }
  });

  it("in the lab", () => {
    const scenario = parseScenario({
      map: "@.",
      players: [{ bot: "thief" }],
      module: { ruleset: rules },
      config: setTo(knob, first),
    });
    const { config } = changeScenario(scenario, { [`custom.${knob}`]: second });
    expect(rules.parseConfig(config).custom).toEqual(wanted);
  });
});

it.each([
  ["damage", { type: "flat", sides: 6 }, "custom.damage.sides: unknown key"],
  ["damage", { type: "falt" }, 'custom.damage.type: got "falt". Did you mean "flat"?'],
  ["damage", { sides: "six" }, 'custom.damage.sides: got "six"'],
  ["area", { widht: 1 }, 'custom.area.widht: unknown key, set to 1. Did you mean "width"?'],
  ["prices", { oli: null }, "custom.prices.oli: got null"],
])("a fault in %s: %j is named", (knob, value, message) => {
  expectError(() => rules.parseConfig(setTo(knob, value)), "invalidConfig", message);
});

it("null is an entry like any other in a record that takes it", () => {
  const limits = z._default(z.record(z.string(), z.nullable(z.int())), { oil: 1 });
  const { custom } = defineRuleset({ name: "test", knobs: z.object({ limits }) }).parseConfig(
    setTo("limits", { oil: null }),
  );
  expect(custom).toEqual({ limits: { oil: null } });
});

it("a save keeps its knobs and its hash when a default becomes another variant, or a record's gains an entry", () => {
  const later = defineRuleset({
    name: "test",
    knobs: z.extend(knobs, {
      damage: z._default(damage, FLAT),
      prices: z._default(z.record(z.string(), z.int()), { map: 3 }),
    }),
  });
  for (const config of [undefined, setTo("damage", { type: "flat" }), setTo("prices", { map: 3 })]) {
    const state = rules.createGame({ seed: 1, config });
    const loaded = later.loadGame(saveGame(state));
    expect([loaded.config, hashState(loaded)]).toEqual([state.config, hashState(state)]);
  }
});

it("the testing kit generates each variant", () => {
  const configs = fc.sample(arbitraryConfig({ ruleset: rules }), { seed: 1, numRuns: 200 });
  expect(new Set(configs.map((config) => rules.parseConfig(config).custom.damage.type)).size).toBe(2);
});
