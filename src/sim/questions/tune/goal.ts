import { unlessItThrows } from "../../../kernel/errors.js";
import { tidy } from "../../../kernel/json-schema.js";
import { type Amount, amountError, distanceIn, isInPercent, numberOf } from "../../experiment/amounts.js";
import type { Measurement } from "../../experiment/totals.js";
import { traitsOf } from "../../experiment/traits.js";
import type { Prepared } from "../../play/prepare.js";
import { isEndless, rateInterval } from "../../stats/intervals.js";
import type { MetricSummary } from "../../stats/tally.js";

// A goal of `tune`, and how a trial stands to it.

/** The knob that `tune` turns, its range, and the mean that the metric should have. */
export interface Goal {
  /** The path of a knob that takes numbers. */
  readonly knob: string;
  readonly min: number;
  readonly max: number;
  /** By default `"won"` where there is one, and otherwise `"survived"`. */
  readonly metric?: string;
  /** In the metric's unit, or for a rate a percentage such as `"60%"`. */
  readonly target: Amount;
  /** The finest difference that matters. By default about a hundredth of the range, and at least 1 for whole numbers. */
  readonly step?: number;
  /**
   * A miss that is near enough, for the mean of the search and for the confirming interval. 0 by default. A number is in
   * the metric's unit. `"5%"` is 5 points of a rate, and otherwise 5% of the target.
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

/** What is known of a metric's values: beforehand, or from its runs. */
export interface Extent {
  readonly isRate: boolean;
  readonly least: number;
  readonly most: number;
}

/** From its `summary`, once there is one. Until then nothing is known of a module's metric, so nothing is refused. */
export function extentOf(metric: string, prepared: Prepared, summary?: MetricSummary): Extent {
  if (summary) return { isRate: summary.isRate, least: summary.min.value, most: summary.max.value };
  const { isRate, least, most } = traitsOf(metric, prepared);
  return isRate === undefined ? { isRate: false, least: 0, most: 1 } : { isRate, least, most };
}

/** Refuses a target or a tolerance that makes no sense for such a metric. */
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

/** `at` throws for a value that the knob does not take, which is how a knob of whole numbers shows itself. */
export function defaultStep(min: number, max: number, at: (value: number) => unknown): number {
  const step = 10 ** Math.round(Math.log10((max - min) / 100));
  return unlessItThrows(() => at(tidy(min + step))) ? step : Math.max(1, step);
}

/** 1 if the metric is surely above the target, -1 if it is surely below, and otherwise 0. */
export function sideOf({ metric, target }: FullGoal, trial: Trial): number {
  const { low, high } = trial.metrics[metric];
  return low > target ? 1 : high < target ? -1 : 0;
}

/** Whether the mean is within the tolerance, or every run gave the target. A mean that hits it otherwise is luck. */
export function meets({ metric, target, tolerance = 0 }: FullGoal, trial: Trial): boolean {
  const { mean, min, max } = trial.metrics[metric];
  return (min.value === target && max.value === target) || (tolerance > 0 && Math.abs(mean - target) <= tolerance);
}

/** Whether the interval reaches the target. An endless one reaches anything, and so does not count. */
export function agrees(goal: FullGoal, trial: Trial): boolean {
  const { metric, target, tolerance = 0 } = goal;
  const summary = trial.metrics[metric];
  return isEndless(summary)
    ? meets(goal, trial)
    : summary.low - tolerance <= target && target <= summary.high + tolerance;
}

/** Whether it could have come out against the target. The interval of a rate from very few runs reaches it always. */
export function couldDisagree({ metric, target, tolerance = 0 }: FullGoal, { metrics, runs }: Trial): boolean {
  if (!metrics[metric].isRate) return true;
  return rateInterval(0, runs).high + tolerance < target || target < rateInterval(1, runs).low - tolerance;
}

/** The trials from one that is surely on one side of the target to the next that is surely on the other, or none. */
export function crossingOf(goal: FullGoal, byValue: readonly Trial[]): Trial[] {
  const sure = byValue.filter((trial) => sideOf(goal, trial) !== 0);
  const end = sure.findIndex((trial) => sideOf(goal, trial) !== sideOf(goal, sure[0]));
  return end < 0 ? [] : byValue.slice(byValue.indexOf(sure[end - 1]), byValue.indexOf(sure[end]) + 1);
}
