import { describe, expect, test } from "vitest";
import { createGame, parseMap, spawnMonster } from "../../src/index.js";
import { ALWAYS, extremes, pockets } from "../support/pockets.js";
import { expectRate, overSeeds } from "../support/rates.js";
import { at } from "../support/scene.js";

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

  test.each(["shop", "shrine", "library"])("is 0.35 times as likely in a %s", (kind) => {
    expectRate(pockets("guard", 2000, { rooms: everywhere(kind) }), 0.45 * 0.35);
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
    ["default ids", () => undefined],
    ["ids of their own", (serial) => `torch-${serial}`],
  ])("for a player is 180 to 300 turns, rolled apart for torches with %s", (_, idOf) => {
    const inventory = Array.from({ length: 1000 }, (_, serial) => ({ type: "torch", id: idOf(serial) }));
    expect(extremes(createGame({ seed: 1, players: [{ inventory }] }).players[0].inventory)).toEqual([180, 300]);
  });
});
