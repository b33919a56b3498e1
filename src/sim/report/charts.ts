import { unitOf } from "../format.js";
import type { Comparison } from "../questions/compare.js";
import type { Measurement } from "../questions/ledger.js";
import type { Scenario } from "../scenario/scenario.js";
import type { HeatMap } from "../stats/heat.js";
import type { Estimate } from "../stats/intervals.js";
import type { MetricSummary } from "../stats/tally.js";
import type { Band, Curves, Differences, FloorPlan, Histogram } from "./chart.js";

export const TALL = 320;
export const SHORT = 170;

/** The endless interval of a single run is drawn as none. */
function scaled({ mean, low, high }: Estimate, factor: number): Band {
  const end = (value: number): number => (Number.isFinite(value) ? value : mean) * factor;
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

export function survivalCurves(named: readonly (readonly [name: string, Measurement])[]): Curves {
  const points = named.flatMap(([series, { survival }]) =>
    survival.map((point) => ({ series, x: point.atMs / 1000, ...scaled(point, 100) })),
  );
  return {
    type: "curves",
    xLabel: "seconds into the run",
    unit: "%",
    points,
    stepped: true,
    height: TALL,
    hasLegend: true,
  };
}

export interface KnobPoint extends Measurement {
  readonly series: string;
  readonly x: number | string;
}

export function knobCurves(
  knob: string,
  metric: string,
  points: readonly KnobPoint[],
  height: number,
  target?: number,
): Curves {
  const { factor, symbol } = unitOf(metric, points[0].metrics[metric]);
  return {
    type: "curves",
    xLabel: knob,
    unit: symbol,
    points: points.map(({ series, x, metrics }) => ({ series, x, ...scaled(metrics[metric], factor) })),
    target: target === undefined ? undefined : target * factor,
    height,
    // The small charts stand under a tall one with the same series.
    hasLegend: height === TALL,
  };
}

export function differences(metric: string, { baseline, variants }: Comparison): Differences {
  const { factor, symbol } = unitOf(metric, baseline.metrics[metric]);
  const rows = variants.map((variant) => ({ name: variant.name, ...scaled(variant.differences[metric], factor) }));
  return { type: "differences", unit: symbol === "%" ? " pt" : symbol, rows };
}

const SIGNS: ReadonlyMap<string, string> = new Map([
  ["player", "@"],
  ["exit", ">"],
]);

export function floorPlan({ map }: Scenario, { width, height, cellTiles, light, deaths }: HeatMap): FloorPlan {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => map.rows[y * cellTiles][x * cellTiles]).join(""),
  );
  const signs = map.markers.flatMap(({ name, position }) => {
    const label = SIGNS.get(name);
    return label === undefined ? [] : [{ label, x: position.x / cellTiles, y: position.y / cellTiles }];
  });
  return { type: "floorPlan", rows, light, deaths, signs };
}
