import { describe, expect, test } from "vitest";
import { lightSources, tickTorches } from "../../src/index.js";
import { BURN, dungeon, litTorch, MONSTER_TURN, monsterOf, TURN, torch } from "../support/dungeon.js";
import { wait } from "../support/haunting.js";
import { after, at, gameOn, play } from "../support/scene.js";

/** One such item with the player, one in a monster's pocket and one on the ground. */
function everywhere(item, setup) {
  const state = dungeon("@#.#a", {
    players: [{ inventory: [{ ...item, id: "held" }] }],
    monsters: { a: { pocketConsumable: { ...item, id: "pocketed" } } },
    ...setup,
  });
  return after(state, { type: "addItem", item: { ...item, id: "lying" }, to: { position: at(2, 0) } });
}

const itemsOf = (state) =>
  [
    ...state.players[0].inventory,
    monsterOf(state).pocketConsumable,
    ...state.groundItems.map(({ item }) => item),
  ].filter(Boolean);
const fuelOf = (state) => itemsOf(state).map(({ fuel }) => fuel);

describe("burning", () => {
  test.each([BURN, TURN, wait(1000), wait(1999)])("takes exactly 1 fuel from every lit torch on %j", (action) => {
    const burned = ["held", "pocketed", "lying"].map((id) => ({ id, type: "torch", lit: true, fuel: 1 }));
    expect(itemsOf(after(everywhere(litTorch({ fuel: 2 })), action))).toEqual(burned);
  });

  test.each([MONSTER_TURN, wait(999)])("takes none on %j", (action) => {
    expect(fuelOf(after(everywhere(litTorch()), action))).toEqual([100, 100, 100]);
  });

  test.each([[torch({ fuel: 1 })], [{ type: "other", name: "key" }]])("leaves %j alone", (item) => {
    const state = everywhere(item);
    expect(tickTorches(state).state).toBe(state);
  });

  test("does not depend on the dark", () => {
    expect(fuelOf(after(everywhere(litTorch(), { depth: 1 }), BURN))).toEqual([99, 99, 99]);
  });

  test("ends a torch at 0, and says whose it was", () => {
    const { state, events } = play(everywhere(litTorch({ fuel: 2 })), wait(2000));
    expect(events).toEqual([
      { type: "torchBurnedOut", atMs: 2000, itemId: "held", position: at(0, 0), playerId: "player-1" },
      { type: "torchBurnedOut", atMs: 2000, itemId: "pocketed", position: at(4, 0), monsterId: "a" },
      { type: "torchBurnedOut", atMs: 2000, itemId: "lying", position: at(2, 0) },
    ]);
    expect([itemsOf(state), lightSources(state)]).toEqual([[], []]);
  });

  test("treats each of many torches by itself, in a pack or on the ground", () => {
    const items = [
      litTorch({ fuel: 1 }),
      litTorch({ fuel: 1 }),
      litTorch({ fuel: 5 }),
      torch({ fuel: 1 }),
      litTorch({ fuel: 3 }),
    ];
    const lying = items.map((item) => ({ type: "addItem", item, to: { position: at(0, 0) } }));
    const state = after(gameOn("@", { players: [{ inventory: items }] }), ...lying, BURN);
    expect(state.players[0].inventory.map(({ fuel }) => fuel)).toEqual([4, 1, 2]);
    expect(state.groundItems.map(({ item }) => item.fuel)).toEqual([4, 1, 2]);
  });

  test("by tickTorches leaves the clock alone", () => {
    expect(after(everywhere(litTorch()), BURN)).toMatchObject({ timeMs: 0, turn: 0 });
  });
});
