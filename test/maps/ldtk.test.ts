import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readMap } from "../../src/maps/index.js";
import { cellsOf, example, faultOf, markersOf } from "./builders.js";

const layer = (name, type, more) => ({
  __identifier: name,
  __type: type,
  __cWid: 4,
  __cHei: 2,
  __gridSize: 16,
  layerDefUid: 1,
  ...more,
});
const intGrid = (name, rows, more = {}) =>
  layer(name, "IntGrid", { __cWid: rows[0].length, __cHei: rows.length, intGridCsv: cellsOf(rows), ...more });
const entities = (entityInstances, more = {}) => layer("Entities", "Entities", { entityInstances, ...more });
const entity = (name, px, more = {}) => ({ __identifier: name, px, __pivot: [0, 0], width: 16, height: 16, ...more });
const level = (identifier, layerInstances, more = {}) => ({
  identifier,
  pxWid: 64,
  pxHei: 32,
  layerInstances,
  ...more,
});
const project = (layers, defs = {}) => JSON.stringify({ defs, levels: [level("Level_0", layers)] });
const values = (intGridValues, more = {}) => ({ layers: [{ uid: 1, intGridValues, ...more }] });

const fields = (values) => Object.entries(values).map(([__identifier, __value]) => ({ __identifier, __value }));

const walls = intGrid("Collisions", ["1...", "...."]);

describe("an entity's marker", () => {
  const points = (...cells) => ({
    __identifier: "patrol",
    __type: "Array<Point>",
    __value: cells.map((cell) => cell && { cx: cell[0], cy: cell[1] }),
  });
  const guard = (fieldInstances, editorDisplayMode, more) => {
    const defs = { entities: [{ uid: 9, fieldDefs: [{ identifier: "patrol", editorDisplayMode }] }] };
    const layers = [walls, entities([entity("Guard", [16, 0], { defUid: 9, fieldInstances })], more)];
    return project(layers, defs);
  };
  const pathOf = (...args) => readMap(guard(...args)).markers[0].path?.map(({ x, y }) => `${x},${y}`);

  test("has its fields and tags as data", () => {
    const chest = entity("Chest", [16, 0], { __tags: ["loot"], fieldInstances: fields({ gold: [1, 2], key: null }) });
    expect(readMap(project([walls, entities([chest])])).markers).toEqual([
      { name: "Chest", position: { x: 1, y: 0 }, data: { loot: true, gold: [1, 2], key: null } },
    ]);
  });

  test.each([
    ["PointPath", ["1,0", "3,0", "3,1"]],
    ["PointPathLoop", ["1,0", "3,0", "3,1"]],
    ["PointStar", undefined],
    ["Points", undefined],
  ])("has the path that LDtk draws from it for a list of points shown as %s", (mode, path) => {
    expect(pathOf([points([3, 0], null, [3, 1])], mode)).toEqual(path);
  });

  test("has no path while the list is empty", () => {
    expect(pathOf([points()], "PointPath")).toBeUndefined();
  });

  test("counts the points in the cells of its own layer", () => {
    expect(pathOf([points([6, 3])], "PointPath", { __gridSize: 8 })).toEqual(["1,0", "3,1"]);
  });

  test("names a point that is none", () => {
    expect(faultOf(guard([{ ...points(), __value: [{ cx: "3", cy: 0 }] }]))).toMatch(/field "patrol": \[0\]\.cx/);
  });
});

test("a map's tileSize is the cell of the layer that gives its tiles", () => {
  const fine = intGrid("Collisions", ["1.......", "........", "........", "........"], { __gridSize: 8 });
  expect(readMap(project([entities([]), fine])).tileSize).toEqual({ width: 8, height: 8 });
});

describe("an IntGrid layer", () => {
  test("is read by the names of its values, which may be null and out of order", () => {
    const defs = values([
      { value: 3, identifier: "Walls" },
      { value: 1, identifier: "door" },
      { value: 4, identifier: null },
      { value: 2, identifier: "water" },
      { value: 5, identifier: "exit" },
    ]);
    const map = readMap(project([intGrid("Terrain", ["1234", "5..."])], defs));
    expect([map.rows, markersOf(map)]).toEqual([["+.#.", "...."], ["exit 0,1"]]);
  });

  test("is read by the group of a value", () => {
    const defs = values([{ value: 1, identifier: "brick", groupUid: 7 }], {
      intGridValuesGroups: [{ uid: 7, identifier: "Walls" }],
    });
    expect(readMap(project([intGrid("Terrain", ["12..", "...."])], defs)).rows[0]).toBe("#...");
  });

  test("without a telling name needs an option", () => {
    const text = project(
      [entities([]), intGrid("IntGrid", ["12..", "...."])],
      values([{ value: 1, identifier: null }]),
    );
    expect(faultOf(text)).toMatch(/level "Level_0": found no walls.*The layers are "Entities", "IntGrid"\./);
    expect(readMap(text, { wallLayer: "IntGrid" }).rows[0]).toBe("##..");
    expect(readMap(text, { terrainOf: ({ id }) => (id === 2 ? "wall" : undefined) }).rows[0]).toBe(".#..");
  });

  test("may be the older intGrid, whose values count from 0", () => {
    const cells = [
      { coordId: 0, v: 0 },
      { coordId: 6, v: 1 },
    ];
    const defs = values([{ identifier: "walls" }, { identifier: "window" }]);
    expect(readMap(project([layer("Terrain", "IntGrid", { intGrid: cells })], defs)).rows).toEqual(["#...", "..=."]);
    expect(faultOf(project([layer("Walls", "IntGrid", { intGrid: [{ coordId: 8, v: 0 }] })]))).toContain(
      "intGrid[0]: coordId 8 is outside the 4×2 layer",
    );
  });

  test("has its own grid size and offset, and the finest that gives terrain is the map's", () => {
    const coarse = intGrid("Walls", ["1."], { __gridSize: 32, __pxTotalOffsetX: 16 });
    const art = intGrid("Grass", ["1"], { __gridSize: 8 });
    const things = entities([entity("Player", [48, 0])], { __gridSize: 8, __pxTotalOffsetY: 16 });
    const map = readMap(project([things, art, coarse, intGrid("Doors", ["....", ".1.."])]));
    expect([map.rows, markersOf(map)]).toEqual([[".##.", ".+#."], ["player 3,1"]]);
  });

  test("with the wrong number of cells is refused", () => {
    expect(faultOf(project([{ ...walls, intGridCsv: [1] }]))).toContain('layer "Collisions": its 4×2 cells need 8');
  });
});

const named = (...names) => values(names.map((identifier, index) => ({ value: index + 1, identifier })));

/** The tileLegend in an error, which is written as YAML and JavaScript both take it. */
const legendIn = (fault) => parse(/\[\{.*\}\]/.exec(fault)[0]);

describe("a layer's name speaks for one of its values at most", () => {
  test.each([
    ["Walls", [null, null], "1221", "1, 2", "#..#"],
    ["Walls", [null, null], "2222", "1, 2", undefined],
    ["Collisions", ["dirt", "ladder", "water"], "1231", '1 "dirt", 2 "ladder", 3 "water"', "#..#"],
    ["Collisions", ["walls", "ladder", "door"], "1231", '2 "ladder"', "#.+#"],
    ["Collisions", ["walls", null], "1221", "2", "#..#"],
  ])("on %s, %j in the cells %s are in doubt, and the tileLegend shown settles it", (name, names, row, list, read) => {
    const text = project([intGrid(name, [row, "...."])], named(...names));
    const fault = faultOf(text);
    expect(fault).toContain(
      `layer "${name}": its name would make "wall" of values that may be something else: ${list}.`,
    );
    const map = readMap(text, { tileLegend: legendIn(fault), defaultTerrain: "floor" });
    expect(map.rows[0]).toBe(read ?? "....");
  });

  test("the same goes for doors", () => {
    expect(faultOf(project([walls, intGrid("Doors", [".12.", "...."], { layerDefUid: 2 })]))).toContain(
      'layer "Doors": its name would make "closedDoor" of values',
    );
  });

  test.each([
    ["it is the only one", [null], "1..1", {}, "#..#"],
    ["the others have words of their own", ["stone", "door", "floor"], "1231", {}, "#+.#"],
    ["the one in doubt is not used", ["walls", "water"], "1..1", {}, "#..#"],
    ["tileLegend gives the others", [null, null], "1221", { tileLegend: [{ id: 2, terrain: "window" }] }, "#==#"],
    ["wallLayer names the layer", [null, null], "12..", { wallLayer: "Walls" }, "##.."],
  ])("there is no doubt where %s", (_, names, row, options, read) => {
    expect(readMap(project([intGrid("Walls", [row, "...."])], named(...names)), options).rows[0]).toBe(read);
  });

  test("a tileLegend that leaves doubt is refused", () => {
    const text = project([intGrid("Collisions", ["123.", "...."])], named("dirt", "ladder", "water"));
    expect(faultOf(text, { tileLegend: [{ name: "ladder", terrain: "floor" }] })).toContain('1 "dirt", 3 "water".');
  });
});

describe("walls on two grids", () => {
  const coarse = (name, row) => intGrid(name, [row], { __gridSize: 32, layerDefUid: 1 });
  const fine = (name, rows) => intGrid(name, rows, { layerDefUid: 2 });
  const doorway = ["11.1", "...."];
  const read = (layers, options) => readMap(project(layers, named("Wall")), options).rows.join(" ");

  test.each([
    ["art over it", coarse("Art", "11"), doorway],
    ["art only where it has none", coarse("Art", ".1"), ["11..", "...."]],
    ["a layer of walls over it", coarse("Walls", "11"), doorway],
    ["art on a finer grid", intGrid("Art", Array(4).fill("11111111"), { __gridSize: 8 }), doorway],
  ])("a layer of collisions decides against %s", (_, art, rows) => {
    expect(read([art, fine("Collision", rows)])).toBe(rows.join(" ").replaceAll("1", "#"));
  });

  test("a layer of walls that lies elsewhere counts beside it", () => {
    expect(read([coarse("Walls", "1."), fine("Collision", ["...1", "...."])])).toBe("##.# ##..");
    expect(read([coarse("Art", "1."), fine("Solid", ["...1", "...."])])).toBe("##.# ##..");
  });

  test("with no such layer the error asks, and both of its answers work", () => {
    const layers = [coarse("Art", "11"), fine("Solid", doorway)];
    const fault = faultOf(project(layers, named("Wall")));
    expect(fault).toContain('layer "Art": its walls of 32 px lie over walls of a finer grid, as on "Solid"');
    const [entry] = legendIn(fault);
    expect(read(layers, { tileLegend: [entry] })).toBe("##.# ....");
    expect(read(layers, { tileLegend: [{ ...entry, terrain: "wall" }] })).toBe("#### ####");
  });

  test("it does not ask where they agree", () => {
    expect(read([coarse("Art", "1."), fine("Solid", ["11.1", "11.."])])).toBe("##.# ##..");
  });
});

describe("a layer of tiles", () => {
  const tiles = [
    { px: [16, 0], t: 0 },
    { px: [32, 16], t: 5 },
  ];

  test("is read by its name or by the enum tags of its tiles", () => {
    expect(readMap(project([layer("Walls", "Tiles", { gridTiles: tiles })])).rows).toEqual([".#..", "..#."]);
    const defs = { tilesets: [{ uid: 9, identifier: "Art", enumTags: [{ enumValueId: "Solid", tileIds: [5] }] }] };
    const art = layer("Art", "Tiles", { gridTiles: tiles, __tilesetDefUid: 9 });
    expect(readMap(project([art], defs)).rows).toEqual(["....", "..#."]);
  });

  test("counts only when asked for, if rules painted it", () => {
    const text = project([layer("Walls", "AutoLayer", { autoLayerTiles: tiles }), walls]);
    expect(readMap(text).rows).toEqual(["#...", "...."]);
    expect(readMap(text, { wallLayer: "Walls" }).rows).toEqual([".#..", "..#."]);
    const entry = { id: 5, terrain: "window" };
    expect(readMap(text, { tileLegend: [entry] }).rows).toEqual(["#...", "...."]);
    expect(readMap(text, { tileLegend: [{ ...entry, layer: "Walls" }] }).rows).toEqual(["#...", "..=."]);
  });
});

describe("entities", () => {
  test("become markers, doors and rooms", () => {
    const things = entities([
      entity("PlayerStart", [24, 32], { __pivot: [0.5, 1], height: 48 }),
      entity("Goblin", [56, 8], { __pivot: [0.5, 0.5] }),
      entity("Door", [16, 0], { width: 32, fieldInstances: fields({ open: false }) }),
      entity("Hatch", [48, 16], { __tags: ["door"], fieldInstances: fields({ Open: true }) }),
      entity("Room", [0, 16], { width: 48, fieldInstances: fields({ name: null, kind: "Library", ambient: 60 }) }),
    ]);
    const map = readMap(project([things, walls]));
    expect(map.rows).toEqual(["#++.", "...'"]);
    expect(markersOf(map)).toEqual(["player 1,1", "Goblin 3,0", "Hatch 3,1"]);
    expect(map.rooms).toEqual([{ id: "room-1", kind: "library", x: 0, y: 1, width: 3, height: 1, ambient: 60 }]);
  });

  test.each([{ room: 1 }, { door: 1 }, { room: "1" }, { solid: [true] }])("have no flag in the field %j", (values) => {
    const map = readMap(project([entities([entity("Key", [16, 0], { fieldInstances: fields(values) })]), walls]));
    expect([map.rows[0], markersOf(map), map.rooms]).toEqual(["#...", ["Key 1,0"], []]);
  });

  test("take their size and pivot from their definition in older files", () => {
    const defs = { entities: [{ uid: 4, width: 32, height: 16, pivotX: 0.5, pivotY: 1 }] };
    const things = entities([{ __identifier: "Door", defUid: 4, px: [48, 32] }]);
    expect(readMap(project([things, walls], defs)).rows).toEqual(["#...", "..++"]);
  });
});

describe("levels", () => {
  const levelWith = (name, row, more) => level(name, [intGrid("Walls", [row, "...."])], more);
  const worlds = JSON.stringify({
    levels: [],
    worlds: [
      { identifier: "Crypt", levels: [levelWith("Entry", "1..."), levelWith("Tomb", ".1..", { iid: "a1-b2" })] },
      { identifier: "Manor", levels: [levelWith("Entry", "..1.")] },
    ],
  });

  test.each([
    ["Tomb", ".#.."],
    ["a1-b2", ".#.."],
    ["Manor/Entry", "..#."],
    [0, "#..."],
    [2, "..#."],
  ])("%j chooses one", (wanted, row) => {
    expect(readMap(worlds, { level: wanted }).rows[0]).toBe(row);
  });

  test.each([
    [undefined, 'Choose one with the option level. The levels are "Crypt/Entry", "Crypt/Tomb", "Manor/Entry".'],
    ["Entry", '"Entry" matches 2 levels. The levels are "Crypt/Entry", "Manor/Entry".'],
    ["Attic", '"Attic" matches no levels. The levels are "Crypt/Entry", "Crypt/Tomb", "Manor/Entry".'],
    [3, "3 matches no levels"],
  ])("%j gets a list of them", (wanted, message) => {
    expect(faultOf(worlds, { level: wanted })).toContain(message);
  });

  test("a list of several is refused", () => {
    expect(faultOf(worlds, { level: ["Tomb", "Manor/Entry"] })).toContain("An LDtk map is one level");
  });

  test("only the chosen external level is loaded", () => {
    const levels = ["A", "B"].map((name) => level(name, null, { externalRelPath: `./keep/${name}.ldtkl` }));
    const text = JSON.stringify({ defs: values([{ value: 1, identifier: "wall" }]), levels });
    const files = { "keep/B.ldtkl": JSON.stringify(level("B", [intGrid("Terrain", ["...1", "...."])])) };
    expect(readMap(text, { level: "B", resolve: (path) => files[path] }).rows[0]).toBe("...#");
    expect(faultOf(text, { level: "A" })).toContain('level "A": file "keep/A.ldtkl": it is in a file of its own');
  });

  test("a level file can be read by itself", () => {
    expect(readMap(JSON.stringify(levelWith("Tomb", ".1.."))).rows[0]).toBe(".#..");
  });

  describe("a level file with several values on one layer", () => {
    const text = JSON.stringify(
      level("Tomb", [intGrid("Collisions", ["1312", "...."]), intGrid("Moss", ["12..", "...."])]),
    );

    test("is refused where the layer's name would make them all alike", () => {
      expect(faultOf(text)).toMatch(
        /layer "Collisions": its name would make "wall" of values.*: 1, 2, 3\..*tileLegend.*Or read the project/,
      );
    });

    test.each([
      [{ tileLegend: [{ layer: "Collisions", id: [2, 3], terrain: "window" }] }, "#=#="],
      [{ terrainOf: ({ id }) => (id === 3 ? "hidingSpot" : "wall") }, "#_##"],
      [{ wallLayer: "Collisions" }, "####"],
    ])("is read when an option says what they are (%#)", (options, row) => {
      expect(readMap(text, options).rows[0]).toBe(row);
    });
  });

  test("one without layers is refused", () => {
    expect(faultOf(project(null))).toContain("the level has no layers");
  });
});

// The corpus check holds its fields against a project that LDtk saved.
test("the example has what LDtk needs to open it and to edit its rooms", () => {
  const manor = JSON.parse(example("manor.ldtk"));
  const { defs, levels, nextUid } = manor;
  expect(manor).toMatchObject({ flags: [], toc: [], identifierStyle: "Capitalize", dummyWorldIid: expect.any(String) });
  expect(defs).toMatchObject({ externalEnums: [], levelFields: [] });
  const uids = [...levels, ...defs.layers, ...defs.entities, ...defs.entities.flatMap((one) => one.fieldDefs)].map(
    ({ uid }) => uid,
  );
  expect([new Set(uids).size, Math.max(...uids) < nextUid]).toEqual([uids.length, true]);
  for (const placed of levels[0].layerInstances.flatMap(({ entityInstances }) => entityInstances)) {
    const definition = defs.entities.find(({ uid }) => uid === placed.defUid);
    expect(definition).toMatchObject({
      identifier: placed.__identifier,
      resizableX: placed.width !== definition.width,
    });
    expect(placed.fieldInstances.map(({ defUid }) => defUid)).toEqual(definition.fieldDefs.map(({ uid }) => uid));
  }
});
