import { describe, expect, it } from "vitest";
import {
  createGame,
  createMap,
  fieldOfView,
  findPath,
  limits,
  loadGame,
  loadReplay,
  parseConfig,
  parseMap,
  run,
  saveGame,
  step,
} from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { after, at, errorOf, gameOn } from "../support/scene.js";

const state = gameOn("@..");
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const expectPastLimit = (call, limit) => expectError(call, "limitExceeded", `limit of ${limit}`);

describe("the limits", () => {
  it("are the published ones", () => {
    expect(limits).toEqual({
      mapSideTiles: 4096,
      dataDepth: 32,
      dataValues: 2_000_000,
      playerActionValues: 10_000,
      playerActionCharacters: 100_000,
      reactions: 1000,
      lightRadiusTiles: 64,
      noiseVolume: 256,
      monsters: 100_000,
      entities: 1000,
      players: 256,
      rooms: 2_000_000,
      lights: 2_000_000,
      items: 2_000_000,
      terrainChanges: 2_000_000,
      patrolTiles: 4096,
      fieldOfViewTiles: 2048 * 2048,
      advanceMs: 24 * 60 * 60 * 1000,
      eventsPerStep: 5_000_000,
      fileBytes: 64 * 2 ** 20,
      unpackedBytes: 256 * 2 ** 20,
      waitTurns: 1_000_000,
      nestingDepth: 64,
    });
  });

  it("refuse a map's size before any tile is asked for", () => {
    expect(createMap(4096, 1, () => "floor").width).toBe(4096);
    expectPastLimit(() => createMap(1, 1e9, () => expect.unreachable()), 4096);
    expectPastLimit(() => parseMap(".".repeat(4097)), 4096);
    const map = { width: 4097, height: 1, rows: [".".repeat(4097)], markers: [], rooms: [] };
    expect(errorOf(() => createGame({ seed: 1, map })).message).toMatch(/width: got 4097\. Use at most 4096/);
  });

  it.each([
    [(radius) => ({ type: "setLight", id: "lamp", position: at(1, 0), radius, intensity: 9 }), 64],
    [(radius) => ({ type: "setConfig", config: { lighting: { playerTorch: { radius } } } }), 64],
    [(volume) => ({ type: "emitNoise", position: at(1, 0), volume }), 256],
    [(lightNoise) => ({ type: "setConfig", config: { torches: { lightNoise } } }), 256],
    [(ms) => ({ type: "advance", ms }), 86_400_000],
  ])("take the action %# at its limit, and not past it", (actionWith, limit) => {
    expect(step(state, actionWith(limit)).refusal).toBeUndefined();
    expect(errorOf(() => step(state, actionWith(limit + 1))).message).toContain(
      `got ${limit + 1}. Use at most ${limit}`,
    );
  });

  it("take only whole light radii from 1", () => {
    for (const radius of [0, 1.5]) {
      expect(
        errorOf(() => step(state, { type: "setLight", id: "l", position: at(1, 0), radius, intensity: 9 })).message,
      ).toContain(`radius: got ${radius}`);
    }
  });

  it("allow 256 players", () => {
    const full = createGame({ seed: 1, players: many(256, () => ({})) });
    expectPastLimit(() => step(full, { type: "addPlayer", player: {} }), 256);
    expectPastLimit(() => createGame({ seed: 1, players: new Array(1e8) }), 256);
    expectPastLimit(() => gameOn("@".repeat(257)), 256);
  });

  it("allow 1,000 entities", () => {
    const spawn = { type: "spawnEntity", kind: "spirit", position: at(1, 0) };
    const full = after(state, ...many(1000, () => spawn));
    expectPastLimit(() => step(full, spawn), 1000);
  });

  it("allow 100,000 monsters", () => {
    const spawn = (index) => ({
      type: "spawnMonster",
      kind: "wolf",
      position: at(index % 400, Math.floor(index / 400)),
    });
    const full = run(createGame({ seed: 1, map: createMap(400, 251, () => "floor") }), many(100_000, spawn)).state;
    expect(full.monsters).toHaveLength(100_000);
    expectPastLimit(() => step(full, spawn(100_000)), 100_000);
  });

  it.each(["players", "monsters", "entities"])("count the %s of a save before reading them", (list) => {
    expectPastLimit(() => loadGame({ ...state, [list]: new Array(limits[list] + 1) }), limits[list]);
  });

  it("stop a step at 5 million events", () => {
    // Each tick, every entity attempts a hunt that is over at once: five events, and no walking.
    const hunt = { attemptChancePerSecond: 1, warningMs: 0, durationMs: { min: 0, max: 0 }, cooldownMs: 0 };
    const spawn = { type: "spawnEntity", kind: "spirit", position: at(1, 0) };
    const restless = after(gameOn("@.", { config: { hunt, sanity: { start: 0 } } }), ...many(100, () => spawn));
    expectPastLimit(() => step(restless, { type: "advance", ms: limits.advanceMs }), 5_000_000);
  });

  it("refuse a file over 64 MiB unread", () => {
    const huge = "x".repeat(limits.fileBytes + 1);
    for (const open of [loadGame, loadReplay, parseMap]) expectPastLimit(() => open(huge), limits.fileBytes);
  });

  it("refuse nesting past 64, as text, parsed or in a circle", () => {
    const nested = (depth) =>
      saveGame(state).replace('"position":{', `$&"w":${"[".repeat(depth)}${"]".repeat(depth)},`);
    const circular = JSON.parse(saveGame(state));
    circular.players[0].position.owner = circular;
    for (const stored of [nested(65), nested(100_000), JSON.parse(nested(100_000)), circular]) {
      expectPastLimit(() => loadGame(stored), 64);
    }
  });

  it("do not follow a config that holds itself", () => {
    const config = { hunt: {} };
    config.hunt.durationMs = config;
    expect(errorOf(() => parseConfig(config)).message).toMatch(/hunt\.durationMs\.hunt: unknown key/);
  });
});

it.each([
  ["lights", { type: "setLight", id: "new", position: at(0, 0), radius: 1, intensity: 1 }, { id: "old" }],
  ["groundItems", { type: "addItem", item: { type: "torch" }, to: { position: at(0, 0) } }, { item: { id: "old" } }],
  ["terrainChanges", { type: "setTile", position: at(0, 0), terrain: "wall" }, { x: 2, y: 0, terrain: "wall" }],
])("%s have a limit", (list, action, member) => {
  const full = { ...state, map: { ...state.map }, [list]: new Array(limits.items).fill(member) };
  expectError(() => run(full, [action]), "limitExceeded", "2000001 is past the limit of 2000000");
});

describe("on a large map", () => {
  const SIDE = 2100;
  // A closet in the corner, and a long wall in the middle of the first 1,500 columns.
  const rows = many(
    SIDE,
    (y) => ({ 0: ".#", 1: "##", 1000: "#".repeat(1500) })[y]?.padEnd(SIDE, ".") ?? ".".repeat(SIDE),
  );
  const large = createGame({ seed: 1, map: { width: SIDE, height: SIDE, rows, markers: [], rooms: [] } });

  it("findPath finds no way into a closet, or out of it", () => {
    expect([findPath(large, at(0, 0), at(900, 700)), findPath(large, at(900, 700), at(0, 0))]).toEqual([null, null]);
  });

  it("findPath is right after a search of much of the map, and so is the next", () => {
    expect(findPath(large, at(500, 999), at(500, 1001)).cost).toBe(2002);
    expect(findPath(large, at(2, 0), at(0, 2)).cost).toBe(4);
    expect(findPath(large, at(1499, 999), at(1499, 1001)).cost).toBe(4);
  });

  it("fieldOfView stops at its limit", () => {
    const open = createGame({ seed: 1, map: { ...large.map, rows: rows.with(1000, rows[2]) } });
    expectPastLimit(() => fieldOfView(open, at(1000, 1000), 1e9), limits.fieldOfViewTiles);
  });
});
