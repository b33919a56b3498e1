import { describe, expect, test } from "vitest";
import { readMap } from "../../src/maps/index.js";
import { box, cellsOf, faultOf, markersOf, objectLayer, sizeOf, tiled, tileLayer } from "./builders.js";

const group = (name, ...layers) => ({ type: "group", name, layers });
const layer = (name, drawing) => tileLayer(name, drawing.split(" "));
const mapOf = (...layers) => tiled(layers, { width: 5, height: 3 });
const read = (text, options) => readMap(text, options).rows.join(" ");
const marker = (name, x) => objectLayer("Things", [box(x, 1, 1, 1, { name })]);

const [GROUND, UPSTAIRS] = ["11111 1...1 11111", "1111. 1.11. 1111."];
const drawn = (drawing) => drawing.replaceAll("1", "#");
const ground = group("Ground", layer("Walls", GROUND), marker("player", 1));
const upstairs = group("Upstairs", layer("Walls", UPSTAIRS), marker("ghost", 1));
const house = mapOf(ground, upstairs, group("Shared", marker("stairs", 2)));

describe("groups with their own walls over the same tiles are floors", () => {
  test.each([[{}], [{ wallLayer: "Walls" }], [{ tileLegend: [{ id: 0, terrain: "wall" }] }]])(
    "which the error lists, with the options %j",
    (options) => {
      expect(faultOf(house, options)).toMatch(
        /Choose one with the option level, such as "Ground".*The groups with walls are "Ground", "Upstairs"\.$/,
      );
    },
  );

  test.each([
    ["walls that lie inside the other's", layer("Walls 2", "..... ..1.. .....")],
    ["a layer that is named for its floor", layer("Attic walls", UPSTAIRS), { wallLayer: ["Walls", "Attic walls"] }],
    ["walls that are objects", objectLayer("Walls", [box(0, 0, 4, 1)])],
    ["walls in a group of their own", group("Structure", layer("Walls", UPSTAIRS))],
  ])("also with %s", (_, walls, options = {}) => {
    expect(faultOf(mapOf(ground, { ...group("Attic", walls), visible: false }), options)).toContain('"Attic".');
  });

  test.each([["Upstairs"], [1], [["Upstairs"]]])(
    "level: %j reads one, with the layers that are on no floor",
    (level) => {
      const map = readMap(house, { level });
      expect([map.rows.join(" "), markersOf(map)]).toEqual([drawn(UPSTAIRS), ["ghost 1,1", "stairs 2,1"]]);
    },
  );

  test("a list of them reads them as one", () => {
    expect(read(house, { level: ["Ground", "Upstairs"] })).toBe("##### #.### #####");
  });

  test("a name that is a number counts before an index", () => {
    expect(read(mapOf({ ...ground, name: "1" }, { ...upstairs, name: "2" }), { level: 1 })).toBe(drawn(GROUND));
  });

  test("a path chooses among floors within floors", () => {
    const text = mapOf(group("Manor", ground, upstairs), group("Crypt", ground));
    expect(faultOf(text, { level: "Manor" })).toContain('are "Manor/Ground", "Manor/Upstairs".');
    expect(faultOf(text, { level: "Crypt/Upstairs" })).toContain('"Crypt/Upstairs" matches no group');
    expect(read(text, { level: "Manor/Upstairs" })).toBe(drawn(UPSTAIRS));
    expect(read(mapOf(group("Manor", ground, upstairs)), { level: 1 })).toBe(drawn(UPSTAIRS));
  });

  test("a level that fits none or several is refused", () => {
    expect(faultOf(mapOf(ground), { level: "Attic" })).toContain(
      'level: "Attic" matches no group. The groups with walls are "Ground".',
    );
    expect(faultOf(house, { level: "Attic" })).toContain(
      'level: "Attic" matches no group. The groups with walls are "Ground", "Upstairs".',
    );
    expect(faultOf(mapOf(ground, ground), { level: "Ground" })).toContain("matches 2 groups. Use an index");
  });

  test("the floors of an infinite map share their coordinates", () => {
    const floor = (name, x, rows) =>
      group(name, { type: "tilelayer", name: "Walls", chunks: [{ x, y: 0, ...sizeOf(rows), data: cellsOf(rows) }] });
    const text = tiled([floor("Ground", -2, ["1...1"]), floor("Attic", -1, ["1.1"])], { infinite: true });
    expect([read(text, { level: "Ground" }), read(text, { level: "Attic" })]).toEqual(["#...#", ".#.#."]);
  });
});

describe("groups are no floors", () => {
  test("side by side, though they share a wall", () => {
    const wings = [
      group("West", layer("Walls", "111.. 1.1.. 111..")),
      group("East", layer("Walls", "..111 ..1.1 ..111")),
    ];
    expect(read(mapOf(...wings))).toBe("##### #.#.# #####");
    expect(read(mapOf(...wings), { level: "East" })).toBe("..### ..#.# ..###");
  });

  test("where one holds furniture, or the collisions of the other", () => {
    expect(read(mapOf(ground, group("Props", layer("Obstacles", "..... ..1.. ....."))))).toBe("##### #.#.# #####");
    expect(read(mapOf(ground, group("Logic", layer("Collision", GROUND))))).toBe(drawn(GROUND));
  });

  test("where they are themselves called walls", () => {
    const text = mapOf(group("Walls 1", layer("Brick", GROUND)), group("Walls 2", layer("Brick", UPSTAIRS)));
    expect(read(text)).toBe("##### #.### #####");
  });
});

test("a map without groups leaves level aside", () => {
  expect(read(mapOf(layer("Walls", GROUND)), { level: "Level_0" })).toBe(drawn(GROUND));
});
