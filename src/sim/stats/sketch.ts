const MOST_VALUES = 2048;
const MOST_BARS = 24;

/**
 * A distribution in bounded memory. It is exact up to 2,048 distinct values. Beyond that, values are rounded down to
 * multiples of the smallest power of two that leaves no more than 2,048, which is at most a thousandth of their range.
 */
export interface Sketch {
  counts: Map<number, number>;
  /** Values are rounded down to multiples of this. It is 0 while the sketch is exact. */
  resolution: number;
}

/** Percentiles of a metric. For example, `p25` is the least value that at least 25% of the runs do not exceed. */
export interface Quantiles {
  readonly p5: number;
  readonly p25: number;
  readonly p50: number;
  readonly p75: number;
  readonly p95: number;
}

/**
 * Counts the runs whose value is at least `from` and below `to`. If the two are equal, it counts the runs with exactly
 * that value.
 */
export interface HistogramBar {
  readonly from: number;
  readonly to: number;
  readonly runs: number;
}

export function emptySketch(): Sketch {
  return { counts: new Map(), resolution: 0 };
}

export function addToSketch(sketch: Sketch, value: number): void {
  count(sketch, value, 1);
  while (sketch.counts.size > MOST_VALUES) {
    const entries = sortedEntries(sketch);
    const closest = Math.min(...entries.slice(1).map(([each], index) => each - entries[index][0]));
    sketch.resolution = Math.max(2 * sketch.resolution, 2 ** Math.floor(Math.log2(closest)));
    sketch.counts = new Map();
    for (const [each, times] of entries) count(sketch, each, times);
  }
}

function count({ counts, resolution }: Sketch, value: number, times: number): void {
  // Rounding down twice is rounding down once to the coarser grain, so errors do not add up.
  const key = resolution === 0 ? value : Math.floor(value / resolution) * resolution;
  counts.set(key, (counts.get(key) ?? 0) + times);
}

function sortedEntries({ counts }: Sketch): [value: number, times: number][] {
  return [...counts].sort(([a], [b]) => a - b);
}

/** Uses the nearest-rank method. `least` is the true minimum, below which rounding must not push a quantile. */
export function quantilesOf(sketch: Sketch, least: number): Quantiles {
  const entries = sortedEntries(sketch);
  const runs = entries.reduce((sum, [, times]) => sum + times, 0);
  const at = (percent: number): number => {
    let passed = 0;
    for (const [value, times] of entries) {
      passed += times;
      if (passed * 100 >= percent * runs) return Math.max(least, value);
    }
    return least;
  };
  return { p5: at(5), p25: at(25), p50: at(50), p75: at(75), p95: at(95) };
}

/** Makes a bar for each value if there are few, and otherwise bars of one round width. Empty bars are left out. */
export function histogramOf(sketch: Sketch): HistogramBar[] {
  const entries = sortedEntries(sketch);
  if (entries.length <= MOST_BARS) return entries.map(([value, runs]) => ({ from: value, to: value, runs }));
  const roughWidth = (entries[entries.length - 1][0] - entries[0][0]) / MOST_BARS;
  const decade = 10 ** Math.floor(Math.log10(roughWidth));
  const width = decade * ([1, 2, 5].find((factor) => decade * factor >= roughWidth) ?? 10);
  const edge = (index: number): number => Number((index * width).toPrecision(15));
  const bars = new Map<number, number>();
  for (const [value, times] of entries) {
    const index = Math.floor(Number((value / width).toPrecision(15)));
    bars.set(index, (bars.get(index) ?? 0) + times);
  }
  return [...bars].map(([index, runs]) => ({ from: edge(index), to: edge(index + 1), runs }));
}
