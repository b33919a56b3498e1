import * as z from "zod";
import { WardlightError } from "../../index.js";
import { printable } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import { amountError, isInPercent } from "../experiment/amounts.js";
import { expectMetric, type SimulateOptions } from "../experiment/options.js";
import { traitsOf } from "../experiment/traits.js";
import { preparedOf } from "../loading/parse.js";
import type { Scenario } from "../scenario/scenario.js";
import { isUnbounded } from "../stats/intervals.js";
import type { MetricSummary } from "../stats/tally.js";
import { formatEstimate, formatterFor } from "../words/format.js";
import { expectFinished, type Simulation, simulate } from "./simulate.js";

/** Where a metric's mean must lie, ends included: `{ min, max }`, either of the two, or `[min, max]`. */
export type Bounds = { readonly min?: number; readonly max?: number } | readonly [min: number, max: number];

type MinMax = { readonly min?: number; readonly max?: number };

const boundsSchema = z
  .union([
    z.strictObject({ min: z.number().optional(), max: z.number().optional() }),
    z.tuple([z.number(), z.number()]),
  ])
  .transform((bounds) => (Array.isArray(bounds) ? { min: bounds[0], max: bounds[1] } : bounds))
  .refine(({ min, max }) => min !== undefined || max !== undefined, "nothing is asserted. Give min, max or both.")
  .refine(
    ({ min, max }) => min === undefined || max === undefined || min <= max,
    "min is greater than max. Swap them.",
  );
const expectationsSchema = z
  .record(z.string(), boundsSchema)
  .refine((bounds) => Object.keys(bounds).length > 0, "nothing is asserted. Give a metric with its bounds.");

/**
 * Asserts a scenario's balance in a test suite. It rejects unless each metric's whole 95% interval lies within its
 * bounds, so too few runs make it fail rather than pass, and with a fixed seed it is never flaky. A module's numeric
 * metric that is the same in every run proves no bound: assert a metric that gives true or false instead.
 *
 * @example
 * await assertBalance(scenario, { survived: { min: 0.4, max: 0.6 } }, { runs: 1000 });
 */
export async function assertBalance(
  scenario: Scenario,
  expectations: Readonly<Record<string, Bounds>>,
  options: SimulateOptions = {},
): Promise<Simulation> {
  const prepared = preparedOf(scenario);
  const wanted = Object.entries(check(expectationsSchema, expectations, "assertBalance"));
  for (const [name, bounds] of wanted) {
    expectMetric(prepared, name, "assertBalance", name);
    const { isRate = false, least } = traitsOf(name, prepared);
    expectMissable(name, bounds, isRate, least);
  }
  const result = await simulate(prepared.scenario, options);
  expectFinished(result, "assertBalance");

  const faults = wanted.flatMap(([name, bounds]) => {
    // The bounds are checked again, since only the runs show whether a module's metric is a rate.
    expectMissable(name, bounds, result.metrics[name].isRate);
    const message = missOf(name, result.metrics[name], bounds, result.runs);
    return message === undefined ? [] : [{ path: [name], message }];
  });
  if (faults.length === 0) return result;
  const heading = `${result.scenario}, over ${result.runs} runs from seed ${result.seed}:`;
  const lines = [heading, ...faults.map(({ path, message }) => `  - ${path[0]} ${message}`)];
  throw new WardlightError("balanceMissed", lines.map(printable).join("\n"), faults);
}

/** Refuses bounds that no game could miss, such as `{ max: 60 }` for a rate, where 60% was meant. */
function expectMissable(name: string, bounds: MinMax, isRate: boolean, least = Number.NEGATIVE_INFINITY): void {
  const refuse = (message: string): Error => amountError(`assertBalance: ${name}`, message);
  const isShare = isInPercent(name, { isRate });
  const [floor, ceiling] = isShare ? [0, 1] : [least, Number.POSITIVE_INFINITY];
  const { min = floor, max = ceiling } = bounds;
  const beyond = [min, max].find((bound) => isShare && bound > 1);
  if (beyond !== undefined) throw refuse(`got ${beyond}, and it lies between 0 and 1. For 60%, write 0.6.`);
  if (min <= floor && max >= ceiling)
    throw refuse("no game could miss these bounds, so nothing is asserted. Narrow them.");
}

/** Explains why the runs do not show that the mean is within the bounds. Returns `undefined` if they do show it. */
export function missOf(name: string, summary: MetricSummary, bounds: MinMax, runs: number): string | undefined {
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = bounds;
  const { mean, low, high } = summary;
  if (min <= low && high <= max) return undefined;
  const write = formatterFor(name, summary, [low, high, min, max]);
  if (runs > 1 && isUnbounded(summary)) {
    const reason = "With no spread, nothing shows how far a rare run may differ, so no bound is proved.";
    return `was ${write(mean)} in every run. ${reason} Raise runs, or assert a metric that gives true or false.`;
  }
  const found = `is ${formatEstimate(name, summary, [min, max])}`;
  if (high < min) return `${found}, below the least allowed, ${write(min)}.`;
  if (low > max) return `${found}, above the most allowed, ${write(max)}.`;
  const reason =
    summary.min.value === summary.max.value
      ? "every run gave the same, but a rare one may not"
      : "too few runs to tell";
  return `${found}, which reaches past ${write(low < min ? min : max)}: ${reason}. Raise runs, or widen the bounds.`;
}
