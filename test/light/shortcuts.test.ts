import { describe, expect, test } from "vitest";
import { ambientLevels } from "../../src/light/ambient.js";
import { lightsOf } from "../../src/light/sources.js";
import { isPlayerLit, noteTorchbearer, watchLight } from "../../src/light/watch.js";
import { gridOf } from "../../src/world/terrain.js";
import { dungeon, litTorch } from "../support/dungeon.js";
import { at, gameOn } from "../support/scene.js";

// Work that is saved leaves no mark on any result, so these tests look inside.

test("a map without rooms or lit floor gets no array of ambient levels", () => {
  const levelsOn = (state) => ambientLevels(state, gridOf(state), { x: 0, y: 0, width: 2, height: 1 });
  expect(levelsOn(gameOn(".."))).toBeNull();
  expect([...levelsOn(gameOn(".,"))]).toEqual([0, 140]);
});

test("a state's lights are gathered once", () => {
  const state = gameOn("@", { players: [{ inventory: [litTorch()] }] });
  expect(lightsOf(state)).toBe(lightsOf(state));
});

describe("the watch on the players' light", () => {
  /** Under a cap of 1, `a` shines, `b` is next in line, and `c` and `d` are too far off to light the player. */
  function watching() {
    const bearer = { pocketConsumable: litTorch() };
    const monsters = { a: bearer, b: bearer, c: bearer, d: bearer };
    const state = dungeon("@.a.b....c..d", { monsters, config: { lighting: { maxCarriedLights: 1 } } });
    const watch = watchLight(state);
    expect(isPlayerLit(state, watch, 0)).toBe(true);
    return { state, watch };
  }

  test("keeps track of near torchbearers alone, whoever moves", () => {
    const { state, watch } = watching();
    expect(watch.nearRanks).toHaveLength(2);
    noteTorchbearer(state, watch, 2, at(10, 0));
    expect(watch.nearRanks).toHaveLength(2);
  });

  test.each([
    ["shines", 0, at(3, 0), []],
    ["is just past the cap", 1, at(5, 0), [true]],
    ["is far off", 3, at(11, 0), [true]],
  ])("forgets only what a step can change, by a torchbearer that %s", (_, index, to, known) => {
    const { state, watch } = watching();
    const stepped = { ...state, monsters: state.monsters.with(index, { ...state.monsters[index], position: to }) };
    noteTorchbearer(stepped, watch, index, state.monsters[index].position);
    expect(watch.litByMonster).toEqual(known);
  });
});
