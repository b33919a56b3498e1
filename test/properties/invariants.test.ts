import { readFileSync } from "node:fs";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { defineRuleset, run, step } from "../../src/index.js";
import { checkInvariants } from "../../src/testing/index.js";
import { anyActions, anyGame, anyPlay, arbitraryActions, checkRule, forAll } from "./games.js";

/** Read from the source, so that a new event or refusal fails here until the kit can reach it. */
function declaration(file, name) {
  const text = readFileSync(new URL(`../../src/model/${file}`, import.meta.url), "utf8");
  return ts.createSourceFile(file, text, ts.ScriptTarget.Latest).statements.find((each) => each.name?.text === name);
}

const torchesOf = (state) =>
  [
    ...state.players.flatMap((player) => player.inventory),
    ...state.monsters.map((monster) => monster.pocketConsumable),
    ...state.groundItems.map(({ item }) => item),
  ].filter((item) => item?.type === "torch");

describe("generated games", () => {
  it("keep every invariant at every step, and reach every event type and refusal code", () => {
    const events = new Set();
    const refusals = new Set();
    const holds = (before, _action, result) => {
      checkInvariants(before, result);
      for (const { type } of result.events) events.add(type);
      if (result.refusal) refusals.add(result.refusal.code);
    };
    checkRule({ game: anyGame, actions: anyActions({ tries: { min: 50, max: 150 } }), runs: 200, holds });
    // Only a ruleset's schema can refuse data.
    const ruleset = defineRuleset({ name: "bare", data: z.strictObject({}) });
    checkRule({ ruleset, actions: arbitraryActions({ types: ["setData"] }), runs: 20, holds });
    const eventTypes = declaration("events.ts", "EventFields").members.map((member) => member.name.text);
    const refusalCodes = declaration("step.ts", "StockRefusalCode").type.types.map((type) => type.literal.text);
    expect([...events].sort()).toEqual(eventTypes.sort());
    expect([...refusals].sort()).toEqual(refusalCodes.sort());
  });

  it("keep every invariant over a whole run, whether it stops at a refusal or skips it", () => {
    forAll(anyPlay, 50, ({ game, actions }) => {
      const whole = run(game, actions, { onRefusal: "skip" });
      checkInvariants(game, whole);
      checkInvariants(game, run(game, actions));
      checkInvariants(whole.state, step(whole.state, { type: "advance", ms: 150_000 }));
    });
  });

  it("take exactly 1 fuel from a lit torch for each turn and each tickTorches, and none at any other time", () => {
    checkRule({
      game: anyGame,
      runs: 60,
      when: (before) => torchesOf(before).some((torch) => torch.lit),
      holds(before, action, { state, events }) {
        const ticked = action.type === "tickTorches" && before.phase === "investigation";
        const turns = ticked ? 1 : state.turn - before.turn;
        const fuelLeft = new Map(torchesOf(state).map(({ id, fuel }) => [id, fuel]));
        const burnedOut = events.filter(({ type }) => type === "torchBurnedOut").map(({ itemId }) => itemId);
        return torchesOf(before)
          .filter((torch) => torch.lit && !/^remove|enterFloor/.test(action.type))
          .every(({ id, fuel }) =>
            fuel > turns ? fuelLeft.get(id) === fuel - turns : !fuelLeft.has(id) && burnedOut.includes(id),
          );
      },
    });
  });

  it("never hold more charges or items than the knobs allow, while the knobs stay as they are", () => {
    checkRule({
      game: anyGame,
      actions: arbitraryActions({ weights: { applyProtection: 30, pickUpItem: 20 } }),
      runs: 60,
      holds: (_before, _action, { state: { config, players, placedItems } }) =>
        players.every(({ loadout }) => loadout.length <= config.protection.slots) &&
        [...placedItems, ...players.flatMap(({ loadout }) => loadout)].every(
          ({ type, charges }) => charges >= 1 && charges <= config.protection[type].charges,
        ),
    });
  });
});
