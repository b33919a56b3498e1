import { describe, expect, test } from "vitest";
import { dropItem, lightAt, parsePlayerAction, step } from "../../src/index.js";
import { dungeon, litTorch, monsterOf, TURN, torch } from "../support/dungeon.js";
import { place } from "../support/haunting.js";
import { after, at, errorOf, expectRefusal, gameOn, play } from "../support/scene.js";

const KEY = { type: "other", id: "key", name: "iron key" };
const add = (item, to) => ({ type: "addItem", item, to });
const holding = (...inventory) => gameOn(".@", { players: [{ inventory }] });
const byPlayer = (type, itemId) => ({ type, atMs: 0, itemId, position: at(1, 0), playerId: "player-1" });

describe("lightTorch and douseTorch", () => {
  const LIGHT = { type: "lightTorch" };
  const DOUSE = { type: "douseTorch" };
  const flames = (state) => state.players[0].inventory.map(({ lit }) => lit);

  test("change the light at once and in silence, and a doused torch keeps its fuel", () => {
    const lit = play(holding(torch({ id: "brand" })), LIGHT);
    const doused = play(lit.state, DOUSE);
    expect([lit.events, doused.events]).toEqual([[byPlayer("torchLit", "brand")], [byPlayer("torchDoused", "brand")]]);
    expect([lit, doused].map(({ state }) => lightAt(state, at(1, 0)))).toEqual([255, 0]);
    expect(after(doused.state, TURN).players[0].inventory).toEqual([torch({ id: "brand" })]);
  });

  test("take the first torch that they would change, or the one that is named", () => {
    const state = holding(litTorch(), torch(), litTorch({ id: "third" }), torch({ id: "fourth" }));
    expect(flames(after(state, LIGHT))).toEqual([true, true, true, false]);
    expect(flames(after(state, DOUSE))).toEqual([false, false, true, false]);
    expect(flames(after(state, { ...LIGHT, itemId: "fourth" }, { ...DOUSE, itemId: "third" }))).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  test("are refused when there is nothing to change", () => {
    expectRefusal(holding(litTorch()), LIGHT, "alreadyLit");
    expectRefusal(holding(torch()), DOUSE, "notLit");
    for (const action of [LIGHT, DOUSE]) {
      expectRefusal(holding(KEY), action, "noSuchItem");
      expectRefusal(holding(KEY, torch(), litTorch()), { ...action, itemId: "key" }, "noSuchItem");
    }
  });
});

describe("dropItem", () => {
  test("lays the first item, or the one that is named, at the player's feet", () => {
    const state = holding(KEY, litTorch({ id: "brand" }));
    const dropped = dropItem(state, { itemId: "brand" });
    expect(dropItem(state).state.groundItems).toEqual([{ position: at(1, 0), item: KEY }]);
    expect(dropped.events).toEqual([byPlayer("itemDropped", "brand")]);
    expect([dropped.state.players[0].inventory, lightAt(dropped.state, at(1, 0))]).toEqual([[KEY], 230]);
  });

  test("drops no protection item", () => {
    const state = gameOn("@", { players: [{ loadout: ["sage"] }] });
    for (const itemId of [undefined, "item-1"]) expectRefusal(state, { type: "dropItem", itemId }, "noSuchItem");
  });
});

describe("pickUpItem", () => {
  const PICK_UP = { type: "pickUpItem" };
  const strewn = (drawing, ...places) =>
    after(gameOn(drawing), ...places.map((position, id) => add(torch({ id: `${id}` }), { position })));
  const taken = (state, fields) => after(state, { ...PICK_UP, ...fields }).players[0].inventory.map(({ id }) => id);

  test("reaches 1.5 m", () => {
    const { state, events } = play(strewn("@..", at(1.5, 0)), PICK_UP);
    expect(events).toEqual([{ ...byPlayer("itemPickedUp", "0"), position: at(1.5, 0) }]);
    expect(state).toMatchObject({ groundItems: [], players: [{ inventory: [{ id: "0" }] }] });
    for (const position of [at(1.501, 0), at(1, 0, 1.2)]) expectRefusal(strewn("@..", position), PICK_UP, "outOfReach");
  });

  test.each([..."#+="])("does not reach through %s", (symbol) => {
    expectRefusal(strewn(`@${symbol}.`, at(1.5, 0)), PICK_UP, "blocked");
  });

  test("takes the nearest item that it can, or the one that is named", () => {
    expect(taken(strewn("@.", at(1, 0), at(0.2, 0)))).toEqual(["1"]);
    expect(taken(strewn("@.", at(1, 0), at(0.2, 0)), { itemId: "0" })).toEqual(["0"]);
    expect(taken(strewn(".@#\n.#.", at(2, 1), at(-0.45, 0)))).toEqual(["1"]);
  });

  test("finds nothing where nothing lies, nor in anyone's hands", () => {
    expectRefusal(holding(KEY), PICK_UP, "noSuchItem");
    expectRefusal(
      after(holding(KEY), add(torch(), { position: at(1, 0) })),
      { ...PICK_UP, itemId: "key" },
      "noSuchItem",
    );
  });
});

describe("addItem and removeItem", () => {
  const state = dungeon(".@a#", { players: [{ loadout: ["sage", "salt"] }] });
  const remove = (itemId) => ({ type: "removeItem", itemId });
  const whereabouts = (next) => [
    next.players[0].inventory[0],
    monsterOf(next).pocketConsumable,
    next.groundItems[0]?.item,
  ];

  test.each([
    [{ playerId: "player-1" }, at(1, 0), 0],
    [{ monsterId: "a" }, at(2, 0), 1],
    [{ position: at(0.2, 0) }, at(0.2, 0), 2],
  ])("put an item at %j and take it away", (to, position, slot) => {
    const added = play(state, add(KEY, to));
    const removed = play(added.state, remove("key"));
    expect(whereabouts(added.state).map(Boolean)).toEqual([0, 1, 2].map((each) => each === slot));
    expect(whereabouts(added.state)[slot]).toEqual(KEY);
    expect(whereabouts(removed.state).filter(Boolean)).toEqual([]);
    expect([...added.events, ...removed.events]).toEqual(
      ["itemAdded", "itemRemoved"].map((type) => ({ type, atMs: 0, itemId: "key", position, ...to })),
    );
    expectRefusal(added.state, add(torch({ id: "key" }), { position: at(0, 0) }), "idTaken");
    expectRefusal(removed.state, remove("key"), "noSuchItem");
  });

  test("remove a protection item too, held or placed", () => {
    const removed = play(after(state, place("salt")), remove("item-1"), remove("item-2"));
    expect(removed.state).toMatchObject({ players: [{ loadout: [] }], placedItems: [] });
    expect(removed.events).toMatchObject([{ itemType: "sage" }, { itemType: "salt" }]);
  });

  test("find no room in a full pocket, a wall or the void", () => {
    expectRefusal(after(state, add(KEY, { monsterId: "a" })), add(torch(), { monsterId: "a" }), "noFreeSlot");
    expectRefusal(state, add(KEY, { position: at(3, 0) }), "blocked");
    expectRefusal(state, add(KEY, { position: at(4, 0) }), "outsideMap");
  });

  test.each([
    [KEY, { playerId: "player-1", monsterId: "a" }],
    [torch({ fuel: 0 }), { monsterId: "a" }],
    [{ type: "crucifix" }, { playerId: "player-1" }],
  ])("throw for %j to %j", (item, to) => {
    expect(errorOf(() => step(state, add(item, to))).code).toBe("invalidInput");
  });
});

describe("an item that the host drops elsewhere", () => {
  const state = gameOn("@.#.", { players: [{ inventory: [{ type: "torch", id: "brand", lit: true, fuel: 5 }] }] });

  test("lands there as it is, on any ground", () => {
    const result = play(state, { type: "dropItem", to: at(3, 0) });
    expect(result.state.groundItems).toEqual([{ position: at(3, 0), item: state.players[0].inventory[0] }]);
    expect(result.events).toMatchObject([{ type: "itemDropped", position: at(3, 0), playerId: "player-1" }]);
  });

  test("stays in the hand if that is no ground, and a client may not choose", () => {
    expectRefusal(state, { type: "dropItem", to: at(2, 0) }, "blocked");
    expectRefusal(state, { type: "dropItem", to: at(9, 0) }, "outsideMap");
    expect(() => parsePlayerAction({ type: "dropItem", to: at(1, 0) }, "player-1")).toThrow(/only the host/);
  });
});
