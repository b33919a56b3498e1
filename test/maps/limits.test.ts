import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { limits } from "../../src/index.js";
import { readMap } from "../../src/maps/index.js";
import { box, faultOf, markersOf, objectLayer, properties, tiled, tileLayer, tileset, tmx } from "./builders.js";

const HUGE = { width: 4096, height: 4096 };

const packed = (compression, bytes, size) => ({
  type: "tilelayer",
  name: "Walls",
  ...size,
  encoding: "base64",
  compression,
  data: bytes.toString("base64"),
});

/** A zstd frame whose blocks each repeat one byte. */
function zstdRuns(blocks, length) {
  const runs = Array.from({ length: blocks }, (_, index) => {
    const block = Buffer.from([0, 0, 0, 1]);
    block.writeUIntLE((length << 3) | 2 | (index === blocks - 1 ? 1 : 0), 0, 3);
    return block;
  });
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0]), ...runs]);
}

describe("a limit is refused", () => {
  const tooLong = " ".repeat(limits.fileBytes + 1);

  test("file size, for an external file too", () => {
    expect(faultOf(tooLong)).toContain("limitExceeded readMap: file size");
    const text = tiled([tileLayer("Walls", ["1"])], { tilesets: [{ firstgid: 1, source: "a.tsx" }] });
    expect(faultOf(text, { resolve: () => tooLong })).toContain('limitExceeded readMap: tileset "a.tsx": file size');
  });

  const chunk = (x, more) => ({ x, y: 0, width: 1, height: 1, data: [1], ...more });
  const infinite = (chunks) => tiled([{ type: "tilelayer", name: "Walls", chunks }], { infinite: true });
  const ldtk = (pxWid, __cWid) => {
    const layer = { __identifier: "Walls", __type: "IntGrid", __cWid, __cHei: 1, __gridSize: 1, intGridCsv: [1] };
    return JSON.stringify({ levels: [{ pxWid, pxHei: 1, layerInstances: [layer] }] });
  };

  test.each([
    ["a Tiled map", tmx("", 'width="1" height="4097"')],
    ["a layer", tiled([tileLayer("Walls", ["1"], { width: 1e9, height: 1e9 })], { width: 1, height: 1 })],
    ["a chunk", infinite([chunk(0, { width: 4097 })])],
    ["chunks far apart", infinite([chunk(-1e9), chunk(1e9)])],
    ["an LDtk level", ldtk(4097, 1)],
    ["an LDtk layer", ldtk(1, 4097)],
  ])("map side: %s", (_, text) => {
    expect(faultOf(text)).toMatch(/^limitExceeded .*map side in tiles: \d+ is past the limit of 4096/);
  });

  test("unpacked size, from the sizes that the layers declare and before any is unpacked", () => {
    const layers = Array(5).fill(packed("zlib", Buffer.from("never looked at"), HUGE));
    expect(faultOf(tiled(layers))).toMatch(/^limitExceeded .*unpacked size/);
  });

  test("unpacked size, from shapes that paint the map over and over", () => {
    const layer = objectLayer("Walls", Array(1000).fill(box(0, 0, 4096, 4096)));
    expect(faultOf(tiled([layer], HUGE))).toMatch(/^limitExceeded .*unpacked size/);
  });

  test("unpacked size, from more XML elements than memory should hold", () => {
    expect(faultOf(tmx("<a/>".repeat(2_200_000)))).toMatch(/^limitExceeded .*unpacked size/);
  });

  test.each([
    ["zlib", deflateSync(Buffer.alloc(1 << 24))],
    ["gzip", gzipSync(Buffer.alloc(1 << 24))],
    ["zstd", zstdRuns(60, 1 << 17)],
  ])("%s data that unpacks to far more than its layer", (compression, bytes) => {
    expect(faultOf(tiled([packed(compression, bytes, { width: 2, height: 2 })]))).toContain("it has more");
  });

  test("zstd data in a host of tiny blocks", () => {
    expect(faultOf(tiled([packed("zstd", zstdRuns(100_000, 1), HUGE)]))).toContain("too many blocks");
  });

  test.each([
    ["zlib data with a long tail", "zlib", [deflateSync(Buffer.alloc(16)), Buffer.alloc(1 << 19, 7)], "holds no tiles"],
    ["a gzip header without end", "gzip", [Buffer.from([31, 139, 8, 8]), Buffer.alloc(1 << 19, 7)], "holds no tiles"],
    ["gzip data in a host of empty members", "gzip", Array(1000).fill(gzipSync("")), "too many members"],
  ])("%s", (_, compression, parts, message) => {
    expect(faultOf(tiled([packed(compression, Buffer.concat(parts), { width: 2, height: 2 })]))).toContain(message);
  });

  test("unpacked size, from a long label that many layers, tiles or objects share", () => {
    const long = "x".repeat(1 << 20);
    const many = (part) => Array(300).fill(part);
    const tilesets = [tileset([{ id: 0, properties: properties({ notes: { long } }) }])];
    for (const layers of [
      [{ type: "group", name: long, layers: many(objectLayer("Things", [])) }],
      many(tileLayer("Walls", ["1"])),
      [objectLayer("Things", many({ gid: 1 }))],
    ]) {
      expect(faultOf(tiled(layers, { width: 1, height: 1, tilesets }))).toMatch(/^limitExceeded .*unpacked size/);
    }
  });

  const walls = '<layer name="Walls"><data encoding="csv">1,0,0,0,0,0</data></layer>';
  const inGroups = (depth) => tmx(`${"<group>".repeat(depth)}${walls}${"</group>".repeat(depth)}`);

  test("nesting in XML, from the 65th level on", () => {
    expect(readMap(inGroups(61)).rows).toEqual(["#..", "..."]);
    expect(faultOf(inGroups(62))).toContain("limitExceeded readMap: nesting depth: 65 is past the limit of 64");
    expect(faultOf(inGroups(100_000))).toContain("nesting depth: 100003");
  });

  test("nesting in XML, which comments, attributes and CDATA neither add to nor hide", () => {
    const decoys = `<!-- <a> ' --><![CDATA[ <a> " ]]><?note <a> ?><b c='/>"'></b><b c=">"/>`;
    expect(readMap(tmx(decoys.repeat(100) + walls)).rows).toEqual(["#..", "..."]);
    expect(faultOf(tmx(`<a b="/>"><!-- </a> -->`.repeat(100)))).toContain("nesting depth: 101");
  });

  test("nesting in JSON", () => {
    const groups = `${'[{"type":"group","layers":'.repeat(50_000)}[]${"}]".repeat(50_000)}`;
    expect(faultOf(`{"layers":${groups}}`)).toContain("limitExceeded readMap: nesting depth");
  });
});

test.each(["zlib", "gzip"])("%s data may be stored in the longest blocks, uncompressed", (compression) => {
  const bytes = { zlib: deflateSync, gzip: gzipSync }[compression](Buffer.alloc(4 * 300 * 300, 1), {
    level: 0,
    chunkSize: 1 << 20,
  });
  expect(readMap(tiled([packed(compression, bytes, { width: 300, height: 300 })])).rows[299]).toBe("#".repeat(300));
});

const zeros = Array(150_000).fill(0);

test.each([
  ["corners", tiled([objectLayer("Walls", [{ polygon: zeros }])], { width: 1, height: 1 })],
  ["properties", tiled([tileLayer("Walls", ["1"], { properties: zeros })])],
  ["tiles", tiled([tileLayer("Walls", ["1"])], { tilesets: [tileset(zeros)] })],
  ["levels", JSON.stringify({ levels: zeros })],
  ["options", "#", { tileLegend: zeros }],
])("a long list of bad %s gets its first faults", (_, text, options = {}) => {
  expect(faultOf(text, options)).toMatch(/^invalidMap .*the first 100 faults/);
});

test("entities that an XML file declares are not expanded", () => {
  const text = '<!DOCTYPE map [<!ENTITY a "text">]><map><layer name="&a;"/></map>';
  expect(faultOf(text)).toContain("not valid XML: Named entity isn't defined");
});

test.each(["__proto__", "constructor", "toString"])("the name %s does no harm", (name) => {
  const labels = { name, properties: properties(Object.fromEntries([[name, { room: true }]])) };
  const layers = [
    tileLayer(name, ["11"], labels),
    tileLayer("Walls", ["2."]),
    objectLayer("Things", [box(1, 0, 1, 1, labels), box(0, 0, 1, 1, { name, type: "room" })]),
  ];
  const text = tiled(layers, { tilesets: [tileset([{ id: 0, type: name, ...labels }])] });
  const map = readMap(text);
  expect([map.rows, markersOf(map), map.rooms[0].id]).toEqual([["#."], [`${name} 1,0`], name]);
  expect(readMap(text, { wallLayer: name }).rows).toEqual(["##"]);

  const layer = `<layer name="Walls" ${name}="1"><${name}/><data encoding="csv">1,0,0,0,0,0</data></layer>`;
  const resolve = () => '{"type":"tileset"}';
  expect(readMap(tmx(`<tileset firstgid="1" source="${name}"/>${layer}`), { resolve }).rows[0]).toBe("#..");
  expect({}.room).toBeUndefined();
});
