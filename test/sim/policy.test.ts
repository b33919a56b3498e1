import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { defineRuleset, playerOf } from "../../src/index.js";
import { loadScenario, parseScenario, runScenario, savePolicy } from "../../src/sim/index.js";
import { adviceOf } from "../../src/sim/policy/advice.js";
import { errorOf, folderWith, steeredBy } from "./lab.js";

const policyOf = (rules, ruleset = null) => ({ format: "wardlight-policy", formatVersion: 1, ruleset, rules });
const learned = (policy, player = {}) => [{ bot: { name: "learned", options: { policy } }, ...player }];

function played(rules, { parts, player, ...fields } = {}) {
  const module = parts && { ruleset: defineRuleset({ name: "game", ...parts }) };
  const players = learned(policyOf(rules, parts ? "game" : null), player);
  return runScenario(parseScenario({ map: "@", depth: 1, end: { afterMs: 20_000 }, module, players, ...fields }));
}

const sent = ({ replay }, type) => replay.steps.map((step) => step.action).filter(({ type: own }) => own === type);
const tilesOf = (run) => sent(run, "movePlayer").map(({ to }) => `${Math.round(to.x)},${Math.round(to.y)}`);
const action = (apply, more = {}) => ({ byPlayers: true, choices: () => [{}], apply, ...more });
const set = (data) => [{ type: "setData", data }];
const NO = { code: "no", message: "No." };

describe("a learned bot", () => {
  const woodland = {
    map: { text: "t..@..c", legend: { t: { marker: "tree" }, c: { marker: "camp" } } },
    data: { wood: 0, stored: 0 },
    parts: {
      actions: {
        chop: action(({ state, data }, { playerId }) =>
          playerOf(state, playerId).position.x === 0 && data.wood < 3 ? set({ wood: data.wood + 1 }) : NO,
        ),
        store: action(({ state, data }, { playerId }) =>
          playerOf(state, playerId).position.x === 6 && data.wood > 0
            ? set({ wood: data.wood - 1, stored: data.stored + 1 })
            : NO,
        ),
      },
      view: ({ data }) => data,
    },
  };
  const [chop, store] = [
    { do: "game/chop", at: "markers.tree" },
    { do: "game/store", at: "markers.camp" },
  ];
  const chores = ({ replay }) =>
    replay.steps.flatMap(({ action: { type } }) => /game\/(.)/.exec(type)?.[1] ?? []).join("");

  it("keeps at an errand until it is refused, turns to the next, and then begins again", () => {
    expect(chores(played([chop, store], woodland))).toMatch(/^cccssscccsss/);
  });

  it("leaves an errand when its condition ends, unless it is to go on", () => {
    const when = [{ sense: "custom.wood", atLeast: 2 }];
    expect(chores(played([{ ...store, when }, chop], woodland))).toMatch(/^ccscscs/);
    expect(chores(played([{ ...store, when, until: [] }, chop], woodland))).toMatch(/^ccssccss/);
  });

  it("does a thing no more often than its rule says", () => {
    expect(chores(played([{ ...chop, times: 2 }], woodland))).toBe("cc");
  });

  it("looks for a place that it has not seen, and with the plan walks straight there", () => {
    const floor = { map: ">.......@....................", depth: 5, end: { afterMs: 60_000 } };
    const rules = [{ do: "go", at: "markers.exit" }];
    const [lost, knowing] = [false, true].map((knowsMap) => played(rules, { ...floor, player: { knowsMap } }));
    expect([lost, knowing].map(({ metrics }) => metrics.escaped)).toEqual([1, 1]);
    expect([tilesOf(lost).includes("9,0"), tilesOf(knowing).includes("9,0")]).toEqual([true, false]);
  });

  it("still looks round for an item when it has the plan", () => {
    const groundItems = [{ item: { type: "other", name: "key" }, position: { x: 9, y: 0 } }];
    const floor = { map: "@.........", depth: 5, groundItems, player: { knowsMap: true } };
    expect(sent(played([{ do: "pickUp", at: "items.key" }], floor), "pickUpItem")).toHaveLength(1);
  });

  it("goes round what it avoids", () => {
    const map = { text: "@.x.>\n.....", legend: { x: { marker: "trap" } } };
    const leave = { do: "go", at: "markers.exit" };
    expect(tilesOf(played([leave], { map }))).toContain("2,0");
    expect(tilesOf(played([{ do: "avoid", aim: "markers.trap", tiles: 3 }, leave], { map }))).not.toContain("2,0");
  });

  it("runs from a monster, and strikes one that bars its way", () => {
    const monsters = [{ kind: "goblin", position: { x: 2, y: 0 }, hp: 1 }];
    const fleeing = played([{ do: "flee", aim: "monsters" }], { map: "...@....", monsters, end: { afterMs: 1000 } });
    expect(tilesOf(fleeing)).toEqual(["4,0", "5,0"]);
    const passing = played([{ do: "go", at: "markers.exit" }], { map: "@...>", monsters });
    expect([sent(passing, "attackMonster").length, passing.metrics.escaped]).toEqual([1, 1]);
  });

  describe("chooses", () => {
    const prices = { wool: 4, spice: 9, salt: 2 };
    const fires = [
      { x: 1, y: 0, heat: 1 },
      { x: 4, y: 0, heat: 5 },
    ];
    const parts = {
      actions: {
        buy: action(() => [], {
          input: z.object({ good: z.string() }),
          choices: () => Object.keys(prices).map((good) => ({ good })),
        }),
        spray: action(() => [], {
          input: z.object({ x: z.int(), y: z.int() }),
          choices: () => [4, 3, 2, 1].map((x) => ({ x, y: 0 })),
        }),
      },
      view: () => ({ prices, wanted: "spice", fires }),
    };
    const chosen = (rule, afterMs = 1) =>
      sent(played([rule], { parts, map: "@....", end: { afterMs } }), rule.do).map(({ good, x }) => good ?? x);

    it.each([
      ["every choice", {}, ["wool", "spice", "salt"]],
      ["by its input", { input: { good: "salt" } }, ["salt"]],
      ["each that meets a condition", { when: [{ sense: "custom.prices.*", atMost: 4 }] }, ["wool", "salt"]],
      ["the one that a text names", { when: [{ sense: "custom.wanted.*", atLeast: 1 }] }, ["spice"]],
      ["the lowest", { lowest: "custom.prices.*" }, ["salt"]],
      ["the highest", { highest: "custom.prices.*" }, ["spice"]],
      ["nothing by a sense that the view lacks", { when: [{ sense: "custom.gold", atLeast: 1 }] }, []],
    ])("%s", (_, fields, goods) => expect(chosen({ do: "game/buy", ...fields })).toEqual(goods));

    it("the place of what it aims at", () => expect(chosen({ do: "game/spray", aim: "custom.fires" })).toEqual([1]));

    it("among the places of the view by their own numbers", () => {
      const when = [{ sense: "custom.fires.*.heat", atLeast: 3 }];
      expect(new Set(chosen({ do: "game/spray", at: "custom.fires", when }, 4000))).toEqual(new Set([4]));
    });
  });
});

it("only a player who knows the map is given its plan", () => {
  const widths = [];
  const bot = (_view, memory, _random, { map }) => ({ actions: [], memory: memory ?? widths.push(map?.width) });
  runScenario(
    steeredBy(null, {
      map: "@.@",
      module: { bots: { bot } },
      players: [{ bot: "bot", knowsMap: true }, { bot: "bot" }],
    }),
  );
  expect(widths).toEqual([3, undefined]);
});

it.each([
  [{ do: "sneak" }, "Sneak always."],
  [{ do: "pickUp", at: "items.key" }, "Take the key."],
  [
    { do: "heist/unlock", at: "tiles.lockedDoor", when: [{ sense: "holds.key", atLeast: 1 }] },
    "Go to the locked door and unlock, if you hold any key.",
  ],
  [{ do: "heist/throw", aim: "monsters.lurker", times: 2 }, "Throw at the nearest lurker twice."],
  [{ do: "market/buy", when: [{ sense: "custom.prices.*", atMost: 12 }] }, "Buy, if its prices is at most 12."],
  [
    { do: "wait", at: "markers.camp", when: [{ sense: "hp", atMost: 3 }], until: [{ sense: "hp", atLeast: 9 }] },
    "Wait at the camp, if hp is at most 3, until hp is at least 9.",
  ],
  [{ do: "use", item: "sage", when: [{ sense: "hunted", atLeast: 1 }] }, "Use the sage, if a hunt is on."],
  [{ do: "go", at: "markers.\u001b[2J" }, expect.not.stringContaining("\u001b")],
])("the rule %j reads as advice", (rule, advice) => expect(adviceOf(policyOf([rule]))).toEqual([advice]));

describe("a policy's file", () => {
  const policy = policyOf([{ do: "go", at: "markers.exit" }]);
  const opened = (content) => {
    const scenario = 'map: "@.>"\nplayers:\n  - bot:\n      name: learned\n      options: { policy: bots/p.json }\n';
    return loadScenario(join(folderWith({ "s.yaml": scenario, ...(content && { "bots/p.json": content }) }), "s.yaml"));
  };

  it.each([
    ["as it is saved", savePolicy(policy)],
    ["with Windows' line ends and a byte order mark", `\ufeff${savePolicy(policy).replaceAll("\n", "\r\n")}`],
    ["in UTF-16", Buffer.from(`\ufeff${savePolicy(policy)}`, "utf16le")],
  ])("is read beside the scenario, %s", async (_, content) => {
    expect((await opened(content)).players[0].bot.options.policy).toEqual(policy);
  });

  const withRule = (rule) => JSON.stringify(policyOf([rule]));
  it.each([
    ["is missing", undefined, /no such file/],
    ["is cut short", savePolicy(policy).slice(0, -9), /p\.json.*JSON/],
    ["is something else", '{ "format": "wardlight-baseline" }', /this is no policy.*wardlight learn/],
    ["is of a later release", JSON.stringify({ ...policy, formatVersion: 2 }), /got 2.*Update wardlight/],
    ["is another game's", JSON.stringify(policyOf([], "heist")), /for the ruleset "heist".*plays the stock game/],
    ["uses an action that is gone", withRule({ do: "game/dig" }), /"game\/dig", which no player can send/],
    ["has an unknown move", withRule({ do: "fly" }), /rules\[0\]\.do: got "fly"/],
    ["goes nowhere", withRule({ do: "go" }), /rules\[0\]: "go" needs at/],
    ["strikes a marker", withRule({ do: "strike", at: "markers.exit" }), /only for monsters/],
    ["has an unknown sense", withRule({ do: "wait", when: [{ sense: "luck", atMost: 1 }] }), /when\[0\]\.sense/],
    ["tests nothing", withRule({ do: "wait", when: [{ sense: "hp" }] }), /Add atLeast or atMost/],
  ])("that %s gets an error with its place in the scenario", async (_, content, message) => {
    const error = await errorOf(() => opened(content));
    expect(error.message).toMatch(/s\.yaml:5: players\[0\]\.bot\.options\.policy: /);
    expect(error.message).toMatch(message);
  });

  it("is asked for if the bot has none, unless the bot is the module's own", () => {
    const fields = { map: "@", players: [{ bot: "learned" }] };
    expect(() => parseScenario(fields)).toThrow(/policy: there is none.*learn --save/);
    const module = { bots: { learned: () => ({ actions: [], memory: null }) } };
    expect(parseScenario({ ...fields, module }).players).toEqual(fields.players);
  });
});
