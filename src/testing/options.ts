import * as fc from "fast-check";
import * as z from "zod";
import { type NumberRange, WardlightError } from "../index.js";
import { isRecord } from "../kernel/json.js";
import { wholeBetween } from "../kernel/scalars.js";

// Helpers for reading the options of the arbitraries, and for building arbitraries with fast-check.

// The package accepts any version of fast-check as a peer, so that users of the core alone never meet a conflict. No
// installer therefore checks the version, and it is checked here.
if (!("noBias" in fc)) {
  const message = `wardlight/testing: fast-check ${Reflect.get(fc, "__version")} is too old. Install version 4 or 5.`;
  throw new WardlightError("invalidInput", message);
}

export function rangeSchema(end: z.core.$ZodType<number>): z.ZodType<NumberRange> {
  return z.strictObject({ min: end, max: end }).refine(({ min, max }) => min <= max, "min is greater than max.");
}

/** The schema of a count, which is a whole number or a range of whole numbers. Both are parsed to a range. */
export function countSchema(min: number, max: number): z.ZodType<NumberRange> {
  const toRange = (count: unknown): unknown => (typeof count === "number" ? { min: count, max: count } : count);
  return z.preprocess(toRange, rangeSchema(wholeBetween(min, max)));
}

/** Tests the shape and not the class, because a program may load fast-check twice: by `import` and by `require`. */
function isArbitrary<Value>(given: Value | fc.Arbitrary<Value>): given is fc.Arbitrary<Value> {
  return isRecord(given) && typeof given.generate === "function" && typeof given.shrink === "function";
}

/**
 * Turns an option that is a fixed value or an arbitrary into an arbitrary, and passes each value through `convert`. A
 * fixed value is converted at once, so that an invalid one throws early.
 */
export function toArbitrary<Given, Value>(
  given: Given | fc.Arbitrary<Given>,
  convert: (value: Given) => Value,
): fc.Arbitrary<Value> {
  return isArbitrary(given) ? given.map(convert) : fc.constant(convert(given));
}

/** A list whose length is spread over the whole range. By default fast-check keeps lists to about ten members. */
export function arbitraryList<Member>(member: fc.Arbitrary<Member>, { min, max }: NumberRange): fc.Arbitrary<Member[]> {
  return fc.array(member, { minLength: min, maxLength: max, size: "max" });
}

/** True about once in `odds`. It shrinks to false. */
export function oneIn(odds: number): fc.Arbitrary<boolean> {
  return fc.noBias(fc.nat(odds - 1)).map((roll) => roll === odds - 1);
}
