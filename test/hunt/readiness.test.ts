import { describe, expect, test } from "vitest";
import { canHunt } from "../../src/index.js";
import { dungeon, lamp, litTorch } from "../support/dungeon.js";
import { ATTEMPT, END_HUNT, haunting, place, START_HUNT, summon, timeline, wait } from "../support/haunting.js";
import { after, at, play } from "../support/scene.js";

const SHAKEN = { sanity: 0 };
const ready = (setup, ...actions) => canHunt(after(haunting({ players: [SHAKEN], ...setup }), ...actions), "ghost");

describe("an entity can hunt", () => {
  test.each([
    ["spirit", 50],
    ["demon", 70],
    ["wraith", 50],
    ["mare", 50],
    ["shade", 35],
    ["revenant", 50],
  ])("as a %s at a sanity of %i or less", (kind, threshold) => {
    const withSanity = (sanity) => ready({ kind, drawing: "@G", players: [{ sanity }] });
    expect([0, threshold, threshold + 0.001].map(withSanity)).toEqual([true, true, false]);
  });

  test("by the mean sanity of the living", () => {
    expect(ready({ players: [{ sanity: 90 }, { sanity: 10 }, { sanity: 100, hp: 0 }] })).toBe(true);
    expect(ready({ players: [{ sanity: 92 }, { sanity: 10 }, { sanity: 0, hp: 0 }] })).toBe(false);
  });

  test("at a mean that only rounding puts above the threshold", () => {
    const config = { entities: { spirit: { sanityThreshold: 0.15 } } };
    expect(ready({ config, players: [{ sanity: 0.1 }, { sanity: 0.2 }] })).toBe(true);
  });

  test("on the very tick that sanity drains to the threshold", () => {
    expect([19_900, 20_000].map((ms) => ready({ players: [{ sanity: 51 }] }, wait(ms)))).toEqual([false, true]);
  });

  test("not with nobody alive, nor in the equipment phase", () => {
    expect(ready({ players: [] })).toBe(false);
    expect(ready({ players: [{ ...SHAKEN, hp: 0 }] })).toBe(false);
    expect(ready({ phase: "equipment" })).toBe(false);
  });

  test("only while idle", () => {
    const histories = [[ATTEMPT], START_HUNT, [ATTEMPT, END_HUNT], [ATTEMPT, END_HUNT, wait(25_000)]];
    expect(histories.map((actions) => ready({}, ...actions))).toEqual([false, false, false, true]);
  });

  test("beside a crucifix, which meets the attempt instead", () => {
    expect(ready({ position: at(1, 0), players: [{ ...SHAKEN, loadout: ["crucifix"] }] }, place("crucifix"))).toBe(
      true,
    );
  });
});

describe("a mare", () => {
  const mare = { kind: "mare", drawing: "@.........G" };
  const shine = (brightness) => ({ type: "updateEntity", entityId: "ghost", brightness });

  test("cannot hunt from the faintest light, whatever light the player is in", () => {
    expect(ready(mare, lamp(at(10, 0), 1, 1))).toBe(false);
    expect(ready(mare, lamp(at(0, 0), 3, 255))).toBe(true);
    expect(ready({ ...mare, kind: "spirit" }, lamp(at(10, 0), 1, 255))).toBe(true);
  });

  test("is held off by a monster's torch", () => {
    const state = dungeon("@#a...", { players: [SHAKEN], monsters: { a: { pocketConsumable: litTorch() } } });
    expect(canHunt(after(state, summon("ghost", "mare", at(5, 0))), "ghost")).toBe(false);
  });

  test("goes by the brightness that the host sets, which it needs without a map", () => {
    expect([ready(mare, shine(1)), ready(mare, shine(1), shine(null))]).toEqual([false, true]);
    expect([ready({ kind: "mare" }), ready({ kind: "mare" }, shine(0))]).toEqual([false, true]);
  });
});

describe("a shade", () => {
  const among = (kind, ...players) =>
    ready({ kind, position: at(0, 0), players: players.map((player) => ({ ...SHAKEN, ...player })) });
  const near = { position: at(1, 0) };

  test("cannot hunt with two living players within 7 m", () => {
    expect(among("shade", near, { position: at(0, 7) })).toBe(false);
    expect(among("shade", near, near, near)).toBe(false);
  });

  test("can with one, however many are farther off or dead", () => {
    expect(among("shade", near, { position: at(0, 7.001) }, { position: at(0, 0, 8) }, { ...near, hp: 0 })).toBe(true);
  });

  test("is the only kind that minds", () => {
    expect(among("spirit", near, near)).toBe(true);
  });
});

test("an entity's own attempt comes on the first tick with a chance of 1, and never with 0 or while sanity is high", () => {
  const waited = (attemptChancePerSecond, players = [SHAKEN]) =>
    timeline(
      play(
        haunting({ config: { hunt: { attemptChancePerSecond } }, players, drawing: "@#G", control: "auto" }),
        wait(5000),
      ),
      "huntStarting",
    );
  expect([waited(1), waited(0), waited(1, [{}])]).toEqual([[["huntStarting", 100]], [], []]);
});

test("a new kind starts as a copy of its parent, and the built-in kinds do not follow each other", () => {
  const entities = { spirit: { sanityThreshold: 5 }, nightmare: { extends: "mare", sanityThreshold: 90 } };
  const withKind = (kind, sanity, depth) =>
    ready({ kind, depth, drawing: "@G", players: [{ sanity }], config: { entities } });
  expect([withKind("nightmare", 90, 4), withKind("nightmare", 90, 1)]).toEqual([true, false]);
  expect([withKind("spirit", 50), withKind("wraith", 50)]).toEqual([false, true]);
});
