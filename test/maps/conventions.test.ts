import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readMap } from "../../src/maps/index.js";
import { box, faultOf, markersOf, objectLayer, properties, TILE, tiled, tileLayer, tileset, tmx } from "./builders.js";

const withTiles = (tiles, ...layers) => tiled(layers, { tilesets: [tileset(tiles)] });

describe("walls", () => {
  test.each(["walls", "WALLS", "Wall", "collision", "Collisions", "Walls 2", "Wall.001", "Ｗａｌｌ", "solid"])(
    "a layer named %s",
    (name) => {
      expect(readMap(tiled([tileLayer("Ground", ["11"]), tileLayer(name, ["1."])])).rows).toEqual(["#."]);
    },
  );

  test.each(["Wall_tops", "Wallpaper", "No collision"])("not a layer named %s", (name) => {
    expect(readMap(tiled([tileLayer("Walls", ["1."]), tileLayer(name, ["11"])])).rows).toEqual(["#."]);
  });

  test("a layer with the class or the property", () => {
    const layers = [
      tileLayer("A", ["1.."], { class: "Wall" }),
      tileLayer("B", [".1."], { properties: properties({ collides: true }) }),
    ];
    expect(readMap(tiled(layers)).rows).toEqual(["##."]);
  });

  test.each([
    [{ collides: true }, "#"],
    [{ Collides: "true" }, "#"],
    [{ solid: "1" }, "#"],
    [{ solid: 1 }, "."],
    [{ walkable: 0 }, "."],
    [{ physics: { collides: true } }, "#"],
    [{ physics: { body: { walkable: false } } }, "#"],
    [{ rules: { terrain: "door", open: true } }, "'"],
    [{ physics: { collides: false } }, "."],
    [{ physics: { collides: true }, collides: false }, "."],
    [{ terrain: 3 }, "."],
    [{ walkable: false }, "#"],
    [{ terrain: "hidingSpot" }, "_"],
    [{ door: true, collides: true }, "+"],
    [{ door: true, open: true }, "'"],
    [{ collides: false }, "."],
    [{ collides: "false" }, "."],
    [{ walkable: true }, "."],
  ])("a tile with the properties %j is %s", (values, symbol) => {
    const tiles = [{ id: 0, properties: properties(values) }];
    expect(readMap(withTiles(tiles, tileLayer("World", ["1"])), { defaultTerrain: "floor" }).rows).toEqual([symbol]);
  });

  test("a tile's own class counts over its layer's name", () => {
    const tiles = ["door", "Window", "floor", "lit_floor", "PlayerStart"].map((type, id) => ({ id, type }));
    const map = readMap(withTiles(tiles, tileLayer("Walls", ["123456"])));
    expect([map.rows, markersOf(map)]).toEqual([["+=.,.#"], ["player 4,0"]]);
  });

  test.each([{ collides: false }, { walkable: true }])("a tile or object with %j is none on any layer", (values) => {
    const layers = [
      tileLayer("Walls", ["12."]),
      objectLayer("Solid", [box(2, 0, 1, 1, { properties: properties(values) })]),
    ];
    expect(readMap(withTiles([{ id: 1, properties: properties(values) }], ...layers)).rows).toEqual(["#.."]);
  });

  test("classes tell the tiles of a layer of collisions apart, and not those of a layer of art", () => {
    const tiles = [
      { id: 1, type: "ladder" },
      { id: 2, type: "water" },
    ];
    const text = withTiles(tiles, tileLayer("Collisions", ["1234."]));
    expect(faultOf(text)).toContain('tiles that may be something else: 1 "ladder", 2 "water".');
    expect(readMap(text, { tileLegend: [{ name: ["ladder", "water"], terrain: "floor" }] }).rows).toEqual(["#..#."]);
    expect(readMap(withTiles(tiles, tileLayer("Walls", ["1234."]))).rows).toEqual(["####."]);
  });

  test("a layer of walls that would leave no floor is refused", () => {
    const text = tiled([tileLayer("Walls", ["1221"])]);
    expect(faultOf(text)).toContain(
      "tiles that may be something else: 0, 1. Say what each is with the option tileLegend",
    );
    expect(readMap(text, { tileLegend: [{ id: 1, terrain: "floor" }] }).rows).toEqual(["#..#"]);
  });

  test.each([
    ["tiles", tileLayer("Collision", ["11.11."])],
    ["objects", objectLayer("Collisions", [box(0, 0, 2, 1), box(3, 0, 2, 1)])],
  ])("a layer of collisions, of %s, takes the place of the art that it repeats", (_, collisions) => {
    expect(readMap(tiled([tileLayer("Walls", ["11111."]), collisions])).rows).toEqual(["##.##."]);
  });

  test.each([
    ["lie elsewhere", tileLayer("Walls", ["..1111"]), {}, "######"],
    ["say that they collide", tileLayer("Walls", ["2222.."]), {}, "####.."],
    ["are on a layer that says so", tileLayer("Obstacles", ["1111.."]), {}, "####.."],
    ["an option gives", tileLayer("Walls", ["1111.."]), { tileLegend: [{ terrain: "wall" }] }, "####.."],
  ])("a layer of collisions adds to walls that %s", (_, walls, options, row) => {
    const tiles = [{ id: 1, properties: properties({ collides: true }) }];
    expect(readMap(withTiles(tiles, walls, tileLayer("Collision", ["111..."])), options).rows).toEqual([row]);
  });

  test("the order of layers changes nothing", () => {
    const layers = [tileLayer("Doors", ["2.."]), tileLayer("Walls", ["22."]), tileLayer("Ground", ["111"])];
    for (const order of [layers, layers.toReversed()]) {
      expect(readMap(withTiles([{ id: 0, type: "floor" }], ...order)).rows).toEqual(["+#."]);
    }
  });

  test("a map without any is refused, with a list of its layers", () => {
    const group = { type: "group", name: "Art", layers: [tileLayer("Rock", ["1."])] };
    const fault = faultOf(tiled([tileLayer("Ground", ["11"]), tileLayer("Walls", [".."]), group]));
    expect(fault).toMatch(/found no walls.*wallLayer.*The layers are "Ground", "Walls", "Art\/Rock"\./);
  });
});

test.each([
  ["an object's class", [objectLayer("Things", [box(0, 0, 1, 1, { type: "DoorLocked" })])]],
  ["an object's name", [objectLayer("Walls", [box(0, 0, 1, 1, { name: "Locked door" })])]],
  ["a tile's class", [tileLayer("Walls", ["2."])]],
  ["a tile's property", [tileLayer("Doors", ["3."])]],
  ["a layer's name", [tileLayer("Locked doors", ["1."])]],
])("a door that %s calls locked is, and with lockedDoors: false it is closed", (_, layers) => {
  const tiles = [
    { id: 1, type: "locked_door" },
    { id: 2, properties: properties({ locked: true }) },
  ];
  const text = withTiles(tiles, tileLayer("Walls", [".1"]), ...layers);
  expect([readMap(text).rows, readMap(text, { lockedDoors: false }).rows]).toEqual([["*#"], ["+#"]]);
});

describe("the property terrain", () => {
  const stating = (terrain) => ({ properties: properties({ terrain }) });
  const onTile = (terrain) => withTiles([{ id: 0, ...stating(terrain) }], tileLayer("World", ["1"]));

  test.each([
    ["windwo", "window"],
    ["Wal", "wall"],
    ["fllor", "floor"],
    ["hideing spot", "hidingSpot"],
    ["open_dor", "openDoor"],
    ["impassible", "wall"],
  ])("is refused as %s, a slip for %s", (typed, meant) => {
    expect(faultOf(onTile(typed))).toContain(
      `layer "World": tile 0: the property terrain is "${typed}". Did you mean "${meant}"?`,
    );
  });

  test("is checked on objects and layers too", () => {
    const object = box(0, 0, 1, 1, { id: 5, ...stating("windwo") });
    expect(faultOf(tiled([tileLayer("Walls", ["1"]), objectLayer("A", [object])]))).toContain("object 5: the property");
    expect(faultOf(tiled([tileLayer("A", ["1"], stating("windwo"))]))).toContain('layer "A": the property');
  });

  test.each("grass water wood soil sand hall well moor flood walk willow widow locked indoor block".split(" "))(
    "may be the game's own word %s",
    (word) => {
      expect(readMap(onTile(word), { defaultTerrain: "floor" }).rows).toEqual(["."]);
    },
  );

  test("is not checked where an option decides", () => {
    for (const options of [
      { wallLayer: "World" },
      { terrainOf: () => "wall" },
      { tileLegend: [{ terrain: "wall" }] },
    ]) {
      expect(readMap(onTile("windwo"), options).rows).toEqual(["#"]);
    }
  });
});

describe("wallLayer", () => {
  const group = (name, rows) => ({ type: "group", name, layers: [tileLayer("Rock", rows)] });
  const text = withTiles(
    [{ id: 1, type: "door" }],
    tileLayer("Walls", ["1...."]),
    group("North", [".1..."]),
    group("South", ["..2.."]),
    tileLayer("Props", ["....2"]),
    tileLayer("Empty", ["....."]),
  );

  test.each([
    ["Rock", ".##.+"],
    ["rock", ".##.+"],
    ["South/Rock", "..#.+"],
    ["North", ".#+.+"],
    [["Walls", "Props"], "#.+.#"],
  ])("%j makes any tile there a wall, and no other", (wallLayer, row) => {
    expect(readMap(text, { wallLayer }).rows).toEqual([row]);
  });

  test("lists the layers when none has the name", () => {
    expect(faultOf(text, { wallLayer: "Stone" })).toContain(
      'no layer is named "Stone". The layers are "Walls", "North/',
    );
  });

  test("is refused when the layer is empty", () => {
    expect(faultOf(text, { wallLayer: "Empty" })).toContain("found no walls");
  });
});

describe("terrainOf", () => {
  const text = tiled([tileLayer("Walls", ["1122."])]);

  test("goes first, is asked once for each kind of tile, and may leave one to the conventions", () => {
    const asked = [];
    const terrainOf = ({ id }) => {
      asked.push(id);
      return id === 1 ? "window" : undefined;
    };
    expect(readMap(text, { terrainOf }).rows).toEqual(["##==."]);
    expect(asked).toEqual([0, 1]);
    expect(readMap(text, { terrainOf, wallLayer: "Walls" }).rows).toEqual(["##==."]);
  });

  test("with defaultTerrain, reads a map that is drawn as floors in a void", () => {
    expect(readMap(text, { terrainOf: () => "floor", defaultTerrain: "wall" }).rows).toEqual(["....#"]);
  });

  test("is named when it gives no terrain or throws", () => {
    expect(faultOf(text, { terrainOf: () => "wal" })).toContain('tile 0: terrainOf gave "wal". Did you mean "wall"?');
    expect(faultOf(text, { terrainOf: () => JSON.parse("{") })).toContain("tile 0: terrainOf failed");
  });
});

const floor = tileLayer("Walls", ["1.....", "......", "......", "......"]);
const textOf = (objects, layer = "Things") => tiled([floor, objectLayer(layer, objects)]);
const read = (objects, layer) => readMap(textOf(objects, layer));

describe("markers", () => {
  test.each([
    [{ name: "Player" }, "player"],
    [{ type: "PlayerStart" }, "player"],
    [{ name: "player_spawn 2" }, "player"],
    [{ name: "Spawn Point" }, "player"],
    [{ name: "start", type: "spawn" }, "player"],
    [{ name: "Starting Point", type: "start" }, "player"],
    [{ name: "Starting Position" }, "player"],
    [{ name: "Level start here", type: "Spawn" }, "player"],
    [{ name: "Player Start Location", type: "start" }, "player"],
    [{ name: "Finish Line", type: "goal" }, "exit"],
    [{ name: "End Point" }, "End Point"],
    [{ name: "Goblin starting point", type: "start" }, "Goblin starting point"],
    [{ name: "End Point", type: "start" }, "End Point"],
    [{ name: "Ada", type: "player" }, "player"],
    [{ name: "player", properties: properties({ solid: true }) }, "player"],
    [{ name: "EXIT" }, "exit"],
    [{ type: "stairs-down" }, "exit"],
    [{ name: "Goal" }, "exit"],
    [{ name: "goblin", type: "spawn" }, "goblin"],
    [{ name: "Spawn", type: "Enemy" }, "Spawn"],
    [{ type: "Chest" }, "Chest"],
  ])("%j is a marker named %s", (labels, name) => {
    const map = read([box(2, 1, 1, 1, labels)]);
    expect([markersOf(map), map.rows[1]]).toEqual([[`${name} 2,1`], "......"]);
  });

  test.each([
    ["int", "room"],
    ["object", "door"],
    ["float", "wall"],
  ])("the %s %s=1 is no flag, in TMX or JSON", (type, name) => {
    const object = `<object name="key" x="16" y="0" width="16" height="16">
      <properties><property name="${name}" type="${type}" value="1"/></properties></object>`;
    const inJson = box(1, 0, 1, 1, { name: "key", properties: [{ name, type, value: 1 }] });
    for (const text of [
      tmx(`<objectgroup>${object}</objectgroup>`),
      tiled([objectLayer("", [inJson])], { width: 3, height: 2 }),
    ]) {
      const map = readMap(text, { defaultTerrain: "floor" });
      expect([map.rows[0], markersOf(map), map.rooms]).toEqual(["...", ["key 1,0"], []]);
    }
  });

  test("one sits at the middle of its shape", () => {
    expect(markersOf(read([box(1, 1, 3, 3, { name: "pit" })]))).toEqual(["pit 2,2"]);
  });

  test("an object without a name or class is one only on a layer of players or exits", () => {
    expect(markersOf(read([box(2, 1, 0, 0)], "Players"))).toEqual(["player 2,1"]);
    expect(markersOf(read([box(2, 1, 0, 0)], "Spawns"))).toEqual([]);
  });

  test("a door is one only when it has a name of its own", () => {
    const map = read([box(4, 0, 1, 1, { type: "door" }), box(1, 0, 2, 1, { type: "door", name: "Exit" })], "Walls");
    expect([map.rows[0], markersOf(map)]).toEqual(["#++.+.", ["exit 2,0"]]);
    expect(read([box(1, 0, 1, 1, { type: "door", name: "gate" })]).markers[0].name).toBe("gate");
  });

  test("an object called wall is none, even where wallLayer leaves it aside", () => {
    const map = readMap(textOf([box(2, 1, 1, 1, { type: "wall" })]), { wallLayer: "Walls" });
    expect([map.markers, map.rows[1]]).toEqual([[], "......"]);
  });

  test("a point among colliders is no wall", () => {
    const map = read([box(2, 1, 0, 0, { name: "lamp" })], "Collision");
    expect([markersOf(map), map.rows[1]]).toEqual([["lamp 2,1"], "......"]);
  });

  test("a name that is too long is reported with its object", () => {
    expect(faultOf(textOf([box(1, 1, 1, 1, { id: 4, name: "x".repeat(257) })]))).toContain("object 4: name: got");
  });

  test("one beside the map is left out, unless it is a player or an exit", () => {
    expect(read([box(-3, 0, 1, 1, { name: "spare" })]).markers).toEqual([]);
    expect(faultOf(textOf([box(6, 0, 1, 1, { id: 4, name: "Player" })]))).toContain(
      'layer "Things": object 4: the player at tile (6, 0) is outside the 6×4 map',
    );
  });

  test.each([
    ["PlayerStart", { name: "Start" }, "player"],
    ["PlayerStart", { name: "from_cellar" }, "from_cellar"],
    ["PlayerStart", {}, "player"],
    ["Exits", { type: "exit" }, "exit"],
  ])("a nameless stray beside the map is left out where the layer %s has %j", (layer, labels, name) => {
    expect(markersOf(read([box(-4, 9, 0, 0), box(2, 1, 0, 0, labels)], layer))).toEqual([`${name} 2,1`]);
  });

  test("a start beside the map is refused if it is the only one, or has a name", () => {
    expect(faultOf(textOf([box(-4, 9, 0, 0)], "PlayerStart"))).toContain("the player at tile (-4, 9) is outside");
    const starts = [box(2, 1, 0, 0, { name: "Player 1" }), box(-4, 9, 0, 0, { name: "Player 2" })];
    expect(faultOf(textOf(starts, "PlayerStart"))).toContain("the player at tile (-4, 9) is outside");
  });
});

describe("rooms", () => {
  test("an object of the class room is one, with its kind and ambient light", () => {
    const labels = { name: "chapel", type: "Room", properties: properties({ Kind: "Shrine", ambient: "90" }) };
    const map = read([box(1.1, 0.9, 2.8, 2.2, labels)]);
    expect(map.rooms).toEqual([{ id: "chapel", kind: "shrine", x: 1, y: 1, width: 3, height: 2, ambient: 90 }]);
    expect(map.markers).toEqual([]);
  });

  test("on a layer of rooms, every area is one but doors and players", () => {
    const objects = [
      box(1, 1, 2, 2, { name: "Entrance", type: "shop" }),
      box(3, 0, 1, 1, { type: "door" }),
      box(1, 1, 1, 1, { name: "player" }),
      box(2, 2, 0, 0, { name: "till" }),
    ];
    const map = read(objects, "Rooms");
    expect(map.rooms).toEqual([{ id: "Entrance", kind: "shop", x: 1, y: 1, width: 2, height: 2 }]);
    expect([map.rows[0], markersOf(map)]).toEqual(["#..+..", ["player 1,1", "till 2,2"]]);
  });

  test("ids are made unique, after those of the option", () => {
    const objects = ["cell", "cell", "", "", "cell-2"].map((name) => box(0, 0, 1, 1, { name }));
    const map = readMap(textOf(objects, "Rooms"), { rooms: [{ id: "room-1", x: 0, y: 0, width: 1, height: 1 }] });
    expect(map.rooms.map(({ id }) => id)).toEqual(["room-1", "cell", "cell-2", "room-2", "room-3", "cell-2-2"]);
  });

  test("one is cut to the map, and refused when it is wholly outside, unless it is a nameless stray", () => {
    expect(read([box(-2, 2, 5000, 5)], "Rooms").rooms).toEqual([{ id: "room-1", x: 0, y: 2, width: 6, height: 2 }]);
    expect(read([box(6, 0, 2, 2)], "Rooms").rooms).toEqual([]);
    expect(faultOf(textOf([box(6, 0, 2, 2, { name: "cell" })], "Rooms"))).toContain("the room is outside the 6×4 map");
  });

  test("a bad ambient level is named with its object", () => {
    const room = box(0, 0, 2, 2, { id: 3, properties: properties({ ambient: 0.5 }) });
    expect(faultOf(textOf([room], "Rooms"))).toContain("object 3: ambient: got 0.5. Use a whole number.");
  });
});

describe("a shape covers the tiles whose middles are inside it", () => {
  const draw = (object) =>
    readMap(tiled([objectLayer("Collision", [object])], { width: 5, height: 5 }), { defaultTerrain: "floor" }).rows;
  const points = (...pairs) => pairs.map(([x, y]) => ({ x: x * TILE, y: y * TILE }));

  test.each([
    ["a box", box(0.6, 1.4, 2, 2), "..... .##.. .##.. ..... ....."],
    ["a box that hangs over the edge", box(-9, 4, 11, 9), "..... ..... ..... ..... ##..."],
    ["a thin box", box(1, 1.8, 3, 0.1), "..... .###. ..... ..... ....."],
    ["a speck", box(1.8, 1.8, 0.1, 0.1), "..... .#... ..... ..... ....."],
    ["a quarter turn", box(2, 1, 3, 1, { rotation: 90 }), "..... .#... .#... .#... ....."],
    ["a turn back", box(2, 4, 3, 1, { rotation: -90 }), "..... ..#.. ..#.. ..#.. ....."],
    ["a thin slant", box(0, 0, 7, 0.1, { rotation: 45 }), "#.... .#... ..#.. ...#. ....#"],
    ["an ellipse", box(0, 0, 5, 5, { ellipse: true }), ".###. ##### ##### ##### .###."],
    ["a capsule", box(-4, 0, 9, 5, { capsule: true }), "####. ##### ##### ##### ####."],
    ["an upright capsule", box(0, 0, 5, 9, { capsule: true }), ".###. ##### ##### ##### #####"],
    ["a thin capsule", box(0, 0, 7, 0.1, { capsule: true, rotation: 45 }), "#.... .#... ..#.. ...#. ....#"],
    ["a triangle", { polygon: points([0, 0], [4.2, 0], [0, 4.2]) }, "####. ###.. ##... #.... ....."],
    [
      "a polygon with a notch",
      { polygon: points([0, 0], [1, 0], [1, 2], [3, 2], [3, 0], [4, 0], [4, 3], [0, 3]) },
      "#..#. #..#. ####. ..... .....",
    ],
    ["a line", { polyline: points([1, 1], [3, 1], [3, 4]) }, "..... .###. ...#. ...#. ...#."],
  ])("%s", (_, object, picture) => {
    expect(draw(object).join(" ")).toBe(picture);
  });

  test("a box at any angle, against plain trigonometry", () => {
    fc.assert(
      fc.property(fc.integer({ min: -720, max: 720 }), (rotation) => {
        const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((rotation * Math.PI) / 180));
        const covers = (x, y) => {
          const [along, across] = [x * cos + y * sin, y * cos - x * sin];
          return along > 0 && along < 2.51 && across > 0 && across < 1.57;
        };
        const expected = [0, 1, 2, 3, 4].map((y) =>
          [0, 1, 2, 3, 4].map((x) => (covers(x + 0.5 - 2.31, y + 0.5 - 2.13) ? "#" : ".")).join(""),
        );
        expect(draw(box(2.31, 2.13, 2.51, 1.57, { rotation }))).toEqual(expected);
      }),
      { seed: 2 },
    );
  });
});
