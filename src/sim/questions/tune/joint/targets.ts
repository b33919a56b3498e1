import { type Amount, amountError } from "../../../experiment/amounts.js";
import { RISK } from "../../../experiment/interim.js";
import type { Measurement } from "../../../experiment/totals.js";
import { type Changes, describeChanges } from "../../../loading/changes.js";
import { type Estimate, isEndless } from "../../../stats/intervals.js";
import { varianceOf } from "../../../stats/moments.js";
import { estimateAt, type Tally } from "../../../stats/tally.js";
import { formatValue } from "../../../words/format.js";
import { type Extent, inUnitsOf } from "../goal.js";

/** A mean that a metric should have. */
export interface Target {
  /** By default `"won"` where there is one, and otherwise `"survived"`. */
  readonly metric?: string;
  /** In the metric's unit, or for a rate a percentage such as `"60%"`. */
  readonly target: Amount;
  /** How far off the true mean may be. A number is in the metric's unit. The default, `"5%"`, is 5 points of a rate, and otherwise 5% of the target. */
  readonly tolerance?: Amount;
  /** Made for this target alone, such as another bot. They override a knob of the same path. */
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
  /** The metric with the scenario's own values, or `null` if some range does not hold its knob's. */
  readonly before: Estimate | null;
  readonly runs: number;
  /** Those of the search only after an interruption. */
  readonly seeds: "fresh" | "search";
  /** Whether the true mean is surely within the tolerance, surely beyond it, or neither. After an interruption it is `unclear`. */
  readonly verdict: "met" | "missed" | "unclear";
}

export type Aim = Pick<TunedTarget, "metric" | "target" | "tolerance" | "changes" | "isRate">;

/** Up to two sets of values are checked, each at up to two counts of runs, and the four share the risk. */
const TAIL = RISK / 4;
/** Fewer runs that all agree say too little of the rest. */
const FEWEST_EQUAL_RUNS = 30;

export function aimOf(
  { tolerance: given = "5%", ...target }: Target & Pick<Aim, "metric" | "changes">,
  extent: Extent,
  index: number,
): Aim {
  const subject = `tune: goal: targets[${index}]`;
  const { tolerance = 0, ...inUnits } = inUnitsOf({ ...target, tolerance: given }, extent, subject);
  if (tolerance > 0) return { ...inUnits, tolerance, isRate: extent.isRate };
  throw amountError(
    `${subject}: tolerance`,
    `${given} of a target of 0 is nothing. Give a number in the metric's unit.`,
  );
}

export function verdictOf({ target, tolerance }: Aim, tally: Tally): TunedTarget["verdict"] {
  const estimate = estimateAt(tally, TAIL);
  const isConstant = isEndless(estimate) && tally.moments.count >= FEWEST_EQUAL_RUNS;
  const [low, high] = isConstant ? [estimate.mean, estimate.mean] : [estimate.low, estimate.high];
  if (target - tolerance <= low && high <= target + tolerance) return "met";
  return high < target - tolerance || target + tolerance < low ? "missed" : "unclear";
}

/** Those at which a check's interval reaches 43% of the tolerance to either side: 2,700 for 5 points of a coin's toss. */
export function runsToCheck({ isRate, target, tolerance }: Aim, { moments }: Tally): number {
  const widest = Math.min(target + tolerance, Math.max(target - tolerance, 0.5));
  const variance = isRate ? widest * (1 - widest) : varianceOf(moments) || 0;
  return Math.round((27 * variance) / tolerance ** 2);
}

/** Such as "won = 25.0% with players.0.bot=sneaker". */
export function describeTarget(aim: Aim): string {
  const changes = describeChanges(aim.changes);
  return `${aim.metric} = ${formatValue(aim.metric, aim, aim.target)}${changes && ` with ${changes}`}`;
}
