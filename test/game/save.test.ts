import { describe, expect, it } from "vitest";
import { migrate } from "../../src/game/versions.js";
import {
  advance,
  hashState,
  loadGame,
  recordReplay,
  saveGame,
  saveReplay,
  viewFor,
  WardlightError,
} from "../../src/index.js";
import { checkInvariants } from "../../src/testing/index.js";
import { expectError } from "../support/errors.js";
import { after, at, errorOf, gameOn } from "../support/scene.js";
import { busyGame, edited, setup } from "./busy-game.js";

const save = saveGame(busyGame);

function withKeysReversed(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withKeysReversed);
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, child]) => [key, withKeysReversed(child)]),
  );
}

function* pathsIn(value, path = []) {
  if (path.length > 0) yield path.join(".");
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of Object.entries(value)) yield* pathsIn(child, [...path, key]);
}

describe("loadGame", () => {
  it("is tested on a game with something in every list", () => {
    expect(Object.keys(busyGame).filter((key) => busyGame[key] === null || busyGame[key].length === 0)).toEqual([]);
    expect(busyGame.entities[0].huntPhase).toBe("hunting");
  });

  it.each([
    ["a save", save],
    ["a parsed save", JSON.parse(save)],
    ["plain JSON", JSON.stringify(busyGame)],
    ["the state itself", busyGame],
    [
      "a save that an editor laid out, with a BOM and CRLF",
      `\ufeff${JSON.stringify(JSON.parse(save), null, "\t").replaceAll("\n", "\r\n")}\r\n`,
    ],
    ["a save whose keys a database put in another order", JSON.stringify(withKeysReversed(JSON.parse(save)))],
  ])("opens %s in mid-hunt, with the same future", (_, stored) => {
    const state = loadGame(stored);
    expect(state).toStrictEqual(busyGame);
    expect(advance(state, { ms: 200_000 })).toEqual(advance(busyGame, { ms: 200_000 }));
  });

  it("keeps nothing of the object that it is given", () => {
    const stored = JSON.parse(save);
    const state = loadGame(stored);
    stored.players[0].position.x = 5;
    stored.monsters[0].random[0] = 5;
    stored.config.players.hp = 5;
    stored.map.rows.pop();
    expect(state).toStrictEqual(busyGame);
  });

  it("gives a knob that a file does not have its default, as for one that a later release adds", () => {
    expect(loadGame(edited(busyGame, "config.hunt.graceMs", undefined))).toStrictEqual(busyGame);
  });

  it("calls a file that is cut off anywhere truncated", () => {
    for (let length = 1; length < save.length; length += 97) {
      expect(errorOf(() => loadGame(save.slice(0, length))).message).toMatch(/truncated/);
    }
  });

  it("notices an edit by the checksum, and takes the edit once that is deleted", () => {
    const cheat = edited(JSON.parse(save), "players.0.hp", 999);
    expectError(() => loadGame(cheat), "invalidSave", /edited/);
    expect(loadGame(edited(cheat, "checksum", undefined)).players[0].hp).toBe(999);
  });

  it.each([
    ["nothing", undefined, /got nothing\. Pass a save/],
    ["an empty file", " \n", /empty/],
    ["other text", "hello", /not valid JSON/],
    ["a list", "[]", /a list of 0/],
    ["other JSON", '{"name":"x"}', /not a Wardlight save/],
    ["bytes", Buffer.from(save), /bytes.*UTF-8/],
    ["UTF-16", Buffer.from(save, "utf16le").toString(), /UTF-16/],
    ["a replay", saveReplay(recordReplay(setup, [])), /replay.*loadReplay/],
    ["a whole step", JSON.stringify(advance(busyGame, { ms: 1 })), /Step.*\.state/],
    ["a newer file", JSON.stringify({ formatVersion: 2, shape: "unknown" }), /version 2, newer than version 1.*Update/],
  ])("names the cause when it gets %s", (_, stored, message) => {
    expectError(() => loadGame(stored), "invalidSave", message);
  });

  it.each([
    ["timeMs", -1, /timeMs: got -1/],
    ["players", undefined, /players: got nothing/],
    ["map", undefined, /map: is missing/],
    ["map", null, /map: got null, but monsters/],
    ["map.rows.0", "..", /map\.rows\[0\]: got 2 tiles/],
    ["config.hunt.warningMs", "soon", /config\.hunt\.warningMs: got "soon"/],
    ["score", 5, /score: unknown key/],
    ["phase", "equipment", /phase: .*time has passed/],
    ["players.1.id", "ada", /players: the id "ada" is used twice/],
    ["entities.1.id", "ghost", /entities: the id "ghost" is used twice/],
    ["groundItems.0.item.id", "torch", /items: the id "torch" is used twice/],
    ["players.0.position", at(9, 0), /players\[0\]\.position: \(9, 0\) is outside the 9×2 map/],
    ["players.0.position.x", null, /players\[0\]\.position\.x: got null/],
    ["monsters.0.position.x", 1.5, /monsters\[0\]\.position\.x: got 1\.5/],
    ["entities.1.home", at(0, -3), /entities\[1\]\.home: .*outside/],
    ["terrainChanges.0.y", 2, /terrainChanges\[0\]: .*outside/],
    ["players.0.hp", 0, /alive: got true, but hp is 0/],
    ["players.0.inventory.0.fuel", 0, /fuel: got 0/],
    ["placedItems.0.charges", 0, /charges: got 0/],
    ["placedItems.0.charges", 1.5, /charges: got 1\.5/],
    ["placedItems.0.lineEnd", at(1, 1), /only salt/],
    ["monsters.0.kind", "impp", /kind: .*Did you mean "imp"/],
    ["monsters.0.alerted", false, /has a trail/],
    ["monsters.0.random", [0, 0, 0, 0], /monsters\[0\]\.random: .*all zeros/],
    ["entities.0.random", [1, 2, 3], /entities\[0\]\.random/],
    ["entities.0.huntPhase", "idle", /huntPhase: .*does not fit/],
    ["entities.0.blindUntilMs", 3200, /blindUntilMs: got 3200, which is not after timeMs/],
    ["entities.0.hunt.detectedPlayerIds", ["eve"], /"eve", which this game does not have/],
    ["entities.0.hunt.startedAtMs", 9999, /startedAtMs: got 9999, which is after timeMs/],
    ["lastSage.atMs", 9999, /lastSage\.atMs: got 9999/],
    ["switchedOffRoomIds", ["attic"], /"attic", which this game does not have/],
  ])("names the place when %s is %j", (path, value, message) => {
    for (const stored of [busyGame, JSON.parse(save)]) {
      expectError(() => loadGame(JSON.stringify(edited(stored, path, value))), "invalidSave", message);
    }
  });

  it("either refuses a state with any one value changed, or can play on from it", () => {
    const { config, ...rest } = busyGame;
    const outcomes = { refused: 0, played: 0 };
    for (const path of pathsIn(rest)) {
      for (const value of [undefined, null, 0, 4, 1e14, "constructor", false]) {
        let state = busyGame;
        try {
          state = loadGame({ ...edited(rest, path, value), config });
        } catch (error) {
          expect(error, `${path} = ${value}`).toBeInstanceOf(WardlightError);
          outcomes.refused++;
          continue;
        }
        const result = advance(state, { ms: 1000 });
        checkInvariants(state, result);
        viewFor(result.state, result.state.players[0].id);
        outcomes.played++;
      }
    }
    expect(Math.min(outcomes.refused, outcomes.played)).toBeGreaterThan(200);
  });
});

describe("hashState", () => {
  it("is 16 hex digits, whatever the order of the keys", () => {
    expect(hashState(busyGame)).toMatch(/^[0-9a-f]{16}$/);
    expect(hashState(withKeysReversed(busyGame))).toBe(hashState(busyGame));
  });

  it("changes with every value in the state", () => {
    const small = { ...busyGame, config: { hunt: busyGame.config.hunt } };
    const paths = [...pathsIn(small)].filter(
      (path) => !["formatVersion", "config", "map", "monsters", "entities", "lights"].includes(path),
    );
    const hashes = new Set([small, ...paths.map((path) => edited(small, path, "changed"))].map(hashState));
    expect(hashes.size).toBe(paths.length + 1);
  });

  it("follows a change to a plain copy that it has hashed before", () => {
    const copy = JSON.parse(JSON.stringify(busyGame));
    const first = hashState(copy);
    copy.config.players.hp++;
    expect(hashState(copy)).not.toBe(first);
  });
});

it("migrates a file from its own version through each later one", () => {
  const migrations = [(older) => ({ ...older, a: 1 }), (older) => ({ ...older, b: older.formatVersion })].map((up) => ({
    up,
  }));
  expect(migrate({ formatVersion: 1 }, { migrations })).toEqual({ formatVersion: 3, a: 1, b: 2 });
  expect(migrate({ formatVersion: 2 }, { migrations })).toEqual({ formatVersion: 3, b: 2 });
  expect(migrate({ formatVersion: 3 }, { migrations })).toEqual({ formatVersion: 3 });
});

describe("a key of the user's own", () => {
  const start = gameOn("@..");
  const state = after(
    start,
    { type: "spawnMonster", kind: "orc", position: at(2, 0) },
    { type: "spawnEntity", kind: "mare", position: at(1, 0) },
  );
  const marked = (list) => ({ ...state, [list]: [{ ...state[list][0], gold: 5 }] });

  it.each([
    ["gold", { ...state, gold: 5 }],
    ["events", { ...state, events: [] }],
    ["players[0].gold", marked("players")],
    ["monsters[0].gold", marked("monsters")],
    ["entities[0].gold", marked("entities")],
    ["config.gold", { ...state, config: { ...state.config, gold: 5 } }],
  ])("at %s is an error when saving, however long the game went on", (path, mine) => {
    for (const each of [mine, advance(mine, { ms: 3000 }).state]) {
      expectError(
        () => saveGame(each),
        "invalidSave",
        `saveGame: this state could not be loaded again: ${path}: unknown key`,
      );
    }
  });
});

it("saves the same text whatever the order of a state's keys", () => {
  const state = gameOn("@..");
  const reversed = (record) => Object.fromEntries(Object.entries(record).reverse());
  expect(saveGame(reversed({ ...state, players: state.players.map(reversed) }))).toBe(saveGame(state));
});
