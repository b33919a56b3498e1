import type { Measurement } from "../experiment/totals.js";
import type { Estimate } from "../stats/intervals.js";
import type { MetricSummary } from "../stats/tally.js";
import { type MetricTraits, unitOf } from "../words/format.js";
import type { Band, Curves, Histogram, Intervals } from "./chart-data.js";

const ROOM_FOR_THE_LAST_STEP = 1.02;

function scaled({ mean, low, high }: Estimate, factor: number): Band {
  const end = (value: number): number | null => (Number.isFinite(value) ? value * factor : null);
  return { mean: mean * factor, low: end(low), high: end(high) };
}

export function histogram(metric: string, summary: MetricSummary, runs: number): Histogram {
  const { factor, symbol } = unitOf(metric, summary);
  const bars = summary.histogram.map((bar) => ({
    from: bar.from * factor,
    to: bar.to * factor,
    share: (100 * bar.runs) / runs,
  }));
  return { type: "histogram", unit: symbol, mean: summary.mean * factor, bars };
}

/**
 * Survival is measured up to `end.afterMs`, which no run may have reached, so the chart ends just after the last run.
 */
export function survivalCurves(measurements: readonly Measurement[]): Curves {
  const drops = measurements.map(({ survival }) =>
    survival.filter(({ mean }, index) => index === 0 || mean < survival[index - 1].mean),
  );
  // `timeAliveMs` is a mean over a run's players, so the last death may come after its maximum.
  const ends = measurements.map(({ metrics }, series) =>
    Math.max(metrics.timeAliveMs.max.value, last(drops[series]).atMs),
  );
  const cutMs = Math.max(...ends) * ROOM_FOR_THE_LAST_STEP;
  const points = measurements.flatMap(({ survival }, series) =>
    [...drops[series], { ...last(survival), atMs: Math.min(cutMs, last(survival).atMs) }].map((point) => ({
      series,
      x: point.atMs / 1000,
      ...scaled(point, 100),
    })),
  );
  const seriesCount = measurements.length;
  return { type: "curves", xLabel: "seconds into the run", unit: "%", seriesCount, points, stepped: true };
}

function last<Item>(list: readonly Item[]): Item {
  return list[list.length - 1];
}

interface KnobPoint extends Measurement {
  readonly series: number;
  readonly x: number;
}

export function knobCurves(xLabel: string, metric: string, points: readonly KnobPoint[], target?: number): Curves {
  const { factor, symbol } = unitOf(metric, points[0].metrics[metric]);
  return {
    type: "curves",
    xLabel,
    unit: symbol,
    seriesCount: new Set(points.map(({ series }) => series)).size,
    points: points.map(({ series, x, metrics }) => ({ series, x, ...scaled(metrics[metric], factor) })),
    target: target === undefined ? undefined : target * factor,
  };
}

/** Each point's `x` is an index into `names`. */
export function knobIntervals(names: readonly string[], metric: string, points: readonly KnobPoint[]): Intervals {
  const { unit, seriesCount, points: bands } = knobCurves("", metric, points);
  const rows = names.map((name, place) => ({ name, bands: bands.filter(({ x }) => x === place) }));
  return { type: "intervals", unit, seriesCount, rows };
}

/** A chart with one row for each estimate, labelled with its key. */
export function targetIntervals(
  metric: string,
  traits: MetricTraits,
  estimates: Readonly<Record<string, Estimate>>,
): Intervals {
  const { factor, symbol } = unitOf(metric, traits);
  const rows = Object.entries(estimates).map(([name, estimate], series) => ({
    name,
    bands: [{ series, ...scaled(estimate, factor) }],
  }));
  return { type: "intervals", unit: symbol, seriesCount: rows.length, rows };
}

/** A chart of differences, each with its interval. */
export function effectIntervals(
  rows: readonly { readonly name: string; readonly series: number; readonly effect: Estimate }[],
  metric: string,
  traits: MetricTraits,
  seriesCount: number,
): Intervals {
  const { factor, symbol } = unitOf(metric, traits);
  return {
    type: "intervals",
    unit: symbol === "%" ? " pt" : symbol,
    seriesCount,
    rows: rows.map(({ name, series, effect }) => ({ name, bands: [{ series, ...scaled(effect, factor) }] })),
    aroundZero: true,
  };
}
