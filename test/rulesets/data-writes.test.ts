import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as classic from "zod";
import * as z from "zod/mini";
import { createGame, defineRuleset, limits, run, setData } from "../../src/index.js";
import { faultsAsWritten } from "../../src/rulesets/user-schemas.js";
import { forAll, throughJson } from "../properties/games.js";
import { REFUSED, say, write } from "../support/rulesets.js";

const shape = { low: z._default(z.int(), 1), high: z._default(z.int(), 5), note: z.optional(z.string()) };
const isOrdered = ({ low, high }) => low <= high;

const writes = fc.array(
  fc.record({
    type: fc.constant("setData"),
    data: fc.dictionary(
      fc.constantFrom("low", "high", "note", "other", "7", "__proto__"),
      fc.constantFrom(0, 3, 9, "text"),
      {
        maxKeys: 2,
      },
    ),
    remove: fc.subarray(["low", "note", "other", "constructor"], { maxLength: 1 }),
  }),
  { minLength: 10 },
);

it.each([
  ["a plain object", z.object(shape)],
  ["a strict one", z.strictObject(shape)],
  ["a loose one", z.looseObject(shape)],
  ["one with a catchall", classic.object(shape).catchall(classic.int())],
  ["a check across keys", z.object(shape).check(z.refine(isOrdered))],
  ["such a check in classic zod", classic.object(shape).refine(isOrdered)],
])("a write is taken just when the whole data would then fit: %s", (_, schema) => {
  const rules = defineRuleset({ name: "test", data: schema, on: { announced: () => [] } });
  const start = rules.createGame({ seed: 1 });
  const outcomes = new Set();
  forAll(writes, 50, (actions) => {
    let { data } = start;
    const refused = [];
    for (const [index, action] of actions.entries()) {
      const next = { ...data, ...action.data };
      for (const key of action.remove) delete next[key];
      const fits = faultsAsWritten(schema, next).length === 0;
      if (fits) data = next;
      else refused.push(index);
      outcomes.add(fits);
    }
    const { state, refusals } = rules.run(start, actions, { onRefusal: "skip" });
    expect([JSON.stringify(state.data), refusals.map(({ index }) => index)]).toEqual([JSON.stringify(data), refused]);
  });
  expect(outcomes.size).toBe(2);
});

it("a write does not check the keys that it leaves alone, nor does a refusal", () => {
  let checks = 0;
  const watched = z._default(z.int().check(z.refine(() => ++checks)), 0);
  const rules = defineRuleset({ name: "test", data: z.object({ ...shape, watched }) });
  const state = rules.createGame({ seed: 1 });
  checks = 0;
  const { refusals } = rules.run(state, [write({ low: 2 }), write({ low: "none" })], { onRefusal: "skip" });
  expect([checks, refusals.length]).toEqual([0, 1]);
  rules.step(state, write({ watched: 1 }));
  expect(checks).toBe(1);
});

describe.each([undefined, { playerId: "player-1" }])("many writes in one run to the data of %j", (of) => {
  const dataIn = (state) => (of ? state.players[0] : state).data;
  const got = [];
  const rules = defineRuleset({
    name: "test",
    actions: { fail: { apply: () => [write({ undone: 1 }, of), REFUSED] } },
    on: { announced: ({ state, before }) => void got.push(before, state) },
  });
  const start = rules.step(rules.createGame({ seed: 1, players: [{}] }), write({ a: [0] }, of)).state;

  it("change no state that a function got, and leave nothing of an action that was undone", () => {
    const actions = [write({ b: 1 }, of), say("look"), write({ c: 2 }, of), { type: "test/fail" }, write({ d: 3 }, of)];
    const { state } = rules.run(start, actions, { onRefusal: "skip" });
    const all = [start, ...got, state].map(dataIn);
    expect(all).toEqual([{ a: [0] }, { a: [0], b: 1 }, { a: [0], b: 1 }, { a: [0], b: 1, c: 2, d: 3 }]);
    expect(all.every(Object.isFrozen)).toBe(true);
  });

  it("freeze all of the new data, and none of a state that came through JSON", () => {
    const thawed = throughJson(start);
    const { state } = rules.run(thawed, [write({ b: 1 }, of), write({ c: 1 }, of)]);
    expect([dataIn(state).a, dataIn(thawed).a].map(Object.isFrozen)).toEqual([true, false]);
  });
});

it("a key named __proto__ is a key like any other", () => {
  const data = JSON.parse('{"__proto__":{"a":1}}');
  const { state } = run(createGame({ seed: 1 }), [write({ b: 1 }), write(data)]);
  expect([JSON.stringify(state.data), state.data.a]).toEqual(['{"b":1,"__proto__":{"a":1}}', undefined]);
});

it("a write is refused if the data would then hold more values than a save may", () => {
  const half = new Array(limits.dataValues / 2 - 2).fill(0);
  const { state } = run(createGame({ seed: 1 }), [write({ a: half }), write({ b: half }), write({ c: 0 })]);
  expect(Object.keys(state.data)).toEqual(["a", "b", "c"]);
  expect(setData(state, { data: { d: 0 } }).refusal).toMatchObject({ code: "invalidData" });
  expect(setData(state, { data: { d: 0 }, remove: ["c"] }).refusal).toBeUndefined();
});
