import { describe, expect, test } from "vitest";
import { readMap } from "../../src/maps/index.js";
import { faultOf, markersOf, properties, tiled, tileLayer, tileset } from "./builders.js";

const tilesets = [
  tileset([
    { id: 1, type: "Glass" },
    { id: 2, objectgroup: { objects: [{ width: 8, height: 8 }] } },
    { id: 3, type: "player" },
  ]),
  tileset([], { firstgid: 6, name: "plants" }),
];
const upstairs = { type: "group", name: "Upstairs", layers: [tileLayer("Props", [".....1."])] };
const text = tiled([tileLayer("Ground", ["12346.."]), upstairs], { tilesets });
const rowWith = (tileLegend, more = {}) => readMap(text, { tileLegend, defaultTerrain: "floor", ...more }).rows[0];

test.each([
  [{ id: 0 }, "#...##."],
  [{ id: [1, 2] }, ".##...."],
  [{ id: 0, tileset: "Plants" }, "....#.."],
  [{ id: 0, layer: "Upstairs" }, ".....#."],
  [{ name: ["glass", "ice"] }, ".#....."],
  [{ hasCollisionShapes: true }, "..#...."],
  [{ hasCollisionShapes: false, layer: ["Ground"] }, "##.##.."],
  [{}, "######."],
  [{ id: [] }, "......."],
])("the entry %j fits the tiles %s", (entry, row) => {
  expect(rowWith([{ ...entry, terrain: "wall" }])).toBe(row);
});

test("the first entry that fits counts", () => {
  expect(rowWith([{ name: "glass", terrain: "window" }, { id: 0, terrain: "floor" }, { terrain: "wall" }])).toBe(
    ".=##...",
  );
});

test("it comes after terrainOf, and before wallLayer", () => {
  const terrainOf = ({ id }) => (id === 1 ? "hidingSpot" : undefined);
  expect(rowWith([{ id: [1, 2], terrain: "window" }], { terrainOf, wallLayer: "Ground" })).toBe("#_=##..");
});

test("a tile keeps its marker", () => {
  const map = readMap(text, { tileLegend: [{ name: "player", terrain: "litFloor" }, { terrain: "wall" }] });
  expect([map.rows[0], markersOf(map)]).toEqual(["###,##.", ["player 3,0"]]);
});

test("a drawing leaves it aside", () => {
  expect(readMap("#.", { tileLegend: [{ layer: "Ground", terrain: "window" }] }).rows).toEqual(["#."]);
});

test.each([
  [[{ ids: [1], terrain: "wall" }], 'tileLegend[0].ids: unknown key, set to a list of 1. Did you mean "id"?'],
  [[{ id: "1-3", terrain: "wall" }], 'tileLegend[0].id: got "1-3". Use a whole number from 0, or a list of them.'],
  [[{ id: 1, terrain: "wal" }], 'Did you mean "wall"?'],
  [[{ layer: "Gruond", terrain: "wall" }], 'tileLegend[0].layer: no layer is named "Gruond". The layers are "Ground"'],
  [{ 1: "wall" }, "tileLegend: got an object. Use a list."],
])("%j is refused", (tileLegend, message) => {
  expect(faultOf(text, { tileLegend })).toContain(message);
});

describe.each([
  ["collision shapes", { objectgroup: { objects: [{ width: 16, height: 16 }] } }, { hasCollisionShapes: true }],
  ["a number as their terrain", { properties: properties({ terrain: 2 }) }, { tileset: "stone", id: [1] }],
])("tiles that have %s", (sign, fields, entry) => {
  const mapWith = (layerName, walls, more = {}) =>
    tiled([tileLayer(layerName, [walls]), tileLayer("Props", [".2."])], {
      tilesets: [tileset([{ id: 1, ...fields, ...more }])],
    });
  const beside = mapWith("Walls", "1..");

  test("are an error on open ground, whose suggested entry settles it", () => {
    const suggested = JSON.stringify(entry)
      .slice(1, -1)
      .replace(/"(\w+)":/g, " $1: ");
    expect(faultOf(beside)).toContain(`layer "Props": tiles of "stone" have ${sign}`);
    expect(faultOf(beside)).toContain(`{${suggested}, terrain: "wall" }`);
    const rowAs = (terrain) => readMap(beside, { tileLegend: [{ ...entry, terrain }] }).rows[0];
    expect([rowAs("wall"), rowAs("floor")]).toEqual(["##.", "#.."]);
  });

  test("are no error where the map or an option says what they are", () => {
    expect(readMap(mapWith("Walls", "11.")).rows).toEqual(["##."]);
    expect(readMap(mapWith("Collisions", "1..")).rows).toEqual(["#.."]);
    expect(readMap(mapWith("Walls", "1..", { properties: properties({ collides: false }) })).rows).toEqual(["#.."]);
    for (const options of [{ wallLayer: "Walls" }, { defaultTerrain: "floor" }, { terrainOf: () => undefined }])
      expect(readMap(beside, options).rows).toEqual(["#.."]);
  });
});
