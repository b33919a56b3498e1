import { directionOf, formatCount, formatDifference, formatInterval, formatValue } from "../format.js";
import type { Comparison } from "../questions/compare.js";
import type { Measurement } from "../questions/ledger.js";
import type { Sweep } from "../questions/sweep.js";
import type { Tuning } from "../questions/tune.js";
import type { Scenario } from "../scenario/scenario.js";
import type { HeatMap } from "../stats/heat.js";
import { livelyMetrics, movedMetrics, type Result, type Table, tablesOf } from "../tables.js";
import type { Chart } from "./chart.js";
import {
  differences,
  floorPlan,
  histogram,
  type KnobPoint,
  knobCurves,
  SHORT,
  survivalCurves,
  TALL,
} from "./charts.js";
import { html, type Markup } from "./html.js";

/** More curves than this in one chart cannot be told apart. */
const MOST_SURVIVAL_CURVES = 8;
const MOST_CARDS = 4;

/** The body of a report, the answer first. `metric` is the one that leads. */
export function sectionsOf(scenario: Scenario, result: Result, metric: string): Markup[] {
  const tables = tablesOf(result, metric);
  if (tables.length === 0) return [html`<p class="verdict">No run finished, so there is nothing to show.</p>`];
  const [lead, details] = partsOf(result, metric);
  return [
    ...lead,
    ...(result.heatMap ? [mapSection(scenario, result, result.heatMap)] : []),
    ...details,
    section("All figures", "Rates have Wilson's interval, and other means Student's.", html`${tables.map(table)}`),
  ];
}

type Parts = [lead: Markup[], details: Markup[]];

function partsOf(result: Result, metric: string): Parts {
  switch (result.question) {
    case "simulate":
      return [[metricCards(result, metric), survivalSection([["", result]])], [distributions(result, result.runs, "")]];
    case "compare":
      return comparisonParts(result, metric);
    case "sweep":
      return sweepParts(result, metric);
    case "tune":
      return tuningParts(result);
  }
}

function comparisonParts(result: Comparison, metric: string): Parts {
  const { baseline, variants, runs } = result;
  const traits = baseline.metrics[metric];
  const cards = [
    card(`baseline: ${metric}`, formatValue(metric, traits, traits.mean), formatInterval(metric, traits)),
    ...variants.map(({ name, metrics, differences: { [metric]: difference } }) =>
      card(
        name,
        formatValue(metric, traits, metrics[metric].mean),
        formatDifference(metric, traits, difference),
        directionOf(difference),
      ),
    ),
  ];
  const charts = livelyMetrics([baseline, ...variants]).map((name) => figure(differences(name, result), name));
  const note = "Each variant less the baseline, seed by seed. A bar that keeps clear of 0 is a real difference.";
  const curves = survivalSection([
    ["baseline", baseline],
    ...variants.map((variant) => [variant.name, variant] as const),
  ]);
  return [
    [html`<div class="cards">${cards}</div>`, curves],
    [
      section("Differences", note, html`<div class="grid wide">${charts}</div>`),
      distributions(baseline, runs, " of the baseline"),
    ],
  ];
}

function sweepParts({ knobs: [knob, second], points, runs }: Sweep, metric: string): Parts {
  const isNumeric = points.every(({ values }) => typeof values[knob] === "number");
  const plotted = points.map(
    (point): KnobPoint => ({
      ...point,
      series: second === undefined ? "" : `${second} = ${point.values[second]}`,
      x: isNumeric ? Number(point.values[knob]) : String(point.values[knob]),
    }),
  );
  const shown = points.length > MOST_SURVIVAL_CURVES ? [points[0], points[points.length - 1]] : points;
  const named = shown.map(
    (point) =>
      [
        Object.entries(point.values)
          .map(([path, value]) => `${path} = ${value}`)
          .join(", "),
        point,
      ] as const,
  );
  const others = movedMetrics(points).filter((name) => name !== metric);
  const note = "Every point plays the same seeds. Bands are 95% intervals.";
  return [
    [
      section(`${metric} against ${knob}`, note, figure(knobCurves(knob, metric, plotted, TALL))),
      section(
        "The other metrics",
        note,
        html`<div class="grid wide">${others.map((name) => figure(knobCurves(knob, name, plotted, SHORT), name))}</div>`,
      ),
      survivalSection(named),
    ],
    [distributions(points[0], runs, " at the first point")],
  ];
}

function tuningParts({ goal: { knob, metric, target }, message, trials, confirmation }: Tuning): Parts {
  const plotted = trials.map((trial) => ({ ...trial, series: "", x: trial.value }));
  const note = "The values that the search tried, with 95% intervals. The dashed line is the target.";
  const search = section(`${metric} against ${knob}`, note, figure(knobCurves(knob, metric, plotted, TALL, target)));
  const verdict = html`<p class="verdict">${message}</p>`;
  if (confirmation === null) return [[verdict, search], []];
  return [
    [verdict, metricCards(confirmation, metric), search, survivalSection([["", confirmation]])],
    [distributions(confirmation, confirmation.runs, ` at ${confirmation.value}`)],
  ];
}

function metricCards(measurement: Measurement, metric: string): Markup {
  const names = [...new Set([metric, ...livelyMetrics([measurement])])].slice(0, MOST_CARDS);
  const cards = names.map((name) => {
    const summary = measurement.metrics[name];
    return card(name, formatValue(name, summary, summary.mean), `95% interval: ${formatInterval(name, summary)}`);
  });
  return html`<div class="cards">${cards}</div>`;
}

function survivalSection(named: Parameters<typeof survivalCurves>[0]): Markup {
  const note = "The share of players who have not died, with its 95% interval. One who escapes has survived.";
  return section("Survival", note, figure(survivalCurves(named)));
}

function distributions(measurement: Measurement, runs: number, whose: string): Markup {
  const charts = livelyMetrics([measurement]).map((name) =>
    figure(histogram(name, measurement.metrics[name], runs), name),
  );
  const note =
    "The share of runs with each value. The dashed line is the mean. Metrics that are always 0 are left out.";
  return section(`Distributions${whose}`, note, html`<div class="grid">${charts}</div>`);
}

function mapSection(scenario: Scenario, { question }: Result, heatMap: HeatMap): Markup {
  const whose = {
    simulate: "",
    compare: " of the baseline",
    sweep: " at the first point",
    tune: " of the confirming runs",
  };
  const deaths = heatMap.deaths.reduce((sum, count) => sum + count, 0);
  const note = `Warm tiles are lit more of the time. A red disc's area is its tile's share of the ${formatCount(deaths)} deaths. @ is a start, > an exit, green a hiding spot and brown a closed door.`;
  return section(`Light and deaths${whose[question]}`, note, figure(floorPlan(scenario, heatMap)));
}

export function section(title: string, note: string, body: Markup): Markup {
  return html`<section><h2>${title}</h2><p class="note">${note}</p>${body}</section>`;
}

function card(label: string, value: string, detail: string, tone = ""): Markup {
  return html`<div class="card ${tone}"><span>${label}</span><strong>${value}</strong><small>${detail}</small></div>`;
}

function figure(chart: Chart, caption?: string): Markup {
  const heading = caption === undefined ? undefined : html`<figcaption>${caption}</figcaption>`;
  return html`<figure>${heading}<div data-chart="${JSON.stringify(chart)}"></div></figure>`;
}

function table({ title, head, rows }: Table): Markup {
  return html`<div class="scroll"><table>${title === undefined ? undefined : html`<caption>${title}</caption>`}
<thead><tr>${head.map((cell) => html`<th scope="col">${breakable(cell)}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>\n`)}</tbody></table></div>`;
}

/** Lets a knob's long path wrap at its dots. */
function breakable(heading: string): Markup[] {
  return heading.split(/(?<=\.)/).map((part) => html`${part}<wbr>`);
}
