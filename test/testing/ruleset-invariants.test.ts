import { describe, expect, it } from "vitest";
import { arbitraryActions, arbitraryGame, checkInvariants, checkRule } from "../../src/testing/index.js";
import { expectError } from "../support/errors.js";
import { typesOf } from "../support/scene.js";
import { sample } from "./heist.js";
import { meddler as ruleset } from "./meddler.js";

describe("in a ruleset's game, the invariants", () => {
  it("raise no alarm, whatever its functions do in the middle of a step", () => {
    const whileTimePassed = new Set();
    checkRule({
      ruleset,
      runs: 40,
      holds(before, action, step) {
        checkInvariants(before, step);
        if (action.type === "advance") for (const type of typesOf(step)) whileTimePassed.add(type);
      },
    });
    const meddling = ["announced", "configChanged", "itemAdded", "playerAdded", "playerMoved", "playerUpdated"];
    expect([...whileTimePassed]).toEqual(expect.arrayContaining(meddling));
  });

  it("raise none over a whole run, or for a first action that was undone", () => {
    const plays = arbitraryGame({ ruleset }).chain((game) =>
      arbitraryActions({ ruleset, game, tries: 60 }).map((actions) => ({ game, actions })),
    );
    for (const { game, actions } of sample(plays, 10)) {
      checkInvariants(game, ruleset.run(game, actions, { onRefusal: "skip" }));
      const undone = ruleset.run(game, [{ type: "attemptHunt", entityId: "nobody" }]);
      expect(undone.refusal.index).toBe(0);
      checkInvariants(game, undone);
    }
  });

  const before = ruleset.createGame({ seed: 1, players: [{ inventory: [{ type: "torch", fuel: 9 }] }] });

  it.each([
    [/fuelNeverRises/, (state) => Object.assign(state.players[0].inventory[0], { fuel: 10 })],
    [/itemsAreConserved/, (state) => state.players[0].inventory.pop()],
    [/setupNeverChanges: the ruleset went from "meddler" 1 to none/, (state) => delete state.ruleset],
    [/setupNeverChanges: .* to "meddler" 2/, (state) => Object.assign(state.ruleset, { version: 2 })],
    [/setupNeverChanges: the config changed/, (state) => Object.assign(state.config.custom, { extra: 1 })],
    [/stateIsValid: .*data/, (state) => Object.assign(state.data, { stirred: Number.NaN })],
  ])("are as strict as ever: %s", (message, falsify) => {
    const step = structuredClone(ruleset.step(before, { type: "announce", name: "itemRemoved" }));
    checkInvariants(before, step);
    falsify(step.state);
    expectError(() => checkInvariants(before, step), "invariantBroken", message);
  });
});
