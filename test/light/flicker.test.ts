import { describe, expect, test } from "vitest";
import { createGame, flickerAt, flickerOf, lightSources, viewFor } from "../../src/index.js";
import { dungeon, lamp, litTorch, torch } from "../support/dungeon.js";
import { expectError } from "../support/errors.js";
import { after, at, gameOn, openFloor } from "../support/scene.js";

const lying = (position, item = litTorch()) => ({ type: "addItem", item, to: { position } });
const field = () => gameOn(openFloor(20, 5));
const burning = () => after(field(), lying(at(2, 2)));

const samples = (state, tile, count = 50, stepMs = 37) =>
  Array.from({ length: count }, (_, frame) => flickerAt(state, tile, frame * stepMs));
const STEADY = Array(50).fill(1);

describe("flicker", () => {
  test.each([
    [0.05, undefined],
    [0.3, { lighting: { flickerAmplitude: 0.3 } }],
  ])("stays within 1 ± %f, and uses most of that range", (amplitude, config) => {
    const factors = samples(after(gameOn("...", { config }), lying(at(0, 0))), at(1, 0), 3000);
    for (const swing of [Math.max(...factors) - 1, 1 - Math.min(...factors)]) {
      expect(swing).toBeLessThanOrEqual(amplitude);
      expect(swing).toBeGreaterThan(0.75 * amplitude);
    }
  });

  test("never jumps from one millisecond to the next, yet turns several times a second", () => {
    const factors = samples(burning(), at(2, 2), 5000, 1);
    const changes = factors.slice(1).map((factor, ms) => factor - factors[ms]);
    const turns = changes.slice(1).filter((change, ms) => change * changes[ms] < 0).length;
    expect(Math.max(...changes.map(Math.abs))).toBeLessThan(0.001);
    expect(turns).toBeGreaterThan(20);
    expect(turns).toBeLessThan(100);
  });

  test("moves every torch: a player's, a monster's, and one without a map", () => {
    const players = [{ inventory: [litTorch()] }];
    const carried = dungeon("a", { monsters: { a: { pocketConsumable: litTorch() } } });
    for (const state of [gameOn("@", { players }), carried, createGame({ seed: 1, players })]) {
      expect(new Set(samples(state, at(0, 0))).size).toBe(50);
    }
  });

  test("is 1 where no flame shines: far off, behind a wall, by an unlit torch or under the host's light", () => {
    expect(samples(burning(), at(8, 2))).toEqual(STEADY);
    expect(samples(after(gameOn(".#."), lying(at(0, 0))), at(2, 0))).toEqual(STEADY);
    expect(samples(after(field(), lying(at(2, 2), torch())), at(2, 2))).toEqual(STEADY);
    expect(samples(after(field(), lamp(at(2, 2), 5, 255)), at(2, 2))).toEqual(STEADY);
  });

  test("moves one torch's pool of light together, and two torches apart", () => {
    expect(samples(burning(), at(6, 3))).toEqual(samples(burning(), at(2, 2)));
    for (const other of [at(5, 2), at(2, 4)]) {
      const two = after(burning(), lying(other));
      expect(samples(two, at(2, 2))).toEqual(samples(burning(), at(2, 2)));
      expect(samples(two, other)).toEqual(samples(after(field(), lying(other)), other));
      expect(samples(two, other)).not.toEqual(samples(two, at(2, 2)));
    }
  });

  test("leaves the state alone, and depends on no seed", () => {
    const state = burning();
    const before = JSON.stringify(state);
    const reseeded = after(gameOn(openFloor(20, 5), { seed: 99 }), lying(at(2, 2)));
    expect(samples(state, at(2, 2))).toEqual(samples(reseeded, at(2, 2)));
    expect(JSON.stringify(state)).toBe(before);
  });
});

describe("flickerOf", () => {
  const factorsOf = (light, count = 50, stepMs = 37) =>
    Array.from({ length: count }, (_, frame) => flickerOf(light, frame * stepMs));
  const config = { lighting: { flickerAmplitude: 0.3 } };
  const holding = gameOn("@....", { config, players: [{ inventory: [litTorch({ id: "mine" })] }] });

  describe.each([
    ["lightSources", lightSources],
    ["a view that was sent", (state) => JSON.parse(JSON.stringify(viewFor(state).lights))],
  ])("a light of %s", (_, lightsOf) => {
    test("sways smoothly through most of the knob's range, and no further", () => {
      const [light] = lightsOf(holding);
      const swing = Math.max(...factorsOf(light, 3000).map((factor) => Math.abs(factor - 1)));
      expect([swing > 0.225, swing <= 0.3]).toEqual([true, true]);
      const factors = factorsOf(light, 2000, 1);
      expect(Math.max(...factors.slice(1).map((factor, ms) => Math.abs(factor - factors[ms])))).toBeLessThan(0.006);
    });

    test("flickers on as it did when it crosses tiles and is dropped", () => {
      const dropped = after(holding, { type: "movePlayer", to: at(3, 0) }, { type: "dropItem", itemId: "mine" });
      expect(factorsOf(lightsOf(dropped)[0])).toEqual(factorsOf(lightsOf(holding)[0]));
    });

    test("flickers apart from another on its tile, and not at all if it is steady", () => {
      const [a, b] = lightsOf(after(holding, lying(at(0, 0))));
      expect(factorsOf(a)).not.toEqual(factorsOf(b));
      expect(factorsOf(lightsOf(after(gameOn("@"), lamp(at(0, 0), 3, 255)))[0])).toEqual(STEADY);
    });
  });

  test("names a wrong argument", () => {
    expectError(() => flickerOf(holding.players[0], 0), "invalidInput", "flickerOf: light");
    expectError(() => flickerOf(lightSources(holding)[0], Number.NaN), "invalidInput", "flickerOf: timeMs");
  });
});
