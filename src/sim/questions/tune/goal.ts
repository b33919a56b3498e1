import { unlessItThrows } from "../../../kernel/errors.js";
import { tidy } from "../../../kernel/json-schema.js";
import { type Amount, amountError, distanceIn, isInPercent, numberOf } from "../../experiment/amounts.js";
import type { Measurement } from "../../experiment/totals.js";
import { traitsOf } from "../../experiment/traits.js";
import type { Prepared } from "../../play/prepare.js";
import { isUnbounded } from "../../stats/intervals.js";
import type { MetricSummary } from "../../stats/tally.js";

// The goal of `tune` for one knob, and the tests of a trial against it.

/** The knob that `tune` turns, its range, and the mean that the metric should have. */
export interface Goal {
  /** The path of a knob that takes numbers. */
  readonly knob: string;
  readonly min: number;
  readonly max: number;
  /** The default is `"won"` if the scenario has that metric, and otherwise `"survived"`. */
  readonly metric?: string;
  /** The wanted mean, in the metric's unit. For a rate it may be a percentage such as `"60%"`. */
  readonly target: Amount;
  /** The finest difference that matters: by default about 1% of the range, and at least 1 for whole numbers. */
  readonly step?: number;
  /**
   * How far from the target is near enough, both for the search's mean and for the confirming interval. The default is
   * 0. A number is in the metric's unit. `"5%"` is 5 points of a rate, and otherwise 5% of the target.
   */
  readonly tolerance?: Amount;
}

/** One value that `tune` tried. */
export interface Trial extends Measurement {
  readonly value: number;
  readonly runs: number;
}

/** A goal with its defaults, and its amounts in the metric's unit. */
export interface FullGoal extends Goal {
  readonly metric: string;
  readonly step: number;
  readonly target: number;
  readonly tolerance?: number;
}

/** The range of a metric's values, as known beforehand or from its runs. */
export interface Extent {
  readonly isRate: boolean;
  readonly least: number;
  readonly most: number;
}

/** Until there is a `summary`, a module's metric gets the extent for which `inUnitsOf` refuses nothing. */
export function extentOf(metric: string, prepared: Prepared, summary?: MetricSummary): Extent {
  if (summary) return { isRate: summary.isRate, least: summary.min.value, most: summary.max.value };
  const { isRate, least, most } = traitsOf(metric, prepared);
  return isRate === undefined ? { isRate: false, least: 0, most: 1 } : { isRate, least, most };
}

/** Converts a target and a tolerance to the metric's unit, and refuses those that make no sense for the metric. */
export function inUnitsOf<Given extends Pick<Goal, "target" | "tolerance"> & { readonly metric: string }>(
  goal: Given,
  { isRate, least, most }: Extent,
  subject = "tune: goal",
): Omit<Given, "metric" | "target" | "tolerance"> & Pick<FullGoal, "metric" | "target" | "tolerance"> {
  const { metric, target: given, tolerance, ...others } = goal;
  const target = numberOf(given);
  const refuse = (reason: string): Error => amountError(`${subject}: target`, `got ${given}, and ${metric} ${reason}`);
  if (isInPercent(metric, { isRate }) && (target < 0 || target > 1))
    throw refuse('lies between 0 and 1. Use a share such as 0.6, or "60%".');
  if (typeof given === "string" && !isRate && (least < 0 || most > 1))
    throw refuse("is not a share. Use a number in its own unit.");
  const scale = { isRate, mean: target };
  return {
    ...others,
    metric,
    target,
    ...(tolerance !== undefined && { tolerance: distanceIn(tolerance, metric, scale, `${subject}: tolerance`) }),
  };
}

/**
 * The power of ten that is nearest to a hundredth of the range. If `at` throws for such a step, the knob is taken to
 * need whole numbers.
 */
export function defaultStep(min: number, max: number, at: (value: number) => unknown): number {
  const step = 10 ** Math.round(Math.log10((max - min) / 100));
  return unlessItThrows(() => at(tidy(min + step))) ? step : Math.max(1, step);
}

/** Returns 1 if the trial's whole interval is above the target, -1 if it is below, and otherwise 0. */
export function sideOf({ metric, target }: FullGoal, trial: Trial): number {
  const { low, high } = trial.metrics[metric];
  return low > target ? 1 : high < target ? -1 : 0;
}

/**
 * Whether the mean is within the tolerance, or every run gave the target. Without a tolerance, a mean that merely
 * equals the target is luck.
 */
export function meets({ metric, target, tolerance = 0 }: FullGoal, trial: Trial): boolean {
  const { mean, min, max } = trial.metrics[metric];
  return (min.value === target && max.value === target) || (tolerance > 0 && Math.abs(mean - target) <= tolerance);
}

/**
 * Whether the interval comes within the tolerance of the target. An infinite interval reaches anything, so then `meets`
 * decides.
 */
export function agrees(goal: FullGoal, trial: Trial): boolean {
  const { metric, target, tolerance = 0 } = goal;
  const summary = trial.metrics[metric];
  return isUnbounded(summary)
    ? meets(goal, trial)
    : summary.low - tolerance <= target && target <= summary.high + tolerance;
}

/**
 * The bracket around the target: the trials from one that is significantly on one side to the next that is
 * significantly on the other. It is empty if there are no such two.
 */
export function crossingOf(goal: FullGoal, byValue: readonly Trial[]): Trial[] {
  const sure = byValue.filter((trial) => sideOf(goal, trial) !== 0);
  const end = sure.findIndex((trial) => sideOf(goal, trial) !== sideOf(goal, sure[0]));
  return end < 0 ? [] : byValue.slice(byValue.indexOf(sure[end - 1]), byValue.indexOf(sure[end]) + 1);
}
