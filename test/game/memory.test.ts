import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { traitsOn } from "../../src/game/ground.js";
import { createGame, createMap, findPath, parseMap, remember, run, terrainAt, viewFor } from "../../src/index.js";
import { after, at, errorOf, gameOn } from "../support/scene.js";

const throughJson = (value) => JSON.parse(JSON.stringify(value));
const forAll = (arbitrary, numRuns, test) => fc.assert(fc.property(arbitrary, test), { seed: 1, numRuns });
/** Every object within a value, itself included. */
const partsOf = (value) =>
  typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(partsOf)] : [];
const lit = (drawing, setup) => gameOn(drawing, { depth: 1, ...setup });
const goTo = (x, y = 0) => ({ type: "movePlayer", to: at(x, y), teleport: true });
const put = (id, x, y = 0) => ({ type: "addItem", item: { type: "other", id, name: id }, to: { position: at(x, y) } });
const take = (itemId) => ({ type: "removeItem", itemId });
const itemsOf = ({ groundItems }) => groundItems.map(({ item, position }) => `${item.id}@${position.x}`);

/** The memory of a player who looks at the start, and after each list of actions. */
function memoryAfter(game, ...lists) {
  let state = game;
  return [[], ...lists].reduce((memory, actions) => {
    state = after(state, ...actions);
    return remember(memory, viewFor(state));
  }, undefined);
}

describe("a memory", () => {
  it("is stored in this format, which every later release must read", () => {
    const game = after(
      lit("##########\n######.>=#\n######@#.#", { config: { players: { sightTiles: 2 } } }),
      put("key", 6, 1),
    );
    const stored = {
      memoryVersion: 1,
      depth: 1,
      x: 5,
      y: 0,
      width: 3,
      height: 3,
      terrain: [
        [6, "#"],
        [5, "#.."],
        [5, "#.#"],
      ],
      markers: [
        { name: "exit", position: at(7, 1) },
        { name: "player", position: at(6, 2) },
      ],
      groundItems: [{ position: at(6, 1), item: { id: "key", type: "other", name: "key" } }],
      mapHeight: 3,
    };
    expect(memoryAfter(game)).toStrictEqual(stored);
    expect(remember(stored, viewFor(game))).toStrictEqual(stored);
    expect([at(5, 0), at(6, 0), at(7.2, 0.9)].map((tile) => terrainAt(stored, tile))).toEqual([null, "wall", "floor"]);
  });

  it("keeps a tile as it was last seen", () => {
    const open = { type: "setTile", position: at(1, 0), terrain: "openDoor" };
    const door = (...lists) => terrainAt(memoryAfter(lit("@+.#."), ...lists), at(1, 0));
    expect([door([goTo(4), open]), door([goTo(4), open], [goTo(0)])]).toEqual(["closedDoor", "openDoor"]);
  });

  it("keeps an item that is gone until its tile is seen again", () => {
    const game = after(lit("@..#."), put("key", 1), put("gem", 1));
    expect(itemsOf(memoryAfter(game, [goTo(4), take("key")]))).toEqual(["key@1", "gem@1"]);
    expect(itemsOf(memoryAfter(game, [goTo(4), take("key")], [goTo(0)]))).toEqual(["gem@1"]);
  });

  it("forgets a marker that is gone when its tile is seen again", () => {
    const view = viewFor(lit("@.>"));
    expect(remember(remember(undefined, view), { ...view, markers: [] }).markers).toEqual([]);
  });

  it("has an item only where it was last seen", () => {
    const game = after(lit("@..#.."), put("key", 1));
    expect(itemsOf(memoryAfter(game, [goTo(4), take("key"), put("key", 5)]))).toEqual(["key@5"]);
  });

  it("lists once what a host's sight shows beyond the tiles", () => {
    const view = viewFor(after(lit("@.\n##\n.>"), put("key", 0, 2)), undefined, { canSee: () => true });
    const memory = remember(undefined, view);
    expect([itemsOf(memory), memory.markers.length]).toEqual([["key@0"], 2]);
    expect(remember(memory, view)).toBe(memory);
  });

  it("without a map forgets what the player holds, and what is gone from beside them", () => {
    const game = after(createGame({ seed: 1, players: [{}] }), put("key", -5), put("gem", 5));
    const give = { ...put("key", 0), to: { playerId: "player-1" } };
    expect(itemsOf(memoryAfter(game, [goTo(99)]))).toEqual(["key@-5", "gem@5"]);
    expect(itemsOf(memoryAfter(game, [take("key"), give]))).toEqual(["gem@5"]);
    expect(itemsOf(memoryAfter(game, [take("gem"), goTo(4)]))).toEqual(["key@-5"]);
  });

  it.each([2, 1])("begins anew on another floor, at depth %i", (depth) => {
    const below = [{ type: "enterFloor", map: parseMap("#@"), depth }];
    const game = after(lit("@...>"), put("key", 3));
    expect(memoryAfter(game, below)).toEqual(memoryAfter(after(game, ...below)));
  });

  it("is the same object when a view holds nothing new, and shares the lists that did not change", () => {
    const game = after(lit("@.>"), put("key", 1));
    const memory = memoryAfter(game);
    expect(remember(memory, viewFor(game))).toBe(memory);
    const next = remember(memory, viewFor(after(game, take("key"))));
    expect([next.terrain === memory.terrain, next.markers === memory.markers, next.groundItems]).toEqual([
      true,
      true,
      [],
    ]);
  });

  it("is frozen throughout, and freezes neither the view nor the JSON that it came from", () => {
    const view = viewFor(after(lit("@.>"), put("key", 1)));
    const stored = throughJson(remember(null, view));
    const memories = [remember(undefined, view), remember(stored, view)];
    expect(memories.flatMap(partsOf).filter((part) => !Object.isFrozen(part))).toEqual([]);
    expect(partsOf([view, stored]).filter(Object.isFrozen)).toEqual([]);
  });

  it("leaves out what a frontend has hung on a view", () => {
    const view = viewFor(after(lit("@.>"), put("key", 1)));
    const plain = remember(undefined, view);
    for (const thing of [view.tiles[0], view.markers[0], view.groundItems[0], view.groundItems[0].item])
      thing.sprite = thing;
    expect(remember(undefined, view)).toEqual(plain);
  });

  it("holds what a plain table of all the views would, reloaded or not", () => {
    const map = parseMap("..#....>....\n.>#..##.....\n.....#@..#..\n###..#...#.>\n.....+...#..\n.#...#......");
    const start = createGame({ seed: 1, map, depth: 1, config: { players: { sightTiles: 3 } } });
    const [x, y, id] = [fc.nat(11), fc.nat(5), fc.constantFrom("key", "gem", "map", "cup")];
    const change = fc.oneof(
      fc.tuple(x, y).map((place) => [goTo(...place)]),
      fc.tuple(id, x, y).map((item) => [take(item[0]), put(...item)]),
      id.map((itemId) => [take(itemId)]),
      fc
        .tuple(x, y, fc.constantFrom("floor", "wall", "window"))
        .map(([across, down, terrain]) => [{ type: "setTile", position: at(across, down), terrain }]),
    );
    const keyOf = ({ position }) => `${position.x},${position.y}`;
    forAll(fc.tuple(fc.array(change, { minLength: 40, maxLength: 40 }), fc.boolean()), 25, ([changes, reloads]) => {
      let [state, memory, things] = [start, undefined, []];
      const tiles = new Map();
      for (const actions of changes) {
        state = run(state, actions, { onRefusal: "skip" }).state;
        const view = viewFor(state);
        const inSight = new Set(view.tiles.map(keyOf));
        const isStale = (old) =>
          inSight.has(keyOf(old)) || view.groundItems.some(({ item }) => item.id === old.item?.id);
        things = [...things.filter((old) => !isStale(old)), ...view.markers, ...view.groundItems];
        for (const tile of view.tiles) tiles.set(keyOf(tile), tile.terrain);
        memory = remember(reloads && memory ? throughJson(memory) : memory, view);
      }
      const drawn = new Map();
      for (let y = memory.y; y < memory.y + memory.height; y++)
        for (let x = memory.x; x < memory.x + memory.width; x++) {
          const terrain = terrainAt(memory, at(x, y));
          if (terrain !== null) drawn.set(`${x},${y}`, terrain);
        }
      expect(drawn).toEqual(tiles);
      expect(new Set([...memory.markers, ...memory.groundItems])).toEqual(new Set(things));
    });
  });

  it("joins sights that lie far apart, in any order, and grows with what was seen and not with where", () => {
    const map = createMap(300, 300, () => "floor");
    const game = createGame({ seed: 1, map, players: [{ position: at(250, 250) }] });
    expect(JSON.stringify(memoryAfter(game)).length).toBeLessThan(200);
    const places = [goTo(9, 250), goTo(290, 251), goTo(100, 3), goTo(100, 280)].map((move) => [move]);
    expect(memoryAfter(game, ...places)).toEqual(memoryAfter(game, ...places.toReversed()));
    expect(memoryAfter(game, ...places)).toMatchObject({ x: 8, y: 2, width: 284, height: 280 });
  });
});

describe("bad input", () => {
  const view = viewFor(lit("@.>"));
  const good = remember(undefined, view);

  it.each([
    [JSON.stringify(good), "Parse it with JSON.parse."],
    [view, "which is not a memory"],
    [{ ...good, memoryVersion: 2 }, "it has version 2, and this release reads up to 1. Update wardlight."],
    [{ ...good, terrain: [[0, ".x."]] }, "terrain[0][1]: has a character"],
    [{ ...good, terrain: [] }, "terrain: got 0 rows, and the height is 1."],
    [{ ...good, terrain: [[1, "..."]] }, "terrain[0]: reaches outside the columns 0 to 2."],
    [{ ...good, mapWidth: 2 }, "its tiles reach past the edge of a 2×1 map."],
    [{ ...good, markers: [{ name: "exit" }] }, "markers[0].position: got"],
    [{ ...good, groundItems: undefined }, "groundItems: got"],
  ])("for a memory is named (%#)", (memory, message) => {
    expect(errorOf(() => remember(memory, view)).message).toContain(message);
  });

  it("for a ground is named, by each function that takes one", () => {
    const broken = { ...good, terrain: null };
    expect(errorOf(() => terrainAt(broken, at(0, 0))).message).toContain("terrainAt: memory: terrain: got null");
    expect(errorOf(() => findPath(broken, at(0, 0), at(1, 0))).message).toContain("findPath: memory: terrain");
    for (const ground of [undefined, view])
      expect(errorOf(() => terrainAt(ground, at(0, 0))).message).toContain("expected a game state, a map or a memory");
  });

  it.each([
    [lit("@"), "Pass a view from viewFor or patchView."],
    [{ ...view, tiles: view.tiles.toReversed() }, "Remember a view before you change it."],
    [{ ...view, tiles: [{ ...view.tiles[0], position: at(0.5, 0) }] }, '"floor" at (0.5, 0)'],
    [{ ...view, tiles: [{ ...view.tiles[0], terrain: "toString" }] }, '"toString" at (0, 0)'],
  ])("for a view is named (%#)", (given, message) => {
    expect(errorOf(() => remember(good, given)).message).toContain(message);
  });

  it.each([
    ["its tiles", (seen) => seen.tiles],
    ["its player", (seen) => [seen.self]],
    ["both", (seen) => [...seen.tiles, seen.self]],
  ])("for a view is named if it has %s in pixels", (_, partsToScale) => {
    const seen = viewFor(lit("...\n.@.\n..."));
    for (const part of partsToScale(seen)) part.position = at(16 * part.position.x, 16 * part.position.y);
    expect(errorOf(() => remember(undefined, seen)).message).toContain("scaling to pixels");
  });
});

describe("as ground", () => {
  const dark = (drawing, setup) => memoryAfter(gameOn(drawing, setup));
  const field = createGame({
    seed: 1,
    map: createMap(60, 60, (x) => (x === 41 ? "wall" : "floor")),
    players: [{ position: at(40, 40) }],
  });

  it("a map is as it was drawn, and one that is edited in place is read again", () => {
    const map = throughJson(parseMap(".+"));
    expect([at(1, 0), at(2, 0)].map((tile) => terrainAt(map, tile))).toEqual(["closedDoor", "wall"]);
    map.rows[0] = ".#";
    expect([terrainAt(map, at(1, 0)), findPath(map, at(0, 0), at(1, 0))]).toEqual(["wall", null]);
  });

  it("a path leads round the walls that are known, and through those that are not", () => {
    const { tiles, cost } = findPath(memoryAfter(field), at(40, 40), at(42, 40));
    expect([tiles.filter(({ x }) => x === 41), cost]).toEqual([[at(41, 42)], 6]);
    expect(findPath(memoryAfter(field), at(40, 40), at(40, 300)).cost).toBe(260);
  });

  it("extraCost is asked about the map's own tiles", () => {
    const extraCost = ({ x, y }) => (x === 41 && y > 35 ? Number.POSITIVE_INFINITY : 0);
    expect(findPath(memoryAfter(field), at(40, 40), at(42, 40), { extraCost }).tiles).toContainEqual(at(41, 35));
  });

  it("nothing leads where no map can be, or past an edge that was seen from beside it", () => {
    expect(findPath(dark("@#.\n.#."), at(0, 0), at(2, 0)).cost).toBe(6);
    expect(findPath(dark(".#.\n@#."), at(0, 0), at(2, 0))).toBeNull();
    for (const goal of [at(-1, 0), at(4096, 0), at(1e9, 1e9)])
      expect(findPath(dark("@..\n..."), at(0, 0), goal)).toBeNull();
    const corner = dark("..\n.@");
    expect(
      [at(-1, 0), at(2, 1), at(1, 2)].map(({ x, y }) => [traitsOn(corner, "")(x, y), terrainAt(corner, at(x, y))]),
    ).toEqual(Array(3).fill([0, null]));
  });

  it("a memory without tiles is as open as a game without a map", () => {
    const game = createGame({ seed: 1, players: [{}] });
    expect(findPath(memoryAfter(game), at(0, 0), at(-9, 4))).toEqual(findPath(game, at(0, 0), at(-9, 4)));
    expect([traitsOn(memoryAfter(game), ""), terrainAt(memoryAfter(game), at(0, 0))]).toEqual([null, null]);
  });

  it("a memory of every tile gives the state's own paths", () => {
    const terrains = fc.array(fc.constantFrom("floor", "floor", "floor", "wall", "closedDoor"), {
      minLength: 30,
      maxLength: 30,
    });
    const tile = fc.record({ x: fc.nat(6), y: fc.nat(5) });
    forAll(fc.tuple(terrains, tile, tile), 40, ([drawn, from, to]) => {
      const map = createMap(6, 5, (x, y) => (x + y === 0 ? "floor" : drawn[y * 6 + x]));
      const game = createGame({ seed: 1, map, players: [{ position: at(0, 0) }] });
      const memory = memoryAfter(game, ...drawn.map((_, index) => [goTo(index % 6, Math.floor(index / 6))]));
      expect(findPath(memory, from, to)).toEqual(findPath(game, from, to));
    });
  });
});
