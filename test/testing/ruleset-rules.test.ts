import { describe, expect, it } from "vitest";
import { createGame, defineRuleset, parseConfig, parseMap } from "../../src/index.js";
import { arbitraryActions, arbitraryConfig, arbitraryGame, checkRule } from "../../src/testing/index.js";
import { expectError } from "../support/errors.js";
import { errorOf, typesOf } from "../support/scene.js";
import { heist, heistDefinition } from "./heist.js";

const ruleset = heist;
const holds = () => true;

/** Runs the code in an error's message beside the ruleset, and returns what it defines. */
function paste({ message }, beside = ruleset) {
  const [code, variable] = message.match(/^\/\/ Paste this where (\w+) is[\s\S]*/m);
  const names = code.includes("before, events }") ? "before, action, result, events" : "before, action, result";
  return new Function(variable, `"use strict"; ${code}; return { ${names} };`)(beside);
}

describe("checkRule with a ruleset", () => {
  it("plays its actions often, and names those that it never tried", () => {
    const when = (_before, action) => action.type === "heist/douse";
    const paid = (before, _action, { state, refusal }) =>
      state.data.gold === before.data.gold + (refusal ? 0 : before.config.custom.bounty);
    const report = checkRule({ ruleset, when, whenEvent: "doused", holds: paid, runs: 50 });
    expect(report.checkedSteps).toBeGreaterThan(40);
    expect(report.neverTried).toEqual(["heist/bribe"]);
    expect(
      checkRule({ ruleset, holds, actions: [{ type: "heist/bribe", playerId: "player-1" }], runs: 1 }).neverTried,
    ).toEqual(["heist/douse", "heist/tax"]);
    expect(Object.keys(checkRule({ holds, runs: 2 }))).toEqual(["runs", "steps", "checkedSteps", "actions"]);
  });

  it("names them too when the rule never applied", () => {
    const when = (_before, action) => action.type === "heist/bribe";
    expectError(
      () => checkRule({ ruleset, when, holds, runs: 20 }),
      "ruleNeverApplied",
      /Never tried: "heist\/bribe"\./,
    );
  });

  describe("whose action never happens", () => {
    const shut = defineRuleset({
      name: "shut",
      actions: {
        knock: { byPlayers: true, apply: () => ({ code: "__proto__", message: "Nobody is in." }), choices: () => [{}] },
        ring: { byPlayers: true, apply: () => [], choices: () => [] },
      },
    });
    const rule = { ruleset: shut, holds, runs: 8 };

    it("fails, and says how each was refused", () => {
      const message = /never accepted in 8 games.*"shut\/knock": .*refused, \d+ as "__proto__".*"shut\/ring": no try/s;
      expectError(() => checkRule(rule), "ruleNeverApplied", message);
    });

    it("passes if it was not to be generated", () => {
      const actions = arbitraryActions({ ruleset: shut, weights: { "shut/knock": 0, "shut/ring": 0 } });
      expect(checkRule({ ...rule, actions }).neverTried).toEqual(["shut/knock", "shut/ring"]);
      const counts = checkRule({ ...rule, actions: [{ type: "shut/knock", playerId: "player-1" }] }).actions;
      expect(JSON.stringify(counts)).toBe('{"shut/knock":{"accepted":0,"refused":{"__proto__":8}}}');
    });
  });

  it("leaves the host out with actors: players", () => {
    const rule = { ruleset, runs: 40, holds: (before, _action, { state }) => state.data.gold >= before.data.gold };
    expect(checkRule({ ...rule, actors: "players" }).neverTried).toEqual(["heist/tax", "heist/bribe"]);
    expectError(() => checkRule(rule), "ruleBroken", /parseAction\(\{ type: "heist\/tax" \}\)/);
  });

  it("passes ruleset and actors on to an arbitraryActions that has none", () => {
    const actions = arbitraryActions({ tries: 60 });
    expect(checkRule({ ruleset, actors: "players", actions, holds, runs: 5 }).neverTried).toEqual([
      "heist/tax",
      "heist/bribe",
    ]);
  });

  it("does not throw for a sound ruleset, whatever the host does", () => {
    const config = arbitraryConfig({ ruleset });
    const weights = { enterFloor: 60, removePlayer: 9, removeEntity: 9, removeLight: 9, setConfig: 5 };
    const game = arbitraryGame({ ruleset, config });
    const actions = arbitraryActions({ ruleset, config, weights });
    expect(
      checkRule({ ruleset, game, actions, whenEvent: "floorEntered", holds, runs: 30 }).checkedSteps,
    ).toBeGreaterThan(20);
  });

  const state = ruleset.createGame({
    seed: 1,
    map: parseMap("@..>"),
    config: { custom: { bounty: 7 }, players: { hp: parseConfig().players.hp } },
    players: [{ data: JSON.parse('{"__proto__":{"x":1}}') }],
  });
  const usual = ruleset.parseConfig();
  const strongBats = { ...usual, monsters: { ...usual.monsters, bat: { ...usual.monsters.bat, hp: 99 } } };

  it.each([
    ["the default games", {}],
    ["its own knobs", { game: arbitraryGame({ ruleset, config: { custom: { alarm: { loud: true } } } }) }],
    [
      "a whole config, in which a kind differs from its parent",
      { game: arbitraryGame({ ruleset, config: strongBats }) },
    ],
    ["a state of the caller's", { game: state }],
  ])("prints code that reproduces the very step, for %s", (_, options) => {
    let lastBreach = {};
    const staysPoor = (before, action, result) => {
      if (result.state.data.gold === 0) return true;
      lastBreach = { before, action, result };
      return false;
    };
    const error = errorOf(() => checkRule({ ruleset, ...options, holds: staysPoor }));
    expect(error.message).toMatch(/const result = heist\.step\(before, action\)/);
    expect(paste(error)).toEqual(lastBreach);
  });

  it.each([
    ["night-shift 2", "nightShift2"],
    ["game", "ruleset"],
    ["class", "ruleset"],
    ["1\n\u001b`", "ruleset"],
  ])("gives the ruleset %j a variable that compiles", (name, variable) => {
    const odd = defineRuleset({ name });
    const error = errorOf(() => checkRule({ ruleset: odd, holds: () => false }));
    expect(error.message).toContain(`${variable}.createGame(`);
    expect(paste(error, odd).before.ruleset.name).toBe(name);
  });

  it("shows the smallest game in which one of its functions fails, and keeps the cause", () => {
    const cause = new RangeError("too rich");
    const onTurn = ({ data }) => {
      if (data.gold > 0) throw cause;
    };
    const faulty = defineRuleset({ ...heistDefinition, onTurn });
    const error = errorOf(() => checkRule({ ruleset: faulty, holds }));
    expect([error.code, error.cause]).toEqual(["rulesetFailed", cause]);
    expect(error.message).toMatch(/the ruleset failed in game \d+ of seed 1: heist: onTurn failed.*too rich/);
    expect(errorOf(() => paste(error, faulty)).cause).toBe(cause);
  });

  it("passes on an error in choices", () => {
    const faulty = defineRuleset({ name: "faulty", actions: { go: { apply: () => [], choices: () => 7 } } });
    expectError(() => checkRule({ ruleset: faulty, holds }), "rulesetFailed", /actions\.go\.choices/);
  });

  it.each([
    [{ game: state }, "rulesetRequired", /checkRule: game: .*"heist"\. Pass that as the option ruleset/],
    [{ game: arbitraryGame({ ruleset }) }, "rulesetRequired", /Pass that as the option ruleset/],
    [{ ruleset, game: arbitraryGame() }, "invalidInput", /give arbitraryGame that ruleset too/],
    [{ actions: arbitraryActions({ ruleset }) }, "invalidInput", /differ in the option ruleset/],
    [
      { actors: "players", actions: arbitraryActions({ actors: "all" }) },
      "invalidInput",
      /differ in the option actors/,
    ],
    [{ whenEvent: 7 }, "invalidInput", /whenEvent: got 7/],
  ])("refuses options that do not fit: %#", (options, code, message) => {
    expectError(() => checkRule({ holds, ...options }), code, message);
  });
});

describe("a rule over time", () => {
  const announce = (name) => ({ type: "announce", name });
  const script = { game: createGame({ seed: 1 }), actions: ["a", "b", "a", "c"].map(announce), runs: 2 };

  it("gets the events before each step, of this game alone, in a list that stays as it was", () => {
    const seen = [];
    const note = (...given) => seen.push(given.at(-1)) > 0;
    checkRule({ ...script, when: note, holds: note });
    const once = ["", "a", "ab", "aba"].flatMap((names) => [names, names]);
    expect(seen.map(({ events }) => events.map(({ name }) => name).join(""))).toEqual([...once, ...once]);
  });

  it("knows of the warnings that a generated game begins with", () => {
    const warned = (_before, _action, step, { events }) =>
      step.events
        .filter(({ type }) => type === "huntStarted")
        .every(({ entityId }) =>
          [...events, ...step.events].some(
            (event) => event.type === "huntWarningStarted" && event.entityId === entityId,
          ),
        );
    expect(checkRule({ whenEvent: "huntStarted", holds: warned, runs: 40 }).checkedSteps).toBeGreaterThan(15);
  });

  it("counts only the steps that emit whenEvent and also meet when", () => {
    const counted = (options) => checkRule({ ...script, runs: 1, holds, ...options }).checkedSteps;
    const when = (_before, _action, { events }) => events.length > 0;
    expect([{ whenEvent: "announced" }, { whenEvent: "a" }, { whenEvent: "a", when }].map(counted)).toEqual([4, 2, 1]);
  });

  it("tells a whenEvent that never came from a when that never held", () => {
    const unmet = (options) => () => checkRule({ holds, runs: 5, ...options });
    expectError(
      unmet({ whenEvent: "playerMove" }),
      "ruleNeverApplied",
      /whenEvent "playerMove".*Did you mean "playerMoved"/,
    );
    expectError(
      unmet({ whenEvent: "playerMoved", when: () => false }),
      "ruleNeverApplied",
      /checkRule: when was never/,
    );
  });

  it("is shrunk to a case that keeps the past which it needs, and that defines events", () => {
    let lastBreach = {};
    const dousesOnce = (before, action, result, { events }) => {
      if (!events.some(({ name }) => name === "doused")) return true;
      lastBreach = { before, action, result, events };
      return false;
    };
    const error = errorOf(() => checkRule({ ruleset, whenEvent: "doused", holds: dousesOnce }));
    expect(error.message).toContain("holds(before, action, result, { events })");
    expect(error.message.match(/heist\/douse/g)).toHaveLength(2);
    expect(paste(error)).toEqual(lastBreach);
    expect(typesOf(lastBreach.result)).toContain("announced");
  });
});
