import type { Measurement } from "../../experiment/totals.js";
import { isEndless } from "../../stats/intervals.js";

// A goal of `tune`, and how a trial stands to it.

/** The knob that `tune` turns, its range, and the mean that the metric should have. */
export interface Goal {
  /** The path of a knob that takes numbers. */
  readonly knob: string;
  readonly min: number;
  readonly max: number;
  /** By default `"won"` with an objective, and `"survived"` without. */
  readonly metric?: string;
  readonly target: number;
  /** The finest difference that matters. By default about a hundredth of the range, and at least 1 for whole numbers. */
  readonly step?: number;
  /** A miss that is near enough, for the mean of the search and for the confirming interval. 0 by default. */
  readonly tolerance?: number;
}

/** One value that `tune` tried. */
export interface Trial extends Measurement {
  readonly value: number;
  readonly runs: number;
}

export type FullGoal = Goal & { readonly metric: string; readonly step: number };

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

/** The trials from one that is surely on one side of the target to the next that is surely on the other, or none. */
export function crossingOf(goal: FullGoal, byValue: readonly Trial[]): Trial[] {
  const sure = byValue.filter((trial) => sideOf(goal, trial) !== 0);
  const end = sure.findIndex((trial) => sideOf(goal, trial) !== sideOf(goal, sure[0]));
  return end < 0 ? [] : byValue.slice(byValue.indexOf(sure[end - 1]), byValue.indexOf(sure[end]) + 1);
}
