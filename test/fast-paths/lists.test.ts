import fc from "fast-check";
import { expect, test } from "vitest";
import { createGame, run, step } from "../../src/index.js";
import { actions, map } from "./list-actions.js";
import { check } from "./worlds.js";

test("a long run, whose lists have indexes and tombstones, equals its actions one at a time", () => {
  const inventory = new Array(20).fill({ type: "other", name: "coin" });
  const start = createGame({ seed: 1, map, players: ["ada", "ben"].map((each) => ({ id: each, hp: 1e6, inventory })) });
  const seen = new Set();
  check(
    fc.array(fc.noBias(actions), { minLength: 400, maxLength: 600 }),
    (list) => {
      const together = run(start, list, { onRefusal: "skip" });
      let state = start;
      const events = list.flatMap((each) => {
        const next = step(state, each);
        state = next.state;
        return next.events;
      });
      expect(JSON.stringify([together.state, together.events])).toBe(JSON.stringify([state, events]));
      for (const { type } of events) seen.add(type);
    },
    40,
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(["torchBurnedOut", "playerDied", "itemMoved", "doorOpened", "monsterDied"]),
  );
});
