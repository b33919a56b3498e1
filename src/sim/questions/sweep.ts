import * as z from "zod";
import { limitExceeded } from "../../kernel/limits.js";
import { check } from "../../kernel/validate.js";
import { importYaml } from "../loading/load.js";
import { preparedOf } from "../loading/parse.js";
import type { Scenario } from "../scenario/scenario.js";
import { expectSameMetrics, inquire, variantOf, type Warned } from "./inquiry.js";
import { type Measurement, measurementOf } from "./ledger.js";
import { type Answer, measure } from "./measure.js";
import { planOf, type SimulateOptions } from "./options.js";

export type KnobValue = number | string | boolean | null;

/** The values themselves, or from `min` to `max` in steps of `step`, which is 1 by default. */
export type KnobValues =
  readonly (KnobValue | readonly unknown[])[] | { readonly min: number; readonly max: number; readonly step?: number };

export interface SweepPoint extends Measurement {
  /** The value of each swept knob, by its path. A list is given as its text, such as `[sage, sage]`. */
  readonly values: Readonly<Record<string, KnobValue>>;
}

export interface Sweep extends Answer, Warned {
  readonly question: "sweep";
  readonly knobs: readonly string[];
  /** The last knob varies fastest. */
  readonly points: readonly SweepPoint[];
}

const MOST_POINTS = 1024;

const valuesSchema = z.union([
  z.array(z.union([z.number(), z.string(), z.boolean(), z.null(), z.array(z.unknown())])).min(1),
  z
    .strictObject({ min: z.number(), max: z.number(), step: z.number().positive().default(1) })
    .refine(({ min, max }) => min <= max, "min is greater than max. Swap them."),
]);
const knobsSchema = z
  .record(z.string(), valuesSchema)
  .refine((knobs) => [1, 2].includes(Object.keys(knobs).length), "give one or two knobs, each with its values.");

/**
 * Plays every combination of the values of one or two knobs, all on the same seeds.
 *
 * @example
 * const { points } = await sweep(scenario, { "protection.crucifix.charges": [1, 2, 3, 4] }, { runs: 200 });
 */
export async function sweep(
  scenario: Scenario,
  knobs: Readonly<Record<string, KnobValues>>,
  options: SimulateOptions = {},
): Promise<Sweep> {
  const prepared = preparedOf(scenario);
  const plan = planOf(options, prepared, "sweep");
  const axes = Object.entries(check(knobsSchema, knobs, "sweep: knobs"));
  const size = axes.reduce((product, [, values]) => product * countOf(values), 1);
  if (size > MOST_POINTS) throw limitExceeded("sweep: points", size, MOST_POINTS, "Take larger steps.");
  const grid = axes.reduce<Record<string, Setting>[]>(
    (points, [knob, values]) => points.flatMap((point) => listOf(values).map((value) => ({ ...point, [knob]: value }))),
    [{}],
  );
  const variants = grid.map((settings) => variantOf(prepared, settings));
  expectSameMetrics([variantOf(prepared), ...variants]);
  const labels = await Promise.all(grid.map(valuesOf));
  return inquire(prepared, plan, async (inquiry) => {
    const { ledgers, answer } = await measure(inquiry, variants, plan);
    return {
      question: "sweep" as const,
      ...answer,
      knobs: axes.map(([knob]) => knob),
      points: labels.map((values, index) => ({ values, ...measurementOf(ledgers[index]) })),
    };
  });
}

type Axis = z.output<typeof valuesSchema>;
type Setting = KnobValue | unknown[];

async function valuesOf(settings: Readonly<Record<string, Setting>>): Promise<SweepPoint["values"]> {
  const entries = Object.entries(settings).map(async ([knob, value]) => [
    knob,
    Array.isArray(value) ? (await importYaml()).oneLine(value) : value,
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

function countOf(axis: Axis): number {
  return Array.isArray(axis) ? axis.length : Math.floor(tidy((axis.max - axis.min) / axis.step)) + 1;
}

function listOf(axis: Axis): Setting[] {
  return Array.isArray(axis)
    ? axis
    : Array.from({ length: countOf(axis) }, (_, index) => tidy(axis.min + index * axis.step));
}

/** Makes 0.1 + 0.2 the 0.3 that was meant. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12));
}
