import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createGame, WardlightError } from "../../src/index.js";
import { readMap } from "../../src/maps/index.js";
import { box, example, fixture, objectLayer, properties, tiled, tileLayer, tileset, tmx } from "./builders.js";
import { anyDamage, damaged } from "./mutations.js";

// For a long search: WARDLIGHT_FUZZ_RUNS=100000 WARDLIGHT_FUZZ_SEED=2 npx vitest run test/maps/fuzz.test.ts
const RUNS = Number(process.env.WARDLIGHT_FUZZ_RUNS ?? 150);
const SEED = Number(process.env.WARDLIGHT_FUZZ_SEED ?? 1);
/** Only catches a hang. */
const TIMEOUT_MS = 120_000 + 100 * RUNS;

const cells = Buffer.from(Uint32Array.from({ length: 16 }, (_, index) => index % 3).buffer);
const packed = (compression, data, side = 4) => ({
  type: "tilelayer",
  name: "Walls",
  width: side,
  height: side,
  encoding: "base64",
  compression,
  data,
});

const corner = [
  { x: 0, y: 0 },
  { x: 40, y: 5 },
  { x: 9, y: 30 },
];
const isometric = tiled(
  [
    packed("gzip", gzipSync(cells).toString("base64")),
    { type: "group", name: "Upstairs", offsetx: 16, layers: [tileLayer("Props", ["12", ".3"])] },
    objectLayer("Things", [
      box(2, 2, 2, 1, { gid: 2, name: "player", rotation: 0 }),
      box(0, 0, 3, 2, { type: "window", capsule: true, rotation: 30 }),
      box(1, 1, 0, 0, { type: "door", polygon: corner }),
      box(1, 1, 0, 0, { type: "wall", polyline: corner }),
      box(0, 0, 2, 2, { type: "room", properties: properties({ ambient: 30, id: 7 }) }),
    ]),
  ],
  {
    orientation: "isometric",
    infinite: false,
    tilewidth: 32,
    tilesets: [
      tileset([{ id: 1, imagewidth: 32, imageheight: 16, properties: properties({ body: { terrain: "door" } }) }], {
        objectalignment: "bottom",
        tileoffset: { x: 1, y: 2 },
      }),
    ],
  },
);

const infinite = tmx(
  `<tileset firstgid="1" tilewidth="16" tileheight="16" objectalignment="center"><tileoffset x="3" y="-4"/>
    <tile id="1"><properties><property name="body" type="class"><properties>
      <property name="solid" type="bool" value="true"/></properties></property></properties></tile></tileset>
  <layer name="Walls" offsety="8"><data encoding="base64" compression="zlib">
    <chunk x="-4" y="0" width="4" height="4">${deflateSync(cells).toString("base64")}</chunk></data></layer>
  <objectgroup name="Things"><object id="1" gid="2" x="8" y="8" width="16" height="32" rotation="45"/>
    <object name="exit" x="20" y="20" width="30" height="20"><ellipse/></object>
    <object type="room" x="0" y="0"><polygon points="0,0 40,5 9,30"/></object></objectgroup>`,
  'orientation="orthogonal" infinite="1"',
);

const grid = { __cWid: 2, __cHei: 2, __gridSize: 16, layerDefUid: 1, __tilesetDefUid: 2, pxOffsetX: 0 };
const separateLevel = {
  "keep.ldtk": JSON.stringify({
    defaultGridSize: 16,
    defs: {
      layers: [
        { uid: 1, intGridValues: [{ value: 1, groupUid: 3 }], intGridValuesGroups: [{ uid: 3, identifier: "walls" }] },
      ],
      entities: [{ uid: 4, width: 16, height: 16, pivotX: 0.5, pivotY: 1 }],
      tilesets: [{ uid: 2, identifier: "Art", enumTags: [{ enumValueId: "Window", tileIds: [5] }] }],
    },
    worlds: [{ identifier: "Keep", levels: [{ identifier: "Hall", externalRelPath: "hall.ldtkl" }] }],
  }),
  "hall.ldtkl": JSON.stringify({
    pxWid: 32,
    pxHei: 32,
    layerInstances: [
      { ...grid, __identifier: "Old", __type: "IntGrid", intGrid: [{ coordId: 1, v: 0 }] },
      { ...grid, __identifier: "Art", __type: "Tiles", gridTiles: [{ px: [0, 16], t: 5 }] },
      {
        ...grid,
        __identifier: "Things",
        __type: "Entities",
        entityInstances: [{ __identifier: "Player", defUid: 4, px: [8, 16] }],
      },
    ],
  }),
};

const vault = ["vault.tmx", "art/props.tsj", "art/stone.tsx", "parts/door.tx", "parts/monster.tj"];

/** The first file of each is the map, and it names the others. */
const SAMPLES = {
  ASCII: { map: "  #####\n  #@+,>#\n  #_'=.#\n  ###\n" },
  MovingAI: { map: "type octile\nheight 3\nwidth 4\nmap\n@@T@\n.GS.\n@..W\n" },
  TMX: { map: example("crypt.tmx") },
  "infinite TMX": { map: infinite },
  "TMX with external files": Object.fromEntries(vault.map((path) => [path, fixture(`vault/${path}`)])),
  "isometric JSON": { map: isometric },
  "JSON with zstd": { map: tiled([packed("zstd", fixture("zstd-small.txt").trim(), 24)]) },
  LDtk: { map: example("manor.ldtk") },
  "LDtk with an external level": separateLevel,
};

const anyOptions = fc.constantFrom(
  {},
  { defaultTerrain: "floor" },
  {
    defaultTerrain: "wall",
    tileLegend: [
      { id: 1, terrain: "window" },
      { name: "wall", terrain: "floor" },
    ],
  },
);

function outcomeOf(files, options) {
  let map = null;
  try {
    map = readMap(Object.values(files)[0], { ...options, resolve: (path) => files[path] });
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    // It names the reader, which the core's own checks would not, and is fit for a terminal.
    expect(error.message).toMatch(/^(readMap|parseMap): (\P{Cc}|\n)+$/u);
    return error.code;
  }
  expect(createGame({ seed: 1, map: JSON.parse(JSON.stringify(map)), players: [] }).map).toEqual(map);
  return "map";
}

test.each(Object.entries(SAMPLES))(
  "damaged %s gives a map or a WardlightError, and nothing else",
  (_, files) => {
    expect(outcomeOf(files, {})).toBe("map");
    const outcomes = new Set();
    fc.assert(
      fc.property(fc.constantFrom(...Object.keys(files)), anyDamage, anyOptions, (path, damage, options) => {
        const text = damaged(files[path], damage);
        if (text !== files[path]) outcomes.add(outcomeOf({ ...files, [path]: text }, options));
      }),
      { seed: SEED, numRuns: RUNS },
    );
    outcomes.delete("limitExceeded");
    expect(outcomes).toEqual(new Set(["map", "invalidMap"]));
  },
  TIMEOUT_MS,
);
