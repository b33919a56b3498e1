import type { Measurement } from "../experiment/totals.js";
import type { Comparison } from "../questions/compare.js";
import type { Estimate } from "../stats/intervals.js";
import type { MetricSummary } from "../stats/tally.js";
import { unitOf } from "../words/format.js";
import type { Band, Curves, Histogram, Intervals } from "./chart.js";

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

/** The curves go on to `end.afterMs`, which no run need have reached, so they are cut just after the last run's end. */
export function survivalCurves(measurements: readonly Measurement[]): Curves {
  const falls = measurements.map(({ survival }) =>
    survival.filter(({ mean }, index) => index === 0 || mean < survival[index - 1].mean),
  );
  // The metric is a mean over a run's players, so a death may come later.
  const ends = measurements.map(({ metrics }, series) =>
    Math.max(metrics.timeAliveMs.max.value, last(falls[series]).atMs),
  );
  const cutMs = Math.max(...ends) * ROOM_FOR_THE_LAST_STEP;
  const points = measurements.flatMap(({ survival }, series) =>
    [...falls[series], { ...last(survival), atMs: Math.min(cutMs, last(survival).atMs) }].map((point) => ({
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

export interface KnobPoint extends Measurement {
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

/** `x` is a point's place among the `names`. */
export function knobIntervals(names: readonly string[], metric: string, points: readonly KnobPoint[]): Intervals {
  const { unit, seriesCount, points: bands } = knobCurves("", metric, points);
  const rows = names.map((name, place) => ({ name, bands: bands.filter(({ x }) => x === place) }));
  return { type: "intervals", unit, seriesCount, rows };
}

/** A row for each of the estimates, by its name. */
export function targetIntervals(
  metric: string,
  traits: { readonly isRate: boolean },
  estimates: Readonly<Record<string, Estimate>>,
): Intervals {
  const { factor, symbol } = unitOf(metric, traits);
  const rows = Object.entries(estimates).map(([name, estimate], series) => ({
    name,
    bands: [{ series, ...scaled(estimate, factor) }],
  }));
  return { type: "intervals", unit: symbol, seriesCount: rows.length, rows };
}

/** The baseline is the first series, so that a variant looks the same here and among the survival curves. */
export function differences(names: readonly string[], metric: string, { baseline, variants }: Comparison): Intervals {
  const rows = variants.map((variant, index) => ({
    name: names[index],
    series: index + 1,
    effect: variant.differences[metric],
  }));
  return effects(rows, metric, baseline.metrics[metric], variants.length + 1);
}

/** Whether the chart has an interval that the runs do not bound. */
export function hasEndlessBand(chart: Curves | Intervals): boolean {
  const bands: readonly Band[] = chart.type === "curves" ? chart.points : chart.rows.flatMap((row) => row.bands);
  return bands.some(({ low, high }) => low === null || high === null);
}

/** Differences, each with its interval. */
export function effects(
  rows: readonly { readonly name: string; readonly series: number; readonly effect: Estimate }[],
  metric: string,
  traits: { readonly isRate: boolean },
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
