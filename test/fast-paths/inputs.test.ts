import fc from "fast-check";
import { expect, it } from "vitest";
import * as z from "zod/mini";
import { commandOf } from "../../src/actions/command.js";
import { positionSchema } from "../../src/grid/position.js";
import { advance, limits, movePlayer } from "../../src/index.js";
import { check } from "../../src/kernel/validate.js";

const ODD = [
  0,
  -0,
  1e9,
  -1e9,
  1e9 + 1,
  -1,
  limits.advanceMs,
  limits.advanceMs + 1,
  Number.NaN,
  1 / 0,
  "1",
  null,
  undefined,
];
const mostly = (usual, odd) => fc.oneof({ arbitrary: usual, weight: 4 }, odd);
const number = mostly(fc.double({ min: 0, max: 99, noNaN: true }), fc.constantFrom(...ODD));
const name = mostly(fc.constant("Ada"), fc.constantFrom("", "a".repeat(256), "a".repeat(257), 7, undefined));
const objectOf = (usual, rare) =>
  mostly(
    fc.record(usual),
    fc.oneof(fc.record({ ...usual, ...rare }, { requiredKeys: [] }), fc.constantFrom(null, [], 7)),
  );
const position = objectOf({ x: number, y: number }, { z: number, w: number });

it.each([
  ["a position", positionSchema, position],
  ["advance", commandOf(advance).schema, objectOf({ ms: number }, { mss: number })],
  ["movePlayer", commandOf(movePlayer).schema, objectOf({ playerId: name, to: position }, { teleport: fc.boolean() })],
])("the quick check of %s gives what its schema gives, or the same refusal", (_, schema, inputs) => {
  const property = fc.property(inputs, (input) => {
    const { success, data } = z.safeParse(schema, input);
    if (success) expect(Object.entries(check(schema, input, "input"))).toStrictEqual(Object.entries(data));
    else expect(() => check(schema, input, "input")).toThrow(/^input: /);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
