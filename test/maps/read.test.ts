import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { build } from "esbuild";
import { getQuickJS } from "quickjs-emscripten";
import { describe, expect, test } from "vitest";
import { parseMap } from "../../src/index.js";
import { readMap } from "../../src/maps/index.js";
import { example, faultOf, fixture, markersOf, tiled } from "./builders.js";

const crypt = example("crypt.tmx");
const manor = example("manor.ldtk");

describe("the format is told by content", () => {
  test("ASCII takes a legend and rooms, and leaves the editors' options aside", () => {
    const options = { legend: { "~": "window" }, rooms: [{ id: "a", x: 0, y: 0, width: 1, height: 1 }] };
    expect(readMap("@~>", { ...options, wallLayer: "Walls", level: 2 })).toEqual(parseMap("@~>", options));
  });

  test.each(["<..", "{..", "type."])("%s is a drawing when the legend has its characters", (text) => {
    const legend = Object.fromEntries([..."<{type"].map((character) => [character, "floor"]));
    expect(readMap(text, { legend }).rows).toEqual([".".repeat(text.length)]);
  });

  test.each([
    ["crypt.tmx", crypt, ["player 2,2", "exit 21,10", "goblin 20,2"], ["stairhead", "ossuary", "chapel"], 3],
    ["manor.ldtk", manor, ["player 2,10", "exit 17,10"], ["bedroom", "study", "porch"], 5],
  ])("the example %s needs no options", (_, text, markers, rooms, doors) => {
    const map = readMap(text);
    expect(markersOf(map)).toEqual(markers);
    expect(map.rooms.map(({ id }) => id)).toEqual(rooms);
    expect(map.rows.join("").match(/\+/g)).toHaveLength(doors);
    expect(Object.isFrozen(map)).toBe(true);
  });

  test.each([
    ["a byte order mark", (text) => `\ufeff${text}`],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["the white space of a template literal", (text) => `\n${text.replace(/^/gm, "    ")}`],
    ["one line", (text) => text.replaceAll("\n", "")],
  ])("an editor's file reads the same with %s", (_, change) => {
    for (const text of [crypt, manor]) expect(readMap(change(text))).toEqual(readMap(text));
  });

  test.each([
    [Buffer.from("#"), "Pass the file's text"],
    ["", "the map is empty"],
    ['{"name":"game"}', 'neither the "layers" of a Tiled map nor the "levels" of an LDtk project'],
    [fixture("vault/art/stone.tsx"), `the file's type is "tileset". Use a Tiled map.`],
    [fixture("vault/art/props.tsj"), `the file's type is "tileset". Use a Tiled map.`],
    [crypt.replace("</layer>", "</lair>"), "not valid XML: Missing end tag for element layer (line 21,"],
    [manor.slice(0, 900), "probably truncated"],
    [tiled([]), "the map is 0×0"],
  ])("what is no map is named (%#)", (text, message) => {
    expect(faultOf(text)).toContain(message);
  });
});

test.each([
  [{ wallLayers: "A" }, 'wallLayers: unknown key, set to "A". Did you mean "wallLayer"?'],
  [{ wallLayer: 1 }, "wallLayer: got 1"],
  [{ level: 0.5 }, "level: got 0.5"],
  [{ resolve: "maps/" }, 'resolve: got "maps/". Use a function.'],
  [{ defaultTerrain: "flor" }, 'Did you mean "floor"?'],
  [{ rooms: [null] }, "rooms[0]: got null"],
  [null, "got null. Use an object."],
])("the options %j are refused", (options, message) => {
  expect(faultOf(crypt, options)).toContain(message);
});

test("QuickJS, which has no Node or DOM API, reads the same maps", async () => {
  const packed = (side, compression, data) =>
    tiled([{ type: "tilelayer", name: "Walls", width: side, height: side, encoding: "base64", compression, data }]);
  const files = [
    crypt.replace('type="door"', 'type="door" rotation="33"'),
    manor,
    packed(2, "zlib", deflateSync(Buffer.alloc(16, 1)).toString("base64")),
    packed(300, "zstd", JSON.parse(fixture("zstd-frames.json")).sized),
    "type octile\nheight 1\nwidth 2\nmap\n.@",
    "#@>",
  ];
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL("../../src/maps/index.ts", import.meta.url))],
    bundle: true,
    format: "iife",
    globalName: "maps",
    write: false,
  });
  const program = `${outputFiles[0].text};${JSON.stringify(files)}.map((text) => maps.readMap(text))`;
  expect((await getQuickJS()).evalCode(program)).toEqual(files.map((text) => readMap(text)));
});
