import * as z from "zod";
import { own } from "../../../kernel/json.js";
import { printable, show, suggest } from "../../../kernel/text.js";
import { check } from "../../../kernel/validate.js";
import { type Amount, amountIn, inputError, shareSchema, unsignedSchema } from "../../experiment/amounts.js";
import { NO_ESTIMATE } from "../../experiment/candidate.js";
import { type Estimate, isUnbounded } from "../../stats/intervals.js";
import { hasSpread } from "../../stats/mean.js";
import { formatCount, formatCounted, formatDifference, formatterFor } from "../../words/format.js";
import type { ComparedVariant, Comparison, DifferenceRange } from "../compare.js";
import { MOST_BASELINE_RUNS } from "./format.js";

/** A difference that is, or may be, greater than allowed. */
export interface Drift {
  /** The variant's name. */
  readonly variant: string;
  readonly metric: string;
  /** `"drifted"` if the difference is significantly greater than allowed, and `"unclear"` if the runs cannot tell. */
  readonly verdict: "drifted" | "unclear";
  readonly difference: Estimate;
  /** The allowed difference, in the metric's unit. It is 0 if no run finished. */
  readonly allowed: number;
  /**
   * About how many runs would decide an unclear drift. It is absent after an interruption, or if no baseline could hold
   * so many.
   */
  readonly runsNeeded?: number;
  readonly message: string;
}

/** What the runs showed of one metric of one variant. */
interface Evidence {
  readonly difference: Estimate;
  readonly range: DifferenceRange;
  readonly runs: number;
}

/** This many runs are evidence if all are unchanged or on one side of a limit, even if the interval is not. */
const FEWEST_AGREEING_RUNS = 30;
/**
 * A safety factor. With only the runs that would have decided this sample, the next sample would be undecided half of
 * the time.
 */
const SAFETY_FACTOR = 1.5;
const ANY_RANGE: DifferenceRange = { min: -Number.MAX_VALUE, max: Number.MAX_VALUE };

const sharesSchema = z
  .record(z.string(), shareSchema(unsignedSchema))
  .refine((shares) => Object.keys(shares).length > 0, "nothing is checked. Give a metric with its amount.");
const comparisonSchema = z.object({
  question: z.literal("compare"),
  variants: z.array(z.unknown()).min(1),
});

/**
 * Lists the differences of a comparison that may exceed their allowed amount, in either direction. An empty list needs
 * evidence: either 30 or more runs all equal the baseline's, or each whole interval lies within its amount. For a rate,
 * `"5%"` or 0.05 is 5 points. For any other metric it is 5% of the baseline.
 *
 * @example
 * expect(driftsOf(await compareAgainst(scenario, baseline), { won: "5%", timeAliveMs: "10%" })).toEqual([]);
 */
export function driftsOf(comparison: Comparison, failBeyond: Readonly<Record<string, Amount>>): Drift[] {
  check(comparisonSchema, comparison, "driftsOf: comparison");
  const shares = Object.entries(check(sharesSchema, failBeyond, "driftsOf: failBeyond"));
  return shares.flatMap(([metric, share]) =>
    comparison.runs === 0 ? unplayed(comparison, metric) : driftsIn(comparison, metric, share),
  );
}

function unplayed({ variants }: Comparison, metric: string): Drift[] {
  return variants.map(({ name }) => ({
    variant: name,
    metric,
    verdict: "unclear",
    difference: { ...NO_ESTIMATE },
    allowed: 0,
    message: printable(`${name}: ${metric} was not checked, since no run finished.`),
  }));
}

function driftsIn(comparison: Comparison, metric: string, share: number): Drift[] {
  const { baseline, variants, runs, interrupted } = comparison;
  const summary = own(baseline.metrics, metric);
  if (summary === undefined) {
    const message = `${show(metric)} is not a metric of both sides. ${suggest(metric, Object.keys(baseline.metrics))}`;
    throw inputError("driftsOf: failBeyond", [metric], message);
  }
  const allowed = amountIn(share, summary);
  return variants.flatMap((variant): Drift | [] => {
    // In a comparison that was stored as JSON, an infinite end is null, and the ranges may be missing.
    const { mean, low, high } = variant.differences[metric];
    const difference = { mean, low: low ?? Number.NEGATIVE_INFINITY, high: high ?? Number.POSITIVE_INFINITY };
    const range = variant.differenceRanges?.[metric] ?? ANY_RANGE;
    const evidence = { difference, range, runs };
    const isEqual = range !== ANY_RANGE && isUnchanged(variant);
    if (!interrupted && ((isEqual && runs >= FEWEST_AGREEING_RUNS) || isWithin(evidence, allowed))) return [];

    const drift = { variant: variant.name, metric, difference, allowed };
    const by = formatDifference(metric, summary, difference);
    const write = formatterFor(metric, summary, [allowed, Math.abs(mean)]);
    const limit = `${write(allowed).replace("%", " points")} is allowed`;
    const saying = (words: string): string => printable(`${variant.name}: ${metric} ${words}`);
    if (isSurelyPast(difference, allowed))
      return { ...drift, verdict: "drifted", message: saying(`has drifted by ${by}, and ${limit}.`) };
    if (isPastInEveryRun(evidence, allowed)) {
      const message = saying(`has drifted too far in each of ${formatCount(runs)} runs: by ${by}, and ${limit}.`);
      return { ...drift, verdict: "drifted", message };
    }
    const runsNeeded = interrupted ? undefined : isEqual ? FEWEST_AGREEING_RUNS : runsToDecide(evidence, allowed);
    const message = saying(`may have drifted: it differs by ${by}, and ${limit}. ${adviceOn(comparison, runsNeeded)}`);
    return { ...drift, verdict: "unclear", ...(runsNeeded !== undefined && { runsNeeded }), message };
  });
}

/** Whether every metric equalled the baseline's in every run. */
function isUnchanged({ differenceRanges }: ComparedVariant): boolean {
  return Object.values(differenceRanges).every(({ min, max }) => min === 0 && max === 0);
}

function isWithin({ difference, range, runs }: Evidence, allowed: number): boolean {
  if (difference.low >= -allowed && difference.high <= allowed) return true;
  // No number of runs makes an interval fit an allowance of 0, or makes a constant metric's interval bounded, so the
  // runs themselves decide.
  const couldNeverFit = allowed === 0 || isUnbounded(difference);
  return couldNeverFit && runs >= FEWEST_AGREEING_RUNS && range.min >= -allowed && range.max <= allowed;
}

function isSurelyPast({ low, high }: Estimate, allowed: number): boolean {
  return low > allowed || high < -allowed;
}

function isPastInEveryRun({ range, runs }: Evidence, allowed: number): boolean {
  return runs >= FEWEST_AGREEING_RUNS && (range.min > allowed || range.max < -allowed);
}

/** Estimates the runs at which the interval would no longer cross a limit, if the mean stayed where it is. */
function runsToDecide({ difference, range, runs }: Evidence, allowed: number): number | undefined {
  const { mean, low, high } = difference;
  const varies = hasSpread(range.min, range.max);
  const isPast = Math.abs(mean) > allowed;
  const awaitsAgreement = isUnbounded(difference) || (!varies && (isPast || allowed === 0));
  if (awaitsAgreement && runs < FEWEST_AGREEING_RUNS) return FEWEST_AGREEING_RUNS;
  const excess = isPast
    ? (mean > 0 ? mean - low : high - mean) / (Math.abs(mean) - allowed)
    : Math.max((high - mean) / (allowed - mean), (mean - low) / (allowed + mean));
  // An interval's width falls as 1/√runs, or as 1/runs if all runs agree.
  const needed = Math.ceil(Number((SAFETY_FACTOR * runs * (varies ? excess ** 2 : excess)).toPrecision(2)));
  return needed <= MOST_BASELINE_RUNS ? needed : undefined;
}

function adviceOn({ runs, interrupted, isBaselineStored }: Comparison, runsNeeded: number | undefined): string {
  if (interrupted) return `The comparison was interrupted after ${formatCounted(runs, "run")}.`;
  if (runsNeeded === undefined)
    return `That is too near the limit to tell in ${formatCount(MOST_BASELINE_RUNS)} runs. Allow more.`;
  const needs = isBaselineStored ? "the baseline needs" : "it takes";
  return `${formatCounted(runs, "run")} cannot tell: ${needs} about ${formatCount(runsNeeded)}.`;
}
