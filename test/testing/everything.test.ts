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
