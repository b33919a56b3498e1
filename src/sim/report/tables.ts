import type { Audit } from "../questions/audit/audit.js";
import type { Comparison } from "../questions/compare.js";
import type { Measurement } from "../questions/ledger.js";
import type { Ranking } from "../questions/rank/rank.js";
import type { Search, SearchEntry } from "../questions/search.js";
import type { Simulation } from "../questions/simulate.js";
import type { Sweep } from "../questions/sweep.js";
import type { Tuning } from "../questions/tune/tune.js";
import { type Estimate, isEndless } from "../stats/intervals.js";
import {
  directionOf,
  formatCount,
  formatCounted,
  formatDifference,
  formatEstimate,
  formatInterval,
  formatKnob,
  formatValue,
} from "../words/format.js";

/** The answer to any question. */
export type QuestionResult = Simulation | Comparison | Sweep | Tuning | Ranking | Search | Audit;

/** The same figures go to the terminal and to the report. The cells are plain text, which each escapes its own way. */
export interface Table {
  readonly title?: string;
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** Such a question has no count of runs that would repeat it as far as an interruption. */
export function decidesAsItGoes(question: QuestionResult["question"]): boolean {
  return question !== "simulate" && question !== "compare" && question !== "sweep";
}

/** How many runs an answer rests on. */
export function basisOf(result: QuestionResult): string {
  const ending = `, seed ${result.seed}${result.interrupted ? " (interrupted)" : ""}`;
  if ("runsPlayed" in result) return `${formatCounted(result.runsPlayed, "run")} in all${ending}`;
  const each = { simulate: "", compare: " of each variant", sweep: " at each point", tune: " at the last value tried" };
  return `${formatCounted(result.runs, "run")}${each[result.question]}${ending}`;
}

/** `metric` is the one that a sweep's table gives in full. An audit is told in sentences, and has none. */
export function tablesOf(result: QuestionResult, metric: string): Table[] {
  if (result.question === "tune") return result.trials.length === 0 ? [] : [tuningTable(result)];
  if (result.runs === 0) return [];
  switch (result.question) {
    case "simulate":
      return [summaryTable(result)];
    case "compare":
      return comparisonTables(result);
    case "sweep":
      return [sweepTable(result, metric)];
    case "rank":
      return [rankingTable(result)].filter(({ rows }) => rows.length > 0);
    case "search":
      return [leaderboard(result)];
    case "audit":
      return [];
  }
}

/** With an objective, `won` leads. */
function inShownOrder<Value>(byMetric: Readonly<Record<string, Value>>): [name: string, value: Value][] {
  return Object.entries(byMetric).sort(([a], [b]) => Number(b === "won") - Number(a === "won"));
}

/** Says why an interval is endless, where the count of runs does not. */
function withReason(figures: string, estimate: Estimate, runs: number): string {
  return runs > 1 && isEndless(estimate) ? `${figures}: no spread` : figures;
}

/** Where the runs bound no mean, what all of them did can still be told. */
function verdictOf(difference: Estimate, runs: number): string {
  if (runs === 1 || !isEndless(difference)) return directionOf(difference);
  return `${difference.mean === 0 ? "same" : difference.mean > 0 ? "higher" : "lower"} in every run`;
}

function summaryTable({ metrics, runs }: Simulation): Table {
  return {
    head: ["metric", "mean", "95% interval", "p5", "median", "p95", "min (seed)", "max (seed)"],
    rows: inShownOrder(metrics).map(([name, summary]) => {
      const value = (figure: number): string => formatValue(name, summary, figure);
      const { mean, quantiles, min, max } = summary;
      return [
        name,
        value(mean),
        withReason(formatInterval(name, summary), summary, runs),
        ...[quantiles.p5, quantiles.p50, quantiles.p95].map(value),
        ...[min, max].map((run) => `${value(run.value)} (${run.seed})`),
      ];
    }),
  };
}

function comparisonTables({ baseline, variants, runs }: Comparison): Table[] {
  return variants.map(({ name: title, metrics, differences }) => ({
    title,
    head: ["metric", "baseline", "variant", "difference (95% interval)", "verdict"],
    rows: inShownOrder(metrics).map(([name, summary]) => [
      name,
      formatValue(name, summary, baseline.metrics[name].mean),
      formatValue(name, summary, summary.mean),
      formatDifference(name, summary, differences[name]),
      verdictOf(differences[name], runs),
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

function sweepTable({ knobs, points, runs }: Sweep, metric: string): Table {
  const others = movedMetrics(points).filter((name) => name !== metric);
  return {
    head: [...knobs, `${metric} (95% interval)`, ...others],
    rows: points.map(({ values, metrics }) => [
      ...knobs.map((knob) => String(values[knob])),
      withReason(formatEstimate(metric, metrics[metric]), metrics[metric], runs),
      ...others.map((name) => formatValue(name, metrics[name], metrics[name].mean)),
    ]),
  };
}

function tuningTable({ goal: { knob, metric }, trials, confirmation }: Tuning): Table {
  return {
    head: [knob, `${metric} (95% interval)`, "runs", "seeds"],
    rows: [...trials, ...(confirmation ? [confirmation] : [])].map((trial) => [
      String(trial.value),
      withReason(formatEstimate(metric, trial.metrics[metric]), trial.metrics[metric], trial.runs),
      formatCount(trial.runs),
      trial === confirmation ? "fresh" : "search",
    ]),
  };
}

function rankingTable({ metric, baseline, knobs }: Ranking): Table {
  return {
    head: ["knob", "from", "to", `effect on ${metric}`, "runs", "verdict"],
    rows: knobs
      .filter(({ verdict }) => verdict !== "inert")
      .map(({ path, from, to, effect, runs, verdict }) => [
        path,
        formatKnob(from),
        formatKnob(to),
        runs === 0 ? "" : formatDifference(metric, baseline, effect),
        formatCount(runs),
        verdict,
      ]),
  };
}

function leaderboard({ metric, best, runnersUp, runs }: Search): Table {
  const paths = Object.keys(best.values);
  const group = commonGroupOf(paths);
  const rowOf = ({ values, metrics }: SearchEntry, difference?: Estimate): string[] => [
    ...paths.map((path) => formatKnob(values[path])),
    withReason(formatEstimate(metric, metrics[metric]), metrics[metric], runs),
    difference ? formatDifference(metric, metrics[metric], difference) : "",
  ];
  return {
    ...(group !== "" && { title: `Under ${group.slice(0, -1)}` }),
    head: [...paths.map((path) => path.slice(group.length)), `${metric} (95% interval)`, "difference from the best"],
    rows: [rowOf(best), ...runnersUp.map((entry) => rowOf(entry, entry.difference))],
  };
}

/** What several paths all begin with, up to a dot. Written once, it keeps a table narrow. */
function commonGroupOf([first, ...others]: readonly string[]): string {
  const groups = [...first.matchAll(/\./g)].map(({ index }) => first.slice(0, index + 1));
  return others.length === 0 ? "" : (groups.findLast((group) => others.every((path) => path.startsWith(group))) ?? "");
}
