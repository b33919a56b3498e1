import { type Estimate, meanInterval, unseenShare } from "./intervals.js";
import { addToMoments, type Moments, meanOf, skewOf, varianceOf } from "./moments.js";

// Student's interval trusts the spread that it has seen. A sample of a rare or skewed metric often lacks its far runs,
// and then has both too low a mean and too little spread. The constants here are set by test/sim/truth.test.ts.

/** What is known of a value before any run. */
export interface Limits {
  readonly least: number;
  readonly most: number;
  /** How far a run may differ from the others, where none has yet. */
  readonly leap: number;
}

export const NO_LIMITS: Limits = {
  least: Number.NEGATIVE_INFINITY,
  most: Number.POSITIVE_INFINITY,
  leap: Number.POSITIVE_INFINITY,
};

/** What rounding leaves between sums that should be equal, as a share of their size. */
const ROUNDING = 8 * Number.EPSILON;

/** `size` is that of the numbers that the values were worked out from. */
export function hasSpread(least: number, most: number, size = Math.max(-least, most)): boolean {
  return most - least > ROUNDING * size;
}

/** Student's interval where the runs are enough for their skew, and otherwise one that allows for a run not yet seen. */
export function estimateMean(moments: Moments, limits: Limits, tail?: number): Estimate {
  const student = studentInterval(moments, tail);
  if (moments.count < 2 || isSettled(moments)) return student;
  const withRunAt = (value: number): Estimate => {
    const more = { ...moments };
    addToMoments(more, Math.min(limits.most, Math.max(limits.least, value)));
    return studentInterval(more, tail);
  };
  return {
    mean: student.mean,
    low: Math.min(student.low, withRunAt(beyond(moments, moments.least)).low),
    high: Math.max(student.high, withRunAt(beyond(moments, moments.most)).high),
  };
}

/** Runs that all agree show how seldom one differs, and nothing of how far: that must be known beforehand. */
export function estimateConstant(moments: Moments, { least, most, leap }: Limits, tail?: number): Estimate {
  if (moments.count < 2) return studentInterval(moments, tail);
  const mean = meanOf(moments);
  const share = unseenShare(moments.count, tail);
  const margin = (room: number): number => share * Math.max(0, Math.min(leap, room));
  return { mean, low: mean - margin(mean - least), high: mean + margin(most - mean) };
}

function studentInterval(moments: Moments, tail?: number): Estimate {
  return meanInterval(meanOf(moments), varianceOf(moments), moments.count, tail);
}

/** Cochran's rule asks for 25 runs for each unit of squared skew. A sample understates its skew, so this asks for more. */
function isSettled(moments: Moments): boolean {
  return moments.count >= 30 + 50 * skewOf(moments) ** 2;
}

/**
 * Where the unseen run is supposed to lie. Twice as far out as the farthest makes a rare count's interval about as wide
 * as the exact one. It lies farther if there are few runs, or if one or two of them make all the spread.
 */
function beyond(moments: Moments, farthest: number): number {
  const mean = meanOf(moments);
  const shareOfSpread = Math.min(1, (farthest - mean) ** 2 / moments.squares || 0);
  return mean + (farthest - mean) * (2 + 12 * shareOfSpread ** 2 + 20 / moments.count);
}
