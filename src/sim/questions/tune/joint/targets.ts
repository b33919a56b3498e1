import { FAMILY_ERROR_RATE } from "../../../experiment/adaptive.js";
import { type Amount, amountError } from "../../../experiment/amounts.js";
import type { Measurement } from "../../../experiment/totals.js";
import { type Changes, describeChanges } from "../../../loading/changes.js";
import { type Estimate, isUnbounded } from "../../../stats/intervals.js";
import { varianceOf } from "../../../stats/mean.js";
import { estimateAt, type Tally } from "../../../stats/tally.js";
import { formatValue } from "../../../words/format.js";
import { type Extent, inUnitsOf } from "../goal.js";

/** A mean that a metric should have. */
export interface Target {
  /** The default is `"won"` if the scenario has that metric, and otherwise `"survived"`. */
  readonly metric?: string;
  /** The wanted mean, in the metric's unit. For a rate it may be a percentage such as `"60%"`. */
  readonly target: Amount;
  /**
   * How far from the target the true mean may be. A number is in the metric's unit. The default, `"5%"`, is 5 points of
   * a rate, and otherwise 5% of the target.
   */
  readonly tolerance?: Amount;
  /** Changes that apply to this target alone, such as another bot. They override a knob of the same path. */
  readonly changes?: Changes;
}

/** A target with its defaults and its amounts in the metric's unit, and what the tuned values gave. */
export interface TunedTarget extends Measurement {
  readonly metric: string;
  readonly target: number;
  readonly tolerance: number;
  readonly changes: Changes;
  readonly isRate: boolean;
  /** The metric with the tuned values. */
  readonly estimate: Estimate;
  /** The metric with the scenario's own values, or `null` if some knob's own value is missing or outside its range. */
  readonly before: Estimate | null;
  readonly runs: number;
  /** Which seeds the figures come from. It is `"search"` only after an interruption. */
  readonly seeds: "fresh" | "search";
  /**
   * Whether the whole interval is within the tolerance, beyond it, or neither. After an interruption the verdict is
   * `"unclear"`.
   */
  readonly verdict: "met" | "missed" | "unclear";
}

export type FullTarget = Pick<TunedTarget, "metric" | "target" | "tolerance" | "changes" | "isRate">;

/** A Bonferroni correction for up to two confirmations, each with up to two analyses. */
const ALPHA = FAMILY_ERROR_RATE / 4;
/** A metric with an infinite interval counts as constant once this many runs agree. */
const FEWEST_EQUAL_RUNS = 30;

export function fullTargetOf(
  { tolerance: given = "5%", ...target }: Target & Pick<FullTarget, "metric" | "changes">,
  extent: Extent,
  index: number,
): FullTarget {
  const subject = `tune: goal: targets[${index}]`;
  const { tolerance = 0, ...inUnits } = inUnitsOf({ ...target, tolerance: given }, extent, subject);
  if (tolerance > 0) return { ...inUnits, tolerance, isRate: extent.isRate };
  throw amountError(
    `${subject}: tolerance`,
    `${given} of a target of 0 is nothing. Give a number in the metric's unit.`,
  );
}

export function verdictOf({ target, tolerance }: FullTarget, tally: Tally): TunedTarget["verdict"] {
  const estimate = estimateAt(tally, ALPHA);
  const isConstant = isUnbounded(estimate) && tally.moments.count >= FEWEST_EQUAL_RUNS;
  const [low, high] = isConstant ? [estimate.mean, estimate.mean] : [estimate.low, estimate.high];
  if (target - tolerance <= low && high <= target + tolerance) return "met";
  return high < target - tolerance || target + tolerance < low ? "missed" : "unclear";
}

/**
 * The runs at which a confirmation's interval reaches 43% of the tolerance to either side, since z = 2.24 and 2.24 /
 * √27 = 0.43. That makes 2,700 for a rate of one half and a tolerance of 5 points.
 */
export function runsToConfirm({ isRate, target, tolerance }: FullTarget, { moments }: Tally): number {
  const widest = Math.min(target + tolerance, Math.max(target - tolerance, 0.5));
  const variance = isRate ? widest * (1 - widest) : varianceOf(moments) || 0;
  return Math.round((27 * variance) / tolerance ** 2);
}

/** Describes a target, such as "won = 25.0% with players.0.bot=sneaker". */
export function describeTarget(fullTarget: FullTarget): string {
  const changes = describeChanges(fullTarget.changes);
  return `${fullTarget.metric} = ${formatValue(fullTarget.metric, fullTarget, fullTarget.target)}${changes && ` with ${changes}`}`;
}
