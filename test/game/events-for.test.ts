import { describe, expect, it } from "vitest";
import { eventsFor } from "../../src/index.js";
import { after, at, errorOf, gameOn, play } from "../support/scene.js";

// Ada is alone in a lit cell. Bob, in the hall, sees all of that.
const house = after(
  gameOn("@.#@..........", {
    depth: 1,
    players: [{ id: "ada" }, { id: "bob", loadout: ["crucifix", "sage", "salt"], inventory: [{ type: "torch" }] }],
  }),
  { type: "spawnEntity", id: "ghost", kind: "spirit", position: at(5, 0), control: "host" },
);
const attempt = { type: "attemptHunt", entityId: "ghost" };
const use = (itemType) => ({ type: "applyProtection", playerId: "bob", itemType });
const wait = (ms) => ({ type: "advance", ms });
const moveGhost = (x) => ({ type: "moveEntity", entityId: "ghost", to: at(x, 0) });

const told = (playerId, before, ...actions) => eventsFor(before, play(before, ...actions), playerId);
const types = (...args) => told(...args).map(({ type }) => type);

describe("eventsFor", () => {
  it("tells everyone of a hunt, and its place only to those who see it", () => {
    const hunt = [attempt, wait(3000), { type: "endHunt", entityId: "ghost" }];
    expect(told("bob", house, ...hunt)).toEqual(play(house, ...hunt).events);
    expect(told("ada", house, ...hunt)).toStrictEqual([
      { type: "huntStarting", atMs: 0, entityId: "ghost" },
      { type: "huntWarningStarted", atMs: 0, entityId: "ghost" },
      { type: "huntStarted", atMs: 3000, entityId: "ghost" },
      { type: "huntEnded", atMs: 3000, entityId: "ghost" },
    ]);
  });

  it("tells everyone where a crucifix lies and what it spends", () => {
    expect(told("ada", house, use("crucifix"), attempt)).toMatchObject([
      { type: "protectionItemPlaced", position: at(3, 0) },
      { type: "huntStarting" },
      { type: "chargeConsumed", position: at(3, 0), chargesRemaining: 1 },
      { type: "huntPrevented", by: "crucifix", position: at(3, 0), chargesRemaining: 1 },
    ]);
  });

  it("tells everyone when a placed item goes, but not when a carried one does", () => {
    const remove = { type: "removeItem", itemId: house.players[1].loadout[0].id };
    expect(types("ada", after(house, use("crucifix")), { type: "pickUpItem", playerId: "bob" })).toEqual([
      "itemPickedUp",
    ]);
    expect(types("ada", after(house, use("crucifix")), remove)).toEqual(["itemRemoved"]);
    expect(types("ada", house, remove)).toEqual([]);
  });

  it("tells nobody how long sage holds or a cooldown lasts, so a demon's events are a spirit's", () => {
    const script = [use("crucifix"), attempt, use("sage"), wait(100_000)];
    const demonic = { ...house, entities: [{ ...house.entities[0], kind: "demon" }] };
    expect(play(demonic, ...script).events).not.toEqual(play(house, ...script).events);
    expect(told("bob", demonic, ...script)).toEqual(told("bob", house, ...script));
  });

  it("tells of salt and slowing only when they are seen", () => {
    const salted = after(house, use("salt"));
    expect(types("bob", salted, moveGhost(3), wait(3000))).toEqual([
      "entityMoved",
      "saltTriggered",
      "chargeConsumed",
      "entitySlowed",
      "entitySlowingEnded",
    ]);
    expect(types("ada", salted, moveGhost(3), wait(3000))).toEqual(["chargeConsumed"]);
  });

  it("tells of a footprint's fading only under UV", () => {
    const trodden = after(house, use("salt"), moveGhost(3), wait(119_000));
    expect(types("bob", trodden, wait(1000))).toEqual([]);
    expect(types("bob", after(trodden, { type: "updatePlayer", playerId: "bob", uvLight: true }), wait(1000))).toEqual([
      "footprintFaded",
    ]);
  });

  it("gives neither the kind of an entity that appears, nor the unseen end of a move", () => {
    expect(told("ada", house, { type: "spawnEntity", id: "new", kind: "mare", position: at(1, 0) })).toStrictEqual([
      { type: "entitySpawned", atMs: 0, entityId: "new", position: at(1, 0) },
    ]);
    expect(told("ada", house, moveGhost(1))).toStrictEqual([
      { type: "entityMoved", atMs: 0, entityId: "ghost", position: at(1, 0) },
    ]);
    expect(told("bob", house, moveGhost(1))).toEqual([]);
  });

  it("tells of another player's doings only in sight, and of their death anywhere", () => {
    const doings = [
      { type: "lightTorch", playerId: "bob" },
      { type: "movePlayer", playerId: "bob", to: at(4, 0) },
      { type: "damagePlayer", playerId: "bob", amount: 99 },
    ];
    expect(told("bob", house, ...doings)).toEqual(play(house, ...doings).events);
    expect(told("ada", house, ...doings)).toStrictEqual([{ type: "playerDied", atMs: 0, playerId: "bob" }]);
  });

  it("tells only its quarry whom a hunter has found", () => {
    const hunting = after(
      house,
      { type: "movePlayer", playerId: "ada", to: at(13, 0), teleport: true },
      attempt,
      wait(2999),
    );
    expect(types("bob", hunting, wait(1))).toEqual(["huntStarted", "playerDetected"]);
    expect(types("ada", hunting, wait(1))).toEqual(["huntStarted"]);
  });

  it("does not show who strikes from the dark", () => {
    const state = after(gameOn("@.......", { players: [{ brightness: 255 }] }), {
      type: "spawnMonster",
      kind: "koboldSlinger",
      position: at(5, 0),
      pocketConsumable: null,
    });
    expect(types("player-1", state, { type: "endTurn" })).toEqual(["playerDamaged", "noiseEmitted"]);
  });

  it("counts what is seen before the step or after it", () => {
    const spawn = {
      type: "spawnMonster",
      kind: "orc",
      position: at(9, 0),
      control: "host",
      pocketConsumable: { type: "torch", lit: true, fuel: 1 },
    };
    const dark = gameOn("@.........");
    expect(types(undefined, dark, spawn)).toEqual(["monsterSpawned"]);
    expect(types(undefined, after(dark, spawn), { type: "endTurn" })).toEqual(["torchBurnedOut"]);
    expect(types(undefined, dark, { ...spawn, pocketConsumable: null })).toEqual([]);
  });

  it("serves a player who has just joined or just left", () => {
    expect(types("eve", house, { type: "addPlayer", player: { id: "eve" } })).toEqual(["playerAdded"]);
    expect(types("ada", house, { type: "removePlayer", playerId: "ada" })).toEqual(["playerRemoved"]);
  });

  it("lets the host's own sight decide", () => {
    const result = play(house, attempt);
    expect(eventsFor(house, result, "ada", { canSee: () => true })).toEqual(result.events);
    expect(eventsFor(house, result, "bob", { canSee: () => false })).toEqual(eventsFor(house, result, "ada"));
  });

  it("explains a state in place of the step, and an unknown player", () => {
    expect(errorOf(() => eventsFor(house, house, "ada")).message).toMatch(/step: .*what the reducer returned/);
    expect(errorOf(() => told("eve", house, attempt)).code).toBe("unknownId");
  });
});
