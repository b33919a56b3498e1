import { describe, expect, test } from "vitest";
import { readMap } from "../../src/maps/index.js";
import { cellsOf, faultOf, sizeOf, tiled, tileLayer, tileset, tmx } from "./builders.js";

// The corpus check holds such walls against Tiled's own renderer.

const rows = (drawing) => drawing.split(" ");
const sized = (tilewidth, tileheight, more = {}) => tileset([], { tilewidth, tileheight, ...more });
const read = (layers, tilesets, options = {}, more = {}) =>
  readMap(tiled(layers, { tilesets, ...more }), options).rows.join(" ");
const walls = (drawing, name = "Walls") => tileLayer(name, rows(drawing));
const cellForCell = (drawing) => drawing.replace(/\d/g, "#");

const RING = "...... 1.1.1. ...... 1...1. ...... 1.1.1.";
const CLOSED = "###### ###### ##..## ##..## ###### ######";

describe("tiles that are laid edge to edge cover their pictures", () => {
  test.each([
    ["a closed wall", 32, 32, RING, CLOSED],
    ["a straight wall", 32, 32, "...... 1.1.1. ......", "###### ###### ......"],
    ["a wall with a doorway", 32, 32, ".......... 1.1...1.1. ..........", "####..#### ####..#### .........."],
    ["a wall of an odd length", 32, 16, "1.1.1.11. .........", "######### ........."],
    ["tall blocks", 16, 32, "... 111 ... 1.1 ... 111", "### ### #.# #.# ### ###"],
    ["blocks with a face, which stand on their lowest square", 32, 48, RING, CLOSED],
  ])("%s", (_, width, height, drawn, expected) => {
    expect(read([walls(drawn)], [sized(width, height)])).toBe(expected);
  });

  test("whatever makes them walls", () => {
    const tilesets = [sized(32, 32, { tiles: [{ id: 1, properties: [{ name: "collides", value: true }] }] })];
    expect(read([walls(RING.replaceAll("1", "2"), "World")], tilesets)).toBe(CLOSED);
    expect(read([walls(RING, "Rock")], tilesets, { wallLayer: "Rock" })).toBe(CLOSED);
    expect(read([walls(RING, "Rock")], tilesets, { tileLegend: [{ id: 0, terrain: "wall" }] })).toBe(CLOSED);
  });

  test("moved by their tileset's offset, in TMX too", () => {
    const text = tmx(
      `<tileset firstgid="1" tilewidth="32" tileheight="32"><tileoffset x="-16" y="16"/></tileset>
      <layer name="Walls"><data encoding="csv">0,1,0,1,0, 0,0,0,0,0, 0,0,0,0,0</data></layer>`,
      'width="5" height="3"',
    );
    expect(readMap(text).rows.join(" ")).toBe("####. ####. .....");
  });

  test("on their sides where they are turned", () => {
    const layer = walls("1.1.1. ...... 2..... ...... 2.....");
    const data = layer.data.map((id) => (id === 2 ? 0xa0000001 : id));
    expect(read([{ ...layer, data }], [sized(32, 16)])).toBe("###### #..... #..... #..... #.....");
  });

  test("and so does a door of their size, but not a lone wall of another tileset", () => {
    const layers = [
      walls(".......... 1.1...1.1. .......... .........."),
      walls(".......... ....5..... .......... ..........", "Doors"),
    ];
    const boulder = walls(".......... .......... .......... 5.........", "Obstacles");
    const tilesets = [sized(32, 32), sized(32, 32, { firstgid: 5, name: "props" })];
    expect(read([...layers, boulder], tilesets)).toBe("####++#### ####++#### .......... #.........");
  });

  test("for which an infinite map grows", () => {
    const drawn = rows("1.1.1 ..... 1...1 ..... 1.1.1");
    const layer = {
      type: "tilelayer",
      name: "Walls",
      chunks: [{ x: -3, y: 0, ...sizeOf(drawn), data: cellsOf(drawn) }],
    };
    expect(read([layer], [sized(32, 32)], {}, { infinite: true })).toBe(CLOSED);
  });

  test("so a wallLayer with gaps between all its tiles needs its tileset", () => {
    const text = tiled([walls(RING, "Rock")], { tilesets: [{ firstgid: 1, source: "rock.tsx" }] });
    expect(faultOf(text, { wallLayer: "Rock" })).toContain('tileset "rock.tsx": it is in a file of its own');
    const resolve = () => '<tileset tilewidth="32" tileheight="32"/>';
    expect(readMap(text, { wallLayer: "Rock", resolve }).rows.join(" ")).toBe(CLOSED);
  });

  test.each([0, 1])("in LDtk, about the layer's pivot %d", (pivot) => {
    const gridTiles = [0, 32].map((x) => ({ px: [x + 16 * pivot, 16 * pivot], t: 0 }));
    const layer = { __identifier: "Walls", __type: "Tiles", __cWid: 5, __cHei: 3, __gridSize: 16, gridTiles };
    const defs = {
      layers: [{ uid: 1, tilePivotX: pivot, tilePivotY: pivot }],
      tilesets: [{ uid: 2, tileGridSize: 32 }],
    };
    const levels = [{ layerInstances: [{ ...layer, layerDefUid: 1, __tilesetDefUid: 2 }] }];
    expect(readMap(JSON.stringify({ defs, levels })).rows.join(" ")).toBe("####. ####. .....");
  });
});

describe("a large picture covers only its own cell", () => {
  test.each([
    ["scattered trees", 32, 32, "...... 1..... ...... ....1."],
    ["scattered trees of which two touch", 32, 32, "....... 1.1..1. ....... ....... 1..1..1"],
    ["a row of tall trees", 32, 48, "...... ...... 1.1.1."],
    ["an orchard of tall trees", 32, 48, "...... ...... 1.1.1. ...... ...... 1.1.1."],
    ["walls with one tile in each cell", 64, 64, "11111 1...1 1...1 11.11"],
    ["tall walls along a corridor", 16, 32, "..... 11111 ..... 11111"],
    ["tall walls of a maze", 16, 32, "11111111 1....... 1111111. ........ 11111111 ........ ....1..."],
    ["wide posts in a column", 32, 16, "1.. 1.. 1.."],
    ["pictures that do not reach over a second cell", 24, 24, RING],
  ])("%s", (_, width, height, drawn) => {
    expect(read([walls(drawn)], [sized(width, height)])).toBe(cellForCell(drawn));
  });

  test.each(["tree", "Oak tree", "Bushes", "stone_pillar"])("where its class or its layer is %s", (name) => {
    expect(read([walls(RING)], [sized(32, 32, { tiles: [{ id: 0, type: name }] })])).toBe(cellForCell(RING));
    expect(read([walls(RING, name)], [sized(32, 32)], { wallLayer: name })).toBe(cellForCell(RING));
  });

  test("where Tiled scales it to the grid, or the map is isometric", () => {
    expect(read([walls(RING)], [sized(32, 32, { tilerendersize: "grid" })])).toBe(cellForCell(RING));
    expect(read([walls(RING)], [sized(32, 32)], {}, { orientation: "isometric" })).toBe(cellForCell(RING));
  });
});
