import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { createGame, defineRuleset, parseMap, parsePlayerAction, run, terrainAt } from "../../src/index.js";
import { arbitraryActions, arbitraryConfig, arbitraryGame, checkRule } from "../../src/testing/index.js";
import { RECIPES } from "../../src/testing/recipes.js";
import { expectError } from "../support/errors.js";
import { errorOf } from "../support/scene.js";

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
