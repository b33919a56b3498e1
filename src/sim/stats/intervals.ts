import jStat from "jstat";

/** A mean and its 95% confidence interval. */
export interface Estimate {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

/** The chance that the truth lies beyond one end of a 95% interval. A stricter question passes a smaller `tail`. */
export const USUAL_TAIL = 0.025;
const USUAL_Z = 1.959963984540054;

function zOf(tail: number): number {
  return tail === USUAL_TAIL ? USUAL_Z : jStat.normal.inv(1 - tail, 0, 1);
}

/** With no more successes than this, or failures, Wilson's interval keeps too far from that edge. */
const FEW = 30;

/**
 * Wilson's score interval, with Clopper and Pearson's exact end on the side of an outcome that few runs had. Where a run
 * gives a share and not 0 or 1, as with several players, it errs on the wide side: no value between 0 and 1 varies
 * more than a coin with the same mean.
 */
export function rateInterval(rate: number, runs: number, tail = USUAL_TAIL): Estimate {
  const z = zOf(tail);
  const shrink = 1 + (z * z) / runs;
  const centre = (rate + (z * z) / (2 * runs)) / shrink;
  const margin = (z * Math.sqrt((rate * (1 - rate)) / runs + (z * z) / (4 * runs * runs))) / shrink;
  return {
    mean: rate,
    low: rate === 0 ? 0 : Math.min(centre - margin, floorIfFew(rate, runs, tail)),
    high: rate === 1 ? 1 : Math.max(centre + margin, 1 - floorIfFew(1 - rate, runs, tail)),
  };
}

/** The least chance at which so many runs could have had an outcome, or 1 where Wilson's interval needs no help. */
function floorIfFew(rate: number, runs: number, tail: number): number {
  // Wilson's end for an outcome that every run had is sound from ten runs on.
  if (rate === 1 && runs >= 10) return 1;
  const count = rate * runs;
  return Math.round(count) <= FEW ? jStat.beta.inv(tail, count, runs - count + 1) : 1;
}

/** The greatest share of all runs that may be of a kind of which `runs` runs had none. */
export function unseenShare(runs: number, tail = USUAL_TAIL): number {
  return 1 - tail ** (1 / runs);
}

/** Student's t interval. One run says nothing of the spread, so its interval is endless. */
export function meanInterval(mean: number, variance: number, runs: number, tail = USUAL_TAIL): Estimate {
  const margin =
    runs < 2 ? Number.POSITIVE_INFINITY : jStat.studentt.inv(1 - tail, runs - 1) * Math.sqrt(variance / runs);
  return { mean, low: mean - margin, high: mean + margin };
}

/**
 * Bonett and Price's interval for the difference of two rates on the same seeds, from the runs that went up and
 * those that went down. A t interval would shrink to a point, and claim certainty, while few runs differ.
 */
export function pairedRateInterval(gains: number, losses: number, runs: number, tail = USUAL_TAIL): Estimate {
  const up = (gains + 1) / (runs + 2);
  const down = (losses + 1) / (runs + 2);
  const margin = zOf(tail) * Math.sqrt((up + down - (up - down) ** 2) / (runs + 2));
  return {
    mean: (gains - losses) / runs,
    low: Math.max(-1, up - down - margin),
    high: Math.min(1, up - down + margin),
  };
}

/** Half the width, or more for a lopsided interval, so that no end is over a tenth farther from the mean than this. */
export function marginOf({ mean, low, high }: Estimate): number {
  return Math.max((high - low) / 2, (mean - low) / 1.1, (high - mean) / 1.1);
}

/** True after one run, and after runs that all agreed with nothing to say how far another might differ. */
export function isEndless(estimate: Estimate): boolean {
  return !Number.isFinite(marginOf(estimate));
}
