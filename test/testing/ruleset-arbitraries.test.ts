import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as classic from "zod";
import * as z from "zod/mini";
import { createGame, defaultConfig, defineRuleset, parseMap } from "../../src/index.js";
import { arbitraryActions, arbitraryConfig, arbitraryGame, arbitraryMap } from "../../src/testing/index.js";
import { expectError } from "../support/errors.js";
import { at, errorOf } from "../support/scene.js";
import { distinct, heist, sample } from "./heist.js";

const ruleset = heist;
const corridor = parseMap("@..>");

describe("arbitraryConfig with a ruleset", () => {
  const valuesOf = (knob) => {
    const own = defineRuleset({ name: "own", knobs: classic.object({ knob }) });
    return sample(arbitraryConfig({ ruleset: own, pinned: defaultConfig }), 100).map(
      ({ custom }) => custom.knob?.a ?? custom.knob,
    );
  };
  const { number, int, literal } = classic;

  it.each([
    ["a range of mini", z._default(z.int().check(z.gte(3), z.lte(6)), 3), [3, 4, 5, 6]],
    ["a range without its ends", int().gt(-2).lt(2).default(0), [-1, 0, 1]],
    ["steps", number().min(0.1).max(0.3).multipleOf(0.1).default(0.2), [0.1, 0.2, 0.3]],
    [
      "a refinement",
      int()
        .min(1)
        .max(5)
        .refine((n) => n % 2 === 1)
        .default(1),
      [1, 3, 5],
    ],
    ["a schema with an id", int().min(1).max(2).meta({ id: "few" }).default(1), [1, 2]],
    ["a switch", classic.boolean().default(true), [false, true]],
    ["an enum", classic.enum(["easy", "hard"]).default("easy"), ["easy", "hard"]],
    ["a union", classic.union([literal("off"), int().min(1).max(2)]).default("off"), [1, 2, "off"]],
    ["a number that is off by default", int().min(1).max(2).nullable().default(null), [1, 2, null]],
    [
      "a group whose default is its own",
      classic.object({ a: int().min(1).max(2), b: literal(0) }).default({ a: 1, b: 0 }),
      [1, 2],
    ],
    ["a text, which stays", classic.string().default("hello"), ["hello"]],
  ])("gives all that a knob allows, and no more: %s", (_, knob, values) => {
    expect(distinct(valuesOf(knob))).toEqual(values);
  });

  it.each([
    [int().default(300), 0, 600],
    [int().default(-20), -40, 0],
    [int().min(100).default(100), 100, 200],
    [number().max(-1).default(-4), -8, -1],
  ])("keeps a number near its default on a side that has no bound: %#", (knob, min, max) => {
    const values = valuesOf(knob);
    expect([Math.min(...values), Math.max(...values)]).toEqual([min, max]);
  });

  it("varies nested knobs and the ruleset's kinds, and starts from its config", () => {
    const configs = sample(arbitraryConfig({ ruleset }), 150);
    const kindsDiffer = ({ monsters }) =>
      JSON.stringify({ ...monsters.bat, extends: 0 }) !== JSON.stringify({ ...monsters.moth, extends: 0 });
    expect(distinct(configs.map(({ custom }) => custom.alarm.loud))).toEqual([false, true]);
    expect(configs.filter(({ custom }) => custom.bounty !== 5).length).toBeGreaterThan(50);
    expect(configs.some(kindsDiffer)).toBe(true);
    expect(configs.filter(({ players }) => players.hp === 40).length).toBeGreaterThan(75);
  });

  it("lets pinned and ranges reach them", () => {
    const options = { pinned: { custom: { alarm: { ms: 7 } } }, ranges: { "custom.bounty": { min: 8, max: 9 } } };
    const customs = sample(arbitraryConfig({ ruleset, ...options }), 60).map(({ custom }) => custom);
    expect(distinct(customs.map(({ bounty, alarm }) => `${bounty} ${alarm.ms} ${alarm.loud}`))).toEqual([
      "8 7 false",
      "8 7 true",
      "9 7 false",
      "9 7 true",
    ]);
    const whole = ruleset.parseConfig();
    for (const config of sample(arbitraryConfig({ ruleset, pinned: whole }), 10)) expect(config).toEqual(whole);
  });

  it.each([
    [{ ruleset, ranges: { "custom.bounty": { min: 1, max: 51 } } }, "invalidConfig", /custom\.bounty: got 51/],
    [{ ruleset, ranges: { "custom.bonty": { min: 1, max: 2 } } }, "invalidConfig", /Did you mean "bounty"/],
    [{ pinned: { custom: { bounty: 2 } } }, "invalidConfig", /belong to a ruleset/],
    [{ ruleset: { name: "heist" } }, "invalidInput", /ruleset: got an object\. Use what defineRuleset returns/],
  ])("refuses bad options: %#", (options, code, message) => {
    expectError(() => arbitraryConfig(options), code, message);
  });
});

describe("arbitraryGame with a ruleset", () => {
  it("spawns beside what onFloor has made, and rouses only its own", () => {
    const games = sample(arbitraryGame({ ruleset, map: corridor, players: 1, monsters: 5, entities: 1 }), 30);
    for (const { monsters, entities, players } of games) {
      expect(distinct([...monsters, ...players].map(({ position }) => position.x))).toEqual([0, 1, 2, 3]);
      expect([monsters.length, monsters[0].kind, entities[0].huntPhase]).toEqual([3, "moth", "idle"]);
    }
    expect(distinct(games.map(({ entities }) => entities[1].huntPhase))).toEqual(["idle", "warning"]);
  });

  it("keeps off the walls that onFloor has built", () => {
    const mason = defineRuleset({
      name: "mason",
      onFloor: () => [{ type: "setTile", position: at(1, 0), terrain: "wall" }],
    });
    for (const { entities } of sample(arbitraryGame({ ruleset: mason, map: corridor, entities: 3 }), 20))
      expect(entities.filter(({ position }) => position.x !== 1)).toHaveLength(3);
  });

  it("takes the ruleset's knobs and data", () => {
    const [game] = sample(arbitraryGame({ ruleset, config: { custom: { bounty: 9 } }, data: { gold: 3 } }), 1);
    expect([game.ruleset.name, game.config.custom.bounty, game.data]).toEqual(["heist", 9, { gold: 3 }]);
  });

  it("gives up, and quotes the cause, if onFloor takes no setup", () => {
    const error = errorOf(() => sample(arbitraryGame({ ruleset, map: arbitraryMap({ width: 1, height: 1 }) }), 1));
    expect(error.message).toMatch(/onFloor took none of 500 setups.*action 0 \(spawnMonster\) was refused/);
    expect([error.code, error.cause.code]).toEqual(["rulesetFailed", "rulesetFailed"]);
  });

  it.each([
    [
      "a throw in onFloor",
      { onFloor: ({ state }) => state.players.length === 2 && state.nothing.here },
      /onFloor.*TypeError/,
    ],
    ["a malformed action", { onFloor: ({ state }) => state.players.length === 2 && [{ type: "dance" }] }, /"dance"/],
    ["a throw in a reaction", { on: { monsterSpawned: () => JSON.parse("{") } }, /on\.monsterSpawned.*SyntaxError/],
  ])("does not discard a setup for %s", (_, hooks, message) => {
    const faulty = defineRuleset({ name: "faulty", ...hooks });
    expectError(() => sample(arbitraryGame({ ruleset: faulty }), 30), "rulesetFailed", message);
  });
});

describe("arbitraryActions with a ruleset", () => {
  const game = ruleset.createGame({ seed: 1, map: parseMap("@.....\n.....>") });
  const typesIn = (options) =>
    distinct(
      sample(arbitraryActions({ ruleset, game, ...options }), 30).flatMap((list) => list.map(({ type }) => type)),
    );
  const ownIn = (options) => typesIn(options).filter((type) => type.startsWith("heist/"));

  it("generates the actions that have choices, with or without a game, and lets types and weights name them", () => {
    expect([ownIn({}), ownIn({ game: undefined })]).toEqual(Array(2).fill(["heist/douse", "heist/tax"]));
    expect(typesIn({ types: ["heist/tax", "endTurn"] })).toEqual(["endTurn", "heist/tax"]);
    expect(ownIn({ weights: { "heist/tax": 0, "heist/bribe": 0 } })).toEqual(["heist/douse"]);
  });

  it("finds the one choice in many that is legal", () => {
    const far = Array.from({ length: 20 }, (_, id) => ({
      type: "setLight",
      id: `${id}`,
      position: at(5, 0),
      radius: 1,
      intensity: 1,
    }));
    const options = { ruleset, game: ruleset.run(game, far).state, types: ["heist/douse"], tries: 1 };
    const legal = sample(arbitraryActions(options), 50).filter(([action]) => action?.lightId === "player");
    expect(legal.length).toBeGreaterThan(40);
  });

  it("walks the player to where a choice is legal, unless moves are left out", () => {
    const away = ruleset.step(game, { type: "movePlayer", to: at(3, 0) }).state;
    const dousings = (movePlayer) => {
      const options = {
        ruleset,
        game: away,
        types: ["heist/douse", "movePlayer"],
        weights: { "heist/douse": 1e6, movePlayer },
        tries: 1,
      };
      return sample(arbitraryActions(options), 30).filter((list) => ruleset.run(away, list).state.data.gold > 0).length;
    };
    expect(dousings(0)).toBe(0);
    expect(dousings(1)).toBeGreaterThan(20);
  });

  it("asks for no choices in a game without a player", () => {
    const empty = ruleset.createGame({ seed: 1, map: corridor, players: [] });
    expect(typesIn({ game: empty, types: ["heist/tax", "endTurn"] })).toEqual(["endTurn"]);
  });

  it("enters only floors that onFloor takes", () => {
    const fussy = defineRuleset({
      name: "fussy",
      onFloor: ({ state }) => [state.depth % 2 === 1 && { type: "removeLight", id: "none" }],
    });
    const start = fussy.createGame({ seed: 1, map: corridor });
    const lists = sample(arbitraryActions({ ruleset: fussy, game: start, types: ["enterFloor"] }), 20);
    expect(lists.flat().length).toBeGreaterThan(5);
    for (const list of lists) expect(fussy.run(start, list).state.depth % 2).toBe(0);
  });

  it("sets the ruleset's knobs, but not to values that clash with the game's", () => {
    const knob = (value) => classic.int().min(0).max(9).default(value);
    const knobs = classic.object({ low: knob(0), high: knob(9) }).refine(({ low, high }) => low <= high);
    const own = defineRuleset({ name: "own", knobs });
    const start = own.createGame({ seed: 1, config: { custom: { low: 5 } } });
    const config = fc.constantFrom({ custom: { high: 2 } }, { custom: { high: 7 } });
    const actions = sample(
      arbitraryActions({ ruleset: own, game: start, config, types: ["setConfig"], tries: 20 }),
      1,
    ).flat();
    expect(distinct(actions.map((action) => JSON.stringify(action.config)))).toEqual(['{"custom":{"high":7}}']);
  });

  it("passes on an error of the ruleset's", () => {
    const faulty = defineRuleset({ name: "faulty", onTurn: () => JSON.parse("{") });
    expectError(() => sample(arbitraryActions({ ruleset: faulty }), 5), "rulesetFailed", /onTurn.*SyntaxError/);
  });

  it("asks for a game if the ruleset cannot play a bare room", () => {
    const needy = defineRuleset({
      name: "needy",
      onFloor: () => [{ type: "setRoomLight", roomId: "vault", on: false }],
    });
    expectError(() => sample(arbitraryActions({ ruleset: needy }), 1), "rulesetFailed", /so pass game.*"vault"/);
  });

  it.each([
    [{ ruleset, types: ["heist/dowse"] }, "invalidInput", /Did you mean "heist\/douse"/],
    [{ ruleset, types: ["heist/bribe"] }, "invalidInput", /types: "heist\/bribe" has no choices/],
    [
      { ruleset, actors: "players", weights: { "heist/tax": 1 } },
      "invalidInput",
      /weights: "heist\/tax" is the host's/,
    ],
    [{ actors: "players", types: ["setTile"] }, "invalidInput", /"setTile" is the host's/],
    [{ actors: "player" }, "invalidInput", /Did you mean "players"/],
    [{ game }, "rulesetRequired", /belongs to the ruleset "heist"\. Pass that as the option ruleset/],
    [{ ruleset, game: createGame({ seed: 1 }) }, "invalidInput", /belongs to no ruleset/],
  ])("refuses bad options: %#", (options, code, message) => {
    expectError(() => arbitraryActions(options), code, message);
  });

  it("with actors: players, generates time and all that a client may send, and nothing else", () => {
    const [start] = sample(arbitraryGame({ ruleset, monsters: 5 }), 1);
    const options = { ruleset, game: start, actors: "players", tries: 100 };
    const actions = sample(arbitraryActions(options), 40).flat();
    for (const action of actions.filter(({ type }) => type !== "advance" && type !== "endTurn"))
      expect(ruleset.parsePlayerAction(action, action.playerId)).toEqual(action);
    expect(distinct(actions.map(({ type }) => type)).join(" ")).toBe(
      "advance applyProtection attackMonster closeDoor douseTorch dropItem endTurn heist/douse lightTorch movePlayer openDoor pickUpItem selectLoadout updatePlayer walkPlayer",
    );
  });
});
