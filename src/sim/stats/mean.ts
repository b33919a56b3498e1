import { type Estimate, meanInterval, unseenChance } from "./intervals.js";

/** Running sums, from which the mean, variance, skewness and range of a stream of numbers follow. */
export interface Moments {
  count: number;
  sum: number;
  /** `squares` and `cubes` are sums of powers of the deviations from the mean. */
  squares: number;
  cubes: number;
  least: number;
  most: number;
}

export function emptyMoments(): Moments {
  return { count: 0, sum: 0, squares: 0, cubes: 0, least: Number.POSITIVE_INFINITY, most: Number.NEGATIVE_INFINITY };
}

export function meanOf({ count, sum }: Moments): number {
  return count === 0 ? 0 : sum / count;
}

export function varianceOf({ count, squares }: Moments): number {
  return Math.max(0, squares) / (count - 1);
}

export function skewOf({ count, squares, cubes }: Moments): number {
  return (Math.sqrt(count) * cubes) / squares ** 1.5;
}

/** Welford's online algorithm, which keeps its precision when the mean is far larger than the spread. */
export function addToMoments(moments: Moments, value: number): void {
  const before = value - meanOf(moments);
  moments.count++;
  moments.sum += value;
  const square = before * (value - meanOf(moments));
  moments.cubes += (before / moments.count) * (square * (moments.count - 2) - 3 * moments.squares);
  moments.squares += square;
  moments.least = Math.min(moments.least, value);
  moments.most = Math.max(moments.most, value);
}

// Student's t interval trusts the variance of the sample. A sample of a rare or skewed metric often lacks the extreme
// runs, and then understates both the mean and the variance. The intervals here allow for that. Their constants are
// empirical: test/sim/truth.test.ts checks the coverage that they give.

/** What is known of a value before any run. */
export interface Limits {
  readonly least: number;
  readonly most: number;
  /** How far a run is assumed to be able to differ from the others, when all runs so far have agreed. */
  readonly assumedDeviation: number;
}

export const NO_LIMITS: Limits = {
  least: Number.NEGATIVE_INFINITY,
  most: Number.POSITIVE_INFINITY,
  assumedDeviation: Number.POSITIVE_INFINITY,
};

/** The relative error that floating-point rounding may leave between sums that should be equal. */
const ROUNDING = 8 * Number.EPSILON;

/**
 * Whether the values differ by more than rounding error. `size` is the magnitude of the numbers that they were computed
 * from.
 */
export function hasSpread(least: number, most: number, size = Math.max(-least, most)): boolean {
  return most - least > ROUNDING * size;
}

/**
 * Student's t interval if there are enough runs for the skewness. Otherwise it is widened as if one more run had been
 * an outlier.
 */
export function estimateMean(moments: Moments, limits: Limits, alpha?: number): Estimate {
  const student = studentInterval(moments, alpha);
  if (moments.count < 2 || hasEnoughRuns(moments)) return student;
  const withRunAt = (value: number): Estimate => {
    const more = { ...moments };
    addToMoments(more, Math.min(limits.most, Math.max(limits.least, value)));
    return studentInterval(more, alpha);
  };
  return {
    mean: student.mean,
    low: Math.min(student.low, withRunAt(imaginedOutlier(moments, moments.least)).low),
    high: Math.max(student.high, withRunAt(imaginedOutlier(moments, moments.most)).high),
  };
}

/** The interval when all runs agree. Their number bounds how often a run differs, and the limits by how much. */
export function estimateConstant(
  moments: Moments,
  { least, most, assumedDeviation }: Limits,
  alpha?: number,
): Estimate {
  if (moments.count < 2) return studentInterval(moments, alpha);
  const mean = meanOf(moments);
  const share = unseenChance(moments.count, alpha);
  const reach = (room: number): number => share * Math.max(0, Math.min(assumedDeviation, room));
  return { mean, low: mean - reach(mean - least), high: mean + reach(most - mean) };
}

function studentInterval(moments: Moments, alpha?: number): Estimate {
  return meanInterval(meanOf(moments), varianceOf(moments), moments.count, alpha);
}

/**
 * Cochran's rule asks for 25 runs for each unit of squared skewness. A sample understates its skewness, so this asks
 * for more.
 */
function hasEnoughRuns(moments: Moments): boolean {
  return moments.count >= 30 + 50 * skewOf(moments) ** 2;
}

/**
 * The value of the imagined outlier. At twice the distance of the farthest real run, a rare count's interval is about
 * as wide as the exact one. The outlier lies farther out if there are few runs, or if one or two of them make up all
 * the variance.
 */
function imaginedOutlier(moments: Moments, farthest: number): number {
  const mean = meanOf(moments);
  const shareOfSpread = Math.min(1, (farthest - mean) ** 2 / moments.squares || 0);
  return mean + (farthest - mean) * (2 + 12 * shareOfSpread ** 2 + 20 / moments.count);
}
