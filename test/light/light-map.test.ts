import { describe, expect, test } from "vitest";
import { computeLightMap, hasLineOfSight, lightAt } from "../../src/index.js";
import { dungeon, expectPicture, lamp, litTorch, showLight } from "../support/dungeon.js";
import { after, at, gameOn, openFloor } from "../support/scene.js";

const RUINS = `
  ...#.......#...
  .....#..+......
  .=.......##..#.
  ....#..........
  #.......'...#..
  ...#......#....
  .....##.......#
  ..#.......=....
  ......#.....#..`;

const falloff = (radius, intensity, squaredDistance) =>
  Math.round((intensity * Math.max(0, radius ** 2 - squaredDistance) ** 2) / radius ** 4);
const pixelAt = ({ rgba, width }, x, y = 0) => [...rgba.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
const tilesOf = ({ x, y, width, height }) =>
  Array.from({ length: width * height }, (_, index) => at(x + (index % width), y + Math.floor(index / width)));

describe("a light", () => {
  test("fades with the square of what is left of its squared radius", () => {
    const state = gameOn("@.........", { players: [{ inventory: [litTorch()] }] });
    expect([...computeLightMap(state).brightness]).toEqual([255, 247, 224, 188, 143, 95, 49, 14, 0, 0]);
  });

  test("rounds a half up", () => {
    // 8 × 9/16 is 4.5, and 24 × 9/16 is 13.5.
    const levels = [8, 24].map((intensity) => lightAt(after(gameOn(".."), lamp(at(0, 0), 2, intensity)), at(1, 0)));
    expect(levels).toEqual([5, 14]);
  });

  test.each([1, 2, 3, 6, 8, 9, 10, 13, 64])("of radius %i lights just the tiles that it sees, once each", (radius) => {
    for (const origin of [at(7, 4), at(0, 0), at(14, 8), at(4, 3), at(9, 6)]) {
      const state = after(gameOn(RUINS), lamp(origin, radius, 120, { color: [255, 128, 7] }));
      const lightMap = computeLightMap(state);
      const tiles = tilesOf(lightMap);
      const levels = tiles.map((tile) =>
        hasLineOfSight(state, origin, tile)
          ? falloff(radius, 120, (tile.x - origin.x) ** 2 + (tile.y - origin.y) ** 2)
          : 0,
      );
      const colors = levels.flatMap((level) => [
        level,
        Math.floor((level * 128) / 255),
        Math.floor((level * 7) / 255),
        255,
      ]);
      expect([...lightMap.brightness]).toEqual(levels);
      expect([...lightMap.rgba]).toEqual(colors);
      expect(tiles.map((tile) => lightAt(state, tile))).toEqual(levels);
    }
  });

  test("does not leave a sealed room", () => {
    const state = dungeon(
      `
      .......
      .#####.
      .#...#.
      .#.a.+.
      .#####.
      .......`,
      { monsters: { a: { pocketConsumable: litTorch() } } },
    );
    expectPicture(
      state,
      showLight(state),
      `.......
       .*****.
       .*****.
       .*****.
       .*****.
       .......`,
    );
  });

  test("passes a window, an open door, and two walls that touch only at a corner", () => {
    const state = after(gameOn(".=.'.\n#####"), lamp(at(2, 0), 5, 255));
    expect([lightAt(state, at(0, 0)), lightAt(state, at(4, 0))]).toEqual([180, 180]);
    expect(lightAt(after(gameOn(".#.\n#..\n..."), lamp(at(0, 0), 4, 200)), at(2, 2))).toBe(50);
  });

  test.each([3, 8, 12])("of radius %i looks the same under all eight rotations and reflections", (radius) => {
    const lightMap = computeLightMap(after(gameOn(openFloor(25, 25)), lamp(at(12, 12), radius, 100)));
    const picture = (turn) => tilesOf(lightMap).map(({ x, y }) => pixelAt(lightMap, ...turn(x, y)).join());
    // These three generate the other five.
    for (const turn of [(x, y) => [24 - x, y], (x, y) => [x, 24 - y], (x, y) => [y, x]]) {
      expect(picture(turn)).toEqual(picture((x, y) => [x, y]));
    }
    expect(pixelAt(lightMap, 12, 12)).toEqual([100, 100, 100, 255]);
  });

  test.each([
    [1, 1],
    [1, 9],
    [9, 1],
    [60, 40],
  ])("wraps round no edge of a borderless map of %i by %i", (width, height) => {
    for (const radius of [8, 64]) {
      for (const origin of [at(0, height - 1), at(width - 1, 0)]) {
        const lightMap = computeLightMap(after(gameOn(openFloor(width, height)), lamp(origin, radius, 255)));
        const levels = tilesOf(lightMap).map(({ x, y }) =>
          falloff(radius, 255, (x - origin.x) ** 2 + (y - origin.y) ** 2),
        );
        expect([...lightMap.brightness]).toEqual(levels);
      }
    }
  });
});

describe("several lights on one tile", () => {
  const lit = (drawing, ...lights) =>
    after(gameOn(drawing), ...lights.map(([level, color], id) => lamp(at(0, 0), 1, level, { id: `${id}`, color })));

  test("the brightness is the largest of them and the ambient level, in any order", () => {
    for (const [state, level] of [
      [lit(".", [100], [60]), 100],
      [lit(".", [60], [100]), 100],
      [lit(",", [100]), 140],
      [lit(",", [141]), 141],
    ]) {
      expect([lightAt(state, at(0, 0)), ...computeLightMap(state).brightness]).toEqual([level, level]);
    }
  });

  test("their colours add, on top of white ambient light", () => {
    const state = lit(",", [100, [255, 0, 128]], [10, [255, 0, 0]]);
    expect(pixelAt(computeLightMap(state), 0)).toEqual([250, 140, 190, 255]);
  });

  test("each channel stops at 255, and spills into no other", () => {
    const levels = [0, 1, 64, 127, 128, 129, 254, 255];
    for (const a of levels) {
      for (const b of levels) {
        const state = lit(".", [255, [a, 1, b]], [255, [b, 2, a]]);
        expect(pixelAt(computeLightMap(state), 0)).toEqual([Math.min(255, a + b), 3, Math.min(255, a + b), 255]);
      }
    }
  });
});

describe("the light map of a region", () => {
  const rooms = [{ id: "hall", x: 5, y: 3, width: 6, height: 3, ambient: 30 }];
  const scene = () => after(gameOn(RUINS, { rooms }), lamp(at(7, 4), 3, 200), lamp(at(2, 6), 11, 90, { id: "wide" }));

  test("is that part of the whole, and black past the map's edge", () => {
    const state = scene();
    const whole = computeLightMap(state);
    for (const { x, y } of tilesOf({ x: -4, y: -3, width: 21, height: 14 })) {
      const region = { x, y, width: 3, height: 2 };
      const part = computeLightMap(state, { region });
      const onMap = (tile) => tile.x >= 0 && tile.y >= 0 && tile.x < 15 && tile.y < 9;
      const pixels = tilesOf(region).flatMap((tile) => (onMap(tile) ? pixelAt(whole, tile.x, tile.y) : [0, 0, 0, 255]));
      expect(part).toMatchObject(region);
      expect([...part.rgba]).toEqual(pixels);
      expect([...part.brightness]).toEqual(tilesOf(region).map((tile) => lightAt(state, tile)));
    }
  });

  test("is the same on maps of any width, whichever was painted before", () => {
    const players = [{ position: at(1, 1), inventory: [litTorch()] }];
    const region = { x: 0, y: 0, width: 3, height: 4 };
    for (const padding of ["", "#", "#####", ""]) {
      const drawing = ["...", "...", "#.#", "..."].map((row) => row + padding).join("\n");
      const { brightness } = computeLightMap(gameOn(drawing, { players }), { region });
      expect([...brightness]).toEqual([239, 247, 239, 247, 255, 247, 239, 247, 239, 217, 224, 217]);
    }
  });

  test("shows neither a flame nor ambient light on the tiles around the map", () => {
    const state = after(gameOn(",,\n,,"), lamp(at(0, 0), 4, 100));
    const { brightness } = computeLightMap(state, { region: { x: -1, y: -1, width: 4, height: 4 } });
    expect([...brightness]).toEqual([0, 0, 0, 0, 0, 140, 140, 0, 0, 140, 140, 0, 0, 0, 0, 0]);
  });

  test("takes just the rim of a light that stands beside it", () => {
    const state = after(gameOn(openFloor(13, 13)), lamp(at(6, 6), 3, 255));
    for (const region of [
      { x: 8, y: 0, width: 5, height: 13 },
      { x: 0, y: 0, width: 5, height: 13 },
      { x: 0, y: 8, width: 13, height: 5 },
      { x: 0, y: 0, width: 13, height: 5 },
    ]) {
      const levels = tilesOf(region).map(({ x, y }) => falloff(3, 255, (x - 6) ** 2 + (y - 6) ** 2));
      expect([...computeLightMap(state, { region }).brightness]).toEqual(levels);
    }
  });

  test("may be empty", () => {
    expect(computeLightMap(scene(), { region: { x: 3, y: 3, width: 0, height: 5 } }).rgba).toHaveLength(0);
  });

  test("comes in fresh arrays that fit ImageData", () => {
    const state = scene();
    const whole = computeLightMap(state);
    const scribbled = computeLightMap(state);
    scribbled.brightness.fill(7);
    scribbled.rgba.fill(7);
    expect(computeLightMap(state)).toEqual(whole);
    expect(whole).toMatchObject({
      x: 0,
      y: 0,
      brightness: expect.any(Uint8Array),
      rgba: expect.any(Uint8ClampedArray),
    });
  });
});
