import { describe, expect, test } from "vitest";
import { run } from "../../src/index.js";
import { dungeon, expectPicture, MONSTER_TURN, monsterOf, spawn } from "../support/dungeon.js";
import { after, at, play } from "../support/scene.js";

const noise = (position, volume) => ({ type: "emitNoise", position, volume });

/** Puts a listener on every tile that takes one, and draws `!` on those that hear. */
function expectEarshot(drawing, origin, volume, picture, setup) {
  const empty = dungeon(drawing, setup);
  const crowd = empty.map.rows.flatMap((row, y) => [...row].map((_, x) => spawn(at(x, y), { id: `${x},${y}` })));
  const state = after(run(empty, crowd, { onRefusal: "skip" }).state, noise(origin, volume));
  expectPicture(state, ({ x, y }) => (monsterOf(state, `${x},${y}`)?.alerted ? "!" : state.map.rows[y][x]), picture);
}

describe("a noise", () => {
  test("spreads as many steps as its volume, and a diagonal is one step", () => {
    expectEarshot("....\n....\n....\n....", at(0, 0), 2, "!!!.\n!!!.\n!!!.\n....");
  });

  test("goes round walls, and cuts no corner", () => {
    expectEarshot(".#..\n.#..\n....", at(0, 0), 4, "!#..\n!#..\n!!!.");
    expectEarshot(".#\n#.", at(0, 0), 9, "!#\n#.");
  });

  test.each([
    ["..+....", "!!+!!.."],
    ["..=....", "!!=!!.."],
    ["..'....", "!!!!!!."],
    ["..+=...", "!!+=..."],
    ["..#....", "!!#...."],
  ])("spends two steps on a closed door or a window, and stops at a wall: %s", (drawing, picture) => {
    expectEarshot(drawing, at(0, 0), 5, picture);
  });

  test("spends what the knob says on a barrier", () => {
    expectEarshot("..+....", at(0, 0), 5, "!!+!...", { config: { noise: { barrierSteps: 3 } } });
  });

  test("of volume 0 is silence", () => {
    expectEarshot("..", at(0, 0), 0, "..");
  });

  test.each([
    [8, false],
    [19, false],
    [20, true],
  ])("of volume %i reaches a listener 2 tiles away and 20 on foot: %s", (volume, hears) => {
    const state = dungeon([".#a", ...Array(8).fill(".#."), "..."].join("\n"));
    expect(monsterOf(after(state, noise(at(0, 0), volume))).alerted).toBe(hears);
  });

  test("alerts a monster, which goes to look", () => {
    const heard = play(dungeon("...a"), noise(at(0.2, 0), 3));
    expect(heard.events).toEqual([
      { type: "noiseEmitted", atMs: 0, position: at(0.2, 0), volume: 3 },
      { type: "monsterAlerted", atMs: 0, monsterId: "a", position: at(3, 0) },
    ]);
    expect(monsterOf(heard.state).lastKnownPosition).toEqual(at(0, 0));
    expect(monsterOf(after(heard.state, MONSTER_TURN)).position).toEqual(at(2, 0));
  });

  test("alerts its listeners in spawn order", () => {
    const { events } = play(dungeon(".cab"), noise(at(0, 0), 3));
    expect(events.slice(1).map((event) => event.monsterId)).toEqual(["a", "b", "c"]);
  });

  test("does not distract a monster that sees a player", () => {
    const state = after(dungeon("@.a..", { monsters: { a: { control: "host" } } }), MONSTER_TURN);
    expect(monsterOf(after(state, noise(at(4, 0), 5))).lastKnownPosition).toEqual(at(0, 0));
  });
});
