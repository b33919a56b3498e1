import { describe, expect, it } from "vitest";
import * as classic from "zod";
import * as z from "zod/mini";
import { parseAction, parseMap, parsePlayerAction } from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { namesOf, REFUSED, rulesOn, say, write } from "../support/rulesets.js";
import { at } from "../support/scene.js";

const orc = { type: "spawnMonster", id: "orc", kind: "orc", position: at(1, 0) };

describe("an action of a ruleset's own", () => {
  const roll = ({ random }) => write({ roll: random() });
  const { rules, state } = rulesOn("@@..", {
    actions: {
      nested: { apply: () => [say("a"), false, [[say("b"), undefined], { type: "test/roll" }], say("c")] },
      roll: { apply: (context) => [roll(context)] },
      idle: { apply: () => undefined },
      refuses: { apply: ({ random }) => ({ code: "tooFar", message: `Go closer, by ${random() < 1}.` }) },
      failsFirst: { apply: (context) => [REFUSED, roll(context)] },
      failsLast: { apply: (context) => [roll(context), { ...orc, position: at(3, 0) }, say("a"), REFUSED] },
      failsInside: { apply: () => [say("a"), { type: "test/roll" }, { type: "test/failsLast" }] },
      wave: { byPlayers: true, apply: (_, { playerId }) => [say("wave", { playerId })] },
    },
    on: { announced: ({ data }) => [write({ heard: (data.heard ?? 0) + 1 })] },
  });

  it("performs its lists in order, however they nest", () => {
    const result = rules.step(state, { type: "test/nested" });
    expect(namesOf(result)).toEqual(["a", "b", "c"]);
    expect(result.state.data).toEqual({ roll: expect.any(Number), heard: 3 });
    expect(rules.step(state, { type: "test/idle" }).state).toBe(state);
  });

  it.each([
    ["refuses", { code: "tooFar", message: "Go closer, by true." }],
    ["failsFirst", { code: "noSuchLight" }],
    ["failsLast", { code: "noSuchLight" }],
    ["failsInside", { code: "noSuchLight" }],
  ])("that %s leaves nothing behind, not even its draws", (name, refusal) => {
    const action = { type: `test/${name}` };
    for (const result of [rules.step(state, action), rules.run(state, [action])]) {
      expect(result).toMatchObject({ events: [], refusal });
      expect(result.state).toBe(state);
    }
    const others = [say("first"), { type: "advance", ms: 0.5 }, { type: "test/roll" }, { ...orc, position: at(3, 0) }];
    const skipping = rules.run(
      state,
      others.flatMap((other) => [other, action]),
      { onRefusal: "skip" },
    );
    expect(skipping).toEqual({
      ...rules.run(state, others),
      refusals: [1, 3, 5, 7].map((index) => expect.objectContaining({ index })),
    });
  });

  it("draws from a stream that is the seed's and the ruleset's alone", () => {
    const rolls = (start) =>
      [1, 2].map((count) => rules.run(start, Array(count).fill({ type: "test/roll" })).state.data.roll);
    expect(new Set([...rolls(state), ...rolls(rules.createGame({ seed: 2 }))]).size).toBe(4);
    expect(rolls(rules.step(state, { ...orc, position: at(3, 0) }).state)).toEqual(rolls(state));
  });

  it("by players is refused for one who is unknown or dead", () => {
    const wave = (start, playerId) => rules.step(start, { type: "test/wave", playerId });
    const widowed = rules.step(state, { type: "damagePlayer", playerId: "player-2", amount: 999 }).state;
    expect(wave(widowed, "player-1").events[0].playerId).toBe("player-1");
    expect(wave(widowed, "player-2").refusal.code).toBe("playerDead");
    expect(wave(widowed, "dee").refusal.code).toBe("noSuchPlayer");
    expect(wave(rules.createGame({ seed: 1, players: [{ id: "solo" }] })).events[0].playerId).toBe("solo");
    expectError(() => wave(state), "invalidInput", /playerId: may be left out only/);
    expectError(() => wave(state, 7), "invalidInput", /playerId: got 7/);
  });

  it("is known to the ruleset's reducer, which ignores the actions of others", () => {
    const reducer = rules.createReducer(state);
    const first = reducer(undefined, { type: "other/nested" });
    expect(first).toEqual({ state, events: [] });
    expect(namesOf(reducer(first, { type: "test/nested" }))).toEqual(["a", "b", "c"]);
  });
});

describe.each([
  [
    "zod/mini",
    z.object({
      to: z.object({ x: z.int() }),
      hard: z._default(z.boolean(), false),
      marks: z.optional(z.array(z.string())),
    }),
  ],
  [
    "zod",
    classic.object({
      to: classic.object({ x: classic.int() }),
      hard: classic.boolean().default(false),
      marks: classic.string().array().optional(),
    }),
  ],
])("an input in %s", (_, input) => {
  const apply = (_context, given) => [say("got", { data: given })];
  const choices = ({ state }, playerId) =>
    state.players.filter(({ id }) => id !== playerId).map(({ position }) => ({ to: { x: position.x } }));
  const { rules, state } = rulesOn("@@", {
    actions: {
      toss: { input, byPlayers: true, oncePerTurn: true, apply, choices },
      drop: { input, apply, choices },
      rest: { apply },
    },
  });
  const toss = { type: "test/toss", to: { x: 1 } };
  const parsed = { ...toss, hard: false, playerId: "player-1" };

  it("is parsed for apply, for a host and for a client", () => {
    const { type: _type, ...given } = parsed;
    expect(rules.step(state, { ...toss, playerId: "player-1" }).events[0].data).toEqual(given);
    expect(rules.parseAction(toss)).toEqual({ ...toss, hard: false });
    expect(rules.parsePlayerAction(toss, "player-1")).toEqual({ ...parsed, paced: true });
    expect(rules.parsePlayerAction({ type: "lightTorch" }, "ada")).toEqual({
      type: "lightTorch",
      playerId: "ada",
      paced: true,
    });
  });

  it.each([
    [{ ...toss, hadr: true }, /hadr: unknown key, set to true\. Did you mean "hard"\?/],
    [{ type: "test/toss", too: { x: 1 } }, /too: unknown key.*Did you mean "to"\?/],
    [{ ...toss, to: { x: 1, y: 2 } }, /to\.y: unknown key/],
    [{ ...toss, to: { x: 1.5 } }, /to\.x: got 1\.5\. Use a whole number/],
    [{ ...toss, marks: Array(130_000).fill(0) }, /holds more than 10000 values/],
    [{ type: "test/tos" }, /Did you mean "test\/toss"\?/],
  ])("is strict: %#", (action, message) => {
    expectError(() => rules.parseAction(action), "invalidInput", message);
    expectError(() => rules.parsePlayerAction(action, "ada"), "invalidInput", message);
  });

  it("comes from a client only if it is by players, and only for themselves", () => {
    expectError(
      () => rules.parsePlayerAction({ ...toss, type: "test/drop" }, "ada"),
      "invalidInput",
      /type: got "test\/drop"/,
    );
    expectError(() => rules.parsePlayerAction(parsed, "ada"), "invalidInput", /the sender is "ada"/);
    expectError(() => rules.parseAction({ ...parsed, type: "test/drop" }), "invalidInput", /playerId: unknown key/);
    expectError(() => parseAction(toss), "invalidInput", /type: got "test\/toss"/);
    expectError(() => parsePlayerAction(toss, "ada"), "invalidInput", /type: got "test\/toss"/);
  });

  it("is offered by choices, to the living if it is by players", () => {
    const drop = { ...toss, type: "test/drop", hard: false };
    expect(rules.choices(state, "player-1")).toEqual([parsed, drop]);
    expect(
      rules.choices(rules.step(state, { type: "damagePlayer", playerId: "player-1", amount: 999 }).state, "player-1"),
    ).toEqual([drop]);
    expect(rules.actions).toEqual([
      { type: "test/toss", byPlayers: true, oncePerTurn: true, hasChoices: true },
      { type: "test/drop", byPlayers: false, oncePerTurn: false, hasChoices: true },
      { type: "test/rest", byPlayers: false, oncePerTurn: false, hasChoices: false },
    ]);
  });
});

describe("instead", () => {
  const { rules, state } = rulesOn("@...", {
    onFloor: () => [orc],
    actions: { stab: { apply: () => [{ type: "attackMonster", monsterId: "orc", damage: 1 }] } },
    instead: {
      attackMonster: (_, action) => [say(action.playerId), { ...action, damage: 3 }],
      movePlayer: ({ random }, { to }) =>
        random() < 1 && to.x === 3 ? { code: "lava", message: "Too hot." } : undefined,
      lightTorch: () => [],
      removePlayer: (_, action) => [say("farewell"), action],
      spawnMonster: () => false,
      announce: (_, action) => [say(`${"playerId" in action}`)],
    },
  });

  it("replaces an action from outside, which has its player filled in", () => {
    const { events } = rules.step(state, { type: "attackMonster", monsterId: "orc" });
    expect(events).toMatchObject([
      { name: "player-1" },
      { type: "playerAttacked" },
      { amount: 3 },
      { type: "monsterAlerted" },
      { type: "noiseEmitted" },
    ]);
    expect(namesOf(rules.step(state, say("nobody's")))).toEqual(["false"]);
  });

  it("is not called for the ruleset's own answers, nor for a player who is unknown or dead", () => {
    expect(rules.step(state, { type: "test/stab" }).events[1].amount).toBe(1);
    expect(rules.step(state, { type: "lightTorch", playerId: "dee" }).refusal.code).toBe("noSuchPlayer");
    const dead = rules.step(state, { type: "damagePlayer", amount: 999 }).state;
    expect(rules.step(dead, { type: "lightTorch" }).refusal.code).toBe("playerDead");
    expect(namesOf(rules.step(dead, { type: "removePlayer" }))).toEqual(["farewell", "playerRemoved"]);
  });

  it("lets the action pass if it returns nothing, and swallows it with an empty list", () => {
    const passed = rules.step(state, { type: "movePlayer", to: at(0.25, 0) }).state;
    expect(passed.players[0].position).toEqual(at(0.25, 0));
    expect(passed.ruleset.random).not.toEqual(state.ruleset.random);
    expect(rules.step(state, { type: "lightTorch" })).toEqual({ state, events: [] });
  });

  it.each([
    [{ type: "movePlayer", to: at(3, 0) }, "lava"],
    [{ type: "movePlayer", to: at(1, 0) }, "occupied"],
    [{ type: "attackMonster", monsterId: "elf" }, "noSuchMonster"],
  ])("is all or nothing: %j", (action, code) => {
    const result = rules.run(state, [action]);
    expect(result).toMatchObject({ events: [], refusal: { code } });
    expect(result.state).toBe(state);
  });

  it("is not blamed for the error of an action that passed", () => {
    expectError(() => rules.step(state, { ...orc, kind: "elf" }), "unknownKind", /^spawnMonster: kind/);
  });
});

it("a floor that was entered by a refused action is left again", () => {
  const { rules, state } = rulesOn("@...", {
    onFloor: ({ state }) => [orc, write({ depth: state.depth })],
    actions: { fall: { apply: () => [{ type: "enterFloor", map: parseMap("@.") }, REFUSED] } },
  });
  const walk = { type: "moveMonster", monsterId: "orc", to: at(3, 0) };
  expect(rules.run(state, [{ type: "test/fall" }, walk], { onRefusal: "skip" }).state).toEqual(
    rules.step(state, walk).state,
  );
});

it("a client's text is bounded even where the schema leaves it open, and the host's is not", () => {
  const input = z.object({ note: z.unknown() });
  const { rules, state } = rulesOn("@", {
    actions: { jot: { input, byPlayers: true, apply: (_, { note }) => [write({ note })] } },
  });
  const long = "x".repeat(100_000);
  for (const note of [long, { [long]: 1 }, Array(1000).fill("x".repeat(100))]) {
    const jot = { type: "test/jot", note };
    expectError(() => rules.parsePlayerAction(jot, "player-1"), "invalidInput", /test\/jot.*Send at most 100000/);
    expect(rules.step(state, jot).state.data.note).toEqual(note);
  }
  expect(rules.parsePlayerAction({ type: "test/jot", note: long.slice(100) }, "player-1").note).toHaveLength(99_900);
});
