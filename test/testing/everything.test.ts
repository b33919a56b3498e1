import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { defaultConfig } from "../../src/index.js";
import { arbitraryActions, arbitraryConfig, arbitraryGame, arbitraryMap, checkRule } from "../../src/testing/index.js";
import { readGolden } from "../golden/files.js";
import { expectError } from "../support/errors.js";

const sample = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: 1, numRuns });
const distinct = (values) => [...new Set(values)].sort();
const leavesOf = (value, path = "") =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.entries(value).flatMap(([key, child]) => leavesOf(child, `${path}.${key}`))
    : [[path, JSON.stringify(value)]];

describe("what the library has gained since 0.1.0 is generated only on request:", () => {
  const NEW_FIELDS =
    /"(facing|hidden|damage|by|provoke|patrol|holder|coneDegrees|visible|detects|speedFactor|lockedDoor)"/g;
  const newFieldsIn = (values) => distinct(JSON.stringify(values).match(NEW_FIELDS) ?? []);
  const typesIn = (options) =>
    distinct(sample(arbitraryActions({ tries: 100, ...options }), 40).flatMap((list) => list.map(({ type }) => type)));

  it("types of action", () => {
    const usual = typesIn({});
    const gained = (options) => typesIn(options).filter((type) => !usual.includes(type));
    expect(gained({ everything: true, weights: { enterFloor: 9 } })).toEqual([
      "announce",
      "attackPlayer",
      "closeDoor",
      "enterFloor",
      "setData",
      "updateMonster",
    ]);
    expect([gained({ weights: { updateMonster: 5 } }), typesIn({ types: ["updateMonster"] })]).toEqual([
      ["updateMonster"],
      ["updateMonster"],
    ]);
  });

  it("fields of actions and of games, and terrain", () => {
    const found = (everything) => [
      newFieldsIn(sample(arbitraryActions({ tries: 100, everything }), 40)).length,
      newFieldsIn(sample(arbitraryGame({ everything }), 20).map(({ monsters, lights }) => [monsters, lights])).length,
      sample(arbitraryMap({ everything }), 20).some(({ rows }) => rows.join().includes("*")),
    ];
    expect([found(false), found(true)]).toEqual([
      [0, 0, false],
      [12, 4, true],
    ]);
  });

  it("data on each thing as it is made, set and removed on each owner, and announcements to each audience", () => {
    const actionsWith = (options) => sample(arbitraryActions({ tries: 100, ...options }), 20).flat();
    const withData = (things) => Object.keys(things).filter((name) => things[name].some((thing) => thing?.data));
    const startsWithData = (everything) => {
      const games = sample(arbitraryGame({ everything }), 20);
      const lists = ["players", "monsters", "entities", "lights"].map((name) => [
        name,
        games.flatMap((game) => game[name]),
      ]);
      const items = games.flatMap(({ players }) => players[0].inventory);
      return withData({ games, ...Object.fromEntries(lists), items });
    };
    expect([startsWithData(false), startsWithData(true).length]).toEqual([[], 6]);

    const makers = ["addItem", "addPlayer", "setLight", "spawnEntity", "spawnMonster"];
    const makesData = (everything) =>
      distinct(
        actionsWith({ types: makers, everything }).flatMap((action) =>
          (action.item ?? action.player ?? action).data ? action.type : [],
        ),
      );
    expect([makesData(false), makesData(true)]).toEqual([[], makers]);

    const changes = actionsWith({ types: ["setData", "setLight"] }).filter(({ type }) => type === "setData");
    const ownersIn = (field) =>
      distinct(changes.filter((change) => change[field]).map(({ of = { game: 1 } }) => Object.keys(of)[0]));
    expect(["data", "remove"].map(ownersIn)).toEqual(
      Array(2).fill(["entityId", "game", "itemId", "lightId", "monsterId", "playerId"]),
    );
    const audiences = actionsWith({ types: ["announce"] }).map(({ audience }) => audience);
    expect(distinct(audiences)).toEqual(["everyone", "nobody", "player", "witnesses", undefined]);
  });

  it("knobs", () => {
    const released = new Map(leavesOf(JSON.parse(readGolden("version-1/host-3d.save.json")).config));
    const defaults = new Map(leavesOf(defaultConfig));
    const nameOf = (path) => path.split(".").at(-1);
    const gained = [...defaults.keys()].filter((path) => !released.has(path));
    const varied = (options) =>
      distinct(
        sample(arbitraryConfig(options), 300).flatMap((config) =>
          leavesOf(config)
            .filter(([path, value]) => gained.includes(path) && value !== defaults.get(path))
            .map(([path]) => nameOf(path)),
        ),
      );
    expect([varied({}), varied({ everything: true })]).toEqual([[], distinct(gained.map(nameOf))]);
    expect(varied({ ranges: { "monsters.orc.speed": { min: 2, max: 3 } } })).toEqual(["speed"]);
  });

  it("so a user's rule that no monster heals still holds", () => {
    const holds = (before, _action, { state }) =>
      state.monsters.every(({ id, hp }) => hp <= (before.monsters.find((old) => old.id === id)?.hp ?? hp));
    expect(checkRule({ holds, runs: 30 }).checkedSteps).toBeGreaterThan(500);
    expectError(() => checkRule({ holds, runs: 30, everything: true }), "ruleBroken", "updateMonster");
  });
});
