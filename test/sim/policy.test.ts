import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { defineRuleset, playerOf } from "../../src/index.js";
import { loadScenario, parseScenario, runScenario, savePolicy } from "../../src/sim/index.js";
import { adviceOf } from "../../src/sim/policy/advice.js";
import { errorOf, folderWith, steeredBy } from "./lab.js";

const policyOf = (rules, ruleset = null) => ({ format: "wardlight-policy", formatVersion: 1, ruleset, rules });
/** With such a weight, the lot never falls otherwise. */
const SURE = 100;
const walk = (per, weight = -SURE, when = undefined) => ({ do: "walk", per, weight, when });
const STAND = { do: "walk", weight: -SURE / 4 };

function played(rules, { parts, player, policy, ...fields } = {}) {
  const module = parts && { ruleset: defineRuleset({ name: "game", ...parts }) };
  const options = { policy: JSON.parse(JSON.stringify({ ...policyOf(rules, parts ? "game" : null), ...policy })) };
  const players = [{ bot: { name: "learned", options }, ...player }];
  return runScenario(parseScenario({ map: "@", depth: 1, end: { afterMs: 20_000 }, module, players, ...fields }));
}

const sent = ({ replay }, type) => replay.steps.map((step) => step.action).filter(({ type: own }) => own === type);
const tilesOf = (run) => sent(run, "movePlayer").map(({ to }) => `${Math.round(to.x)},${Math.round(to.y)}`);
const action = (apply, more = {}) => ({ byPlayers: true, choices: () => [{}], apply, ...more });
const set = (data) => [{ type: "setData", data }];
const NO = { code: "no", message: "No." };
const ONE_THOUGHT = { pace: { thinkMs: 1000 }, end: { afterMs: 1000 } };

describe("a learned bot", () => {
  it("goes where its conditions send it, and acts where it arrives", () => {
    const isAt = (state, playerId, x) => playerOf(state, playerId).position.x === x;
    const parts = {
      actions: {
        chop: action(({ state, data }, { playerId }) => (isAt(state, playerId, 0) ? set({ wood: data.wood + 1 }) : NO)),
        store: action(({ state }, { playerId }) => (isAt(state, playerId, 6) ? set({ wood: 0 }) : NO)),
      },
      view: ({ data }) => data,
    };
    const rules = [
      STAND,
      walk("distance.markers.tree", -SURE, [{ sense: "custom.wood", atMost: 1 }]),
      walk("distance.markers.camp", -SURE, [{ sense: "custom.wood", atLeast: 2 }]),
      { do: "game/chop", weight: SURE },
      { do: "game/store", weight: SURE },
    ];
    const map = { text: "t..@..c", legend: { t: { marker: "tree" }, c: { marker: "camp" } } };
    const { replay } = played(rules, { parts, map, data: { wood: 0 } });
    const chores = replay.steps.flatMap(({ action: { type } }) => /game\/(.)/.exec(type)?.[1] ?? []);
    expect(chores.join("")).toMatch(/^ccsccs/);
  });

  it.each([0.3, 1, 2.5, 10])("loses no time at %d tiles a thought", (walkMetersPerSecond) => {
    const pace = { thinkMs: 1000, walkMetersPerSecond };
    const run = played([walk("distance.markers.exit")], { map: "@.........>", pace, end: { afterMs: 60_000 } });
    expect(run.metrics.escaped).toBe(1);
    expect(sent(run, "advance").length).toBeLessThan(10 / walkMetersPerSecond);
  });

  it("goes round walls and through doors, and into the unseen for a place that it does not know", () => {
    const floor = { map: "@#...\n.#.#.\n.+.#>", depth: 5, end: { afterMs: 60_000 } };
    const leave = [STAND, walk("distance.markers.exit", -2 * SURE)];
    const escapes = (rules, knowsMap) => played(rules, { ...floor, player: { knowsMap } }).metrics.escaped;
    expect([escapes(leave, true), escapes(leave, false), escapes([...leave, walk("distance.unseen")])]).toEqual([
      1, 0, 1,
    ]);
  });

  it("visits each of several places once", () => {
    const map = { text: "w.@...w", legend: { w: { marker: "well" } } };
    const tiles = tilesOf(played([STAND, walk("distance.markers.well:visited=false")], { map }));
    expect([tiles.includes("0,0"), tiles.at(-1)]).toEqual([true, "6,0"]);
  });

  it("goes round what it avoids", () => {
    const map = { text: "@.x.>\n.....", legend: { x: { marker: "trap" } } };
    const leave = [walk("distance.markers.exit"), walk("range", -SURE / 4)];
    expect(tilesOf(played(leave, { map }))).toContain("2,0");
    const careful = played([...leave, walk("on.markers.trap", -9 * SURE)], { map });
    expect([tilesOf(careful).includes("2,0"), careful.metrics.escaped]).toEqual([false, 1]);
  });

  it("runs from a monster, or strikes one that bars its way", () => {
    const monsters = [{ kind: "goblin", position: { x: 2, y: 0 }, hp: 1 }];
    const fleeing = played([walk("distance.monsters", SURE)], { map: "...@....", monsters, end: { afterMs: 1000 } });
    expect(tilesOf(fleeing).at(-1)).toBe("5,0");
    const passing = played([walk("distance.markers.exit"), { do: "strike", weight: SURE }], { map: "@...>", monsters });
    expect([sent(passing, "attackMonster").length, passing.metrics.escaped]).toEqual([1, 1]);
  });

  it("does a thing by lot, with the odds that its score gives", () => {
    const parts = { actions: { nod: action(() => []) } };
    const run = played([{ do: "game/nod", weight: Math.log(3) }], { parts, pace: { thinkMs: 50 } });
    expect(sent(run, "game/nod").length / 400).toBeCloseTo(0.75, 1);
  });

  describe("chooses", () => {
    const prices = { wool: 4, spice: 9, salt: 2 };
    const fires = [
      { id: "small", x: 1, y: 0, heat: 1, isOily: true },
      { id: "large", x: 4, y: 0, heat: 5, isOily: false },
    ];
    const choice = (field, values) =>
      action(() => [], {
        input: z.object({ [field]: z.json() }),
        choices: () => values.map((value) => ({ [field]: value })),
      });
    const parts = {
      actions: {
        buy: choice("pick", Object.keys(prices)),
        bid: choice("pick", [1, 2, 3]),
        spray: choice(
          "pick",
          [4, 3, 1].map((x) => ({ x, y: 0 })),
        ),
        smother: choice("pick", ["small", "large"]),
        face: choice("pick", ["west", "east"]),
        jab: choice("pick", [
          { x: 1, y: 0 },
          { x: -1, y: 0 },
        ]),
      },
      view: () => ({
        prices,
        fires,
        wanted: "spice",
        lucky: 2,
        orders: [{ good: "salt" }, { good: "wool" }, { good: "salt" }],
        depths: [0, 0, 0, 7, 0],
        ice: [[0, 1, 0, 0, 0]],
      }),
    };
    const chosen = (verb, rule) => {
      const rules = [
        { do: `game/${verb}`, weight: -SURE / 2 },
        { do: `game/${verb}`, weight: SURE, ...rule },
      ];
      const policy = { mapSize: { width: 5, height: 1 } };
      return sent(played(rules, { parts, policy, map: "..@..", ...ONE_THOUGHT }), `game/${verb}`).map(
        ({ pick }) => pick.x ?? pick,
      );
    };

    it.each([
      ["by its input", "buy", { input: { pick: "salt" } }, ["salt"]],
      ["by a number of each choice", "buy", { per: "custom.prices.*" }, ["spice"]],
      ["by a condition on each choice", "buy", { when: [{ sense: "custom.prices.*", atMost: 3 }] }, ["salt"]],
      ["the one that a text names", "buy", { per: "custom.wanted.*" }, ["spice"]],
      ["the one that a list names most often", "buy", { per: "custom.orders.good.*" }, ["salt"]],
      ["the one that a number names", "bid", { per: "custom.lucky.*" }, [2]],
      ["by the choice's own number", "bid", { per: "choice.pick" }, [3]],
      ["nothing by a sense that the view lacks", "buy", { when: [{ sense: "custom.gold", atLeast: 1 }] }, []],
      ["the place with the most of something", "spray", { per: "on.custom.fires:heat" }, [4]],
      ["the place of a thing of one kind", "spray", { per: "on.custom.fires:isOily=true" }, [1]],
      ["a tile of a grid", "spray", { per: "on.custom.ice" }, [1]],
      ["a tile of a list that is as long as the map", "spray", { per: "on.custom.depths" }, [3]],
      ["a thing by its id", "smother", { per: "on.custom.fires:heat" }, ["large"]],
      ["a point of the compass", "face", { per: "on.custom.fires" }, ["west"]],
      ["a direction", "jab", { per: "on.custom.fires" }, [-1]],
    ])("%s", (_, verb, rule, picks) => expect(chosen(verb, rule)).toEqual(picks));
  });

  it("moves by the ruleset's own actions, and plans the rest of a thought from where they take it", () => {
    const parts = {
      actions: {
        hop: action(
          ({ state }, { playerId, by }) => [
            { type: "movePlayer", playerId, to: { x: playerOf(state, playerId).position.x + by, y: 0 } },
          ],
          { input: z.object({ by: z.int() }), choices: () => [{ by: -1 }, { by: 1 }] },
        ),
        drink: action(() => []),
      },
    };
    const moves = [-1, 1].map((by) => ({ do: "game/hop", input: { by }, by: { x: by, y: 0 } }));
    const rules = [
      { do: "game/hop", per: "distance.markers.well", weight: -SURE },
      { do: "game/drink", weight: -SURE },
      { do: "game/drink", when: [{ sense: "on.markers.well", atLeast: 1 }], weight: 2 * SURE },
    ];
    const map = { text: ".@w", legend: { w: { marker: "well" } } };
    const run = played(rules, { parts, policy: { moves }, map, ...ONE_THOUGHT });
    expect([sent(run, "game/hop")[0].by, sent(run, "game/drink").length]).toEqual([1, 1]);
  });
});

it("a bot is told how far it can go in one thought, walking or sneaking", () => {
  const strides = [];
  const bot = (_view, memory, _random, { strideTiles }) => {
    strides.push(strideTiles);
    return { actions: [{ type: "updatePlayer", sneaking: true }], memory };
  };
  const pace = { thinkMs: 500, walkMetersPerSecond: 6, sneakMetersPerSecond: 1 };
  runScenario(
    steeredBy(null, { map: "@", module: { bots: { bot } }, players: [{ bot: "bot" }], pace, end: { afterMs: 1000 } }),
  );
  expect(strides).toEqual([3, 0.5]);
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
  [{ do: "sneak", weight: 9 }, "Sneak always."],
  [{ do: "mine/prop", weight: 0.4 }, "Prop now and then."],
  [walk("distance.items.key"), "Walk towards the key."],
  [walk("distance.monsters", 3), "Walk away from the monster."],
  [
    walk("distance.tiles.lockedDoor", -3, [{ sense: "holds.key", atLeast: 1 }]),
    "Walk towards the locked door if you hold any key.",
  ],
  [walk("on.custom.guards.watched"), "Do not walk onto any guards watched."],
  [walk("distance.markers.well:visited=false"), "Walk towards the well (not visited)."],
  [{ do: "heist/throw", per: "on.monsters.lurker", weight: 9 }, "Throw at any lurker."],
  [{ do: "market/buy", per: "custom.prices.*", weight: -1 }, "Buy where prices.* is low."],
  [{ do: "market/haul", when: [{ sense: "hp", atMost: 3 }], weight: -9 }, "Do not haul if hp is at most 3."],
  [
    { do: "ogre/act", input: { kind: "rest" }, when: [{ sense: "beside.monsters", atMost: 0 }], weight: 4 },
    "Act (rest) if you are next to no monster.",
  ],
  [
    { do: "use", input: { item: "sage" }, when: [{ sense: "hunted", atLeast: 1 }], weight: 9 },
    "Use an item (sage) if a hunt is on.",
  ],
  [walk("distance.markers.\u001b[2J"), expect.not.stringContaining("\u001b")],
])("the rule %j reads as advice", (rule, advice) => expect(adviceOf(policyOf([rule]))).toEqual([advice]));

it("a verb's plain rule reads as what to do when its other rules say nothing", () => {
  const rules = [
    { do: "heist/throw", per: "on.monsters", weight: 20 },
    { do: "heist/throw", weight: -9 },
  ];
  expect(adviceOf(policyOf(rules))).toEqual(["Throw at any monster.", "Otherwise, do not throw."]);
});

describe("a policy's file", () => {
  const policy = policyOf([{ do: "walk", per: "distance.markers.exit", weight: -9 }]);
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

  const withRule = (rule) => JSON.stringify(policyOf([{ weight: 1, ...rule }]));
  it.each([
    ["is missing", undefined, /no such file/],
    ["is cut short", savePolicy(policy).slice(0, -9), /p\.json.*JSON/],
    ["is something else", '{ "format": "wardlight-baseline" }', /this is no policy.*wardlight learn/],
    ["is of a later release", JSON.stringify({ ...policy, formatVersion: 2 }), /got 2.*Update wardlight/],
    ["is another game's", JSON.stringify(policyOf([], "heist")), /for the ruleset "heist".*plays the stock game/],
    ["uses an action that is gone", withRule({ do: "game/dig" }), /"game\/dig", which no player can send/],
    ["has an unknown move", withRule({ do: "fly" }), /rules\[0\]\.do: got "fly"/],
    ["has a rule without a weight", withRule({ do: "walk", weight: undefined }), /rules\[0\]\.weight/],
    ["measures the way to no thing", withRule({ do: "walk", per: "distance.home" }), /per: got "distance\.home"/],
    ["has an unknown sense", withRule({ do: "walk", when: [{ sense: "luck", atMost: 1 }] }), /when\[0\]\.sense/],
    ["tests nothing", withRule({ do: "walk", when: [{ sense: "hp" }] }), /Add atLeast or atMost/],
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
