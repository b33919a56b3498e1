import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readMap } from "../../src/maps/index.js";
import {
  box,
  cellsOf,
  faultOf,
  fixture,
  markersOf,
  objectLayer,
  properties,
  sizeOf,
  tiled,
  tileLayer,
  tileset,
  tmx,
} from "./builders.js";

function bytesOf(cells) {
  const bytes = Buffer.alloc(cells.length * 4);
  cells.forEach((cell, index) => void bytes.writeUInt32LE(cell, index * 4));
  return bytes;
}

/** A zstd frame of one stored block, with a window of 1 MiB. */
function zstdStored(bytes) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x50, 0, 0, 0]);
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
}

const PACKERS = { "": (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd: zstdStored };

const packedLayer = (size, compression, bytes) =>
  tiled([
    { type: "tilelayer", name: "Walls", ...size, encoding: "base64", compression, data: bytes.toString("base64") },
  ]);

function everyEncoding(cells, size) {
  const attributes = `width="${size.width}" height="${size.height}"`;
  const inXml = (data) => tmx(`<layer name="Walls" ${attributes}>${data}</layer>`, attributes);
  return [
    tiled([{ type: "tilelayer", name: "Walls", ...size, data: cells }]),
    inXml(`<data encoding="csv">\n${cells.join(",\n")}\n</data>`),
    inXml(`<data>${cells.map((cell) => (cell === 0 ? "<tile/>" : `<tile gid="${cell}"/>`)).join("")}</data>`),
    ...Object.entries(PACKERS).flatMap(([compression, pack]) => {
      const bytes = pack(bytesOf(cells));
      const data = `<data encoding="base64" compression="${compression}">\n ${bytes.toString("base64")}\n </data>`;
      return [packedLayer(size, compression, bytes), inXml(data)];
    }),
  ];
}

describe("tile data", () => {
  test("reads the same in every encoding of TMX and JSON, whatever its flip bits", () => {
    const cell = fc.tuple(fc.constantFrom(0, 0, 1, 300, 70_000), fc.nat(15));
    const grid = fc
      .record({ width: fc.integer({ min: 1, max: 9 }), height: fc.integer({ min: 1, max: 9 }) })
      .chain((size) => {
        const length = size.width * size.height;
        return fc.tuple(fc.constant(size), fc.array(cell, { minLength: length, maxLength: length }));
      });
    fc.assert(
      fc.property(grid, ([size, drawn]) => {
        const cells = drawn.map(([id, flags]) => id + flags * 2 ** 28);
        for (const text of everyEncoding(cells, size)) {
          const map = readMap(text, { wallLayer: "Walls", defaultTerrain: "floor" });
          expect(map).toMatchObject(size);
          expect(map.rows.join("")).toBe(drawn.map(([id]) => (id === 0 ? "." : "#")).join(""));
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  // The zstd command packed these frames from the cells that the formula gives.
  test.each(Object.entries(JSON.parse(fixture("zstd-frames.json"))))("unpacks the zstd frame %s", (_, frame) => {
    const map = readMap(packedLayer({ width: 300, height: 300 }, "zstd", Buffer.from(frame, "base64")));
    const row = (y) => Array.from({ length: 300 }, (_, x) => ((x * x + y * 7) % 11 < 4 ? "#" : ".")).join("");
    expect(map.rows).toEqual(Array.from({ length: 300 }, (_, y) => row(y)));
  });

  test.each([
    [5, "it has 5"],
    [7, /it has (7|more)/],
  ])("is refused with %i values for 6 cells, in every encoding", (count, message) => {
    for (const text of everyEncoding(Array(count).fill(1), { width: 3, height: 2 })) {
      expect(faultOf(text)).toContain('layer "Walls": its 3×2 cells need 6 values');
      expect(faultOf(text)).toMatch(message);
    }
  });

  test.each(["zlib", "gzip", "zstd"])("is refused when its %s data is cut short or is something else", (name) => {
    const size = { width: 20, height: 20 };
    const packed = PACKERS[name](bytesOf(Array.from({ length: 400 }, (_, index) => index * index)));
    const [half, other] = [packed.subarray(0, packed.length >> 1), Buffer.from("some other bytes altogether")];
    expect(faultOf(packedLayer(size, name, half))).toMatch(/data is damaged|need 400 values/);
    expect(faultOf(packedLayer(size, name, other))).toContain(`its ${name} data is damaged`);
  });

  const eight = { width: 8, height: 8 };
  const eightBytes = bytesOf(Array.from({ length: 64 }, (_, index) => (index * index) % 7));
  const withChecksum = (frame, checksum) => Buffer.concat([frame.fill(4, 4, 5), bytesOf([checksum])]);

  test.each([
    ["zlib", deflateSync(eightBytes)],
    ["gzip", gzipSync(eightBytes)],
    ["gzip", Buffer.concat([gzipSync(eightBytes.subarray(0, 100)), gzipSync(eightBytes.subarray(100))])],
    ["zstd", withChecksum(zstdStored(eightBytes), 0x27d4159a)],
  ])("never reads as another map when one bit of its %s data is flipped (%#)", (name, packed) => {
    const terrainOf = ({ id }) => (id % 2 === 0 ? "wall" : "window");
    const outcomeOf = (bytes) => {
      try {
        return readMap(packedLayer(eight, name, bytes), { terrainOf }).rows.join("");
      } catch (error) {
        return error.code;
      }
    };
    const outcomes = Array.from({ length: 8 * packed.length }, (_, bit) =>
      outcomeOf(Buffer.from(packed.map((byte, index) => (index === bit >> 3 ? byte ^ (1 << (bit % 8)) : byte)))),
    );
    const intact = readMap(packedLayer(eight, "", eightBytes), { terrainOf }).rows.join("");
    expect(new Set([outcomeOf(packed), ...outcomes])).toEqual(new Set([intact, "invalidMap"]));
  });

  // The zstd command gave these checksums, for lengths that take each of its paths.
  test.each([
    [1, 0x1fcb5351],
    [7, 0x7a1783a7],
    [8, 0x862dcc86],
    [19, 0x8db625dd],
  ])("verifies the zstd checksum of %i cells", (width, checksum) => {
    const layerWith = (stored) =>
      packedLayer({ width, height: 1 }, "zstd", withChecksum(zstdStored(bytesOf(Array(width).fill(1))), stored));
    expect(readMap(layerWith(checksum)).rows).toEqual(["#".repeat(width)]);
    expect(faultOf(layerWith(checksum + 1))).toContain("its zstd data is damaged (wrong checksum)");
  });

  test.each([
    ['<data encoding="csv">1,1,1,1,x,1</data>', 'cell (1, 1) is "x"'],
    ['<data encoding="csv">1,1,-1,1,1,1</data>', "cell (2, 0) is -1"],
    ['<data encoding="csv">1,1,1,4294967296,1,1</data>', "cell (0, 1) is 4294967296"],
    ['<data encoding="base64">AQ*A</data>', 'base64 data has the character "*"'],
    ['<data encoding="base64" compression="zlip">AQAA</data>', 'compression: got "zlip". Did you mean "zlib"?'],
    ["", "need 6 values, and it has 0"],
  ])("names its fault: %s", (data, message) => {
    expect(faultOf(tmx(`<layer name="Walls">${data}</layer>`))).toContain(message);
  });
});

describe("tilesets", () => {
  test("a tile belongs to the one with the largest firstgid that is not above its id", () => {
    const tilesets = [tileset([], { firstgid: 4, name: "late" }), tileset([], { name: "early" })];
    const seen = [];
    const terrainOf = ({ tileset, id }) => void seen.push(`${tileset} ${id}`);
    readMap(tiled([tileLayer("Walls", ["1345."])], { tilesets }), { terrainOf });
    expect(seen).toEqual(["early 0", "early 2", "late 0", "late 1"]);
  });

  test("may be in the JSON from before Tiled 1.2", () => {
    const old = tileset({ 1: { type: "door" } }, { tileproperties: { 0: { collides: true } } });
    expect(readMap(tiled([tileLayer("World", ["123"])], { tilesets: [old] })).rows).toEqual(["#+."]);
  });

  test("give TMX properties their types, and tell of collision shapes", () => {
    const tile = `<tile id="0" class="rock"><properties>
      <property name="weight" type="int" value="3"/><property name="wet" type="bool" value="false"/>
      <property name="note">two\nlines</property>
      <property name="body" type="class"><properties><property name="mass" type="float" value="0.5"/></properties></property>
      </properties><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile>`;
    const seen = [];
    const layer = '<layer name="Walls"><data encoding="csv">1,0,0,0,0,0</data></layer>';
    readMap(tmx(`<tileset firstgid="1" name="a">${tile}</tileset>${layer}`), { terrainOf: (t) => void seen.push(t) });
    const properties = { weight: 3, wet: false, note: "two\nlines", body: { mass: 0.5 } };
    expect(seen).toEqual([{ layer: "Walls", id: 0, tileset: "a", name: "rock", properties, hasCollisionShapes: true }]);
  });
});

describe("external files", () => {
  const vault = fixture("vault/vault.tmx");

  test("tilesets and templates in either format are each asked for once, by a normalised path", () => {
    const asked = [];
    const map = readMap(vault, {
      resolve(path) {
        asked.push(path);
        return fixture(`vault/${path}`);
      },
    });
    expect(map.rows).toEqual(["#+#=##", "#....=", "#....#", "##'###"]);
    expect(markersOf(map)).toEqual(["goblin 1,1", "captain 3,2"]);
    expect(asked.sort()).toEqual(["art/props.tsj", "art/stone.tsx", "parts/door.tx", "parts/monster.tj"]);
  });

  test.each([
    ["../../shared/./a.tsx", "../../shared/a.tsx"],
    ["art\\old\\..\\a.tsx", "art/a.tsx"],
    ["art/../../a.tsx", "../a.tsx"],
    ["/srv/art/../a.tsx", "/srv/a.tsx"],
    ["C:\\art\\a.tsx", "C:/art/a.tsx"],
    ["https://example.com/art/a.tsx", "https://example.com/art/a.tsx"],
  ])("%s is asked for as %s", (source, path) => {
    const text = tiled([tileLayer("Ground", ["21"])], { tilesets: [{ firstgid: 1, source }] });
    const files = { [path]: fixture("vault/art/stone.tsx") };
    expect(readMap(text, { resolve: (asked) => files[asked] }).rows).toEqual(["#."]);
  });

  test("a tileset is not needed for the tiles of a wallLayer", () => {
    const text = tiled([tileLayer("Rock", ["1."])], { tilesets: [{ firstgid: 1, source: "absent.tsx" }] });
    expect(readMap(text, { wallLayer: "Rock" }).rows).toEqual(["#."]);
  });

  test.each([
    [undefined, "it is in a file of its own. Pass the option resolve"],
    [(path) => fixture(`elsewhere/${path}`), "resolve failed (ENOENT"],
    [() => undefined, "resolve gave nothing"],
    [async () => "", "resolve gave a promise"],
    [() => "", "the file is empty"],
    [() => "<html><body>Not found</body></html>", `the file's type is "html". Use a Tiled template`],
  ])("a file that cannot be had is named, with the cause (%#)", (resolve, message) => {
    expect(faultOf(vault, { resolve })).toContain(`invalidMap readMap: template "parts/door.tx": ${message}`);
  });

  test("what resolve throws is kept as the cause", () => {
    const cause = new Error("offline");
    const resolve = () => {
      throw cause;
    };
    expect(() => readMap(vault, { resolve })).toThrow(expect.objectContaining({ cause }));
  });
});

describe("groups", () => {
  test("hand down their offsets, and hidden layers count", () => {
    const walls = tileLayer("Collision", ["1...", "....", "...."], { offsetx: 15, visible: false });
    const things = objectLayer("Things", [box(0, 0, 0, 0, { name: "player" })]);
    const inner = { type: "group", name: "Inner", offsety: 16, layers: [walls, things] };
    const outer = { type: "group", name: "Outer", offsetx: 16, offsety: 16, visible: false, layers: [inner] };
    const map = readMap(tiled([outer], { width: 4, height: 3 }));
    expect(map.rows).toEqual(["....", "....", "..#."]);
    expect(markersOf(map)).toEqual(["player 1,2"]);
  });

  test("hand down a conventional name, in TMX too", () => {
    const layer = '<layer name="North"><data encoding="csv">1,0,0,0,0,0</data></layer>';
    const text = tmx(
      `<imagelayer name="Sky"/><group name="Walls" offsetx="16"><group name="A">${layer}</group></group>`,
    );
    expect(readMap(text).rows).toEqual([".#.", "..."]);
  });
});

describe("an infinite map", () => {
  const chunk = (x, y, rows) => ({ x, y, ...sizeOf(rows), data: cellsOf(rows) });
  const infinite = (chunks, ...more) =>
    tiled([{ type: "tilelayer", name: "Walls", width: 1, height: 1, chunks }, ...more], { infinite: true });

  test("starts at its top left tile, and its objects move with it", () => {
    const things = objectLayer("Things", [box(-1, -1, 1, 1, { name: "player" }), box(0, 0, 2, 1, { type: "room" })]);
    const map = readMap(infinite([chunk(-4, -3, ["....", "..11", "..1."]), chunk(0, 0, [".1", ".."])], things));
    expect(map.rows).toEqual(["##..", "#...", "...#"]);
    expect(markersOf(map)).toEqual(["player 1,1"]);
    expect(map.rooms).toEqual([{ id: "room-1", x: 2, y: 2, width: 2, height: 1 }]);
  });

  test("does not depend on the size of its chunks, or on the format", () => {
    const chunks =
      '<chunk x="-1" y="0" width="1" height="1">1</chunk><chunk x="1" y="1" width="1" height="1">1</chunk>';
    const inXml = tmx(`<layer name="Walls"><data encoding="csv">${chunks}</data></layer>`, 'infinite="1"');
    expect(readMap(inXml)).toEqual(readMap(infinite([chunk(-2, 0, [".1..", "...1", "...."])])));
  });

  test("grows to hold a marker beyond its tiles", () => {
    const map = readMap(infinite([chunk(0, 0, ["1"])], objectLayer("Things", [box(-2, 0, 0, 0, { name: "exit" })])));
    expect([map.rows, markersOf(map)]).toEqual([["..#"], ["exit 0,0"]]);
  });

  test("does not grow for a nameless stray beside a named start", () => {
    const starts = objectLayer("PlayerStart", [box(-90, 40, 0, 0), box(1, 0, 0, 0, { name: "Start" })]);
    const map = readMap(infinite([chunk(0, 0, ["1.1"])], starts));
    expect([map.rows, markersOf(map)]).toEqual([["#.#"], ["player 1,0"]]);
  });

  test("is refused when it is empty", () => {
    const text = tmx('<layer name="Walls" width="9" height="9"><data encoding="csv"/></layer>', 'infinite="1"');
    expect(faultOf(text)).toContain("the map is infinite and empty");
  });
});

describe("objects", () => {
  const walls = tileLayer("Walls", ["1....", ".....", ".....", "....."]);
  const read = (object, more) => readMap(tiled([walls, objectLayer("Things", [object])], more));

  test("a tile object is anchored at its bottom left, and a tall one stands on its lowest tile", () => {
    expect(markersOf(read(box(2, 3, 1, 3, { gid: 1 + 2 ** 31, name: "statue" })))).toEqual(["statue 2,2"]);
  });

  test.each([
    ["topleft", "2,2"],
    ["bottomright", "1,1"],
    ["topright", "1,2"],
  ])("a tileset can anchor it at the %s", (objectalignment, position) => {
    const tilesets = [tileset([], { objectalignment })];
    expect(markersOf(read(box(2, 2, 1, 1, { gid: 1, name: "urn" }), { tilesets }))).toEqual([`urn ${position}`]);
  });

  test("a tile object takes its tile's class and properties", () => {
    const tilesets = [tileset([{ id: 1, type: "door", properties: properties({ open: true }) }])];
    expect(read(box(1, 1, 2, 1, { gid: 2 }), { tilesets }).rows[0]).toBe("#''..");
  });

  test("Tiled 1.9's class is read like type", () => {
    expect(read(box(1, 0, 1, 1, { class: "door" })).rows[0]).toBe("#+...");
  });

  test("text is left out", () => {
    expect(read(box(1, 1, 2, 1, { name: "exit", text: { text: "Way out" } })).markers).toEqual([]);
  });

  test("a fault names the layer and the object", () => {
    const text = tmx('<objectgroup name="Things"><object id="7" x="1,5"/></objectgroup>');
    expect(faultOf(text)).toContain('layer "Things": object 7: x: got "1,5". Use a finite number.');
  });

  test("a polygon without a corner is refused", () => {
    expect(faultOf(tiled([walls, objectLayer("Things", [{ polygon: [] }])]))).toContain("polygon: got a list of 0");
  });

  test("TMX has the same shapes as JSON", () => {
    const points = [
      { x: 0, y: 0 },
      { x: 64, y: 0 },
      { x: 0, y: 48 },
    ];
    const objects = [{ polygon: points }, { x: 70, polyline: points }, box(0, 4, 6, 5, { ellipse: true })];
    const inXml = `<objectgroup name="Walls"><object><polygon points="0,0 64,0 0,48"/></object>
      <object x="70"><polyline points="0,0 64,0 0,48"/></object>
      <object y="64" width="96" height="80"><ellipse/></object></objectgroup>`;
    expect(readMap(tmx(inXml, 'width="9" height="9"'))).toEqual(
      readMap(tiled([objectLayer("Walls", objects)], { width: 9, height: 9 })),
    );
  });
});

describe("the orientation", () => {
  test.each(["hexagonal", "staggered"])("%s is refused by name", (orientation) => {
    expect(faultOf(tiled([tileLayer("Walls", ["1"])], { orientation }))).toContain(`orientation is "${orientation}"`);
    expect(faultOf(tmx("", `orientation="${orientation}"`))).toContain(`orientation is "${orientation}"`);
  });

  test("isometric is read as its grid, with objects measured in tile heights", () => {
    const objects = [box(2.5, 0.5, 0, 0, { name: "exit" }), box(2, 2, 2, 4, { name: "player", gid: 1 })];
    const layers = [tileLayer("Walls", ["1..", "..."], { offsety: -16 }), objectLayer("Things", objects)];
    const map = readMap(tiled(layers, { orientation: "isometric", tilewidth: 32 }));
    expect([map.rows, markersOf(map)]).toEqual([
      ["#..", "..."],
      ["exit 2,0", "player 1,1"],
    ]);
  });
});
