import { type Estimate, meanInterval } from "./intervals.js";

/** Enough of a stream of numbers to give its mean and variance. */
export interface Moments {
  count: number;
  sum: number;
  /** Of the deviations from the mean. */
  squares: number;
}

export function emptyMoments(): Moments {
  return { count: 0, sum: 0, squares: 0 };
}

export function meanOf({ count, sum }: Moments): number {
  return count === 0 ? 0 : sum / count;
}

/** Welford's update, which keeps its precision where the mean dwarfs the spread. */
export function addToMoments(moments: Moments, value: number): void {
  const before = value - meanOf(moments);
  moments.count++;
  moments.sum += value;
  moments.squares += before * (value - meanOf(moments));
}

export function estimateMean(moments: Moments): Estimate {
  return meanInterval(meanOf(moments), Math.max(0, moments.squares) / (moments.count - 1), moments.count);
}
