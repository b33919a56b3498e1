import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { createGame, defineRuleset, parseMap, parsePlayerAction, playerOf, run, terrainAt } from "../../src/index.js";
import { arbitraryActions, arbitraryConfig, arbitraryGame, checkRule } from "../../src/testing/index.js";
import { RECIPES } from "../../src/testing/recipes.js";
import { expectError } from "../support/errors.js";
import { errorOf } from "../support/scene.js";
import { enoughRelicsRemain, shrine, shrineDefinition, temple } from "./shrine.js";

const sample = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: 1, numRuns });
const distinct = (values) => [...new Set(values)].sort();
const actionsWith = (options) => sample(arbitraryActions({ tries: 100, ...options }), 20).flat();

describe("a property with no options meets", () => {
  const steps = [];
  beforeAll(() => {
    checkRule({ holds: (before, action, step) => void (step.refusal || steps.push({ before, action, ...step })) });
  }, 120_000);

  it("every type of action, accepted", () => {
    // It is refused once the investigation has begun, which is where these games start.
    const types = Object.keys(RECIPES).filter((type) => type !== "selectLoadout" && type !== "startInvestigation");
    expect(distinct(steps.map(({ action }) => action.type))).toEqual(types.sort());
  });

  const byId = (things, id) => things.find((thing) => thing.id === id);
  const hasMoved = (was, { position }) => was && (was.position.x !== position.x || was.position.y !== position.y);
  const beside = ({ x, y }) =>
    [-1, 1].flatMap((by) => [
      { x: x + by, y },
      { x, y: y + by },
    ]);

  it.each([
    [
      "a calm monster that walks its patrol",
      ({ before, action, state }) =>
        action.type === "advance" &&
        state.monsters.some((each) => each.patrol && !each.alerted && hasMoved(byId(before.monsters, each.id), each)),
    ],
    [
      "a cone of light that moves with its holder",
      ({ before, action, state }) =>
        action.type === "advance" &&
        state.lights.some((each) => each.coneDegrees < 360 && hasMoved(byId(before.lights, each.id), each)),
    ],
    [
      "a monster beside a locked door",
      ({ state }) =>
        state.monsters.some(({ position }) => beside(position).some((at) => terrainAt(state, at) === "lockedDoor")),
    ],
    ["a door that a player closes", ({ action }) => action.type === "closeDoor"],
    ["a door that a player opens", ({ action }) => action.type === "openDoor"],
    [
      "a door that a player walks into",
      ({ action, events }) => action.type === "walkPlayer" && events.some(({ type }) => type === "doorOpened"),
    ],
    ["a client's move", ({ action }) => action.type === "movePlayer" && action.paced],
    ["the host's walk", ({ action }) => action.type === "walkPlayer" && !action.paced],
    [
      "a monster that waits and looks at a tile of its patrol",
      ({ state }) => state.monsters.some((each) => each.waitTurnsLeft && each.patrol[each.patrolIndex].facing),
    ],
    [
      "a map as from an editor",
      ({ state: { map } }) => map.tileSize && map.markers.some(({ kind, data, path }) => kind && data && path),
    ],
  ])("%s, many times", (_, isOne) => {
    expect(steps.filter(isOne).length).toBeGreaterThanOrEqual(25);
  });

  it.each([
    ["updatePlayer", "facing hidden"],
    ["attackMonster", "damage"],
    ["damageMonster", "by provoke"],
    ["damagePlayer", "by"],
    ["dropItem", "to"],
    ["spawnMonster", "hp facing patrol data"],
    ["updateMonster", "hp facing patrol control goal trail"],
    ["spawnEntity", "data"],
    ["updateEntity", "control home roomId speedFactor visible detects"],
    ["setLight", "holder coneDegrees facing flickers on data"],
  ])("%s with each of its optional fields", (type, fields) => {
    const met = steps.flatMap(({ action }) => (action.type === type ? Object.keys(action) : []));
    expect(distinct(met)).toEqual(expect.arrayContaining(fields.split(" ")));
  });
});

describe("with actors: players", () => {
  const isTime = ({ type }) => type === "advance" || type === "endTurn";
  const hall = createGame({ seed: 1, map: parseMap("@........+.") });

  it("each action is what parsePlayerAction gives", () => {
    const actions = actionsWith({ actors: "players" }).filter((action) => !isTime(action));
    expect(actions.length).toBeGreaterThan(500);
    for (const { paced, playerId, ...sent } of actions)
      expect(parsePlayerAction(sent, playerId)).toEqual({ ...sent, playerId, paced });
  });

  it("a player takes the time to walk to a far door", () => {
    const options = { game: hall, actors: "players", tries: 1, types: ["openDoor", "movePlayer", "advance"] };
    const lists = sample(arbitraryActions({ ...options, weights: { openDoor: 1000 } }), 20);
    const opened = lists.map((list) => run(hall, list).state).filter((state) => state.terrainChanges.length > 0);
    expect(opened.length).toBeGreaterThan(0);
    for (const { timeMs } of opened) expect(timeMs).toBeGreaterThanOrEqual(3000);
  });

  it("no time passes unless advance is among the types", () => {
    const actions = actionsWith({ game: hall, actors: "players", tries: 10, types: ["openDoor", "movePlayer"] });
    expect(actions.filter(isTime)).toEqual([]);
  });
});

it.each(["all", "players"])("with actors: %s, nobody walks round a ruleset's guard on movePlayer", (actors) => {
  const ruleset = defineRuleset({
    name: "rooted",
    instead: { movePlayer: () => ({ code: "rooted", message: "Stay." }) },
  });
  const actions = arbitraryActions({ types: ["movePlayer", "walkPlayer", "openDoor"] });
  const when = (_before, { type }) => type === "walkPlayer";
  const holds = (_before, _action, { events }) => events.length === 0;
  expect(checkRule({ ruleset, actors, actions, when, holds, runs: 20 }).checkedSteps).toBeGreaterThan(10);
});

describe("an action that needs an item from another room", () => {
  const game = shrine.createGame({ seed: 1, map: temple });
  const holds = () => true;
  const OWN = ["shrine/offer", "shrine/unlock", "shrine/pray"];

  it.each([
    ["all", 1],
    ["all", 2],
    ["players", 3],
    ["players", 4],
  ])("is reached often enough to break a rule, with actors: %s and seed %i", (actors, seed) => {
    const games = arbitraryGame({ ruleset: shrine, map: temple });
    const rule = { ruleset: shrine, game: games, actors, seed, shrinkSteps: 0, ...enoughRelicsRemain };
    expectError(() => checkRule(rule), "ruleBroken", /parseAction\(\{ type: "shrine\/offer"/);
  });

  it("is shrunk to the walks, the items and the action", () => {
    const { message } = errorOf(() => checkRule({ ruleset: shrine, game, ...enoughRelicsRemain }));
    const types = message.slice(message.indexOf("const before")).match(/(?<=type: ")[\w/]+/g);
    const others = types.filter((type) => type !== "movePlayer");
    expect(others.sort()).toEqual([...Array(3).fill("pickUpItem"), ...Array(3).fill("shrine/offer")]);
    expect(types.length).toBeLessThanOrEqual(25);
  });

  it("is printed with each wait of a client on the line of its stride", () => {
    const rule = { ruleset: shrine, game, actors: "players", whenEvent: "itemPickedUp", holds: () => false };
    const { message } = errorOf(() => checkRule({ ...rule, shrinkSteps: 2000 }));
    expect(message).toMatch(/^ {2}\{ type: "advance", ms: \d+ \}, \{ type: "movePlayer", .*\},$/m);
  });

  it("opens a locked door with its key, and goes on behind it, by legal moves alone", () => {
    const lists = sample(arbitraryActions({ ruleset: shrine, game, actors: "players", tries: 60 }), 10);
    const ends = lists.map((list) => shrine.run(game, list, { onRefusal: "skip" }).state);
    expect(ends.filter(({ data }) => data.prayers > 0).length).toBeGreaterThanOrEqual(5);
  });

  it("is not reached by types that were left out", () => {
    const types = ["movePlayer", "advance", ...OWN];
    const played = sample(arbitraryActions({ ruleset: shrine, game, types, tries: 20 }), 5).flat();
    expect(types).toEqual(expect.arrayContaining(distinct(played.map(({ type }) => type))));
  });

  it("is reached in a game that allows one tile at a time, and no teleport", () => {
    const oneTile = ({ state }, move) => {
      const { x, y } = playerOf(state, move.playerId).position;
      const isShort = !move.teleport && Math.max(Math.abs(move.to.x - x), Math.abs(move.to.y - y)) <= 1;
      return isShort ? [move] : { code: "tooLong", message: "One tile." };
    };
    const ruleset = defineRuleset({ ...shrineDefinition, instead: { movePlayer: oneTile } });
    const actions = arbitraryActions({ ruleset, types: ["movePlayer", "pickUpItem", ...OWN], tries: 20 });
    const report = checkRule({ ruleset, game: ruleset.createGame({ seed: 1, map: temple }), actions, holds, runs: 3 });
    expect(report.actions["shrine/offer"].accepted).toBeGreaterThan(0);
  });

  it("shows a failure of the ruleset that happens only there", () => {
    const ruleset = defineRuleset({ ...shrineDefinition, on: { itemRemoved: () => JSON.parse("{") } });
    const rule = { ruleset, game: ruleset.createGame({ seed: 1, map: temple }), actors: "players", shrinkSteps: 0 };
    expectError(() => checkRule({ ...rule, holds }), "rulesetFailed", /parseAction\(\{ type: "shrine\/offer"/);
  });
});

it("a walk ends where a ruleset accepts a move and ignores it", () => {
  const ruleset = defineRuleset({ name: "treadmill", instead: { movePlayer: () => [] } });
  const game = ruleset.createGame({ seed: 1, map: parseMap("@....>") });
  const lists = sample(arbitraryActions({ ruleset, game, types: ["movePlayer"], tries: 1 }), 30);
  expect(Math.max(...lists.map(({ length }) => length))).toBe(1);
});

it("nobody sets out for a place that is too far for a path, in a game without a map", () => {
  const start = createGame({ seed: 1 });
  const game = run(start, [
    { type: "spawnEntity", kind: "spirit", position: { x: 9000, y: 0 }, control: "host" },
  ]).state;
  const lists = sample(arbitraryActions({ game, actors: "players", types: ["movePlayer", "advance"], tries: 30 }), 3);
  expect(lists.flat().length).toBeGreaterThan(30);
});

describe("data is generated", () => {
  it("on each thing that a game starts with, and that an action makes", () => {
    const games = sample(arbitraryGame(), 20);
    const lists = ["players", "monsters", "entities", "lights"].map((name) => games.flatMap((game) => game[name]));
    const items = games.flatMap(({ players }) => players[0].inventory);
    expect([games, ...lists, items].map((things) => things.some(({ data }) => data))).toEqual(Array(6).fill(true));

    const makers = ["addItem", "addPlayer", "setLight", "spawnEntity", "spawnMonster"];
    const withData = actionsWith({ types: makers }).filter((action) => (action.item ?? action.player ?? action).data);
    expect(distinct(withData.map(({ type }) => type))).toEqual(makers);
  });

  it("to be set and removed on each owner, and announced to each audience", () => {
    const changes = actionsWith({ types: ["setData", "setLight"] }).filter(({ type }) => type === "setData");
    const ownersIn = (field) =>
      distinct(changes.filter((change) => change[field]).map(({ of = { game: 1 } }) => Object.keys(of)[0]));
    expect(["data", "remove"].map(ownersIn)).toEqual(
      Array(2).fill(["entityId", "game", "itemId", "lightId", "monsterId", "playerId"]),
    );
    const audiences = actionsWith({ types: ["announce"] }).map(({ audience }) => audience);
    expect(distinct(audiences)).toEqual(["everyone", "nobody", "player", "witnesses", undefined]);
  });
});

describe("arbitraryConfig", () => {
  const configs = sample(arbitraryConfig(), 1000);

  it.each([
    ["stopsWarnings", ({ protection }) => protection.crucifix.stopsWarnings],
    ["a slinger's needsClearShot", ({ monsters }) => monsters.koboldSlinger.needsClearShot],
    ["a fight that is heard", ({ noise }) => noise.combatVolume > 0],
    ["a goblin that sees in dimmer light than usual", ({ monsters }) => monsters.goblin.minVisibleBrightness < 20],
    ["a goblin's sight cone", ({ monsters }) => monsters.goblin.sightDegrees < 360],
    ["the pace", ({ pace }) => pace.enabled],
    ["a slow walker", ({ pace }) => pace.walkMetersPerSecond < 2],
    ["a broad player", ({ players }) => players.radiusTiles > 0.3],
    ["a goblin that flanks", ({ monsters }) => monsters.goblin.flanks],
  ])("draws both sides of %s", (_, isSo) => {
    expect(distinct(configs.map(isSo))).toEqual([false, true]);
  });
});

describe("the games are narrowed", () => {
  it("by weights: no monster heals unless the host heals it", () => {
    const holds = (before, _action, { state }) =>
      state.monsters.every(({ id, hp }) => hp <= (before.monsters.find((old) => old.id === id)?.hp ?? hp));
    expectError(() => checkRule({ holds, runs: 30 }), "ruleBroken", "updateMonster");
    const actions = arbitraryActions({ weights: { updateMonster: 0 } });
    expect(checkRule({ holds, actions, runs: 30 }).checkedSteps).toBeGreaterThan(500);
  });

  it("by the count of lights, which needs somebody to hold them", () => {
    const counts = (options) => distinct(sample(arbitraryGame(options), 20).map(({ lights }) => lights.length));
    expect([counts({ lights: 0 }), counts({ lights: 2 })]).toEqual([[0], [2]]);
    expect(counts({ lights: 2, players: 0, monsters: 0, entities: 0 })).toEqual([0]);
  });

  it("as they shrink, so that the smallest case has no light, patrol or data that it does not need", () => {
    const holds = ({ monsters }) => monsters.length < 3;
    const { message } = errorOf(() => checkRule({ holds, actions: [{ type: "endTurn" }] }));
    expect(message).toMatch(/spawnMonster/);
    expect(message).not.toMatch(/setLight|patrol|facing|data/);
  });
});
