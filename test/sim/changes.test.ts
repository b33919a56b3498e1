import { describe, expect, it } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";
import { changeScenario, compare, defineBot, parseScenario, runScenario } from "../../src/sim/index.js";

describe("a change is made or refused", () => {
  const scenario = parseScenario({
    map: "#@...>#",
    pace: { walkMetersPerSecond: 2 },
    data: { bag: { rope: 1 }, gold: 2 },
    players: [{ bot: { name: "warden", options: { flee: "hide" } }, data: { bag: { lamp: 1 } } }],
  });

  it.each([
    [{ "monsters.*.count": 50 }, /monsters has no entries/],
    [{ "lights.*.radius": 3 }, /lights has no entries/],
    [{ "players.*.inventory.*.fuel": 3 }, /inventory has no entries/],
    [{ "data.bag.*": 0 }, /data\.bag is not a list/],
    [{ hunnt: {} }, /hunnt: got \{\}, which changes nothing/],
    [{ hunt: {} }, /hunt: got \{\}/],
    [{ monsters: { goblin: { hp: 3, torch: {} } } }, /monsters\.goblin\.torch: got \{\}/],
    [{ "players.0": {} }, /got \{\}/],
    [{ "config.pace.enabled": false }, /the lab sets this knob itself/],
    [{ config: { pace: { burstMs: 5 } } }, /Change pace\.thinkMs/],
  ])("%j is refused", (changes, message) => {
    expect(() => changeScenario(scenario, changes)).toThrow(message);
  });

  it("{} empties an object in data, or a bot's options", () => {
    const changes = { "data.bag": {}, "players.*.data.bag": {}, "players.0.bot.options": {} };
    const { data, players } = changeScenario(scenario, changes);
    expect([data, players[0].data, players[0].bot]).toEqual([
      { bag: {}, gold: 2 },
      { bag: {} },
      { name: "warden", options: {} },
    ]);
  });

  it("a variant is named after the object that it empties", async () => {
    const { variants } = await compare(scenario, [{ "data.bag": {} }], { signal: AbortSignal.abort() });
    expect(variants[0].name).toBe("data.bag={}");
  });

  it.each(["pace", "config.pace"])("a speed under %s takes the place of the scenario's", (group) => {
    const slow = changeScenario(scenario, { [`${group}.walkMetersPerSecond`]: 1, "end.afterMs": 1 });
    expect(runScenario(slow).state.config.pace.walkMetersPerSecond).toBe(1);
  });
});

describe("a change of a bot", () => {
  const think = () => ({ actions: [], memory: 0 });
  const bots = { runner: defineBot({ options: z.object({ flee: z.string().default("far") }), think }), plain: think };
  const options = { flee: "hide", sageAt: "chase" };
  const players = [{ bot: { name: "warden", options } }, { bot: "thief" }];
  const scenario = parseScenario({ map: "#@@..>#", module: { bots }, players });

  it.each([
    [{ "players.0.bot.name": "warden" }, { name: "warden", options }],
    [{ "players.0.bot.name": "plain" }, { name: "plain", options }],
    [{ "players.*.bot.name": "runner" }, { name: "runner", options: { flee: "hide" } }],
    [{ "players.0.bot.name": "sneaker" }, { name: "sneaker", options: {} }],
    [{ "players.1.bot.name": "sneaker" }, { name: "warden", options }],
    [
      { "players.0.bot.options.gait": "sneak", "players.0.bot.name": "thief" },
      { name: "thief", options: { gait: "sneak" } },
    ],
    [{ "players.0.bot": "warden" }, "warden"],
  ])("%j gives %j", (changes, bot) => {
    expect(changeScenario(scenario, changes).players[0].bot).toEqual(bot);
  });

  it("refuses a name that is no bot's", () => {
    expect(() => changeScenario(scenario, { "players.0.bot.name": "wardn" })).toThrow(/Did you mean "warden"/);
  });
});

describe("a bot's nested option", () => {
  const aim = z.object({ range: z.number().default(1) });
  const withOption = (schema, tactic) => {
    const mine = defineBot({ options: z.object({ tactic: schema }), think: () => ({ actions: [], memory: 0 }) });
    const players = [{ bot: { name: "mine", options: { tactic } } }];
    return parseScenario({ map: "@", module: { bots: { mine } }, players });
  };

  it.each([
    ["an object", aim.prefault({}), (inner) => inner],
    ["zod/mini", mini.optional(mini.object({ range: mini.optional(mini.number()) })), (inner) => inner],
    ["a list", z.array(aim), (inner) => [{}, inner]],
    ["a tuple", z.tuple([z.number(), aim]), (inner) => [1, inner]],
    ["a record", z.record(z.string(), aim), (inner) => ({ orc: inner })],
    ["a union", z.union([z.string(), aim]), (inner) => inner],
    ["an intersection", z.intersection(aim, z.object({ bold: z.boolean() })), (inner) => ({ ...inner, bold: true })],
    ["a transform", aim.transform(({ range }) => ({ tiles: range })), (inner) => inner],
    ["a lazy schema", z.lazy(() => aim), (inner) => inner],
  ])("is refused if it is mistyped, in %s", (_, schema, holding) => {
    expect(() => withOption(schema, holding({ range: 2 }))).not.toThrow();
    expect(() => withOption(schema, holding({ rnage: 2 }))).toThrow(
      /^[^\n]*options\.tactic\S*\.rnage: unknown key, set to 2/,
    );
  });

  it("may have any key where its schema is loose", () => {
    expect(withOption(aim.loose(), { rnage: 2 }).players[0].bot.options.tactic).toEqual({ rnage: 2 });
  });
});
