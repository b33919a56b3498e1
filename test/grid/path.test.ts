import { describe, expect, test } from "vitest";
import { createGame, findPath } from "../../src/index.js";
import { dungeon, expectPicture } from "../support/dungeon.js";
import { after, at, gameOn, openFloor } from "../support/scene.js";

describe("a path", () => {
  test.each([
    [at(0, 3), at(6, 3)],
    [at(6, 0), at(0, 0)],
    [at(0, 0), at(6, 0)],
    [at(3, 0), at(3, 6)],
    [at(3, 6), at(3, 0)],
  ])("runs straight through an open room, from %j to %j", (from, to) => {
    const steps = [0, 1, 2, 3, 4, 5, 6];
    const tiles = steps.map((n) => at(from.x + n * Math.sign(to.x - from.x), from.y + n * Math.sign(to.y - from.y)));
    expect(findPath(gameOn(openFloor(7, 7)), from, to)).toEqual({ tiles, cost: 6 });
  });

  test("pays √2 for a diagonal, in all eight directions", () => {
    const state = gameOn(openFloor(9, 9));
    for (let x = 0; x < 9; x++) {
      for (let y = 0; y < 9; y++) {
        const [short, long] = [Math.abs(x - 4), Math.abs(y - 4)].sort();
        expect(findPath(state, at(4, 4), at(x, y)).cost).toBeCloseTo(long - short + short * Math.SQRT2, 12);
      }
    }
  });

  test("goes round a wall and cuts no corner", () => {
    const state = gameOn(`
      .#.
      .#.
      ...`);
    const { tiles, cost } = findPath(state, at(0, 0), at(2, 0));
    const draw = (tile) => (tiles.some(({ x, y }) => x === tile.x && y === tile.y) ? "o" : "#");
    expectPicture(state, draw, "o#o\no#o\nooo");
    expect(cost).toBe(6);
  });

  test.each([
    [".#.\n#..\n...", at(0, 0), at(2, 2)],
    [".#.\n..#\n...", at(2, 0), at(0, 2)],
    ["...\n#..\n.#.", at(0, 2), at(2, 0)],
    ["...\n..=\n.=.", at(2, 2), at(0, 0)],
  ])("does not squeeze between two corners: %j", (drawing, from, to) => {
    expect(findPath(gameOn(drawing), from, to)).toBeNull();
    expect(findPath(gameOn(drawing), to, from)).toBeNull();
  });

  test.each([..."+'_,"])("leads through %s at no extra cost", (symbol) => {
    expect(findPath(gameOn(`.${symbol}.`), at(0, 0), at(2, 0)).cost).toBe(2);
  });

  test.each([..."#="])("neither crosses nor ends on %s", (symbol) => {
    const state = gameOn(`.${symbol}.`);
    expect(findPath(state, at(0, 0), at(2, 0))).toBeNull();
    expect(findPath(state, at(0, 0), at(1, 0))).toBeNull();
  });

  test("never leaves the map", () => {
    expect(findPath(gameOn("..."), at(0, 0), at(3, 0))).toBeNull();
  });

  test("to its own tile is that tile", () => {
    expect(findPath(gameOn("..."), at(1.2, 0), at(0.6, 0.3))).toEqual({ tiles: [at(1, 0)], cost: 0 });
  });

  test("ignores monsters and players", () => {
    expect(findPath(dungeon(".a@."), at(0, 0), at(3, 0)).cost).toBe(3);
  });

  test("breaks ties in one way, with a map or without, whatever was asked before", () => {
    const state = gameOn(openFloor(9, 9));
    const first = findPath(state, at(1, 1), at(7, 4));
    findPath(state, at(8, 8), at(0, 3));
    expect(findPath(state, at(1, 1), at(7, 4))).toEqual(first);
    expect(findPath(createGame({ seed: 1 }), at(1, 1), at(7, 4))).toEqual(first);
  });

  test("follows the terrain of the state that is asked", () => {
    const sealed = gameOn(".#.");
    const dug = after(sealed, { type: "setTile", position: at(1, 0), terrain: "floor" });
    expect(findPath(dug, at(0, 0), at(2, 0)).cost).toBe(2);
    expect(findPath(sealed, at(0, 0), at(2, 0))).toBeNull();
  });
});
