import { describe, expect, test } from "vitest";
import { createGame } from "../../src/index.js";
import { dungeon, litTorch, TURN, torch } from "../support/dungeon.js";
import { ATTEMPT, haunting, place, wait } from "../support/haunting.js";
import { after, at, errorOf, expectRefusal, gameOn, play } from "../support/scene.js";

const add = (player) => ({ type: "addPlayer", player });
const placesOf = (state) => state.players.map(({ position }) => position);

describe("a new player", () => {
  test("has 20 hp, full sanity, empty hands and every switch off", () => {
    const { state, events } = play(createGame({ seed: 1 }), add({}));
    const switches = { sneaking: false, uvLight: false, electronics: false, speaking: false, brightness: null };
    expect(state.players).toEqual([
      { id: "player-1", position: at(0, 0), hp: 20, alive: true, sanity: 100, inventory: [], loadout: [], ...switches },
    ]);
    expect(events).toEqual([{ type: "playerAdded", atMs: 0, playerId: "player-1", position: at(0, 0) }]);
  });

  test("stands on the next @, or else on the first free tile", () => {
    expect(placesOf(gameOn(".@.@"))).toEqual([at(1, 0), at(3, 0)]);
    expect(placesOf(gameOn(".@.@", { players: [{}, {}, {}] }))).toEqual([at(1, 0), at(3, 0), at(1, 0)]);
    expect(placesOf(after(dungeon("#+\na."), add({})))).toEqual([at(1, 1)]);
  });

  test("gets no default id that another brings", () => {
    const { players } = createGame({ seed: 1, players: [{}, { id: "player-1" }] });
    expect(players.map(({ id }) => id)).toEqual(["player-2", "player-1"]);
  });

  test.each([
    [{ id: "player-1" }, "idTaken"],
    [{ position: at(1, 0) }, "blocked"],
    [{ position: at(2, 0) }, "occupied"],
    [{ position: at(3, 0) }, "outsideMap"],
    [{ loadout: ["salt", "salt", "salt", "salt"] }, "noFreeSlot"],
  ])("as %j is refused: %s", (player, code) => {
    expectRefusal(dungeon("@#a"), add(player), code);
  });

  test("that createGame cannot place is an error that says which", () => {
    const { faults } = errorOf(() => gameOn(".#", { players: [{}, { position: at(1, 0) }] }));
    expect(faults).toMatchObject([{ path: ["players", 1] }]);
  });
});

describe("a player from another floor", () => {
  const players = [{ loadout: ["crucifix", "sage"], inventory: [litTorch({ id: "brand" })], uvLight: true }];
  const traveller = () =>
    after(
      haunting({ players, position: at(1, 0) }),
      place("crucifix"),
      ATTEMPT,
      { type: "pickUpItem" },
      { type: "damagePlayer", amount: 3 },
      wait(10_000),
    ).players[0];

  test("keeps hp, sanity, fuel, charges and ids, whatever the knobs of the new floor", () => {
    const config = { players: { hp: 5 }, protection: { crucifix: { charges: 9 } } };
    const below = after(gameOn("..", { config }), add(traveller()));
    expect(below.players).toEqual([traveller()]);
    expect(traveller()).toMatchObject({
      hp: 17,
      sanity: 99.5,
      inventory: [{ fuel: 90 }],
      loadout: [{ charges: 1 }, { charges: 1 }],
    });
    expect(after(below, TURN).players[0].inventory).toMatchObject([{ fuel: 89 }]);
  });

  test("gets new ids for just the items whose ids are taken", () => {
    const lying = (id) => ({ type: "addItem", item: torch({ id }), to: { position: at(1, 0) } });
    const [{ inventory, loadout }] = after(gameOn(".."), lying("brand"), lying("item-2"), add(traveller())).players;
    expect(new Set(["brand", "item-2", ...[...inventory, ...loadout].map(({ id }) => id)]).size).toBe(5);
    expect(loadout).toMatchObject([{ type: "sage" }, { id: "item-1", type: "crucifix", charges: 1 }]);
    expect(inventory).toMatchObject([{ lit: true, fuel: 90 }]);
  });

  test("gets no new id that an item on the floor has already", () => {
    const taken = ["brand", ...Array.from({ length: 20 }, (_, index) => `item-${index + 10}`)];
    const lying = taken.map((id) => ({ type: "addItem", item: torch({ id }), to: { position: at(1, 0) } }));
    const [{ inventory }] = after(gameOn(".."), ...lying, add(traveller())).players;
    expect(taken).not.toContain(inventory[0].id);
  });
});

test("a player who joins while monsters stand on the start begins on the nearest free tile", () => {
  const onStart = [2, 3].map((x) => ({ type: "spawnMonster", kind: "bat", position: at(x, 0) }));
  const crowded = after(gameOn(".#@..", { players: [] }), ...onStart);
  expect(after(crowded, { type: "addPlayer", player: {} }).players[0].position).toEqual(at(4, 0));
});
