import { describe, expect, test } from "vitest";
import { run, step } from "../../src/index.js";
import { dungeon, monsterOf, spawn, torch } from "../support/dungeon.js";
import { after, at, openFloor } from "../support/scene.js";

const crowd = Array.from({ length: 40 }, (_, x) =>
  spawn(at(x, 0), { id: `m${x}`, pocketConsumable: torch({ id: `t${x}` }) }),
);

describe("who stands where", () => {
  test("a long run judges tiles and ids as single steps do, through deaths and stacking", () => {
    const actions = [
      ...crowd,
      { type: "damageMonster", monsterId: "m3", amount: 99 },
      { type: "removeMonster", monsterId: "m5" },
      ...crowd,
      { type: "moveMonster", monsterId: "m7", to: at(8, 0), teleport: true },
      { type: "moveMonster", monsterId: "m9", to: at(8, 0), teleport: true },
      { type: "moveMonster", monsterId: "m7", to: at(8, 1) },
      ...[6, 7, 8, 9].map((x) => spawn(at(x, 0))),
      { type: "emitNoise", position: at(8, 1), volume: 1 },
    ];
    const empty = dungeon(openFloor(40, 2));
    const together = run(empty, actions, { onRefusal: "skip" }).state;
    expect(together).toEqual(actions.reduce((state, action) => step(state, action).state, empty));
    // m3 stays away because its torch lies on the ground and keeps its id. m5 returns, and two tiles come free.
    expect(together.monsters).toHaveLength(41);
  });

  test("monsters that are stacked on one tile all hear", () => {
    const stack = { type: "moveMonster", monsterId: "b", to: at(1, 0), teleport: true };
    const state = after(dungeon(".a..b"), stack, { type: "emitNoise", position: at(0, 0), volume: 1 });
    expect([monsterOf(state, "a").alerted, monsterOf(state, "b").alerted]).toEqual([true, true]);
  });
});
