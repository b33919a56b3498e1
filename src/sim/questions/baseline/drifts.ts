import * as z from "zod";
import { own } from "../../../kernel/json.js";
import { printable, show, suggest } from "../../../kernel/text.js";
import { check, faultsError } from "../../../kernel/validate.js";
import { amountIn } from "../../experiment/adaptive.js";
import type { Estimate } from "../../stats/intervals.js";
import { formatAmount, formatDifference } from "../../words/format.js";
import type { Comparison } from "../compare.js";

/** A difference that is surely past what was allowed. */
export interface Drift {
  /** The variant's name. */
  readonly variant: string;
  readonly metric: string;
  readonly difference: Estimate;
  /** In the metric's own unit. */
  readonly allowed: number;
  readonly message: string;
}

const amountsSchema = z.record(z.string(), z.number().min(0));
const comparisonSchema = z.object({ question: z.literal("compare") });

/**
 * The differences of a comparison whose whole interval lies past an amount, in either direction. For a rate 0.05 is 5
 * points, and for any other metric 5% of the baseline.
 */
export function driftsOf(comparison: Comparison, failBeyond: Readonly<Record<string, number>>): Drift[] {
  check(comparisonSchema, comparison, "driftsOf: comparison");
  const amounts = Object.entries(check(amountsSchema, failBeyond, "driftsOf: failBeyond"));
  const { baseline, variants, runs } = comparison;
  if (runs === 0) return [];
  return amounts.flatMap(([metric, amount]) => {
    const summary = own(baseline.metrics, metric);
    if (summary === undefined) {
      const message = `${show(metric)} is not a metric of both sides. ${suggest(metric, Object.keys(baseline.metrics))}`;
      throw faultsError("invalidInput", "driftsOf: failBeyond", [{ path: [metric], message }]);
    }
    const allowed = amountIn(amount, summary);
    return variants.flatMap(({ name: variant, differences: { [metric]: difference } }) => {
      if (!isPast(difference, allowed, runs)) return [];
      const by = `${formatDifference(metric, summary, difference)}, and ${formatAmount(metric, summary, allowed)} is allowed`;
      return {
        variant,
        metric,
        difference,
        allowed,
        message: printable(`${variant}: ${metric} has drifted by ${by}.`),
      };
    });
  });
}

/** So many runs that all differ by one amount are no luck, though they bound no mean. */
const FEWEST_AGREEING_RUNS = 30;

function isPast({ mean, low, high }: Estimate, allowed: number, runs: number): boolean {
  if (!Number.isFinite(low) && !Number.isFinite(high)) return runs >= FEWEST_AGREEING_RUNS && Math.abs(mean) > allowed;
  return low > allowed || high < -allowed;
}
