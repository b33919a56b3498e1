import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { createGame, defineRuleset, run } from "../../src/index.js";
import { actions, map } from "./list-actions.js";
import { check } from "./worlds.js";

// A ruleset's snapshots share long lists with the draft, and undo its writes when they are read. The plain version is
// the stock game, one finished state after another.

/** Lists of 250 to 270 members grow and shrink across the length from which they are shared. */
const filling = (count) =>
  Array.from({ length: count }, (_, index) => {
    const position = { x: index % 7, y: 5 + Math.floor(index / 7) };
    return [
      { type: "setTile", position, terrain: "litFloor" },
      { type: "spawnMonster", kind: "orc", position, control: "host" },
      { type: "setLight", id: `lamp-${index}`, position, radius: 1, intensity: 1 },
      { type: "addItem", item: { type: "other", name: "coin" }, to: { position } },
      { type: "addItem", item: { type: "other", name: "coin" }, to: { playerId: "ada" } },
    ];
  }).flat();

const textOf = ({ ruleset: _ruleset, data: _data, config: _config, map: _map, ...state }) => JSON.stringify(state);
const batches = fc.array(
  fc.array(
    fc.noBias(actions).filter(({ type }) => type !== "endTurn"),
    { maxLength: 3, minLength: 1 },
  ),
  { minLength: 120, maxLength: 150 },
);

test("each state that a function got is that of its moment, whenever it is read", () => {
  let got = [];
  const rules = defineRuleset({
    name: "test",
    actions: {
      batch: {
        input: z.object({ list: z.array(z.unknown()), peeks: z.boolean() }),
        apply: ({ state }, { list, peeks }) => {
          got.push(peeks ? structuredClone(state) : state);
          return list;
        },
      },
    },
    // With a reaction, a snapshot is taken before every action.
    on: { lightSet: () => [] },
  });
  const setup = { seed: 1, map, players: ["ada", "ben"].map((id) => ({ id, hp: 1e6 })) };
  let [undone, shared] = [0, 0];

  check(
    fc.tuple(fc.integer({ min: 250, max: 270 }), batches),
    ([count, lists]) => {
      got = [];
      const asBatches = lists.map((list, index) => ({ type: "test/batch", list, peeks: index % 7 === 0 }));
      const whole = rules.run(rules.createGame(setup), [...filling(count), ...asBatches], { onRefusal: "skip" });

      let { state, events } = run(createGame(setup), filling(count));
      for (const [index, list] of lists.entries()) {
        if (Object.getOwnPropertyDescriptor(got[index], "monsters").get) shared++;
        expect(textOf(got[index])).toBe(textOf(state));
        const next = run(state, list);
        if (next.refusal?.index > 0) undone++;
        if (next.refusal === undefined) [state, events] = [next.state, [...events, ...next.events]];
      }
      expect(textOf(whole.state)).toBe(textOf(state));
      expect(JSON.stringify(whole.events)).toBe(JSON.stringify(events));
    },
    8,
  );
  expect(Math.min(undone, shared)).toBeGreaterThan(50);
});
