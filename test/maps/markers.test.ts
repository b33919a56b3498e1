import { describe, expect, test } from "vitest";
import {
  createGame,
  createMap,
  endTurn,
  enterFloor,
  hashState,
  loadGame,
  loadReplay,
  recordReplay,
  saveGame,
  spawnMonster,
  viewFor,
} from "../../src/index.js";
import { readMap } from "../../src/maps/index.js";
import { expectError } from "../support/errors.js";
import { box, faultOf, objectLayer, properties, TILE, tiled, tileLayer, tileset, tmx } from "./builders.js";

const ROOM = ["11111111", "1......1", "1......1", "1......1", "1......1", "11111111"];
const inRoom = (objects, more) => tiled([tileLayer("Walls", ROOM), objectLayer("Things", objects)], more);
const markerOf = (object, more) => readMap(inRoom([object], more)).markers[0];

/** An object of corners that are measured in tiles, from the map's top left corner. */
const drawn = (shape, corners, more) => ({
  name: "round",
  x: 0,
  y: 0,
  [shape]: corners.split(" ").map((corner) => {
    const [x, y] = corner.split(",").map((tiles) => tiles * TILE);
    return { x, y };
  }),
  ...more,
});
const textOf = (tiles) => tiles.map(({ x, y }) => `${x},${y}`).join(" ");

describe("a marker's kind", () => {
  test.each([
    [
      { name: "Bruno", type: "Guard" },
      { name: "Bruno", kind: "Guard" },
    ],
    [
      { name: "Bruno", class: "Guard" },
      { name: "Bruno", kind: "Guard" },
    ],
    [{ type: "Guard" }, { name: "Guard" }],
    [{ name: "Bruno", type: "" }, { name: "Bruno" }],
  ])("is its class where it also has a name: %j", (labels, marker) => {
    expect(markerOf(box(2, 2, 1, 1, labels))).toStrictEqual({ ...marker, position: { x: 2, y: 2 } });
  });
});

describe("a marker's data", () => {
  test("is the same from TMX as from JSON, with the types that the editor gave", () => {
    const data = { hp: 3, pace: 0.5, armed: true, says: "Halt!\nWho?", tint: "#ff102030", loot: { keys: [1, ["a"]] } };
    const list = [
      { type: "int", value: 1 },
      { type: "list", value: [{ type: "string", value: "a" }] },
    ];
    const json = markerOf(box(1, 1, 1, 1, { name: "a", properties: properties({ ...data, loot: { keys: list } }) }));
    const xml = tmx(`<objectgroup><object name="a" x="16" y="16"><properties>
      <property name="hp" type="int" value="3"/><property name="pace" type="float" value="0.5"/>
      <property name="armed" type="bool" value="true"/><property name="says">Halt!\nWho?</property>
      <property name="tint" type="color" value="#ff102030"/>
      <property name="loot" type="class" propertytype="Loot"><properties><property name="keys" type="list">
        <item type="int" value="1"/><item type="list"><item value="a"/></item>
      </property></properties></property>
    </properties></object></objectgroup>`);
    expect([json.data, readMap(xml, { defaultTerrain: "floor" }).markers[0].data]).toEqual([data, data]);
  });

  test("has its tile's properties, under its own", () => {
    const tilesets = [tileset([{ id: 1, type: "exit", properties: properties({ to: "attic", steep: true }) }])];
    const stairs = box(2, 3, 1, 1, { gid: 2, properties: properties({ to: "cellar" }) });
    expect(markerOf(stairs, { tilesets }).data).toEqual({ to: "cellar", steep: true });
    expect(readMap(tiled([tileLayer("Walls", ["12"])], { tilesets })).markers[0].data.to).toBe("attic");
  });

  test("is refused with its object if a save could not hold it", () => {
    const deep = Array(40)
      .fill(0)
      .reduce((inner) => ({ inner }), 1);
    const text = inRoom([box(1, 1, 1, 1, { id: 7, name: "a", properties: properties({ deep }) })]);
    expect(faultOf(text)).toMatch(/object 7: properties: deep: is more than 32 deep/);
  });

  test("counts against the map's size for each copy that a tile makes of it", () => {
    const tilesets = [tileset([{ id: 1, type: "exit", properties: properties({ list: ["x".repeat(4_000_000)] }) }])];
    expect(faultOf(tiled([tileLayer("Walls", [`1${"2".repeat(99)}`])], { tilesets }))).toMatch(/^limitExceeded/);
  });
});

describe("a marker's path", () => {
  test.each([
    ["a polygon's corners", "polygon", "1.5,1.5 6.5,1.5 6.5,4.5", "1,1 6,1 6,4"],
    ["a polyline's corners", "polyline", "1.5,1.5 6.5,1.5 6.5,4.5", "1,1 6,1 6,4"],
    ["in a wall, where it was drawn well inside one", "polyline", "0.5,1.5 4.5,1.5", "0,1 4,1"],
    ["a loop, for a polyline that ends where it began", "polyline", "1.5,1.5 6.5,1.5 6.5,4.5 1.6,1.4", "1,1 6,1 6,4"],
    ["one tile for corners that share it", "polyline", "1.2,1.2 1.8,1.8 4.5,1.5", "1,1 4,1"],
    ["out of the walls that it was snapped to", "polygon", "1,1 7,1 7,5 1,5", "1,1 6,1 6,4 1,4"],
    ["on the map", "polyline", "2.5,2.5 9.5,2.5", "2,2 7,2"],
  ])("is %s", (_, shape, corners, path) => {
    expect(textOf(markerOf(drawn(shape, corners)).path)).toBe(path);
  });

  test("gives its marker a place where the middle of its shape is a wall", () => {
    const round = objectLayer("Things", [drawn("polygon", "0.5,0.5 2.5,0.5 2.5,2.5 0.5,2.5")]);
    const positionOn = (rows) => textOf([readMap(tiled([tileLayer("Walls", rows), round])).markers[0].position]);
    expect(positionOn(["....", ".1..", "...."])).toBe("0,0");
    expect(positionOn(["....", "...1", "...."])).toBe("1,1");
  });

  test("turns and moves with its object", () => {
    expect(textOf(markerOf(drawn("polyline", "0,0 2,0", { x: 40, y: 24, rotation: 90 })).path)).toBe("2,1 2,3");
  });

  test("is in the coordinates of an infinite map as it is cropped", () => {
    const chunks = [{ x: -4, y: -4, width: 4, height: 2, data: [1, 0, 0, 0, 0, 0, 0, 1] }];
    const layers = [
      { type: "tilelayer", name: "Walls", chunks },
      objectLayer("", [drawn("polyline", "-2.5,-3.5 -0.5,-3.5")]),
    ];
    expect(textOf(readMap(tiled(layers, { infinite: true })).markers[0].path)).toBe("1,0 3,0");
  });

  test("is not there for a box or an ellipse", () => {
    for (const ellipse of [false, true])
      expect(markerOf(box(1, 1, 3, 3, { name: "pool", ellipse }))).not.toHaveProperty("path");
  });

  test("is refused if no patrol could hold it", () => {
    const zigzag = Array(2100).fill("1.5,1.5 2.5,2.5").join(" ");
    expect(faultOf(inRoom([drawn("polyline", zigzag, { id: 7 })]))).toMatch(/^limitExceeded.*object 7.*fewer corners/);
  });

  test("as a patrol keeps a guard on the line that was drawn", () => {
    const map = readMap(inRoom([drawn("polyline", "1.5,1.5 4.5,1.5 4.5,3.5 5.5,4.5 4.5,3.5 4.5,1.5")]));
    const { path } = map.markers[0];
    let { state } = spawnMonster(createGame({ seed: 1, map }), { kind: "guard", position: path[0], patrol: path });
    const walked = Array.from({ length: 13 }, () => {
      state = endTurn(state).state;
      return state.monsters[0].position;
    });
    expect(textOf(walked)).toBe("2,1 3,1 4,1 4,2 4,3 5,4 4,3 4,2 4,1 3,1 2,1 1,1 2,1");
  });
});

test.each(["orthogonal", "isometric"])("an %s map has the tileSize that Tiled draws", (orientation) => {
  expect(readMap(inRoom([], { orientation, tilewidth: 32 })).tileSize).toEqual({ width: 32, height: 16 });
});

describe("in a game", () => {
  const route = drawn("polyline", "1.5,1.5 3.5,1.5", { type: "Route", properties: properties({ code: 4711 }) });
  const map = readMap(inRoom([route, box(2, 1, 1, 1, { name: "player" })]));
  const setup = { seed: 1, map: JSON.parse(JSON.stringify(map)) };
  const open = (options) => createMap(2, 1, () => "floor", options);
  const marker = { name: "a", position: { x: 0, y: 0 } };

  test("they outlast a save, a replay and the way to another floor", () => {
    expect(Object.keys(map.markers[0])).toEqual(["name", "position", "kind", "data", "path"]);
    expect(loadGame(saveGame(createGame(setup))).map).toStrictEqual(map);
    expect(loadReplay(JSON.stringify(recordReplay(setup, []))).setup.map).toStrictEqual(map);
    expect(enterFloor(createGame({ seed: 1 }), { map: setup.map }).state.map).toStrictEqual(map);
  });

  test("a view shows only a marker's name and position", () => {
    expect(viewFor(createGame(setup)).markers[0]).toStrictEqual({ name: "round", position: { x: 2, y: 1 } });
  });

  test("keys that say nothing are left out, and so leave the hash alone", () => {
    const empty = open({ markers: [{ ...marker, kind: undefined, data: {}, path: undefined }], tileSize: undefined });
    expect(empty).toStrictEqual({ width: 2, height: 1, rows: [".."], markers: [marker], rooms: [] });
    const hashOf = (map) => hashState(createGame({ seed: 1, map }));
    expect(hashOf(open({ markers: [{ ...marker, data: { a: 1 } }] }))).not.toBe(hashOf(empty));
  });

  test.each([
    [{ markers: [{ ...marker, path: [marker.position, { x: 2, y: 0 }] }] }, "markers[0].path[1]: (2, 0) is outside"],
    [{ markers: [{ ...marker, path: [] }] }, "markers[0].path"],
    [{ markers: [{ ...marker, kind: "" }] }, "markers[0].kind"],
    [{ markers: [{ ...marker, data: { at: new Date(0) } }] }, "markers[0].data.at"],
    [{ tileSize: { width: 0, height: 16 } }, "tileSize.width"],
  ])("%j is refused", (options, fault) => {
    expectError(() => open(options), "invalidMap", fault);
  });
});
