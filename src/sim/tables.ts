import { directionOf, formatCount, formatDifference, formatEstimate, formatInterval, formatValue } from "./format.js";
import type { Comparison } from "./questions/compare.js";
import type { Measurement } from "./questions/ledger.js";
import type { Simulation } from "./questions/simulate.js";
import type { Sweep } from "./questions/sweep.js";
import type { Tuning } from "./questions/tune.js";

/** The answer to any question. */
export type Result = Simulation | Comparison | Sweep | Tuning;

/** The same figures go to the terminal and to the report. The cells are plain text, which each escapes its own way. */
export interface Table {
  readonly title?: string;
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** How many runs an answer rests on. */
export function basisOf(result: Result): string {
  const { question, runs, seed, interrupted } = result;
  const each = { simulate: "", compare: " of each variant", sweep: " at each point", tune: " at the last value tried" };
  return `${formatCount(runs)} ${runs === 1 ? "run" : "runs"}${each[question]}, seed ${seed}${interrupted ? " (interrupted)" : ""}`;
}

/** `metric` is the one that a sweep's table gives in full. */
export function tablesOf(result: Result, metric: string): Table[] {
  if (result.question === "tune") return result.trials.length === 0 ? [] : [tuningTable(result)];
  if (result.runs === 0) return [];
  if (result.question === "simulate") return [summaryTable(result)];
  return result.question === "compare" ? comparisonTables(result) : [sweepTable(result, metric)];
}

function summaryTable({ metrics }: Measurement): Table {
  return {
    head: ["metric", "mean", "95% interval", "p5", "median", "p95", "min (seed)", "max (seed)"],
    rows: Object.entries(metrics).map(([name, summary]) => {
      const value = (figure: number): string => formatValue(name, summary, figure);
      const { mean, quantiles, min, max } = summary;
      return [
        name,
        value(mean),
        formatInterval(name, summary),
        ...[quantiles.p5, quantiles.p50, quantiles.p95].map(value),
        ...[min, max].map((run) => `${value(run.value)} (${run.seed})`),
      ];
    }),
  };
}

function comparisonTables({ baseline, variants }: Comparison): Table[] {
  return variants.map(({ name: title, metrics, differences }) => ({
    title,
    head: ["metric", "baseline", "variant", "difference (95% interval)", "verdict"],
    rows: Object.entries(metrics).map(([name, summary]) => [
      name,
      formatValue(name, summary, baseline.metrics[name].mean),
      formatValue(name, summary, summary.mean),
      formatDifference(name, summary, differences[name]),
      directionOf(differences[name]),
    ]),
  }));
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

function sweepTable({ knobs, points }: Sweep, metric: string): Table {
  const others = movedMetrics(points).filter((name) => name !== metric);
  return {
    head: [...knobs, `${metric} (95% interval)`, ...others],
    rows: points.map(({ values, metrics }) => [
      ...knobs.map((knob) => String(values[knob])),
      formatEstimate(metric, metrics[metric]),
      ...others.map((name) => formatValue(name, metrics[name], metrics[name].mean)),
    ]),
  };
}

function tuningTable({ goal: { knob, metric }, trials, confirmation }: Tuning): Table {
  return {
    head: [knob, `${metric} (95% interval)`, "runs", "seeds"],
    rows: [...trials, ...(confirmation ? [confirmation] : [])].map((trial) => [
      String(trial.value),
      formatEstimate(metric, trial.metrics[metric]),
      formatCount(trial.runs),
      trial === confirmation ? "fresh" : "search",
    ]),
  };
}
