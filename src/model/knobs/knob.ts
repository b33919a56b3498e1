import * as z from "zod/mini";
import type { Fault } from "../../kernel/errors.js";
import { limits } from "../../kernel/limits.js";
import { numberBetween, wholeBetween } from "../../kernel/scalars.js";
import { withoutFaults } from "../../kernel/validate.js";
import type { Color, NumberRange } from "../config.js";

// A knob is a schema with a default and a description. The reference page and editors' hints are made from these.

export const MOST_CHARGES = 10_000;
export const MOST_TURNS = 1_000_000_000;
export const MOST_HP = 1_000_000_000;
export const FULL_SANITY = 100;
export const FASTEST_METERS_PER_SECOND = 100;
const FARTHEST_METERS = 10_000;

export function amount(value: number, min: number, max: number, description: string): z.ZodMiniType<number> {
  return z._default(numberBetween(min, max), value).check(z.describe(description));
}

export function count(value: number, min: number, max: number, description: string): z.ZodMiniType<number> {
  return z._default(wholeBetween(min, max), value).check(z.describe(description));
}

export function chance(value: number, description: string): z.ZodMiniType<number> {
  return amount(value, 0, 1, description);
}

export function factor(value: number, description: string): z.ZodMiniType<number> {
  return amount(value, 0, 100, description);
}

export function meters(value: number, description: string): z.ZodMiniType<number> {
  return amount(value, 0, FARTHEST_METERS, description);
}

export function milliseconds(value: number, description: string): z.ZodMiniType<number> {
  return count(value, 0, limits.advanceMs, description);
}

export function flag(value: boolean, description: string): z.ZodMiniType<boolean> {
  return z._default(z.boolean(), value).check(z.describe(description));
}

const channel = wholeBetween(0, 255);
export const colorSchema: z.ZodMiniType<Color> = z.tuple([channel, channel, channel]);

/** A group of knobs that may be left out as a whole. */
export function group<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniType<z.output<z.ZodMiniObject<Shape>>> {
  return orElse(z.strictObject(shape), {});
}

/** Parses `fallback` in place of a missing value, so that the defaults inside `schema` apply. */
export function orElse<Output>(schema: z.ZodMiniType<Output>, fallback: object | null): z.ZodMiniType<Output> {
  return z.prefault(schema, fallback);
}

export function range(
  value: NumberRange,
  lowest: number,
  highest: number,
  subject: string,
): z.ZodMiniType<NumberRange> {
  return group({
    min: count(value.min, lowest, highest, `The least ${subject}.`),
    max: count(value.max, lowest, highest, `The most ${subject}.`),
  }).check(withoutFaults(crossedEnds));
}

function* crossedEnds({ min, max }: NumberRange): Generator<Fault> {
  if (min > max) yield { path: [], message: `min (${min}) is greater than max (${max}). Lower min or raise max.` };
}
