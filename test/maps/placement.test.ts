import { describe, expect, test } from "vitest";
import { readMap } from "../../src/maps/index.js";
import { markersOf, objectLayer, tiled, tileset, tmx } from "./builders.js";

// The corpus check holds thousands of such objects against Tiled's own renderer.

const ISOMETRIC = { orientation: "isometric", tilewidth: 32 };
const FLIPPED_BOTH_WAYS = 3 * 2 ** 30;

function read(object, tilesetFields = {}, mapFields = {}) {
  const tilesets = [tileset([], { tilewidth: 16, tileheight: 16, ...tilesetFields })];
  const layers = [objectLayer("Things", [{ name: "urn", ...object }])];
  return readMap(tiled(layers, { width: 12, height: 12, tilesets, ...mapFields }), { defaultTerrain: "floor" });
}

const tilesOf = (map, symbol) =>
  map.rows.flatMap((row, y) => [...row].flatMap((found, x) => (found === symbol ? [`${x},${y}`] : [])));

describe("a tileset's offset", () => {
  const urn = { gid: 1, x: 32, y: 48, width: 16, height: 16 };
  const tileoffset = { x: 16, y: 16 };

  test.each([
    ["moves a tile object", urn, {}, "3,3"],
    ["is not flipped with it", { ...urn, gid: 1 + FLIPPED_BOTH_WAYS }, {}, "3,3"],
    ["is turned with it", { ...urn, rotation: 90 }, {}, "1,4"],
    ["is stretched with it", urn, { tilewidth: 8, tileheight: 8 }, "4,4"],
    ["is stretched as its own image is", urn, { tiles: [{ id: 0, imagewidth: 8, imageheight: 16 }] }, "4,3"],
    [
      "leaves it on its anchor's tile while its picture covers that",
      { ...urn, width: 48, height: 48 },
      { tilewidth: 48, tileheight: 48, tileoffset: { x: -16, y: 16 } },
      "2,2",
    ],
  ])("%s", (_, object, fields, position) => {
    const map = read(object, { tileoffset, ...fields });
    expect(markersOf(map)).toEqual([`urn ${position}`]);
  });

  test("moves its terrain too, in TMX", () => {
    const text = tmx(
      `<tileset firstgid="1" tilewidth="64" tileheight="64"><tileoffset x="16" y="16"/>
        <tile id="0" class="door"><image source="door.png" width="32" height="16"/></tile></tileset>
      <objectgroup><object gid="1" x="32" y="48"/></objectgroup>`,
      'width="6" height="6"',
    );
    expect(tilesOf(readMap(text, { defaultTerrain: "floor" }), "+")).toEqual(["3,3", "4,3"]);
  });
});

describe("on an isometric map", () => {
  test.each([
    ["unspecified", { x: 48, y: 48 }, "2,2"],
    ["top", { x: 48, y: 48 }, "3,3"],
    ["bottomleft", { x: 40, y: 56 }, "2,2"],
    ["center", { x: 40, y: 56 }, "2,3"],
    ["right", { x: 48, y: 48 }, "2,3"],
    ["bottom", { x: 48, y: 48, rotation: 180 }, "3,3"],
    ["bottom", { x: 48, y: 48, rotation: 90 }, "3,2"],
  ])("a tile object aligned %s at %j stands on %s", (objectalignment, place, position) => {
    const map = read({ gid: 1, width: 32, height: 16, type: "door", ...place }, { objectalignment }, ISOMETRIC);
    expect([markersOf(map), tilesOf(map, "+")]).toEqual([[`urn ${position}`], [position]]);
  });

  test("a shape turns on the screen, and not along the grid", () => {
    const map = read({ x: 64, y: 64, width: 96, height: 16, rotation: 90 }, {}, ISOMETRIC);
    expect(markersOf(map)).toEqual(["urn 5,7"]);
  });

  test("a turned wall has no gap, though the turn makes it thinner than a tile", () => {
    for (let rotation = 0; rotation < 360; rotation += 5) {
      const wall = { type: "wall", x: 197, y: 190, width: 80, height: 16, rotation };
      const tiles = tilesOf(read(wall, {}, { ...ISOMETRIC, width: 24, height: 24 }), "#");
      for (const axis of [0, 1]) {
        const lines = new Set(tiles.map((tile) => Number(tile.split(",")[axis])));
        expect(Math.max(...lines) - Math.min(...lines) + 1, `at ${rotation}°`).toBe(lines.size);
      }
    }
  });
});

test("TMX has capsules too", () => {
  const text = tmx(
    '<objectgroup name="Walls"><object width="96" height="64"><capsule/></object></objectgroup>',
    'width="6" height="4"',
  );
  expect(readMap(text).rows).toEqual([".####.", "######", "######", ".####."]);
});
