import fc from "fast-check";
import { afterEach, describe, expect, it } from "vitest";
import * as wardlight from "../../src/index.js";
import { arbitraryActions, arbitraryConfig, arbitraryGame, checkRule } from "../../src/testing/index.js";
import { expectError } from "../support/errors.js";
import { after, at, errorOf, gameOn, typesOf } from "../support/scene.js";

const { createGame, entityStatus } = wardlight;

/** Runs the code in an error's message, and returns what it defines. */
function paste({ message }) {
  const [, names, body] = message.match(/^import \{(.*)\} from "wardlight";$([\s\S]*)/m);
  return new Function("wardlight", `const {${names}} = wardlight; ${body}; return { game, before, action, result };`)(
    wardlight,
  );
}

const never = (type) => (_before, _action, step) => !typesOf(step).includes(type);

describe("a rule that holds", () => {
  it("passes, even when its moment is as rare as a catch under sage, and tells how often it was put to the test", () => {
    const report = checkRule({
      when: (before, action) =>
        action.type === "catchPlayer" &&
        before.entities.some(({ id }) => id === action.entityId && entityStatus(before, id).blinded),
      holds: never("playerDied"),
    });
    expect(report.runs).toBe(200);
    expect(report.checkedSteps).toBeGreaterThan(5);
    expect(report.steps).toBeGreaterThan(100 * report.checkedSteps);
  });

  it("is checked on the same games for the same seed, and on others for another", () => {
    const stepsWith = (seed) => checkRule({ holds: () => true, seed, runs: 5 }).steps;
    expect(stepsWith(3)).toBe(stepsWith(3));
    expect(stepsWith(3)).not.toBe(stepsWith(4));
  });

  it("is asked only about the steps that meet when", () => {
    const asked = [];
    const actions = [{ type: "advance", ms: 5 }, { type: "endTurn" }, { type: "advance", ms: 7 }];
    const report = checkRule({
      game: createGame({ seed: 1 }),
      actions,
      runs: 1,
      when: (_before, action) => action.type === "advance",
      holds: (before, _action, step) => void asked.push([before.timeMs, step.state.timeMs]),
    });
    expect(asked).toEqual([
      [0, 5],
      [1000, 1007],
    ]);
    expect(report).toMatchObject({ runs: 1, steps: 3, checkedSteps: 2 });
  });

  it("counts the steps of each type as accepted, or as refused by code", () => {
    const [light, douse] = [{ type: "lightTorch" }, { type: "douseTorch" }];
    const game = createGame({ seed: 1, players: [{ inventory: [{ type: "torch" }] }] });
    expect(checkRule({ game, actions: [douse, light, douse, douse], runs: 2, holds: () => true }).actions).toEqual({
      douseTorch: { accepted: 2, refused: { [wardlight.step(game, douse).refusal.code]: 4 } },
      lightTorch: { accepted: 2, refused: {} },
    });
  });

  it("lists a type that was to be generated even if no step had it", () => {
    const actions = arbitraryActions({ types: ["endTurn", "spawnMonster"], tries: 9 });
    const report = checkRule({ game: createGame({ seed: 1 }), actions, runs: 2, holds: () => true });
    expect(report.actions).toEqual({
      endTurn: { accepted: report.steps, refused: {} },
      spawnMonster: { accepted: 0, refused: {} },
    });
  });

  it("gets actions that fit each game, from any arbitraryActions", () => {
    const actions = arbitraryActions({ weights: { spawnMonster: 50, setTile: 50 } });
    expect(
      checkRule({ game: arbitraryGame({ map: null }), actions, runs: 10, holds: () => true }).steps,
    ).toBeGreaterThan(10);
  });

  it("fails if when is never met, or if there are no steps at all", () => {
    const unmet = errorOf(() => checkRule({ when: () => false, holds: () => true, runs: 3 }));
    expect([unmet.code, unmet.message]).toEqual([
      "ruleNeverApplied",
      expect.stringMatching(/when was never met in \d+ steps of 3 games/),
    ]);
    expect(errorOf(() => checkRule({ actions: [], holds: () => true })).code).toBe("ruleNeverApplied");
  });
});

describe("a rule that breaks", () => {
  const ownGame = after(
    gameOn("#@..+..#", { config: { entities: { 'my "ghost"\u2028': { extends: "mare", salt: "ignored" } } } }),
    { type: "spawnEntity", id: "\u001b[31m`x`", kind: 'my "ghost"\u2028', position: at(2, 0) },
    { type: "advance", ms: 1234.5 },
  );
  const ownActions = fc.array(fc.nat(3000).map((ms) => ({ type: "advance", ms })));

  it.each([
    ["the default games", { holds: never("entityBlinded") }],
    [
      "varied configs",
      { game: arbitraryGame({ config: arbitraryConfig() }), holds: (before) => before.config.hunt.warningMs === 3000 },
    ],
    ["games without a map", { game: arbitraryGame({ map: null }), holds: never("saltTriggered") }],
    ["the equipment phase", { game: arbitraryGame({ phase: "equipment" }), holds: never("huntStarted") }],
    [
      "a kind that is added in mid-game",
      {
        actions: arbitraryActions({
          types: ["setConfig", "spawnEntity"],
          config: { entities: { imp: { extends: "mare" } } },
        }),
        holds: (_before, action) => action.kind !== "imp",
      },
    ],
    ["a state of the caller's", { game: ownGame, holds: never("doorOpened") }],
    [
      "arbitraries of the caller's",
      { game: fc.constant(ownGame), actions: ownActions, holds: (_b, _a, step) => step.state.turn < 4 },
    ],
  ])("prints code that reproduces the very step, for %s", (_, rule) => {
    let lastBreach = {};
    const holds = (before, action, result) => {
      if (rule.holds(before, action, result)) return true;
      lastBreach = { before, action, result };
      return false;
    };
    const error = errorOf(() => checkRule({ ...rule, holds }));
    const { game: _game, ...pasted } = paste(error);
    expect(error.code).toBe("ruleBroken");
    expect(pasted).toEqual(lastBreach);
    expect(error.message.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u2028]/u);
  });

  it("is shrunk to a bare game and the actions that it needs", () => {
    const error = errorOf(() => checkRule({ holds: never("torchDoused") }));
    const { game, before, action } = paste(error);
    expect(game.map.rows.join("")).toBe(".".repeat(64));
    expect([before.players.length, before.monsters.length, before.timeMs, action.type]).toEqual([
      1,
      0,
      0,
      "douseTorch",
    ]);
    expect(error.message.match(/type: "(?!torch)/g).length).toBeLessThanOrEqual(3);
  });

  it("is broken by an assertion too, and quotes it", () => {
    const { message } = errorOf(() => checkRule({ holds: (_b, _a, step) => expect(step.state.turn).toBe(0) }));
    expect(message).toMatch(/holds threw AssertionError: expected \d+ to be \+0/);
  });

  it("says so if when throws", () => {
    const { message } = errorOf(() =>
      checkRule({ when: (before) => entityStatus(before, "ghost").blinded, holds: () => true }),
    );
    expect(message).toMatch(/when threw WardlightError: .*"ghost"/);
  });

  it("says so if it breaks only some of the time", () => {
    let calls = 0;
    const rule = { game: createGame({ seed: 1 }), actions: [{ type: "endTurn" }], holds: () => calls++ > 0 };
    expect(errorOf(() => checkRule(rule)).message).toMatch(/Asked again about the same steps, it answered otherwise/);
  });

  it.each([
    ["a count of steps", (memory) => () => ++memory.count < 300],
    ["a count of events", (memory) => (_b, _a, step) => !typesOf(step).includes("torchLit") || ++memory.count <= 3],
    [
      "the last step's time",
      (memory) => (_before, _action, step) => {
        const last = memory.count;
        memory.count = step.state.timeMs;
        return step.state.timeMs >= last;
      },
    ],
    [
      "the last action of this game",
      (memory) => (before, action, step) => {
        const repeated = memory.state === before && memory.type === action.type;
        Object.assign(memory, { state: step.state, type: action.type });
        return !repeated;
      },
    ],
  ])("shows no smallest case for a rule that remembers %s", (_, ruleWith) => {
    const { code, message } = errorOf(() => checkRule({ holds: ruleWith({ count: 0 }) }));
    expect(code).toBe("ruleBroken");
    expect(message).toMatch(/broke in game \d+ of seed 1: holds returned false.*a variable outside them/s);
    expect(message).not.toContain("import {");
  });

  it("keeps the breach when a smaller game cannot take the caller's actions", () => {
    const game = fc.integer({ min: 1, max: 1000 }).map((width) => gameOn(`@${".".repeat(width)}`));
    const actions = [{ type: "setTile", position: at(3, 0), terrain: "wall" }];
    const error = errorOf(() => checkRule({ game: fc.noBias(game), actions, holds: () => false }));
    expect(error.code).toBe("ruleBroken");
    expect(paste(error).action).toEqual(actions[0]);
  });
});

describe("shrinking", () => {
  const game = gameOn("@..");
  const actions = arbitraryActions({ types: ["endTurn", "updatePlayer"], weights: { updatePlayer: 500 }, tries: 700 });

  it("stops at its budget, says so, and gives a case that is far smaller than the first and still breaks the rule", () => {
    const errorWith = (shrinkSteps) => {
      let asked = 0;
      const holds = (_before, _action, { state }) => ++asked > 0 && state.turn < 4;
      return Object.assign(
        errorOf(() => checkRule({ game, actions, holds, shrinkSteps })),
        { asked },
      );
    };
    const [first, shrunk] = [0, 4000].map(errorWith);
    expect(shrunk.message).toMatch(/stopped at its budget of 4000 steps\. Raise shrinkSteps/);
    // The case at hand is finished when the budget runs out, in each of the two stages.
    expect(shrunk.asked - first.asked).toBeLessThan(4000 + 2 * 700);
    expect(shrunk.message.length).toBeLessThan(first.message.length / 5);
    expect([first, shrunk].map((error) => paste(error).result.state.turn)).toEqual([4, 4]);
  });

  it("ends even if the caller's arbitrary shrinks for ever, to cases without a step", () => {
    function* empties() {
      for (;;) yield new fc.Value([], undefined);
    }
    const endless = Object.assign(fc.constant([{ type: "endTurn" }]), { shrink: () => fc.stream(empties()) });
    expectError(
      () => checkRule({ game, actions: endless, holds: () => false, shrinkSteps: 99 }),
      "ruleBroken",
      /budget/,
    );
  });

  it("says nothing of a budget that was enough", () => {
    expect(errorOf(() => checkRule({ holds: () => false })).message).not.toMatch(/budget/);
  });
});

describe("under fast-check's global settings", () => {
  afterEach(() => {
    fc.resetConfigureGlobal();
  });

  const game = gameOn("@..");
  const varied = { game, actions: arbitraryActions({ tries: 5 }), runs: 20, holds: () => true };
  const fixed = { ...varied, actions: [{ type: "endTurn" }] };
  const under = (settings, rule) => () => {
    fc.configureGlobal(settings);
    return checkRule(rule);
  };

  /** The first game alone outlasts a limit of 500 ms. fast-check keeps the real `Date.now`, so this has to wait. */
  const slow = { ...fixed, holds: () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 510) };

  it.each([
    { ignoreEqualValues: true },
    { skipEqualValues: true },
    { numRuns: 1, seed: 9 },
    { path: "15" },
    { examples: [["of another property"]] },
    { asyncReporter: async () => {} },
    { plugins: [fc.interruptAfterTimeLimit(0)] },
  ])("the same games are played with %o", (settings) => {
    const usual = checkRule(varied);
    expect(under(settings, varied)()).toEqual(usual);
  });

  it("the report counts only the games that were played", () => {
    expect(under({ ignoreEqualValues: true }, fixed)()).toMatchObject({ runs: 1, steps: 1 });
    expect(under({ interruptAfterTimeLimit: 500 }, slow)()).toMatchObject({ runs: 1, steps: 1 });
  });

  it.each([
    [{ interruptAfterTimeLimit: 0 }, fixed, /interruptAfterTimeLimit let only 0 of 20/],
    [{ interruptAfterTimeLimit: 500, markInterruptAsFailure: true }, slow, /let only 1 of 20/],
    [{ skipAllAfterTimeLimit: 0, maxSkipsPerRun: 1 }, fixed, /skipAllAfterTimeLimit.* let only 0 of 20/],
    [{ skipEqualValues: true, maxSkipsPerRun: 1 }, fixed, /skipEqualValues let only 1 of 20/],
  ])("it fails where fast-check would: %o", (settings, rule, message) => {
    expectError(under(settings, rule), "limitExceeded", message);
  });

  it("a broken rule has the same smallest case", () => {
    const broken = { ...varied, holds: (_before, _action, { state }) => state.turn === 0 };
    const usual = errorOf(() => checkRule(broken)).message;
    expect(errorOf(under({ endOnFailure: true, ignoreEqualValues: true }, broken)).message).toBe(usual);
  });
});

it.each([
  [{}, "invalidInput", /holds: got nothing\. Use a function/],
  [{ holds: () => true, run: 5 }, "invalidInput", /Did you mean "runs"/],
  [{ holds: () => true, runs: 0 }, "invalidInput", /runs: got 0/],
  [{ holds: async () => false, runs: 3 }, "invalidInput", /holds: got a promise/],
  [{ when: async () => false, holds: () => true, runs: 3 }, "invalidInput", /when: got a promise/],
  [{ holds: () => true, game: { seed: 1 } }, "invalidInput", /checkRule: game: expected a game state/],
  [{ holds: () => true, actions: [{ type: "advance" }] }, "invalidInput", /ms: got nothing/],
  [{ holds: () => true, actions: [{ type: "spawnEntity", kind: "elf", position: at(0, 0) }] }, "unknownKind", /"elf"/],
])("does not blame the rule for a bad call: %j", (rule, code, message) => {
  expectError(() => checkRule(rule), code, message);
});
