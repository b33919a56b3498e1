import fc from "fast-check";
import { expect, test } from "vitest";
import { diffView, eventsFor, hashState, loadGame, patchView, saveGame, saveReplay } from "../../src/index.js";
import { forAll, freeze, throughJson } from "./games.js";
import { anyRulesetPlay, rulesetOf, SECRET } from "./rulesets.js";

const skipping = { onRefusal: "skip" };

function* stepsOf({ ruleset, game, actions }) {
  let before = game;
  for (const action of actions) {
    const result = ruleset.step(freeze(before), action);
    yield { before, action, result };
    before = result.state;
  }
}

function joined(results) {
  const listed = (key) => results.flatMap((result) => result[key] ?? []);
  return {
    state: results.at(-1).state,
    events: listed("events"),
    refusals: listed("refusals").filter(({ source }) => source),
  };
}

test("how time is cut into frames changes nothing", () => {
  let skipped = 0;
  const frames = fc.array(
    fc.integer({ min: 0, max: 4000 }).map((quarters) => quarters / 4),
    { minLength: 8, maxLength: 30 },
  );
  forAll(fc.tuple(anyRulesetPlay, frames), 40, ([{ ruleset, game, actions }, frames]) => {
    const { state } = ruleset.run(game, actions.slice(0, 10), skipping);
    const cut = [...stepsOf({ ruleset, game: state, actions: frames.map((ms) => ({ type: "advance", ms })) })];
    const whole = joined([ruleset.step(state, { type: "advance", ms: frames.reduce((sum, ms) => sum + ms) })]);
    const { state: framed, ...told } = joined(cut.map(({ result }) => result));
    expect({ state: { ...framed, carryMs: 0 }, ...told }).toEqual({ ...whole, state: { ...whole.state, carryMs: 0 } });
    expect(framed.carryMs).toBeCloseTo(whole.state.carryMs, 6);
    skipped += whole.refusals.length;
  });
  expect(skipped).toBeGreaterThan(20);
});

test("a run equals its steps, and a refusal leaves the very same state", () => {
  const refused = new Set();
  forAll(anyRulesetPlay, 40, (play) => {
    const steps = [...stepsOf(play)];
    for (const { before, action, result } of steps.filter(({ result }) => result.refusal)) {
      expect(result.state).toBe(before);
      expect(Object.keys(result).sort()).toEqual(["events", "refusal", "state"]);
      expect(result.events).toEqual([]);
      expect(play.ruleset.run(before, [action]).state).toBe(before);
      refused.add(action.type);
    }
    const apart = joined([{ state: play.game }, ...steps.map(({ result }) => result)]);
    expect(joined([play.ruleset.run(play.game, play.actions, skipping)])).toEqual(apart);
  });
  expect([...refused]).toEqual(expect.arrayContaining(["generated/act", "movePlayer", "applyProtection"]));
});

test("a save has the same future, under the same rules defined anew, and a replay from it verifies", () => {
  forAll(anyRulesetPlay, 30, ({ plan, ruleset, game, actions }) => {
    const half = actions.length >> 1;
    const { state } = ruleset.run(game, actions.slice(0, half), skipping);
    const future = ruleset.run(state, actions.slice(half), skipping);
    const again = rulesetOf(plan);
    const text = saveGame(state);
    for (const loaded of [again.loadGame(text), loadGame(text)]) {
      expect(saveGame(loaded)).toBe(text);
      expect(again.run(loaded, actions.slice(half), skipping)).toEqual(future);
    }
    const verdict = again.verifyReplay(saveReplay(ruleset.recordReplay(state, actions.slice(half), { hashEvery: 5 })));
    expect([verdict.message, hashState(verdict.state)]).toEqual([undefined, hashState(future.state)]);
  });
});

test("no data reaches a view, nor another player's events", () => {
  let [told, hidden] = [0, 0];
  forAll(anyRulesetPlay, 25, (play) => {
    for (const { before, result } of stepsOf(play)) {
      for (const { id } of before.players.filter(({ id }) => result.state.players.some((other) => other.id === id))) {
        const [old, view] = [before, result.state].map((state) => play.ruleset.viewFor(state, id, { tiles: false }));
        const known = eventsFor(before, result, id);
        const unasked = known.filter(({ audience, playerId }) => audience !== "player" || playerId !== id);
        expect(JSON.stringify([view, unasked])).not.toContain(SECRET);
        expect(JSON.stringify(view)).not.toContain('"data"');
        expect(view.custom).toEqual({ count: result.state.data.count });
        expect(patchView(old, throughJson(diffView(old, view)))).toEqual(view);
        told += known.length - unasked.length;
        hidden += JSON.stringify(result.state.players).includes(SECRET) ? 1 : 0;
      }
    }
  });
  expect(Math.min(told, hidden)).toBeGreaterThan(5);
});

test("a function that fails at any of its calls is named, and the state that went in is unharmed", () => {
  const faults = {
    throws: () => {
      throw new RangeError("broken");
    },
    promises: async () => [],
    babbles: () => [7],
  };
  const named = new Set();
  forAll(
    fc.tuple(
      anyRulesetPlay,
      fc.noBias(fc.nat(3)),
      fc.constantFrom(...Object.values(faults)),
      fc.noBias(fc.constantFrom("actions", "instead", "on", "onTick", "onTurn")),
    ),
    60,
    ([{ plan, ruleset, game, actions }, delay, fault, family]) => {
      let calls = 0;
      let culprit = null;
      const failing = rulesetOf(plan, (name, hook) => (...given) => {
        if (name.split(".")[0] !== family || calls++ < delay) return hook(...given);
        culprit = name;
        return fault();
      });
      const [text, future] = [saveGame(freeze(game)), ruleset.run(game, actions, skipping)];
      try {
        failing.run(game, actions, skipping);
        expect(culprit).toBeNull();
      } catch (error) {
        expect(error).toMatchObject({
          code: "rulesetFailed",
          message: expect.stringContaining(`generated: ${culprit} failed at`),
        });
        named.add(family);
      }
      expect(saveGame(game)).toBe(text);
      expect(ruleset.run(game, actions, skipping)).toEqual(future);
    },
  );
  expect(named.size).toBe(5);
});
