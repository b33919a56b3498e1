import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { describe, expect, it } from "vitest";
import { advance, createGame, createMap, fieldOfView, findPath, limits, monsterTurn, run } from "../../src/index.js";
import { gridOf } from "../../src/world/terrain.js";
import { expectError } from "../support/errors.js";
import { summon } from "../support/haunting.js";
import { after, at } from "../support/scene.js";

// How much work and memory things take, counted and not timed. The benchmark has the times.

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const tile = (index) => at(index % 100, Math.floor(index / 100));
const rooms = many(2000, (index) => ({ id: `id-${index}`, ...tile(index), width: 1, height: 1 }));
const field = createGame({
  seed: 1,
  map: createMap(100, 100, () => "floor", { rooms }),
  players: [{ position: at(99, 99) }],
});

const tally = { reads: 0 };
const counted = (target) =>
  new Proxy(target, {
    get(inner, key) {
      tally.reads++;
      return inner[key];
    },
  });

function readsIn(work) {
  tally.reads = 0;
  work();
  return tally.reads;
}

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

function megabytesKeptBy(work) {
  const inUse = () => {
    collectGarbage();
    collectGarbage();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return (heapUsed + arrayBuffers) / 1e6;
  };
  const before = inUse();
  work();
  return inUse() - before;
}

describe("a run of 2,000 actions reads each of 2,000 records a few dozen times at most, and not once for each action:", () => {
  const id = (index) => `id-${index}`;
  const spawn = (index) => ({ type: "spawnMonster", kind: "orc", id: id(index), position: tile(index) });
  const lay = (index) => ({ type: "addItem", item: { type: "torch", id: id(index) }, to: { position: tile(index) } });
  const give = (index) => ({ ...lay(index), to: {} });
  const shine = (index) => ({ type: "setLight", id: id(index), position: tile(index), radius: 1, intensity: 1 });
  const build = (index) => ({ type: "setTile", position: tile(index), terrain: "wall" });
  const remove = (index) => ({ type: "removeItem", itemId: id(index) });
  const watched = (state) => ({
    ...state,
    ...Object.fromEntries(
      ["monsters", "groundItems", "lights", "terrainChanges"].map((list) => [list, state[list].map(counted)]),
    ),
    players: state.players.map((player) => ({ ...player, inventory: player.inventory.map(counted) })),
    map: { ...state.map, rooms: state.map.rooms.map(counted) },
  });

  it.each([
    [
      "monsters",
      spawn,
      (index) => [
        { type: "removeMonster", monsterId: id(index) },
        { ...spawn(index), pocketConsumable: { type: "torch" } },
      ],
    ],
    ["items on the ground", lay, remove],
    ["an inventory that empties", give, remove],
    ["an inventory that fills", give, (index) => give(index + 2000)],
    ["items that are dropped", give, (index) => ({ type: "dropItem", itemId: id(index) })],
    ["lights", shine, (index) => [shine(index), { type: "removeLight", id: id(index) }]],
    ["tiles", build, (index) => ({ ...build(index), terrain: "window" })],
    ["rooms", () => [], (index) => ({ type: "setRoomLight", roomId: id(index), on: false })],
  ])("%s", (_what, prepare, act) => {
    const state = watched(run(field, many(2000, prepare).flat()).state);
    const actions = many(2000, act).reverse().flat();
    expect(readsIn(() => expect(run(state, actions).refusal).toBeUndefined())).toBeLessThan(2000 * 100);
  });
});

it("mares gather the monsters' lights once between two turns, however many they are", () => {
  const config = { world: { turnMs: null }, sanity: { start: 0 }, hunt: { attemptChancePerSecond: 0 } };
  const crowd = many(500, (index) => ({ type: "spawnMonster", kind: "orc", position: tile(index) }));
  const game = createGame({ seed: 1, map: field.map, config, players: [{ position: at(99, 99) }] });
  const state = after(
    game,
    ...crowd,
    ...many(100, (index) => summon(`mare-${index}`, "mare", tile(5000 + index), "auto")),
  );
  expect(readsIn(() => advance({ ...state, monsters: state.monsters.map(counted) }, { ms: 1000 }))).toBeLessThan(
    500 * 5,
  );
});

it("the searches of a game that is over keep little more than 32 MB", () => {
  const config = { monsters: { wolf: { pathSearchTiles: 127 } } };
  const wolves = many(3000, (index) => at(10 + 3 * (index % 30), 3 * Math.floor(index / 30)));
  const actions = wolves.flatMap((position) => [
    { type: "spawnMonster", kind: "wolf", position },
    { type: "emitNoise", position: at(position.x + 1, position.y), volume: 1 },
  ]);
  const play = () =>
    monsterTurn(run(createGame({ seed: 1, map: createMap(100, 300, () => "floor"), config }), actions).state);
  expect(megabytesKeptBy(play)).toBeLessThan(36);
});

describe("on a large map", () => {
  const SIDE = 2100;
  const rows = many(SIDE, (y) => ([".#", "##"][y] ?? "").padEnd(SIDE, "."));
  const state = createGame({ seed: 1, map: { width: SIDE, height: SIDE, rows, markers: [], rooms: [] } });

  it("findPath gives up on a closet at once, from either end", () => {
    const grid = gridOf(state);
    const { cells } = grid;
    grid.cells = counted(cells);
    const reads = readsIn(() =>
      expect([findPath(state, at(0, 0), at(900, 700)), findPath(state, at(900, 700), at(0, 0))]).toEqual([null, null]),
    );
    grid.cells = cells;
    expect(reads).toBeLessThan(200_000);
  });

  it("findPath keeps nine bytes a tile after its widest search, and the next path is right", () => {
    const fresh = { ...state, map: { ...state.map } };
    gridOf(fresh);
    const megabytes = megabytesKeptBy(() => expect(findPath(fresh, at(2, 2), at(2002, 1002)).tiles).toHaveLength(2001));
    expect(megabytes).toBeLessThan((9 * SIDE * SIDE) / 1e6 + 1.5);
    expect(findPath(fresh, at(2, 0), at(0, 2)).cost).toBe(4);
  });

  it("fieldOfView stops at its limit", () => {
    expectError(() => fieldOfView(state, at(1000, 1000), 1e9), "limitExceeded", `limit of ${limits.fieldOfViewTiles}`);
  });
});

it.each([
  ["lights", { type: "setLight", id: "new", position: at(0, 0), radius: 1, intensity: 1 }, { id: "old" }],
  ["groundItems", { type: "addItem", item: { type: "torch" }, to: { position: at(0, 0) } }, { item: { id: "old" } }],
  ["terrainChanges", { type: "setTile", position: at(0, 0), terrain: "wall" }, { x: 5, y: 5, terrain: "wall" }],
])("%s have a limit", (list, action, member) => {
  const state = { ...field, map: { ...field.map }, [list]: new Array(limits.items).fill(member) };
  expectError(() => run(state, [action]), "limitExceeded", "2000001 is past the limit of 2000000");
});
