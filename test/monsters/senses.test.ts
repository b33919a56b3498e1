import { describe, expect, test } from "vitest";
import { monsterSees } from "../../src/index.js";
import { corridor, dungeon, lamp, litTorch, MONSTER_TURN, monsterOf, teleport } from "../support/dungeon.js";
import { after, at, errorOf, openFloor } from "../support/scene.js";

const LIT = { depth: 1 };

/** What the query says, once it is checked that the monster's turn agrees. */
function sees(state) {
  const answer = monsterSees(state, "a");
  expect(monsterOf(after(state, MONSTER_TURN)).alerted).toBe(answer);
  return answer;
}

describe("a monster's sight", () => {
  test("reaches a lit player 12 tiles away, and not 13", () => {
    expect([12, 13].map((tiles) => sees(corridor(tiles, LIT)))).toEqual([true, false]);
  });

  test("reaches an unlit player 2 tiles away, and not 3", () => {
    expect([2, 3].map((tiles) => sees(corridor(tiles)))).toEqual([true, false]);
  });

  test("counts a diagonal as one tile", () => {
    const field = `a${openFloor(14, 14).slice(1)}`;
    expect(sees(dungeon(field, { ...LIT, players: [{ position: at(12, 12) }] }))).toBe(true);
    expect(sees(dungeon(field, { players: [{ position: at(2.4, 2.4) }] }))).toBe(true);
  });

  test("needs a light of 20 on the player, and none on the monster", () => {
    expect(sees(after(corridor(12), lamp(at(0, 0), 1, 20)))).toBe(true);
    expect(sees(after(corridor(12), lamp(at(0, 0), 1, 19)))).toBe(false);
    expect(sees(corridor(12, { players: [{ inventory: [litTorch()] }] }))).toBe(true);
    expect(sees(after(corridor(12), lamp(at(1, 0), 1, 255)))).toBe(false);
  });

  test("finds a player by the monster's own torch, as far as that shines", () => {
    const monsters = { a: { pocketConsumable: litTorch() } };
    expect([5, 6].map((tiles) => sees(corridor(tiles, { monsters })))).toEqual([true, false]);
  });

  test("needs no light if it is a bat's, and reaches no farther", () => {
    expect([12, 13].map((tiles) => sees(corridor(tiles, { monsters: { a: { kind: "bat" } } })))).toEqual([true, false]);
  });

  test.each([
    ["@#a", false],
    ["@+a", false],
    ["@=a", true],
    ["@'a", true],
  ])("needs a line of sight: %s", (drawing, expected) => {
    expect(sees(dungeon(drawing, LIT))).toBe(expected);
  });

  test("finds a player in a hiding spot, which fools entities alone", () => {
    expect(sees(dungeon("_.a", { players: [{ position: at(0, 0) }] }))).toBe(true);
  });

  test("passes over the dead", () => {
    expect(sees(corridor(2, { ...LIT, players: [{ hp: 0 }] }))).toBe(false);
  });

  test("loses a player at once who steps from light into dark, and finds one who steps out", () => {
    const inLight = dungeon(".,.....a", { players: [{ position: at(1, 0) }] });
    const inDark = after(inLight, teleport(at(2, 0)));
    expect([inLight, inDark, after(inDark, teleport(at(1, 0)))].map(sees)).toEqual([true, false, true]);
  });

  test("goes by the brightness that the host sets, until the host takes that back", () => {
    const shine = (state, brightness) => after(state, { type: "updatePlayer", brightness });
    expect(sees(shine(corridor(6), 20))).toBe(true);
    expect(sees(shine(corridor(6, LIT), 0))).toBe(false);
    expect(sees(shine(shine(corridor(6), 20), null))).toBe(false);
  });

  test("judges each player by their own light", () => {
    const state = dungeon("....a....,", { players: [{ position: at(0, 0) }, { position: at(9, 0) }] });
    expect(["player-1", "player-2"].map((id) => monsterSees(state, "a", id))).toEqual([false, true]);
    expect(monsterOf(after(state, MONSTER_TURN)).lastKnownPosition).toEqual(at(9, 0));
  });

  test.each([
    ["@..a.@", at(5, 0)],
    ["@.a..@", at(0, 0)],
    ["@.a.@", at(0, 0)],
  ])("settles on the nearest player, and on the first of two as near: %s", (drawing, position) => {
    expect(monsterOf(after(dungeon(drawing, LIT), MONSTER_TURN)).lastKnownPosition).toEqual(position);
  });

  test("cannot be asked about an unknown monster or player", () => {
    expect(errorOf(() => monsterSees(corridor(2), "z")).code).toBe("unknownId");
    expect(errorOf(() => monsterSees(corridor(2), "a", "nobody")).code).toBe("unknownId");
  });
});

describe("a shopkeeper", () => {
  const NOISE = { type: "emitNoise", position: at(3, 0), volume: 9 };
  const shop = (fields) => corridor(1, { ...LIT, monsters: { a: { kind: "shopkeeper", ...fields } } });

  test("ignores sight and noise", () => {
    expect(sees(shop())).toBe(false);
    expect(after(shop(), NOISE, MONSTER_TURN)).toMatchObject({ players: [{ hp: 20 }], monsters: [{ alerted: false }] });
  });

  test("fights once hurt, or when spawned alerted", () => {
    for (const state of [after(shop(), { type: "attackMonster", monsterId: "a" }), shop({ alerted: true })]) {
      expect(after(state, MONSTER_TURN).players[0].hp).toBe(14);
    }
  });

  test("listens once provoked", () => {
    const state = after(shop({ alerted: true }), { type: "removePlayer" }, NOISE);
    expect(monsterOf(state).lastKnownPosition).toEqual(at(3, 0));
  });
});
