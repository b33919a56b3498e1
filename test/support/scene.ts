import { expect } from "vitest";
import { createGame, parseMap, run, WardlightError } from "../../src/index.js";

/** Monsters that stay where a test puts them until they have a reason to move. */
export const STILL_MONSTERS = Object.fromEntries(
  ["goblin", "orc", "koboldSlinger", "guard", "shopkeeper", "wolf", "bat"].map((kind) => [kind, { wanderChance: 0 }]),
);

/** A game on a drawn map, with a player on each `@`. */
export function gameOn(drawing, { rooms, legend, ...setup } = {}) {
  return createGame({ seed: 1, map: parseMap(drawing, { rooms, legend }), ...setup });
}

/** Rows of open floor with no border. */
export function openFloor(width, height) {
  return Array.from({ length: height }, () => ".".repeat(width)).join("\n");
}

/** Runs actions that must all be accepted, and returns the step. */
export function play(state, ...actions) {
  const result = run(state, actions);
  expect(result.refusal).toBeUndefined();
  return result;
}

/** The state after actions that must all be accepted. */
export function after(state, ...actions) {
  return play(state, ...actions).state;
}

/** Checks that the action is refused with `code` and changes nothing. */
export function expectRefusal(state, action, code) {
  const result = run(state, [action]);
  expect(result.refusal?.code).toBe(code);
  expect(result.state).toBe(state);
  expect(result.events).toEqual([]);
}

/** The WardlightError that `call` must throw. */
export function errorOf(call) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(WardlightError);
    return error;
  }
  throw new Error("Expected a WardlightError, and nothing was thrown.");
}

export const typesOf = (step) => step.events.map((event) => event.type);
export const eventsOf = (step, type) => step.events.filter((event) => event.type === type);
export const at = (x, y, z) => (z === undefined ? { x, y } : { x, y, z });
