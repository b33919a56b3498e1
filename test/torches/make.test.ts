import { describe, expect, test } from "vitest";
import { createGame, parseMap, spawnMonster } from "../../src/index.js";
import { litTorch, spawn, TURN, times, torch } from "../support/dungeon.js";
import { expectRate, overSeeds } from "../support/rates.js";
import { after, at, gameOn, openFloor } from "../support/scene.js";

const ALWAYS = { torch: { spawnChance: 1 } };

/** The pockets of `count` monsters that spawn in one game. */
function pockets(kind, count, setup, fields) {
  const crowd = Array.from({ length: count }, (_, serial) =>
    spawn(at(serial % 100, Math.floor(serial / 100)), { kind, pocketConsumable: undefined, ...fields }),
  );
  return after(gameOn(openFloor(100, 40), setup), ...crowd).monsters.map((monster) => monster.pocketConsumable);
}

const extremes = (torches) => [Math.min, Math.max].map((pick) => pick(...torches.map(({ fuel }) => fuel)));
const everywhere = (kind) => [{ id: "room", kind, x: 0, y: 0, width: 100, height: 40 }];

describe("spawning with a torch", () => {
  test.each([
    ["goblin", 4, 0.18, 0.25],
    ["goblin", 6, 0.22, 0.25],
    ["orc", 4, 0.3, 0.25],
    ["orc", 30, 0.36, 0.25],
    ["koboldSlinger", 5, 0.22, 0.25],
    ["guard", 4, 0.45, 0.4],
    ["guard", 6, 0.45, 0.4],
    ["shopkeeper", 6, 0.35, 0.25],
  ])("a %s at depth %i has one with a chance of %f, and %f of those are lit", (kind, depth, chance, litChance) => {
    const rolled = pockets(kind, 4000, { depth });
    const lit = rolled.filter(Boolean).map((item) => item.lit);
    expectRate(rolled, chance);
    expectRate(lit, litChance);
  });

  test("the first monster of each of many consecutive seeds has the same chances", () => {
    const map = parseMap(".");
    const first = (seed) => spawnMonster(createGame({ seed, map }), { kind: "guard", position: at(0, 0) });
    const rolled = overSeeds(3000, (seed) => first(seed).state.monsters[0].pocketConsumable);
    const lit = rolled.filter(Boolean).map((item) => item.lit);
    const likeTheLast = rolled.slice(1).map((item, seed) => !item === !rolled[seed]);
    expectRate(rolled, 0.45);
    expectRate(lit, 0.4);
    expectRate(likeTheLast, 0.45 ** 2 + 0.55 ** 2);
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

  test.each(["shop", "shrine", "library"])("is 0.35 times as likely in a %s", (kind) => {
    expectRate(pockets("guard", 2000, { rooms: everywhere(kind) }), 0.45 * 0.35);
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
  const config = { monsters: { goblin: ALWAYS, guard: ALWAYS } };

  test.each([
    ["goblin", 160, 300],
    ["guard", 200, 340],
  ])("for a %s is %i to %i turns", (kind, min, max) => {
    expect(extremes(pockets(kind, 1500, { config }))).toEqual([min, max]);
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

  test.each([
    ["default ids", () => undefined],
    ["ids of their own", (serial) => `torch-${serial}`],
  ])("for a player is 180 to 300 turns, rolled apart for torches with %s", (_, idOf) => {
    const inventory = Array.from({ length: 1000 }, (_, serial) => ({ type: "torch", id: idOf(serial) }));
    expect(extremes(createGame({ seed: 1, players: [{ inventory }] }).players[0].inventory)).toEqual([180, 300]);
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
