import { describe, expect, test } from "vitest";
import { createGame } from "../../src/index.js";
import { litTorch, spawn, TURN, times, torch } from "../support/dungeon.js";
import { ALWAYS, extremes, pockets } from "../support/pockets.js";
import { after, at, gameOn } from "../support/scene.js";

describe("spawning with a torch", () => {
  test("grows likelier with depth, down to depth 6", () => {
    const allHaveOne = (depth, spawnChancePerDepth) => {
      const config = { monsters: { orc: { torch: { spawnChance: 0.25, spawnChancePerDepth } } } };
      return pockets("orc", 60, { depth, config }).every(Boolean);
    };
    expect([allHaveOne(4, 0.125), allHaveOne(6, 0.125), allHaveOne(30, 0.05)]).toEqual([false, true, false]);
  });

  test.each([0, 1])("with a chance of %i to be lit, always comes out so", (startLitChance) => {
    const config = { monsters: { orc: { torch: { spawnChance: 1, startLitChance } } } };
    expect(pockets("orc", 20, { config })).toMatchObject(Array(20).fill({ lit: startLitChance === 1 }));
  });

  test.each([{ depth: 3 }, { config: { lighting: { enabled: false } } }])(
    "never happens on the lit floor %j",
    (setup) => {
      expect(pockets("guard", 100, setup).filter(Boolean)).toEqual([]);
    },
  );

  test.each(["wolf", "bat"])("never happens to a %s", (kind) => {
    expect(pockets(kind, 300, { depth: 6 }).filter(Boolean)).toEqual([]);
  });

  test("never happens with a chance of 0, whatever the depth adds", () => {
    const config = { monsters: { orc: { torch: { spawnChance: 0, spawnChancePerDepth: 1 } } } };
    expect(pockets("orc", 100, { config }).filter(Boolean)).toEqual([]);
  });

  test("is as likely as ever in any other room, and just outside a calm one", () => {
    const config = { torches: { calmRoomFactor: 0 }, monsters: { orc: ALWAYS } };
    const rooms = [undefined, "barracks", "shop"].map((kind, x) => ({
      id: `${x}`,
      kind,
      x,
      y: 0,
      width: 1,
      height: 1,
    }));
    expect(pockets("orc", 4, { config, rooms }).map(Boolean)).toEqual([true, true, false, true]);
  });

  test("is not rolled for a pocket that the caller fills or leaves empty", () => {
    const config = { monsters: { orc: ALWAYS } };
    const given = (pocketConsumable) => pockets("orc", 1, { config }, { pocketConsumable })[0];
    expect(given(null)).toBeNull();
    expect(given({ type: "other", id: "key", name: "iron key" })).toEqual({
      type: "other",
      id: "key",
      name: "iron key",
    });
    expect(given(litTorch({ id: "own", fuel: 3 }))).toEqual({ type: "torch", id: "own", lit: true, fuel: 3 });
  });

  test("the caller may give a torch to any kind, on any floor", () => {
    expect(pockets("wolf", 1, { depth: 1 }, { pocketConsumable: { type: "torch" } })).toMatchObject([{ lit: false }]);
  });

  test("gives each torch an id of its own, and leaves the ids of other items as they would be", () => {
    const rolled = pockets("orc", 2, { config: { monsters: { orc: ALWAYS } } });
    expect(rolled).toMatchObject([
      { id: "monster-1-torch", type: "torch" },
      { id: "monster-2-torch", type: "torch" },
    ]);
  });
});

describe("a new torch's fuel", () => {
  test("for a monster spans the knob's range, plus its kind's bonus", () => {
    const config = { torches: { monsterFuel: { min: 3, max: 5 } }, monsters: { guard: ALWAYS } };
    expect(extremes(pockets("guard", 40, { config }))).toEqual([43, 45]);
  });

  test("is rolled apart for each torch, whether or not it brings an id", () => {
    const inventory = [undefined, "own", undefined, "other", "third"].map((id) => ({ type: "torch", id }));
    const config = { torches: { playerFuel: { min: 1, max: 1e9 } } };
    const [player] = createGame({ seed: 1, config, players: [{ inventory }] }).players;
    expect(new Set(player.inventory.map(({ fuel }) => fuel)).size).toBe(5);
    expect(player.inventory.map(({ id }) => id)).toEqual(["item-1", "own", "item-3", "other", "third"]);
  });

  test.each([
    ["guard", 45],
    ["wolf", 5],
  ])("follows the knob and the bonus of a %s when the host gives the torch", (kind, fuel) => {
    const state = after(
      gameOn("..", { config: { torches: { monsterFuel: { min: 5, max: 5 } } } }),
      spawn(at(0, 0), { kind, pocketConsumable: { type: "torch" } }),
      spawn(at(1, 0), { kind }),
      { type: "addItem", item: { type: "torch" }, to: { monsterId: "monster-2" } },
    );
    expect(state.monsters.map((monster) => monster.pocketConsumable.fuel)).toEqual([fuel, fuel]);
  });

  test("never rises: not by lighting, dousing, dropping, picking up or a higher knob", () => {
    const state = after(
      gameOn("@", { players: [{ inventory: [torch({ fuel: 9 })] }] }),
      { type: "lightTorch" },
      ...times(2, TURN),
      { type: "douseTorch" },
      { type: "setConfig", config: { torches: { playerFuel: { min: 900, max: 999 } } } },
      { type: "dropItem" },
      { type: "pickUpItem" },
      { type: "lightTorch" },
    );
    expect(state.players[0].inventory).toMatchObject([{ lit: true, fuel: 7 }]);
  });
});
