import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import * as wardlight from "../../src/index.js";
import { freeze } from "../properties/games.js";
import { expectError } from "../support/errors.js";
import { rulesOn, say, write } from "../support/rulesets.js";
import { at, errorOf, gameOn } from "../support/scene.js";

const { defineRuleset, hashState, parseMap } = wardlight;
const wait = { type: "advance", ms: 1000 };
const cause = new TypeError("no \u001b[2J gold");
const ring = [];
ring.push(ring);

/** Each function by its name: how it is defined, what calls it, and when. */
const FUNCTIONS = {
  "actions.act.apply": [(apply) => ({ actions: { act: { apply } } }), { type: "test/act" }, 0],
  "instead.lightTorch": [(lightTorch) => ({ instead: { lightTorch } }), { type: "lightTorch" }, 0],
  "on.announced": [(announced) => ({ on: { announced } }), say("a"), 0],
  onFloor: [
    (hook) => ({ onFloor: ({ state }) => state.depth > 4 && hook() }),
    { type: "enterFloor", map: parseMap("@.") },
    0,
  ],
  onTick: [(onTick) => ({ onTick }), wait, 100],
  onTurn: [(onTurn) => ({ onTurn }), wait, 1000],
};

const throwing = (thrown) => () => {
  throw thrown;
};

const FAULTS = {
  throws: [throwing(cause), /it threw TypeError: no \\u001b\[2J gold/],
  "throws a text": [throwing("oops"), /it threw "oops"/],
  "returns a promise": [async () => [], /it returned a promise/],
  "returns a promise that fails": [async () => throwing(cause)(), /it returned a promise/],
  "lists a promise": [() => [Promise.reject(cause)], /it returned a promise/],
  "returns a number": [() => 7, /it returned 7\. Return a list of actions/],
  "returns null": [() => null, /it returned null/],
  "returns one action": [() => write({ a: 1 }), /it returned an object\. Return a list/],
  "returns half a refusal": [() => ({ code: "no" }), /may return \{ code, message \}: two strings/],
  "lists a refusal": [() => [{ code: "no", message: "No." }], /action 0 is a refusal/],
  "lists a text": [() => [write({ a: 1 }), "run"], /action 1: got "run"/],
  "misspells an action": [() => [{ type: "setDate" }], /action 0: type: got "setDate"\. Did you mean "setData"\?/],
  "gives a wrong input": [() => [{ type: "removeLight" }], /action 0 \(removeLight\): id: got nothing/],
  "spawns an unknown kind": [
    () => [write({ a: 1 }), { type: "spawnMonster", kind: "elf", position: at(1, 0) }],
    /kind: got "elf"/,
  ],
  advances: [() => [wait], /only the host moves the clock\. Remove this advance/],
  "ends the turn": [() => [[{ type: "endTurn" }]], /only the host moves the clock\. Remove this endTurn/],
  "returns a list that holds itself": [() => ring, /holds itself/],
};

describe.each(Object.entries(FUNCTIONS))("%s is named, and the state is unharmed,", (name, [define, action, atMs]) => {
  it.each(Object.entries(FAULTS))("if it %s", (_, [hook, message]) => {
    const { rules, state } = rulesOn("@.", define(hook));
    const hash = hashState(freeze(state));
    const error = errorOf(() => rules.step(state, action));
    expect(error.message).toMatch(message);
    expect(error.message).toContain(`test: ${name} failed at ${atMs} ms: `);
    expect([error.code, hashState(state)]).toEqual(["rulesetFailed", hash]);
  });

  it("and the error keeps its cause", () => {
    const { rules, state } = rulesOn("@.", define(throwing(cause)));
    for (const call of [
      () => rules.step(state, action),
      () => rules.run(state, [action]),
      () => rules.recordReplay(state, [action]),
    ])
      expect(errorOf(call).cause).toBe(cause);
  });
});

it("only apply and instead may refuse", () => {
  const { rules, state } = rulesOn("@", { onTick: () => ({ code: "no", message: "No." }) });
  expectError(() => rules.step(state, wait), "rulesetFailed", /Only apply and instead may return/);
});

it("the innermost function is the one that is named", () => {
  const { rules, state } = rulesOn("@", {
    onTick: () => [{ type: "test/act" }],
    actions: { act: { apply: throwing(cause) } },
  });
  expectError(() => rules.step(state, wait), "rulesetFailed", /^test: actions\.act\.apply failed at 100 ms: it threw/);
});

it("actions and floors that call themselves are stopped", () => {
  const { rules, state } = rulesOn("@", { actions: { act: { apply: () => [{ type: "test/act" }] } } });
  expectError(
    () => rules.step(state, { type: "test/act" }),
    "rulesetFailed",
    /actions\.act\.apply .* more than 64 deep/,
  );
  expectError(
    () => rulesOn("@", { onFloor: () => [{ type: "enterFloor", map: null }] }),
    "rulesetFailed",
    /onFloor .* more than 64 deep/,
  );
});

it.each([
  [throwing(cause), /it threw TypeError/],
  [async () => [], /it returned a promise/],
  [() => new Set(), /got an instance of "Set"|it returned an object/],
  [() => [() => 1], /got a function/],
])("view and choices are named too: %#", (hook, message) => {
  const { rules, state } = rulesOn("@", { view: hook, actions: { act: { apply: () => [], choices: hook } } });
  expectError(
    () => rules.viewFor(state),
    "rulesetFailed",
    new RegExp(`^test: view failed at 0 ms: .*(${message.source})`),
  );
  expectError(
    () => rules.choices(state),
    "rulesetFailed",
    new RegExp(`^test: actions.act.choices failed .*(${message.source})`),
  );
});

it("so is a schema that throws", () => {
  const schema = z.object({ a: z.optional(z.int().check(z.refine(throwing(cause)))) });
  const { rules, state } = rulesOn("@", {
    knobs: schema,
    data: schema,
    actions: { act: { input: schema, apply: () => [] } },
  });
  expectError(() => rules.step(state, write({ a: 1 })), "rulesetFailed", /^test: data failed at 0 ms: it threw/);
  expectError(() => rules.parseConfig({ custom: { a: 1 } }), "rulesetFailed", /^test: knobs failed: it threw/);
  expectError(
    () => rules.parseAction({ type: "test/act", a: 1 }),
    "rulesetFailed",
    /^test: actions\.act\.input failed/,
  );
});

describe("a ruleset's state", () => {
  const { rules, state } = rulesOn("@.", {
    onFloor: () => [{ type: "spawnEntity", id: "ghost", kind: "spirit", position: at(1, 0) }],
  });

  it("is played by no plain function", () => {
    const { endTurn, setData, step, run, createReducer, recordReplay } = wardlight;
    for (const play of [
      endTurn,
      setData,
      createReducer,
      (it) => step(it, wait),
      (it) => run(it, []),
      (it) => recordReplay(it, []),
    ])
      expectError(() => play(state), "rulesetRequired", /this state belongs to the ruleset "test"/);
  });

  it("is played by no other ruleset or version, and its ruleset plays no other state", () => {
    expectError(() => defineRuleset({ name: "other" }).step(state, wait), "rulesetRequired", /the ruleset "test"/);
    expectError(
      () => defineRuleset({ name: "test", version: 2 }).run(state, []),
      "rulesetRequired",
      /version 1 .* version 2\. Open it/,
    );
    for (const call of [rules.viewFor, rules.choices, rules.createReducer, (it) => rules.step(it, wait)])
      expectError(() => call(gameOn("@")), "invalidInput", /this state belongs to no ruleset/);
  });

  it("is taken by the queries", () => {
    const result = rules.step(state, wait);
    expect(wardlight.possibleKinds(state.config, wardlight.eventsFor(state, result), "ghost")).toHaveLength(6);
    expect(wardlight.possibleKinds(JSON.parse(JSON.stringify(state.config)), [], "ghost")).toHaveLength(6);
    expect(wardlight.computeLightMap(state).brightness).toHaveLength(2);
  });
});

it.each([
  [{ name: undefined }, /name: got nothing/],
  [{ name: "a/b" }, /name: holds a slash/],
  [{ version: 0 }, /version: got 0/],
  [{ onTik: () => [] }, /onTik: unknown key.*Did you mean "onTick"\?/],
  [{ onTick: [] }, /onTick: got a list of 0\. Use a function/],
  [{ on: { monsterDead: () => [] } }, /on\.monsterDead: unknown key.*Did you mean "monsterDied"\?/],
  [{ instead: { advance: () => [] } }, /instead\.advance: unknown key/],
  [{ data: { gold: z.int() } }, /data: got an object\. Use z\.object/],
  [{ actions: { act: {} } }, /actions\.act\.apply: got nothing/],
  [{ actions: { "a/b": { apply: () => [] } } }, /holds a slash/],
  [
    { actions: { act: { apply: () => [], input: z.object({ playerId: z.string() }) } } },
    /actions\.act\.input: defines type, playerId or paced/,
  ],
  [
    { actions: { act: { apply: () => [], input: z.object({ type: z.string() }) } } },
    /actions\.act\.input: defines type, playerId or paced/,
  ],
])("a wrong definition is an error at once: %#", (definition, message) => {
  expectError(() => defineRuleset({ name: "test", ...definition }), "invalidInput", message);
});
