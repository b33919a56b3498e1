import * as fc from "fast-check";
import * as z from "zod";
import { type NumberRange, WardlightError } from "../index.js";
import { isRecord } from "../kernel/json.js";
import { wholeBetween } from "../kernel/scalars.js";

// The kinds of option that several arbitraries take.

// The peer is declared at any version, for the sake of those who use the core alone, so no installer checks this.
if (!("noBias" in fc)) {
  const message = `wardlight/testing: fast-check ${Reflect.get(fc, "__version")} is too old. Install version 4 or 5.`;
  throw new WardlightError("invalidInput", message);
}

export function rangeSchema(end: z.core.$ZodType<number>): z.ZodType<NumberRange> {
  return z.strictObject({ min: end, max: end }).refine(({ min, max }) => min <= max, "min is greater than max.");
}

/** A whole number or a range of them, read as a range. */
export function countSchema(least: number, most: number): z.ZodType<NumberRange> {
  const toRange = (count: unknown): unknown => (typeof count === "number" ? { min: count, max: count } : count);
  return z.preprocess(toRange, rangeSchema(wholeBetween(least, most)));
}

/** By its shape, since a program may load fast-check twice: once by `import` and once by `require`. */
export function isArbitrary<Value>(given: Value | fc.Arbitrary<Value>): given is fc.Arbitrary<Value> {
  return isRecord(given) && typeof given.generate === "function" && typeof given.shrink === "function";
}

/** The caller's arbitrary or fixed value, through `adopt`. A fixed one goes through at once, so it fails early. */
export function adoptEach<Given, Value>(
  given: Given | fc.Arbitrary<Given>,
  adopt: (value: Given) => Value,
): fc.Arbitrary<Value> {
  return isArbitrary(given) ? given.map(adopt) : fc.constant(adopt(given));
}

/** A list whose length is spread over the whole range. Left alone, fast-check would keep to about ten members. */
export function arbitraryList<Member>(member: fc.Arbitrary<Member>, { min, max }: NumberRange): fc.Arbitrary<Member[]> {
  return fc.array(member, { minLength: min, maxLength: max, size: "max" });
}

/** True about once in `odds`. It shrinks to false. */
export function oneIn(odds: number): fc.Arbitrary<boolean> {
  return fc.noBias(fc.nat(odds - 1)).map((roll) => roll === odds - 1);
}
