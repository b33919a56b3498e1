import * as z from "zod";
import { tidy } from "../../kernel/json-schema.js";
import { limitExceeded } from "../../kernel/limits.js";
import type { Changes } from "../loading/changes.js";

/** One value of a knob. */
export type KnobValue = number | string | boolean | null;

/** A list of values, or a range from `min` to `max` in steps of `step`, which is 1 by default. */
export type KnobValues =
  | readonly (KnobValue | readonly unknown[] | Readonly<Record<string, unknown>>)[]
  | { readonly min: number; readonly max: number; readonly step?: number };

const valuesSchema = z.union([
  z
    .array(
      z.union([z.number(), z.string(), z.boolean(), z.null(), z.array(z.unknown()), z.record(z.string(), z.unknown())]),
    )
    .min(1),
  z
    .strictObject({ min: z.number(), max: z.number(), step: z.number().positive().default(1) })
    .refine(({ min, max }) => min <= max, "min is greater than max. Swap them."),
]);

export const axesSchema = z.record(z.string(), valuesSchema);

type Axis = z.output<typeof valuesSchema>;

/** Every combination of the values, with the last path varying fastest. */
export function gridOf(axes: Readonly<Record<string, Axis>>, most: number, subject: string): Changes[] {
  const size = Object.values(axes).reduce((product, axis) => product * countOf(axis), 1);
  if (size > most) throw limitExceeded(subject, size, most, "Take larger steps.");
  const paths = Object.keys(axes);
  return cartesianProduct(Object.values(axes).map(listOf)).map((values) =>
    Object.fromEntries(values.map((value, index) => [paths[index], value])),
  );
}

/** Every way to take one value from each list, with the last list varying fastest. */
export function cartesianProduct<Value>(lists: readonly (readonly Value[])[]): Value[][] {
  return lists.reduce<Value[][]>((all, list) => all.flatMap((some) => list.map((value) => [...some, value])), [[]]);
}

function countOf(axis: Axis): number {
  return Array.isArray(axis) ? axis.length : Math.floor(tidy((axis.max - axis.min) / axis.step)) + 1;
}

function listOf(axis: Axis): readonly unknown[] {
  return Array.isArray(axis)
    ? axis
    : Array.from({ length: countOf(axis) }, (_, index) => tidy(axis.min + index * axis.step));
}
