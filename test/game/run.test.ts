import { describe, expect, it } from "vitest";
import { createReducer, parsePlayerAction, run, step } from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { at, errorOf, gameOn, typesOf } from "../support/scene.js";

const state = gameOn("@..#", { players: [{ inventory: [{ type: "torch" }] }] });
const light = { type: "lightTorch" };
const douse = { type: "douseTorch" };

describe("step", () => {
  it("answers a forbidden move with the same state and no events", () => {
    const result = step(state, douse);
    expect(result).toEqual({ state, events: [], refusal: { code: "notLit", message: "The torch is not lit." } });
    expect(result.state).toBe(state);
  });

  it("shares all that did not change", () => {
    const next = step(state, light).state;
    expect(Object.keys(state).filter((key) => next[key] !== state[key])).toEqual(["players"]);
    expect(step(state, { type: "advance", ms: 0 }).state).toBe(state);
  });

  it.each([
    [null, /got null\. Use an object with a type/],
    ["endTurn", /got "endTurn"\. Use an object with a type/],
    [{}, /type: got nothing\. Use one of/],
    [{ type: "endturn" }, /Did you mean "endTurn"/],
    [{ type: "advance", ms: Number.NaN }, /\(advance\): ms: got NaN\. Use a finite number/],
    [{ type: "advance", ms: "5" }, /ms: got "5"/],
    [{ type: "advance", ms: 5, mss: 1 }, /mss: unknown key/],
    [{ type: "movePlayer", to: { x: 1 } }, /to\.y: got nothing/],
  ])("throws for the malformed action %j", (action, message) => {
    expectError(() => step(state, action), "invalidInput", message);
  });

  it("tells a Step from a state", () => {
    expect(errorOf(() => step(step(state, light), douse)).message).toMatch(/Pass its \.state/);
  });
});

describe("run", () => {
  it("folds a list into one step", () => {
    const result = run(state, [light, douse, light]);
    expect(typesOf(result)).toEqual(["torchLit", "torchDoused", "torchLit"]);
    expect(result).not.toHaveProperty("refusal");
  });

  it("stops at a refusal, with what came before it and its index", () => {
    expect(run(state, [light, light, douse])).toMatchObject({
      ...step(state, light),
      refusal: { code: "alreadyLit", index: 1 },
    });
  });

  it("goes on past a refusal with skip, and lists it apart", () => {
    const refusals = [{ ...run(state, [light, light]).refusal, index: 1 }];
    expect(run(state, [light, light, douse], { onRefusal: "skip" })).toStrictEqual({
      ...run(state, [light, douse]),
      refusals,
    });
  });

  describe("with a client's refused action", () => {
    const party = gameOn("@@..", { players: [{ id: "ada" }, { id: "bob", inventory: [{ type: "torch" }] }] });
    const refused = parsePlayerAction(light, "ada");
    const tick = { type: "advance", ms: 50 };

    it.each([tick, parsePlayerAction(light, "bob")])("goes on to another's action: %j", (other) => {
      const refusals = [{ ...step(party, refused).refusal, index: 0, playerId: "ada" }];
      expect(run(party, [refused, other])).toStrictEqual({ ...step(party, other), refusals });
    });

    it("stops if it is told to, or if the whole list is that client's", () => {
      const sneak = parsePlayerAction({ type: "updatePlayer", sneaking: true }, "ada");
      for (const result of [run(party, [refused, tick], { onRefusal: "stop" }), run(party, [refused, sneak])])
        expect([result.state, result.refusal.index]).toEqual([party, 0]);
    });

    it("still stops at the host's", () => {
      const { state: reached, refusal, refusals } = run(party, [refused, { ...douse, playerId: "bob" }, tick]);
      expect([reached.timeMs, refusal.index, refusals.length]).toEqual([0, 1, 1]);
    });
  });

  it("returns the same state when nothing was done", () => {
    expect(run(state, []).state).toBe(state);
    expect(run(state, [douse]).state).toBe(state);
  });

  it.each([
    [[douse, { type: "advance" }], "invalidInput", /actions\[1\] \(advance\): ms/],
    [[light, { type: "spawnMonster", kind: "gobiln", position: at(1, 0) }], "unknownKind", /actions\[1\]: .*"goblin"/],
    [light, "invalidInput", /actions: got an object\. Use a list/],
  ])("throws for %j, even with skip, and names the action", (actions, code, message) => {
    expectError(() => run(state, actions, { onRefusal: "skip" }), code, message);
  });

  it("explains a bad option", () => {
    expect(errorOf(() => run(state, [], { onRefusal: "ignore" })).message).toMatch(/onRefusal: got "ignore".*"skip"/);
  });
});

describe("createReducer", () => {
  const reducer = createReducer(state);

  it("starts from the initial state", () => {
    expect(reducer(undefined, { type: "@@redux/INIT" })).toEqual({ state, events: [] });
    expect(reducer(undefined, light)).toEqual(step(state, light));
  });

  it.each([{ type: "menu/open", payload: 1 }, { type: "constructor" }, { type: "step" }, {}, null])(
    "ignores %j",
    (action) => {
      const current = step(state, light);
      expect(reducer(current, action)).toBe(current);
    },
  );

  it("holds only the latest events and refusal", () => {
    const refused = reducer(reducer(undefined, light), light);
    expect([refused.events, refused.refusal.code]).toEqual([[], "alreadyLit"]);
    expect(reducer(refused, douse)).toStrictEqual(step(refused.state, douse));
  });

  it("throws for a malformed action of its own", () => {
    expect(errorOf(() => reducer(undefined, { type: "advance" })).code).toBe("invalidInput");
  });
});
