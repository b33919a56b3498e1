import type { Measurement } from "../experiment/totals.js";
import { html, type Markup } from "../pages/html.js";
import { formatInterval, formatValue } from "../words/format.js";
import { cards, figure, section } from "./blocks.js";
import type { Curves, Intervals } from "./chart.js";
import { hasEndlessBand, histogram, survivalCurves } from "./charts.js";
import { livelyMetrics } from "./tables.js";

// The sections that any question can fill from its measurements.

const MOST_CARDS = 4;

export function metricCards(measurement: Measurement, metric: string): Markup {
  const names = [...new Set([metric, ...livelyMetrics([measurement])])].slice(0, MOST_CARDS);
  return cards(
    names.map((label) => {
      const summary = measurement.metrics[label];
      const detail = `95% interval: ${formatInterval(label, summary)}`;
      return { label, value: formatValue(label, summary, summary.mean), detail };
    }),
  );
}

/** None if nobody died. `scope` is a sentence on which runs these are, and `key` the legend of several. */
export function survivalSection(
  measurements: readonly Measurement[],
  scope: string | false = false,
  key?: Markup,
): Markup[] {
  if (measurements.every(({ metrics }) => metrics.survived.mean === 1)) return [];
  const note = "The share of players who have not died, with its 95% interval. One who escapes has survived.";
  return [section("Survival", [scope, note], html`${key}${figure(survivalCurves(measurements))}`)];
}

/** A metric with one value has no distribution to draw, so one run has none at all. */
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

/** How to read the charts' endless intervals, if they have any. */
export function endlessNote(charts: readonly (Curves | Intervals)[]): string | false {
  return charts.some(hasEndlessBand) && "A hollow mark on a dotted line is uncertain: the runs do not bound its mean.";
}
