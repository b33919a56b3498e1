import { describe, expect, it } from "vitest";
import {
  announce,
  createGame,
  eventsFor,
  hashState,
  limits,
  loadGame,
  parseMap,
  parsePlayerAction,
  saveGame,
  setData,
  step,
  viewFor,
} from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { write } from "../support/rulesets.js";
import { after, at, expectRefusal, gameOn, STILL_MONSTERS } from "../support/scene.js";

const secret = { data: { secret: 1 } };
const torch = (id, fields) => ({ type: "torch", id, lit: true, fuel: 9, ...fields });

/** One thing of each sort, all in the player's sight, made with `fields`. */
function furnished(fields = {}) {
  const loadout = ["crucifix", "salt"].map((type) => ({ id: type, type, charges: 2, ...fields }));
  const players = [{ id: "ada", inventory: [torch("held", fields)], loadout, ...fields }];
  return after(
    gameOn("@.....", { players, config: { monsters: STILL_MONSTERS }, ...fields }),
    { type: "applyProtection", itemType: "crucifix" },
    { type: "spawnMonster", id: "orc", kind: "orc", position: at(5, 0), control: "host", ...fields },
    { type: "addItem", item: torch("pocket", fields), to: { monsterId: "orc" } },
    { type: "addItem", item: { type: "other", id: "lying", name: "key", ...fields }, to: { position: at(1, 0) } },
    { type: "spawnEntity", id: "ghost", kind: "spirit", position: at(2, 0), control: "host", ...fields },
    { type: "setLight", id: "lamp", holder: { playerId: "ada" }, radius: 3, intensity: 99, ...fields },
  );
}

const OWNERS = [
  [undefined, (state) => state],
  [{ playerId: "ada" }, (state) => state.players[0]],
  [{ monsterId: "orc" }, (state) => state.monsters[0]],
  [{ entityId: "ghost" }, (state) => state.entities[0]],
  [{ lightId: "lamp" }, (state) => state.lights[0]],
  [{ itemId: "held" }, (state) => state.players[0].inventory[0]],
  [{ itemId: "salt" }, (state) => state.players[0].loadout[0]],
  [{ itemId: "crucifix" }, (state) => state.placedItems[0]],
  [{ itemId: "pocket" }, (state) => state.monsters[0].pocketConsumable],
  [{ itemId: "lying" }, (state) => state.groundItems[0].item],
];
const countSecrets = (value) => JSON.stringify(value).split('"secret"').length - 1;
const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);

describe.each(OWNERS)("the data of %j", (of, recordIn) => {
  const plain = furnished();
  const marked = after(plain, write({ a: 1, b: { c: null } }, of));

  it("is laid over key by key, on that record alone, without an event", () => {
    const { state, events } = setData(marked, { of, data: { b: { d: 2 }, secret: [] }, remove: ["a", "absent"] });
    expect(recordIn(state).data).toEqual({ b: { d: 2 }, secret: [] });
    expect([countSecrets(state), events]).toEqual([1, []]);
    expect(recordIn(marked).data).toEqual({ a: 1, b: { c: null } });
    expect(recordIn(plain)).not.toHaveProperty("data");
  });

  it("is saved and hashed, and leaves no trace once it is removed", () => {
    expect(loadGame(saveGame(marked))).toEqual(marked);
    expect(hashState(marked)).not.toBe(hashState(plain));
    expect(setData(marked, { of, remove: ["a", "b"] }).state).toStrictEqual(plain);
  });

  it("leaves the very same state if nothing changes", () => {
    expect(setData(marked, { of, data: { b: { c: null }, a: undefined }, remove: ["z"] }).state).toBe(marked);
  });

  it("can be given when the record is made", () => {
    expect(recordIn(furnished(secret)).data).toEqual(secret.data);
    expect(recordIn(furnished({ data: {} }))).not.toHaveProperty("data");
  });
});

describe("data", () => {
  it("travels with its record", () => {
    const state = after(
      furnished(secret),
      { type: "endTurn" },
      { type: "douseTorch" },
      { type: "dropItem" },
      { type: "attemptHunt", entityId: "ghost" },
      { type: "pickUpItem", itemId: "crucifix" },
      { type: "applyProtection", itemType: "salt" },
      { type: "pickUpItem", itemId: "lying" },
      { type: "movePlayer", to: at(1, 0) },
      { type: "setTile", position: at(0, 0), terrain: "wall" },
      { type: "damageMonster", monsterId: "orc", amount: 99 },
      { type: "endTurn" },
    );
    expect(countSecrets(state)).toBe(OWNERS.length - 1);
    // The game's, the player's, their light's, and those of the key and the crucifix that they carry.
    expect(countSecrets(after(state, { type: "enterFloor", map: parseMap("@.") }))).toBe(5);
    expect(countSecrets(createGame({ seed: 2, players: state.players }))).toBe(3);
  });

  it("is in no view, and no client can set it", () => {
    expect(viewFor(furnished(secret))).toEqual(viewFor(furnished()));
    for (const action of [write({ a: 1 }), { type: "announce", name: "a" }, { type: "updatePlayer", ...secret }])
      expectError(() => parsePlayerAction(action, "ada"), "invalidInput", /type|data/);
  });

  it("is copied, and reads as it will after a save", () => {
    const given = { list: [-0], inner: { gone: undefined }, ["__proto__"]: { a: 1 } };
    const { state } = setData(gameOn("@"), { data: given });
    given.list.push(1);
    expect(state.data).toStrictEqual(JSON.parse('{ "list": [0], "inner": {}, "__proto__": { "a": 1 } }'));
    expect(loadGame(saveGame(state)).data).toStrictEqual(state.data);
  });

  it("may be 32 deep wherever it is", () => {
    const state = furnished({ data: { deep: nested(limits.dataDepth) } });
    expect(loadGame(saveGame(state))).toEqual(state);
  });

  const loop = {};
  loop.self = loop;
  const doubled = Array.from({ length: 30 }).reduce((half) => [half, half], 1);
  it.each([
    [{ a: { b: Number.NaN } }, /data\.a\.b: got NaN, which JSON cannot hold/],
    [{ a: [undefined] }, /data\.a\[0\]: got nothing/],
    [{ a: new Array(1e9) }, /data\.a\[0\]: got nothing/],
    [{ a: new Map() }, /data\.a: got an instance of "Map"/],
    [{ a: () => 1 }, /data\.a: got a function/],
    [{ a: 1n }, /data\.a: got 1n/],
    [{ a: nested(33) }, /data\.a: is more than 32 deep/],
    [loop, /data\.self: is more than 32 deep, or holds itself/],
    [{ doubled }, /data: holds more than 2000000 values/],
    [[1], /data: got a list of 1\. Use an object/],
  ])("that is not JSON is an error: %#", (data, message) => {
    expectError(() => setData(gameOn("@"), { data }), "invalidInput", message);
  });

  it("of a dead player can be set, and that of nobody cannot", () => {
    const state = after(furnished(), { type: "damagePlayer", amount: 999 });
    expect(after(state, write({ a: 1 }, { playerId: "ada" })).players[0].data).toEqual({ a: 1 });
    for (const sort of ["Player", "Monster", "Entity", "Item", "Light"])
      expectRefusal(state, write({ a: 1 }, { [`${sort.toLowerCase()}Id`]: "nobody" }), `noSuch${sort}`);
    for (const of of [{}, { playerId: "ada", itemId: "held" }])
      expectError(() => setData(state, { of }), "invalidInput", /of: must name one thing/);
  });
});

describe("announce", () => {
  const players = [0, 1, 4].map((x, index) => ({ id: ["ada", "ben", "cy"][index], position: at(x, 0) }));
  const state = gameOn("...#.", { depth: 1, players });
  const told = (input) => {
    const result = announce(state, { name: "bell", ...input });
    return players.map(({ id }) => id).filter((id) => eventsFor(state, result, id).length > 0);
  };

  it("emits what it was given, and changes nothing", () => {
    const whole = { name: "bell", data: [1, null], position: at(2, 0), playerId: "ben", audience: "everyone" };
    expect(announce(state, whole)).toStrictEqual({ state, events: [{ type: "announced", atMs: 0, ...whole }] });
    expect(announce(state, { name: "bell" }).events).toStrictEqual([
      { type: "announced", atMs: 0, name: "bell", audience: "nobody" },
    ]);
  });

  it.each([
    [{ playerId: "ada", position: at(2, 0) }, []],
    [{ audience: "player", playerId: "ben", position: at(2, 0) }, ["ben"]],
    [{ audience: "witnesses", position: at(2, 0) }, ["ada", "ben"]],
    [{ audience: "witnesses", position: at(2, 0), playerId: "cy" }, ["ada", "ben", "cy"]],
    [{ audience: "witnesses", playerId: "ada" }, ["ada"]],
    [{ audience: "everyone" }, ["ada", "ben", "cy"]],
  ])("%j tells %j", (input, ids) => {
    expect(told(input)).toEqual(ids);
  });

  it("needs to know which player it is for", () => {
    expectRefusal(state, { type: "announce", name: "bell", playerId: "dee" }, "noSuchPlayer");
    for (const audience of ["player", "witnesses"]) {
      expectError(() => told({ audience }), "invalidInput", /playerId: may be left out only/);
      expect(step(gameOn("@"), { type: "announce", name: "bell", audience }).events[0].playerId).toBe("player-1");
    }
  });
});

it("a light that is set again keeps its data, unless it is given another", () => {
  const lamp = { type: "setLight", id: "lamp", position: at(1, 0), radius: 3, intensity: 99 };
  const dataAfter = (fields) =>
    after(furnished(), write({ oil: 5 }, { lightId: "lamp" }), { ...lamp, ...fields }).lights[0].data;
  expect([{}, { data: { wick: 1 } }, { data: {} }].map(dataAfter)).toEqual([{ oil: 5 }, { wick: 1 }, undefined]);
});
