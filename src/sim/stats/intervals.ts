import jStat from "jstat";

/** A mean and its 95% confidence interval. */
export interface Estimate {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

/**
 * Throughout the lab, `alpha` is one-sided: the chance that the true value lies beyond one given end of an interval.
 * This one gives a 95% interval. A question that makes many claims passes a smaller one.
 */
export const USUAL_ALPHA = 0.025;
const USUAL_Z = 1.959963984540054;

function zOf(alpha: number): number {
  return alpha === USUAL_ALPHA ? USUAL_Z : jStat.normal.inv(1 - alpha, 0, 1);
}

/**
 * With this many successes or fewer, the lower end of Wilson's interval is too high. The same goes for failures and the
 * upper end.
 */
const MOST_RARE_COUNT = 30;

/**
 * The Wilson score interval, with the exact Clopper-Pearson end on the side of a rare outcome. If a run gives a share
 * rather than 0 or 1, as with several players, the interval errs on the wide side, because no value between 0 and 1
 * varies more than a coin with the same mean.
 */
export function rateInterval(rate: number, runs: number, alpha = USUAL_ALPHA): Estimate {
  const z = zOf(alpha);
  const shrink = 1 + (z * z) / runs;
  const centre = (rate + (z * z) / (2 * runs)) / shrink;
  const halfWidth = (z * Math.sqrt((rate * (1 - rate)) / runs + (z * z) / (4 * runs * runs))) / shrink;
  return {
    mean: rate,
    low: rate === 0 ? 0 : Math.min(centre - halfWidth, exactLowIfRare(rate, runs, alpha)),
    high: rate === 1 ? 1 : Math.max(centre + halfWidth, 1 - exactLowIfRare(1 - rate, runs, alpha)),
  };
}

/** The Clopper-Pearson lower bound if the outcome is rare, and otherwise 1, so that Wilson's bound stands. */
function exactLowIfRare(rate: number, runs: number, alpha: number): number {
  // If every run had the outcome, Wilson's lower end is sound from ten runs on.
  if (rate === 1 && runs >= 10) return 1;
  const count = rate * runs;
  return Math.round(count) <= MOST_RARE_COUNT ? jStat.beta.inv(alpha, count, runs - count + 1) : 1;
}

/** The exact upper bound on the chance of an outcome that none of the runs had. It is about 3.6% after 100 runs. */
export function unseenChance(runs: number, alpha = USUAL_ALPHA): number {
  return 1 - alpha ** (1 / runs);
}

/** Student's t interval. One run says nothing of the variance, so its interval is infinite. */
export function meanInterval(mean: number, variance: number, runs: number, alpha = USUAL_ALPHA): Estimate {
  const halfWidth =
    runs < 2 ? Number.POSITIVE_INFINITY : jStat.studentt.inv(1 - alpha, runs - 1) * Math.sqrt(variance / runs);
  return { mean, low: mean - halfWidth, high: mean + halfWidth };
}

/**
 * The Bonett-Price interval for the difference of two rates on the same seeds, from the runs that went up and those
 * that went down. A t interval would shrink to a point, and so claim certainty, while few runs differ.
 */
export function pairedRateInterval(gains: number, losses: number, runs: number, alpha = USUAL_ALPHA): Estimate {
  const up = (gains + 1) / (runs + 2);
  const down = (losses + 1) / (runs + 2);
  const halfWidth = zOf(alpha) * Math.sqrt((up + down - (up - down) ** 2) / (runs + 2));
  return {
    mean: (gains - losses) / runs,
    low: Math.max(-1, up - down - halfWidth),
    high: Math.min(1, up - down + halfWidth),
  };
}

/**
 * Half the interval's width. For a lopsided interval it is raised until neither end is over 1.1 times as far from the
 * mean, since half the width says little of the far end.
 */
export function marginOfError({ mean, low, high }: Estimate): number {
  return Math.max((high - low) / 2, (mean - low) / 1.1, (high - mean) / 1.1);
}

/** Whether an end is infinite. That happens after one run, and when all runs agree on a metric without known limits. */
export function isUnbounded(estimate: Estimate): boolean {
  return !Number.isFinite(marginOfError(estimate));
}
