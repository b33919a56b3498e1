import { describe, expect, test } from "vitest";
import { createGame, fieldOfView, hasLineOfSight, terrainAt } from "../../src/index.js";
import { expectPicture, showOnly } from "../support/dungeon.js";
import { at, gameOn, openFloor } from "../support/scene.js";

const RUINS = `
  ..#....+...
  ....#......
  .=....##.#.
  ...#.......
  #....'..#..
  ..._...#...
  .#..#......`;

const everyTile = ({ map }) => map.rows.flatMap((row, y) => [...row].map((_, x) => at(x, y)));
const expectField = (state, eye, radius, picture) =>
  expectPicture(state, showOnly(state, fieldOfView(state, eye, radius)), picture);

describe("sight", () => {
  test("reaches the tiles of a circle, its edge included", () => {
    expectField(
      gameOn(openFloor(7, 7)),
      at(3, 3),
      3,
      `???.???
       ?.....?
       ?.....?
       .......
       ?.....?
       ?.....?
       ???.???`,
    );
  });

  test("a pillar casts a shadow that widens", () => {
    const state = gameOn(`
      .........
      .........
      ..#......
      .........
      .........`);
    expectField(
      state,
      at(0, 2),
      20,
      `.........
       .....????
       ..#??????
       .....????
       .........`,
    );
  });

  test.each([
    ["#", false],
    ["+", false],
    ["'", true],
    ["=", true],
    ["_", true],
    [",", true],
  ])("passes the terrain %s: %s", (symbol, passes) => {
    const state = gameOn(`.${symbol}.`);
    expect(hasLineOfSight(state, at(0, 0), at(2, 0))).toBe(passes);
    expect(hasLineOfSight(state, at(0, 0), at(1, 0))).toBe(true);
  });

  test.each([
    [".#.\n#..\n...", at(0, 0), at(2, 2)],
    [".#.\n..#\n...", at(2, 0), at(0, 2)],
    ["...\n#..\n.#.", at(0, 2), at(2, 0)],
    ["...\n..#\n.#.", at(2, 2), at(0, 0)],
  ])("passes between two walls that touch only at a corner: %j", (drawing, eye, target) => {
    expect(hasLineOfSight(gameOn(drawing), eye, target)).toBe(true);
  });

  test("does not go round the corner of a junction, either way", () => {
    const state = gameOn("####.####\n####.####\n.........\n#########");
    for (const far of [at(0, 2), at(8, 2)]) {
      expect(hasLineOfSight(state, at(4, 1), far)).toBe(false);
      expect(hasLineOfSight(state, far, at(4, 1))).toBe(false);
    }
  });

  test.each([
    ["across", ["#".repeat(17), ".".repeat(17), "#".repeat(17)].join("\n"), at(8, 1)],
    ["down", Array(17).fill("#.#").join("\n"), at(1, 8)],
  ])("leaves no holes in the walls of a corridor that runs %s", (_, drawing, middle) => {
    expect(fieldOfView(gameOn(drawing), middle, 9)).toHaveLength(51);
  });

  test("is mutual between any two see-through tiles", () => {
    const state = gameOn(RUINS);
    const clear = everyTile(state).filter((tile) => !["wall", "closedDoor"].includes(terrainAt(state, tile)));
    const oneWay = clear.flatMap((a) =>
      clear.filter((b) => hasLineOfSight(state, a, b) !== hasLineOfSight(state, b, a)),
    );
    expect(oneWay).toEqual([]);
  });

  test("hasLineOfSight agrees with fieldOfView on any two tiles, walls included", () => {
    const state = gameOn(RUINS);
    const tiles = everyTile(state);
    for (const eye of tiles) {
      expect(fieldOfView(state, eye, 20)).toEqual(tiles.filter((tile) => hasLineOfSight(state, eye, tile)));
    }
  });

  test.each([
    [1, 1],
    [1, 9],
    [9, 1],
    [60, 40],
  ])("stays on a borderless map of %i by %i", (width, height) => {
    const state = gameOn(openFloor(width, height));
    expect(fieldOfView(state, at(width >> 1, height >> 1), 64)).toEqual(everyTile(state));
    expect(hasLineOfSight(state, at(0, 0), at(-1, 0))).toBe(false);
    expect(fieldOfView(state, at(-1, 0), 64)).toEqual([]);
  });

  test("takes any radius, however large, small or fractional", () => {
    const state = gameOn(openFloor(9, 5));
    for (const radius of [2 ** 32, Number.MAX_VALUE]) expect(fieldOfView(state, at(0, 0), radius)).toHaveLength(45);
    const counts = [0, 0.99, 1.41, 1.42, 2 - 2 ** -52].map((radius) => fieldOfView(state, at(4, 2), radius).length);
    expect(counts).toEqual([1, 1, 5, 9, 9]);
  });

  test("meets nothing without a map", () => {
    const state = createGame({ seed: 1 });
    expect(hasLineOfSight(state, at(-500, 3), at(9000, -7))).toBe(true);
    expect(fieldOfView(state, at(-10, 0), 1)).toEqual([at(-10, -1), at(-11, 0), at(-10, 0), at(-9, 0), at(-10, 1)]);
  });
});
