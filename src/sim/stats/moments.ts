/** Enough of a stream of numbers to give its mean, variance, skew and range. */
export interface Moments {
  count: number;
  sum: number;
  /** Of the deviations from the mean. */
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

/** Welford's update, which keeps its precision where the mean dwarfs the spread. */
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
