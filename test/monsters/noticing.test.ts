import { describe, expect, it } from "vitest";
import { monsterSees, watchedTiles } from "../../src/index.js";
import { corridor, dungeon, monsterOf, TURN, times } from "../support/dungeon.js";
import { after, at, eventsOf, expectRefusal, play } from "../support/scene.js";

const goblins = (knobs) => ({ monsters: { goblin: knobs } });
const sees = (state) => monsterSees(state, "a", "player-1");
const hpAfter = (state, turns) => after(state, ...times(turns, TURN)).players[0].hp;

describe("a monster with a cone of sight", () => {
  const beside = (drawing, sneaking, a) =>
    dungeon(drawing, { depth: 1, players: [{ sneaking }], monsters: { a }, config: goblins({ sightDegrees: 120 }) });

  it("overlooks a neighbour outside its cone only if they sneak", () => {
    expect([beside("@a", true), beside("@a", false), beside("a@", true)].map(sees)).toEqual([false, true, true]);
    expect(hpAfter(beside("@a", true), 5)).toBe(20);
  });

  it.each(["@a", "@.\n.a"])("turns on a sneaking player who strikes it from behind: %j", (drawing) => {
    const struck = after(beside(drawing, true), { type: "attackMonster", monsterId: "a" });
    expect([hpAfter(struck, 1), hpAfter(struck, 2)]).toEqual([20, 19]);
  });

  it("finds a sneaking player whom it walks into", () => {
    expect(hpAfter(beside(".@a", true, { patrol: [at(0, 0)] }), 2)).toBe(19);
  });

  it("finds one who is in the way of its trail, and does not also step round them", () => {
    const state = after(beside("..@a\n....", true), { type: "updateMonster", monsterId: "a", trail: at(0, 0) }, TURN);
    expect(monsterOf(state)).toMatchObject({ position: at(3, 0), facing: at(-1, 0) });
  });

  it("walks on past a sneaking player who is not in its way", () => {
    expect(monsterOf(after(beside("@a..", true, { patrol: [at(3, 0)] }), TURN)).position).toEqual(at(2, 0));
  });

  it("finds the one whom it walks into, whatever the other players do", () => {
    const players = [{ sneaking: true }, {}];
    const monsters = { a: { patrol: [at(0, 0)] } };
    const state = dungeon(".@a#@", { depth: 1, players, monsters, config: goblins({ sightDegrees: 120 }) });
    expect(hpAfter(state, 2)).toBe(19);
  });
});

describe("a monster that sees farther in the dark than in light", () => {
  const config = goblins({ sightTiles: 2, darkSightTiles: 6 });

  it("sees as far as the knob for the player's light says", () => {
    expect([5, 6, 7].map((tiles) => sees(corridor(tiles, { config })))).toEqual([true, true, false]);
    expect([2, 3].map((tiles) => sees(corridor(tiles, { config, depth: 1 })))).toEqual([true, false]);
  });

  it("watches the same tiles", () => {
    expect(watchedTiles(corridor(7, { config }), "a")[0]).toEqual(at(1, 0));
  });
});

describe.each([true, false])("with needsClearShot %s, a shot", (needsClearShot) => {
  const range = (drawing) =>
    dungeon(drawing.replaceAll("/", "\n"), { depth: 1, config: goblins({ attackTiles: 9, needsClearShot }) });

  it.each(["@#./#a./...", "@#./#../..a", "@../..#/.#a", "@.#../.#.../...a.", "@+/+a"])(
    "does not pass the seam of two walls in %s",
    (drawing) => {
      expectRefusal(range(drawing), { type: "attackPlayer", monsterId: "a" }, "blocked");
      expect(eventsOf(play(range(drawing), TURN), "monsterAttacked")).toEqual([]);
    },
  );

  it("passes one corner", () => {
    const shot = after(range("@#./.../..a"), TURN);
    expect([shot.players[0].hp, monsterOf(shot).position]).toEqual([19, at(2, 2)]);
  });
});
