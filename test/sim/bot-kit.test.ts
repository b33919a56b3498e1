import { describe, expect, it } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";
import { createGame, movePlayer, parseMap, viewFor } from "../../src/index.js";
import {
  changeScenario,
  defineBot,
  followRoute,
  parseScenario,
  remember,
  rememberedTile,
  rememberTiles,
  routeIntoUnknown,
  routeTo,
  runScenario,
} from "../../src/sim/index.js";

const viewOf = (rows, depth = 1) => viewFor(createGame({ seed: 1, depth, map: parseMap(rows.join("\n")) }));
const memoryOf = (rows, depth) => rememberTiles(undefined, viewOf(rows, depth));
const START = { x: 0, y: 0 };
const tilesOf = (route) => route?.map(({ x, y }) => `${x},${y}`).join(" ");

describe("a memory of tiles", () => {
  it("holds what was seen, and nothing behind it", () => {
    const memory = memoryOf(["@._>=.+."]);
    expect([1, 2, 3, 4, 6, 7].map((x) => rememberedTile(memory, { x, y: 0 }))).toEqual([
      "ground",
      "hidingSpot",
      "exit",
      "solid",
      "closedDoor",
      "unknown",
    ]);
  });

  it("adds a view without changing the old memory, and begins anew at another depth", () => {
    const west = memoryOf(["@.#.."]);
    const ends = (memory) => [0, 4].map((x) => rememberedTile(memory, { x, y: 0 }));
    expect(ends(rememberTiles(west, viewOf(["..#.@"])))).toEqual(["ground", "ground"]);
    expect(ends(west)).toEqual(["ground", "unknown"]);
    expect(ends(rememberTiles(west, viewOf(["..#.@"], 2)))).toEqual(["unknown", "ground"]);
  });
});

describe("a memory from remember", () => {
  const rows = ["@._>=.+.", "........"];

  it("reads and routes as one from rememberTiles does, after a reload too", () => {
    const answers = (memory) => [
      [...rows[0]].map((_, x) => rememberedTile(memory, { x, y: 0 })),
      routeTo(memory, START, { x: 7, y: 0 }),
      routeTo(memory, START, (tile) => rememberedTile(memory, tile) === "exit"),
    ];
    const memory = remember(undefined, viewOf(rows));
    for (const each of [memory, JSON.parse(JSON.stringify(memory)), rememberTiles(memory, viewOf(["@."]))])
      expect(answers(each)).toEqual(answers(memoryOf(rows)));
  });

  it("lets a bot explore a dark floor without walls to the end", () => {
    let state = createGame({ seed: 1, map: parseMap("@.....\n..##..\n......\n......") });
    let memory = remember(undefined, viewFor(state));
    const onward = () => routeIntoUnknown(memory, state.players[0].position);
    for (let steps = 0; steps < 50 && onward() !== null; steps++) {
      state = movePlayer(state, { to: onward()[0] }).state;
      memory = remember(memory, viewFor(state));
    }
    expect([onward(), memory.terrain.map(([, symbols]) => symbols)]).toEqual([null, state.map.rows]);
  });

  it("refuses lightCost, since it holds no light", () => {
    const route = () => routeTo(remember(undefined, viewOf(rows)), START, { x: 1, y: 0 }, { lightCost: 1 });
    expect(route).toThrow("Pass one from rememberTiles");
  });
});

describe("a route", () => {
  it("cuts no corner, and crosses no exit", () => {
    expect(tilesOf(routeTo(memoryOf(["@=.", "..."]), START, { x: 2, y: 0 }))).toBe("0,1 1,1 2,1 2,0");
    expect(routeTo(memoryOf(["@.>."]), START, ({ x }) => x === 3)).toBeNull();
  });

  it("leads to a place through the unseen, and to a test's tile only through the seen", () => {
    const dark = memoryOf(["@......", "......."], 9);
    expect(routeTo(dark, START, { x: 6, y: 0 })).toHaveLength(6);
    expect(routeTo(dark, START, ({ x }) => x === 6)).toBeNull();
  });

  it("goes round light and costly tiles where that is cheaper", () => {
    const memory = memoryOf(["@,,,.", "....."], 9);
    const goal = { x: 4, y: 0 };
    expect(tilesOf(routeTo(memory, START, goal))).toBe("1,0 2,0 3,0 4,0");
    expect(tilesOf(routeTo(memory, START, goal, { lightCost: 2 }))).toBe("1,1 2,1 3,1 4,0");
    expect(routeTo(memory, START, goal, { extraCost: ({ x }) => (x === 2 ? Number.POSITIVE_INFINITY : 0) })).toBeNull();
    expect(() => routeTo(memory, START, goal, { extraCost: () => -1 })).toThrow(/extraCost gave -1/);
  });

  it("is the same when its extraCost looks for routes of its own", () => {
    const memory = memoryOf(["@....", ".==..", "....."]);
    const goal = { x: 3, y: 2 };
    const extraCost = (tile) => (routeTo(memory, goal, tile) ? 0 : 1);
    expect(tilesOf(routeTo(memory, START, goal, { extraCost }))).toBe(tilesOf(routeTo(memory, START, goal)));
  });

  it("into the unknown ends at the door that is worth most, and is null once all is seen", () => {
    const memory = memoryOf(["#########", ".+..@.+..", "#########"]);
    const from = { x: 4, y: 1 };
    expect(routeIntoUnknown(memory, from).at(-1).x).toBe(6);
    expect(routeIntoUnknown(memory, from, { worth: ({ x }) => (x < 4 ? 1 : 0.1) }).at(-1).x).toBe(1);
    expect(routeIntoUnknown(memoryOf(["####", "#@.#", "####"]), { x: 1, y: 1 })).toBeNull();
  });

  it("is followed by moves", () => {
    expect([followRoute([START]), followRoute(null)]).toEqual([[{ type: "movePlayer", to: START }], []]);
  });
});

describe("a bot's context", () => {
  function contextsOf(players, define = (think) => think, changes = {}) {
    const contexts = [];
    const think = ({ self, timeMs }, memory, _, context) => {
      contexts.push({ id: self.id, timeMs, ...context });
      return { actions: [{ type: "updatePlayer", sneaking: true }, { type: "lightTorch" }], memory };
    };
    const fields = { map: "@@.", module: { bots: { mine: define(think) } }, players, end: { afterMs: 1000 } };
    const run = runScenario(changeScenario(parseScenario(fields), changes));
    return Object.assign(contexts, { run });
  }

  const classic = z.object({ stride: z.int().min(1).max(4).default(2), bold: z.boolean().default(false) });
  const small = mini.object({
    stride: mini._default(mini.int().check(mini.gte(1), mini.lte(4)), 2),
    bold: mini._default(mini.boolean(), false),
  });

  it.each([classic, small])("has the options with their defaults, and a change keeps the bot's name", (options) => {
    const contexts = contextsOf([{ bot: "mine" }], (think) => defineBot({ options, think }), {
      "players.0.bot.options.bold": true,
    });
    expect(contexts[0].options).toEqual({ stride: 2, bold: true });
    expect(contexts.run.players[0].bot).toBe("mine");
  });

  it("loses its options when the whole bot is set", () => {
    const players = [{ bot: { name: "warden", options: { flee: "hide" } } }];
    expect(contextsOf(players, undefined, { "players.0.bot": "mine" })[0].options).toEqual({});
  });

  it("has what each teammate last saw and got done", () => {
    const [first, second, third] = contextsOf([{ bot: "mine" }, { bot: "mine" }]);
    expect(first.team).toEqual([]);
    expect(second.team).toMatchObject([{ id: "player-1", view: { timeMs: 0 }, actions: [{ type: "updatePlayer" }] }]);
    expect(third.team).toMatchObject([{ id: "player-2", view: { timeMs: 0, self: { id: "player-2" } } }]);
  });

  it.each([
    [{ name: "mine", options: { strid: 1 } }, /bot\.options\.strid: .*Did you mean "stride"/],
    [{ name: "mine", options: { stride: 9 } }, /bot\.options\.stride: got 9/],
    [{ name: "warden", options: { flee: "hid" } }, /bot\.options\.flee: .*"hide"/],
    [{ name: "sneaker", options: { gait: "walk" } }, /"sneaker" takes no options/],
    [{ name: "wardn" }, /bot\.name: .*Did you mean "warden"/],
  ])("refuses %j before any run", (bot, message) => {
    expect(() => contextsOf([{ bot }], (think) => defineBot({ options: classic, think }))).toThrow(message);
  });
});

it("a module's bot wins over a built-in one, which keeps a longer name", () => {
  const thief = (_, memory) => ({ actions: [], memory });
  const escapedWith = (bot) =>
    runScenario(parseScenario({ map: "@.>", module: { bots: { thief } }, players: [{ bot }], end: { afterMs: 3000 } }))
      .metrics.escaped;
  expect([escapedWith("thief"), escapedWith("wardlight/thief")]).toEqual([0, 1]);
});

it.each([
  [{ think: 1 }, /think: got 1/],
  [{ options: { a: 1 }, think() {} }, /options: .*Use z\.object/],
])("defineBot refuses %j", (definition, message) => {
  expect(() => defineBot(definition)).toThrow(message);
});

it("only a player who knows the map is given its plan", () => {
  const widths = [];
  const bot = (_view, memory, _random, { map }) => ({ actions: [], memory: memory ?? widths.push(map?.width) });
  runScenario(
    parseScenario({
      map: "@.@",
      end: { afterMs: 1000 },
      module: { bots: { bot } },
      players: [{ bot: "bot", knowsMap: true }, { bot: "bot" }],
    }),
  );
  expect(widths).toEqual([3, undefined]);
});
