import type { Measurement } from "../experiment/totals.js";
import type { Estimate } from "../stats/intervals.js";

// The parts of a CSV that several questions have.

/** A plain figure, a text, or a knob's value, which may be a list or a mapping. */
export type Cell = unknown;

const QUANTILES = ["p5", "p25", "p50", "p75", "p95"];

/** The headings of the columns that `metricRows` puts after its `labels`. */
export const METRIC_COLUMNS = [
  "metric",
  "runs",
  "mean",
  "low",
  "high",
  ...QUANTILES,
  "min",
  "minSeed",
  "max",
  "maxSeed",
];

/** One row for each metric: the `labels`, then `METRIC_COLUMNS`, then whatever `more` adds. */
export function metricRows(
  labels: readonly Cell[],
  { metrics }: Measurement,
  runs: number,
  more: (metric: string) => Cell[] = () => [],
): Cell[][] {
  return Object.entries(metrics).map(([name, { mean, low, high, quantiles, min, max }]) => [
    ...labels,
    ...[name, runs, mean, low, high],
    ...Object.values(quantiles),
    ...[min.value, min.seed, max.value, max.seed],
    ...more(name),
  ]);
}

export function estimateCells({ mean, low, high }: Estimate): Cell[] {
  return [mean, low, high];
}
