import { describe, expect, test } from "vitest";
import { createGame } from "../../src/index.js";
import { dungeon, lamp, litTorch } from "../support/dungeon.js";
import { wait } from "../support/haunting.js";
import { after, at, gameOn } from "../support/scene.js";

const sanities = (state, ...actions) => after(state, ...actions).players.map(({ sanity }) => sanity);
const TEN_SECONDS = wait(10_000);

describe("sanity", () => {
  test("starts at 100, and falls 0.1 a second in the dark and 0.05 in any light", () => {
    const state = after(gameOn("@.@"), lamp(at(2, 0), 1, 1));
    expect(sanities(state)).toEqual([100, 100]);
    expect(sanities(state, TEN_SECONDS)).toEqual([99, 99.5]);
  });

  test("falls slowly without a map or on a lit floor", () => {
    for (const state of [createGame({ seed: 1, players: [{}] }), gameOn("@", { depth: 1 })]) {
      expect(sanities(state, TEN_SECONDS)).toEqual([99.5]);
    }
  });

  test("lasts longer by any torch, a monster's too, until that burns out", () => {
    const monsters = { a: { control: "host", pocketConsumable: litTorch({ fuel: 4 }) } };
    for (const state of [
      dungeon("@...a", { monsters }),
      gameOn("@", { players: [{ inventory: [litTorch({ fuel: 4 })] }] }),
    ]) {
      expect(sanities(state, TEN_SECONDS)).toEqual([99.2]);
    }
  });

  test("goes by the brightness that the host sets", () => {
    const players = [{ brightness: 0, inventory: [litTorch()] }, { brightness: 0.5 }];
    expect(sanities(gameOn("@#@", { players }), TEN_SECONDS)).toEqual([99, 99.5]);
  });

  test("falls on ticks alone, at the same rate whatever their length", () => {
    expect([99, 100, 199].flatMap((ms) => sanities(gameOn("@"), wait(ms)))).toEqual([100, 99.99, 99.99]);
    expect(sanities(gameOn("@", { config: { world: { tickMs: 2500 } } }), TEN_SECONDS)).toEqual([99]);
  });

  test("falls by 15 when another player dies, however far off, and the dead lose no more", () => {
    const state = gameOn("@#@#@", { players: [{}, {}, { hp: 0 }] });
    expect(sanities(state, { type: "damagePlayer", playerId: "player-1", amount: 20 }, TEN_SECONDS)).toEqual([
      100, 84, 100,
    ]);
  });

  test("does not fall when another player is hurt or leaves", () => {
    const playerId = "player-1";
    expect(
      sanities(gameOn("@@"), { type: "damagePlayer", playerId, amount: 19 }, { type: "removePlayer", playerId }),
    ).toEqual([100]);
  });

  test("stops at 0", () => {
    const state = gameOn("@@", { players: [{ sanity: 0.015 }, {}] });
    expect(sanities(state, TEN_SECONDS)[0]).toBe(0);
    expect(sanities(state, { type: "damagePlayer", playerId: "player-2", amount: 20 })[0]).toBe(0);
  });
});
