import type { Measurement } from "../experiment/totals.js";
import { html, type Markup } from "../pages/html.js";
import { formatInterval, formatValue } from "../words/format.js";
import { cards, figure, section } from "./blocks.js";
import { type Band, type Curves, type Intervals, isUnbounded } from "./chart-data.js";
import { histogram, survivalCurves } from "./charts.js";
import { nonZeroMetrics } from "./tables.js";

// The sections that any question can fill from its measurements.

const MOST_CARDS = 4;

export function metricCards(measurement: Measurement, metric: string): Markup {
  const names = [...new Set([metric, ...nonZeroMetrics([measurement])])].slice(0, MOST_CARDS);
  return cards(
    names.map((label) => {
      const summary = measurement.metrics[label];
      const detail = `95% interval: ${formatInterval(label, summary)}`;
      return { label, value: formatValue(label, summary, summary.mean), detail };
    }),
  );
}

/** Left out if nobody died. `scope` is a sentence that says which runs these are, and `key` is the curves' legend. */
export function survivalSection(
  measurements: readonly Measurement[],
  scope: string | false = false,
  key?: Markup,
): Markup[] {
  if (measurements.every(({ metrics }) => metrics.survived.mean === 1)) return [];
  const note = "The share of players who have not died, with its 95% interval. One who escapes has survived.";
  return [section("Survival", [scope, note], html`${key}${figure(survivalCurves(measurements))}`)];
}

/** A histogram for each metric that varies between runs. The section is left out if none does. */
export function distributions({ metrics }: Measurement, runs: number, scope: string | false = false): Markup[] {
  const isConstant = (name: string): boolean => metrics[name].min.value === metrics[name].max.value;
  const varying = Object.keys(metrics).filter((name) => !isConstant(name));
  if (varying.length === 0) return [];
  const constants = Object.keys(metrics)
    .filter(isConstant)
    .map((name) => `${name} (${formatValue(name, metrics[name], metrics[name].mean)})`);
  const note = [
    scope,
    "The share of runs with each value. The dashed line is the mean.",
    constants.length > 0 && `The same in every run: ${constants.join(", ")}.`,
  ];
  const charts = varying.map((name) => figure(histogram(name, metrics[name], runs), name));
  return [section("Distributions", note, html`<div class="grid">${charts}</div>`)];
}

/** A sentence that explains the mark of an unbounded interval, if any of the charts has one. */
export function unboundedNote(charts: readonly (Curves | Intervals)[]): string | false {
  const bands = charts.flatMap((chart): readonly Band[] =>
    chart.type === "curves" ? chart.points : chart.rows.flatMap((row) => row.bands),
  );
  return bands.some(isUnbounded) && "A hollow mark on a dotted line is uncertain: the runs do not bound its mean.";
}
