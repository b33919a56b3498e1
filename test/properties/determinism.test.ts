import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as wardlight from "../../src/index.js";
import { anyPlay, forAll, freeze, stepThrough, throughJson } from "./games.js";

const { advance, hashState, loadGame, run, saveGame, step } = wardlight;
const REDUCERS = { ...wardlight };

/** Comparing text is many times quicker than `toEqual`, and holds the order of keys equal too. */
function expectSame(actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) expect(actual).toStrictEqual(expected);
  expect(JSON.stringify(actual) === JSON.stringify(expected), "the order of keys").toBe(true);
}

const midGame = fc.tuple(anyPlay, fc.nat(100)).map(([{ game, actions }, percent]) => {
  const cut = Math.floor((actions.length * percent) / 100);
  return { state: stepThrough(game, actions.slice(0, cut)).state, rest: actions.slice(cut) };
});

function askEverything(state) {
  for (const { id, position } of state.players) {
    wardlight.viewFor(state, id);
    wardlight.lightAt(state, position);
    wardlight.flickerAt(state, position, 123);
    wardlight.fieldOfView(state, position, 5);
    for (const entity of state.entities) wardlight.findPath(state, position, entity.position);
    wardlight.diffView(wardlight.viewFor(state, id, { tiles: false }), wardlight.viewFor(state, id));
    for (const monster of state.monsters) wardlight.monsterSees(state, monster.id, id);
  }
  for (const { id } of state.entities) wardlight.canHunt(state, id);
  if (state.map === null) return;
  wardlight.computeLightMap(state);
  wardlight.distanceMap(state, [state.players[0].position]);
}

function objectsIn(value, found = new Set()) {
  if (typeof value !== "object" || value === null || found.has(value)) return found;
  found.add(value);
  for (const child of Object.values(value)) objectsIn(child, found);
  return found;
}

describe("the same game", () => {
  it("comes of run and of one step after another", () => {
    forAll(anyPlay, 35, ({ game, actions }) => {
      const { refusals, ...skipping } = run(game, actions, { onRefusal: "skip" });
      expectSame(skipping, stepThrough(game, actions));
      const { refusal, ...stopped } = run(game, actions, { onRefusal: "stop" });
      expectSame(stopped, stepThrough(game, actions.slice(0, refusal?.index)));
      const sent = actions[refusal?.index];
      expect(refusals[0]).toEqual(sent?.paced ? { ...refusal, playerId: sent.playerId } : refusal);
      if (refusal)
        expect({ ...step(stopped.state, actions[refusal.index]).refusal, index: refusal.index }).toEqual(refusal);
    });
  });

  it("comes of each reducer, of its action, and of that action parsed from JSON", () => {
    forAll(anyPlay, 15, ({ game, actions }) => {
      let state = game;
      for (const action of actions) {
        const { type, paced, ...input } = action;
        const result = step(state, action);
        // A reducer is the host's, and knows no pace.
        if (!paced) expectSame(REDUCERS[type](state, input), result);
        expectSame(step(state, wardlight.parseAction(throughJson(action))), result);
        state = result.state;
      }
    });
  });

  it("comes of any cutting of the same time into frames", () => {
    const frames = fc.array(fc.oneof(fc.nat(40), fc.nat(1500), fc.nat(20_000)), { minLength: 2, maxLength: 20 });
    forAll(fc.tuple(midGame, frames), 50, ([{ state }, lengths]) => {
      const inFrames = stepThrough(
        state,
        lengths.map((ms) => ({ type: "advance", ms })),
      );
      expectSame(inFrames, advance(state, { ms: lengths.reduce((sum, ms) => sum + ms) }));
    });
  });

  it("goes on from a save, from plain JSON through loadGame, and from plain JSON as it is", () => {
    forAll(midGame, 35, ({ state, rest }) => {
      const future = stepThrough(state, rest);
      for (const copy of [loadGame(saveGame(state)), loadGame(JSON.stringify(state)), throughJson(state)]) {
        // Strict equality tells -0 from 0, and a missing key from an undefined one.
        expect(copy).toStrictEqual(state);
        expect(saveGame(copy)).toBe(saveGame(state));
        // Optional fields stand in the order in which they were set, and in a loaded state in the schema's.
        const other = stepThrough(copy, rest);
        expectSame([saveGame(other.state), other.events], [saveGame(future.state), future.events]);
      }
    });
  });

  it("is played beside another on the same map, with queries in between", () => {
    forAll(anyPlay, 15, ({ game, actions }) => {
      const scripts = [actions, actions.toReversed()];
      const states = [game, game];
      for (const index of actions.keys()) {
        for (const which of [0, 1]) {
          states[which] = step(states[which], scripts[which][index]).state;
          askEverything(states[1 - which]);
        }
      }
      // A copy shares no map with the two, and so no cache.
      expect(states.map(hashState)).toEqual(
        scripts.map((list) => hashState(stepThrough(throughJson(game), list).state)),
      );
    });
  });
});

describe("a reducer", () => {
  it("never writes to its state or its input, and nor does a query", () => {
    forAll(anyPlay, 20, ({ game, actions }) => {
      let state = freeze(throughJson(game));
      const whole = run(state, freeze(throughJson(actions)), { onRefusal: "skip" });
      for (const action of freeze(throughJson(actions))) state = freeze(step(state, action)).state;
      askEverything(state);
      expectSame(state, whole.state);
    });
  });

  it("keeps no reference to its input", () => {
    forAll(anyPlay, 20, ({ game, actions }) => {
      const inputs = throughJson(actions);
      const given = objectsIn(inputs);
      let state = game;
      const results = inputs.map((action) => {
        const result = step(state, action);
        state = result.state;
        return result;
      });
      const kept = objectsIn([results, run(game, inputs, { onRefusal: "skip" })]);
      expect([...given].filter((object) => kept.has(object) || Object.isFrozen(object))).toEqual([]);
    });
  });

  it("gives events that are plain JSON", () => {
    forAll(anyPlay, 20, ({ game, actions }) => {
      const { events } = run(game, actions, { onRefusal: "skip" });
      expect(throughJson(events)).toStrictEqual(events);
    });
  });
});
