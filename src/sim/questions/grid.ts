import * as z from "zod";
import { tidy } from "../../kernel/json-schema.js";
import { limitExceeded } from "../../kernel/limits.js";
import type { Changes } from "../loading/changes.js";

/** One value of a knob. */
export type KnobValue = number | string | boolean | null;

/** The values themselves, or from `min` to `max` in steps of `step`, which is 1 by default. */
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
  return Object.entries(axes).reduce<Changes[]>(
    (points, [path, axis]) => points.flatMap((point) => listOf(axis).map((value) => ({ ...point, [path]: value }))),
    [{}],
  );
}

function countOf(axis: Axis): number {
  return Array.isArray(axis) ? axis.length : Math.floor(tidy((axis.max - axis.min) / axis.step)) + 1;
}

function listOf(axis: Axis): readonly unknown[] {
  return Array.isArray(axis)
    ? axis
    : Array.from({ length: countOf(axis) }, (_, index) => tidy(axis.min + index * axis.step));
}
