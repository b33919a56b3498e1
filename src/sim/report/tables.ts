import type { Measurement } from "../experiment/totals.js";
import { type Estimate, isEndless } from "../stats/intervals.js";

/** The same figures go to the terminal and to the report. The cells are plain text, which each escapes its own way. */
export interface Table {
  readonly title?: string;
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** How many of the first columns name a row: 1 by default. */
  readonly keyColumns?: number;
}

/** Says why an interval is endless, where the count of runs does not. */
export function withReason(figures: string, estimate: Estimate, runs: number): string {
  return runs > 1 && isEndless(estimate) ? `${figures}: no spread` : figures;
}

/** Those that are 0 in every run, such as hunts on a floor without an entity, are not worth a column or a chart. */
export function livelyMetrics(measurements: readonly Measurement[]): string[] {
  return Object.keys(measurements[0]?.metrics ?? {}).filter((name) =>
    measurements.some(({ metrics }) => metrics[name].min.value !== 0 || metrics[name].max.value !== 0),
  );
}

/** Those whose mean is not the same at every point. */
export function movedMetrics(points: readonly Measurement[]): string[] {
  return livelyMetrics(points).filter((name) =>
    points.some(({ metrics }) => metrics[name].mean !== points[0].metrics[name].mean),
  );
}
