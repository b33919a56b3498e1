import { describe, expect, test } from "vitest";
import * as wardlight from "../../src/index.js";
import { dungeon, litTorch, spawn, torch } from "../support/dungeon.js";
import { ATTEMPT, summon } from "../support/haunting.js";
import { after, at, errorOf, expectRefusal } from "../support/scene.js";

function freeze(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

const players = [
  { id: "ann", loadout: ["salt"], inventory: [torch({ id: "brand" }), litTorch()] },
  { id: "dead", hp: 0 },
];
const scene = (phase) =>
  after(
    dungeon("@a..", { players, phase, rooms: [{ id: "hall", x: 0, y: 0, width: 2, height: 1 }] }),
    summon("ghost", "spirit", at(3, 0)),
    summon("idler", "spirit", at(3, 0)),
    { type: "setLight", id: "lamp", position: at(3, 0), radius: 2, intensity: 9 },
    { type: "addItem", item: torch(), to: { position: at(0, 0) } },
  );
const hunting = freeze(after(scene("investigation"), ATTEMPT, { type: "advance", ms: 3000 }));
const equipping = freeze(scene("equipment"));

const playerId = "ann";
const monsterId = "a";
const entityId = "ghost";

/** For each reducer, an input that it accepts. */
const INPUTS = {
  spawnMonster: { kind: "orc", position: at(2, 0) },
  monsterTurn: { monsterId },
  tickTorches: {},
  applyProtection: { playerId, itemType: "salt" },
  advance: { ms: 1500 },
  endTurn: {},
  moveMonster: { monsterId, to: at(2, 0) },
  damageMonster: { monsterId, amount: 99 },
  removeMonster: { monsterId },
  spawnEntity: { kind: "demon", position: at(2, 0) },
  updateEntity: { entityId, brightness: 3 },
  removeEntity: { entityId },
  moveEntity: { entityId, to: at(2, 0) },
  attemptHunt: { entityId: "idler" },
  endHunt: { entityId },
  catchPlayer: { entityId, playerId },
  addPlayer: { player: { position: at(2, 0), inventory: [torch()] } },
  removePlayer: { playerId },
  updatePlayer: { playerId, speaking: true },
  movePlayer: { playerId, to: at(0.3, 0) },
  attackMonster: { playerId, monsterId },
  damagePlayer: { playerId, amount: 1 },
  lightTorch: { playerId },
  douseTorch: { playerId },
  dropItem: { playerId },
  pickUpItem: { playerId },
  addItem: { item: torch(), to: { playerId } },
  removeItem: { itemId: "brand" },
  selectLoadout: { playerId, loadout: ["sage"] },
  startInvestigation: {},
  emitNoise: { position: at(2, 0), volume: 3 },
  setTile: { position: at(2, 0), terrain: "wall" },
  setRoomLight: { roomId: "hall", on: false },
  setLight: { id: "lamp", position: at(2, 0), radius: 3, intensity: 9, color: [1, 2, 3] },
  removeLight: { id: "lamp" },
  setConfig: { config: { lighting: { groundTorch: { color: [1, 2, 3] } } } },
};

const EXPORTS = new Map(Object.entries(wardlight));
const stateFor = (type) => (type === "selectLoadout" || type === "startInvestigation" ? equipping : hunting);
const taking = (key) => Object.keys(INPUTS).filter((type) => key in INPUTS[type]);
const objectsIn = (value) =>
  typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(objectsIn)] : [];

describe.each(Object.entries(INPUTS))("%s", (type, input) => {
  const state = stateFor(type);
  const reducer = EXPORTS.get(type);

  test("makes a new plain state from a frozen one, as its action does, and keeps nothing of its input", () => {
    const result = reducer(state, freeze(input));
    expect(result.refusal).toBeUndefined();
    expect(result.state === state && result.events.length === 0).toBe(false);
    expect(wardlight.step(state, { type, ...input })).toEqual(result);
    expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result);
    expect(objectsIn(result).filter((each) => objectsIn(input).includes(each))).toEqual([]);
  });

  test("throws for an unknown key or a missing state, and names itself", () => {
    const fault = { code: "invalidInput", message: expect.stringContaining(type) };
    expect(errorOf(() => reducer(state, { ...input, speed: 3 }))).toMatchObject(fault);
    expect(errorOf(() => reducer({ state, events: [] }, input))).toMatchObject(fault);
  });
});

describe("an actor that is not there", () => {
  const naming = (type, ids) => ({ type, ...INPUTS[type], ...ids });

  test.each(taking("playerId"))("%s is refused for an unknown player, and throws for none among two", (type) => {
    expectRefusal(stateFor(type), naming(type, { playerId: "nobody" }), "noSuchPlayer");
    expect(errorOf(() => wardlight.step(stateFor(type), naming(type, { playerId: undefined }))).code).toBe(
      "invalidInput",
    );
  });

  test.each(taking("playerId").filter((type) => type !== "removePlayer"))("%s is refused for a dead player", (type) => {
    expectRefusal(stateFor(type), naming(type, { playerId: "dead" }), "playerDead");
  });

  test.each(taking("monsterId"))("%s is refused for an unknown monster", (type) => {
    expectRefusal(hunting, naming(type, { monsterId: "z" }), "noSuchMonster");
  });

  test.each(taking("entityId"))("%s is refused for an unknown entity", (type) => {
    expectRefusal(hunting, naming(type, { entityId: "z" }), "noSuchEntity");
  });

  test.each([
    [{ playerId: "nobody" }, "noSuchPlayer"],
    [{ playerId: "dead" }, "playerDead"],
    [{ monsterId: "z" }, "noSuchMonster"],
  ])("addItem to %j is refused: %s", (to, code) => {
    expectRefusal(hunting, naming("addItem", { to }), code);
  });
});

test("a reducer's refusal is the same state, no events and a reason", () => {
  const refused = wardlight.step(hunting, spawn(at(1, 0)));
  expect(refused.state).toBe(hunting);
  expect(refused).toMatchObject({
    events: [],
    refusal: { code: "occupied", message: expect.stringContaining("(1, 0)") },
  });
});
