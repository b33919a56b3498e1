import { describe, expect, test } from "vitest";
import { createGame, step } from "../../src/index.js";
import { BURN, dungeon, litTorch, MONSTER_TURN, TURN } from "../support/dungeon.js";
import { ATTEMPT, haunting, place, SAGE, wait } from "../support/haunting.js";
import { after, at, errorOf, expectRefusal, play } from "../support/scene.js";

const START = { type: "startInvestigation" };
const select = (...loadout) => ({ type: "selectLoadout", loadout });
const equipping = (setup) => haunting({ phase: "equipment", ...setup });

describe("a loadout", () => {
  test("holds a crucifix of 2 charges, sage of 1 and salt of 3", () => {
    expect(haunting({ loadout: ["crucifix", "sage", "salt"] }).players[0].loadout).toEqual([
      { id: "item-1", type: "crucifix", charges: 2 },
      { id: "item-2", type: "sage", charges: 1 },
      { id: "item-3", type: "salt", charges: 3 },
    ]);
  });

  test("holds no other type of item", () => {
    expect(errorOf(() => step(equipping(), select("holyWater"))).code).toBe("invalidInput");
    expect(errorOf(() => haunting({ loadout: ["torch"] })).code).toBe("invalidInput");
  });

  test("has 3 slots, which may hold the same type", () => {
    const four = Array(4).fill("sage");
    expect(after(equipping(), select(...four.slice(1))).players[0].loadout).toHaveLength(3);
    expectRefusal(equipping(), select(...four), "noFreeSlot");
    expect(errorOf(() => haunting({ loadout: four })).message).toContain("3 slots, and this needs 4");
  });

  test("follows the knobs for slots and charges", () => {
    const state = equipping({ config: { protection: { slots: 1, salt: { charges: 9 } } } });
    expect(after(state, select("salt")).players[0].loadout).toMatchObject([{ charges: 9 }]);
    expectRefusal(state, select("salt", "salt"), "noFreeSlot");
  });

  test("is replaced as a whole by each choice", () => {
    const { state, events } = play(equipping({ loadout: ["sage", "sage"] }), select("salt"));
    expect(state.players[0].loadout).toMatchObject([{ type: "salt" }]);
    expect(events).toEqual([{ type: "loadoutSelected", atMs: 0, playerId: "player-1" }]);
  });

  test("is locked once the investigation starts", () => {
    const { state, events } = play(equipping(), START);
    expect(events).toEqual([{ type: "investigationStarted", atMs: 0 }]);
    expectRefusal(state, select("sage"), "wrongPhase");
    expectRefusal(state, START, "wrongPhase");
    expectRefusal(createGame({ seed: 1, players: [{}] }), select("sage"), "wrongPhase");
  });
});

describe("in the equipment phase", () => {
  test.each([wait(5000.5), TURN, MONSTER_TURN, BURN])("time stands still: %j changes nothing", (action) => {
    const state = dungeon("@a", { phase: "equipment", players: [{ inventory: [litTorch()] }] });
    expect(step(state, action)).toEqual({ state, events: [] });
    expect(step(after(state, START), action).state.players).not.toEqual(state.players);
  });

  test.each([place("crucifix"), place("salt"), SAGE, ATTEMPT, { ...ATTEMPT, force: true }])(
    "%j is refused",
    (action) => {
      const state = equipping({ loadout: ["crucifix", "sage", "salt"] });
      expectRefusal(state, action, "wrongPhase");
      expect(step(after(state, START), action).refusal).toBeUndefined();
    },
  );

  test("players can walk about", () => {
    expect(after(equipping(), { type: "movePlayer", to: at(3, 0) }).players[0].position).toEqual(at(3, 0));
  });
});
