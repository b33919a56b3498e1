import fc from "fast-check";
import { step } from "../../src/index.js";
import { arbitraryActions, arbitraryConfig, arbitraryGame, arbitraryMap } from "../../src/testing/index.js";

export * from "../../src/testing/index.js";

const NEW_KINDS = {
  monsters: { hobgoblin: { extends: "goblin", torch: { spawnChance: 1 } } },
  entities: { banshee: { extends: "demon", salt: "ignored" } },
};

/** Games of every sort: default and odd configs, new kinds, no map, cramped maps, and the equipment phase. */
export const anyGame = fc.oneof(
  { weight: 3, arbitrary: arbitraryGame() },
  { weight: 3, arbitrary: arbitraryGame({ config: arbitraryConfig() }) },
  { weight: 1, arbitrary: arbitraryGame({ config: arbitraryConfig({ pinned: NEW_KINDS }), phase: "equipment" }) },
  { weight: 1, arbitrary: arbitraryGame({ map: null }) },
  {
    weight: 1,
    arbitrary: arbitraryGame({ map: arbitraryMap({ width: { min: 1, max: 9 }, height: { min: 1, max: 3 } }) }),
  },
);

const anyChange = arbitraryConfig();

/** Actions that change knobs in mid-game too. */
export const anyActions = (options) => arbitraryActions({ config: anyChange, ...options });

/** A game with a list of actions that suits it. */
export const anyPlay = anyGame.chain((game) => fc.record({ game: fc.constant(game), actions: anyActions({ game }) }));

export function forAll(arbitrary, numRuns, test) {
  fc.assert(fc.property(arbitrary, test), { seed: 1, numRuns });
}

/** Steps through the actions, and returns the last state with all the events. */
export function stepThrough(game, actions) {
  let state = game;
  const events = actions.flatMap((action) => {
    const result = step(state, action);
    state = result.state;
    return result.events;
  });
  return { state, events };
}

/** Stops at what is frozen already, so that freezing each state of a game costs only what is new in it. */
export function freeze(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const child of Object.values(value)) freeze(child);
  return Object.freeze(value);
}

export const throughJson = (value) => JSON.parse(JSON.stringify(value));
