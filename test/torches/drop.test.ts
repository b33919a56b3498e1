import { describe, expect, test } from "vitest";
import { lightAt, lightSources } from "../../src/index.js";
import { dungeon, litTorch, TURN, teleport, times, torch } from "../support/dungeon.js";
import { after, at, eventsOf, gameOn, play, typesOf } from "../support/scene.js";

const SLAY = { type: "damageMonster", monsterId: "a", amount: 7 };
const carrying = (pocketConsumable) => dungeon("@..a", { monsters: { a: { pocketConsumable } } });

describe("a dead monster", () => {
  test.each([
    litTorch({ id: "loot", fuel: 42 }),
    torch({ id: "loot", fuel: 42 }),
    { type: "other", id: "loot", name: "potion" },
  ])("drops %j as it is, where it stood", (item) => {
    const { state, events } = play(carrying(item), SLAY);
    expect(state).toMatchObject({ monsters: [], groundItems: [{ position: at(3, 0), item }] });
    expect(events.slice(1)).toEqual([
      { type: "monsterDied", atMs: 0, monsterId: "a", kind: "goblin", position: at(3, 0) },
      { type: "itemDropped", atMs: 0, itemId: "loot", monsterId: "a", position: at(3, 0) },
    ]);
  });

  test("with an empty pocket drops nothing", () => {
    expect(typesOf(play(carrying(null), SLAY))).toEqual(["monsterDamaged", "monsterDied"]);
  });

  test.each([1, 5])("with %i fuel leaves one light on the ground, for exactly as many turns", (fuel) => {
    const last = after(carrying(litTorch({ fuel })), SLAY, ...times(fuel - 1, TURN));
    expect(lightSources(last)).toMatchObject([{ position: at(3, 0), intensity: 230 }]);
    expect(lightSources(after(last, TURN))).toEqual([]);
    expect(after(last, TURN).groundItems).toEqual([]);
  });

  test("leaves a torch that a player can take and use", () => {
    const looted = after(carrying(litTorch({ id: "loot" })), SLAY, TURN, teleport(at(2, 0)), { type: "pickUpItem" });
    expect(looted.players[0].inventory).toEqual([litTorch({ id: "loot", fuel: 99 })]);
    expect(lightAt(looted, at(2, 0))).toBe(255);
    expect(lightAt(after(looted, { type: "douseTorch" }), at(2, 0))).toBe(0);
  });
});

test("a wounded monster drops nothing, and nor does one that the host removes", () => {
  for (const action of [
    { ...SLAY, amount: 6 },
    { type: "removeMonster", monsterId: "a" },
  ]) {
    expect(after(carrying(litTorch()), action).groundItems).toEqual([]);
  }
});

test.each([
  { type: "damagePlayer", amount: 99 },
  { type: "updatePlayer", hp: 0 },
])("a player who dies by %j drops their whole inventory", (death) => {
  const inventory = [litTorch({ id: "torch" }), { type: "other", id: "key", name: "key" }];
  const died = play(gameOn(".@", { players: [{ inventory }] }), death);
  expect(died.state.players[0]).toMatchObject({ alive: false, hp: 0, inventory: [] });
  expect(died.state.groundItems).toEqual(inventory.map((item) => ({ position: at(1, 0), item })));
  expect(eventsOf(died, "itemDropped")).toMatchObject(
    inventory.map(({ id }) => ({ itemId: id, playerId: "player-1" })),
  );
});
