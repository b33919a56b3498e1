import * as z from "zod";
import { changeScenario, describeChanges } from "../../loading/changes.js";
import { html, type Markup } from "../../pages/html.js";
import type { Sweep, SweepPoint } from "../../questions/sweep.js";
import { formatCounted, formatEstimate, formatValue } from "../../words/format.js";
import { figure, legend, section } from "../blocks.js";
import type { Curves, Intervals } from "../chart-data.js";
import { knobCurves, knobIntervals } from "../charts.js";
import { mapSection } from "../map.js";
import { distributions, survivalSection, unboundedNote } from "../measurement.js";
import type { Presentation, ReportContext } from "../presentation.js";
import { METRIC_COLUMNS, metricRows } from "../rows.js";
import { extremeRuns } from "../runs.js";
import { differingMetrics, type Table, withSpreadNote } from "../tables.js";

/** More curves than this in one chart are hard to follow. */
const MOST_CURVES = 10;
/** Values that are closer than this share of their range would hide each other's marks on a phone. */
const NARROWEST_GAP = 1 / 25;

/** A swept knob, with each of its values once. */
interface Axis {
  readonly knob: string;
  readonly names: readonly string[];
  /** The values in rising order, if there are several and all are numbers. */
  readonly numbers?: readonly number[];
}

export const sweep: Presentation<Sweep> = {
  required: z.object({ points: z.array(z.object({ changes: z.record(z.string(), z.unknown()) })) }),
  isAdaptive: false,
  basis: ({ runs }) => `${formatCounted(runs, "run")} at each point`,
  isEmpty: ({ runs }) => runs === 0,
  tables: (result, metric) => [sweepTable(result, metric)],
  rows: ({ knobs, points, runs }) => [
    [...knobs, ...METRIC_COLUMNS],
    ...points.flatMap((point) =>
      metricRows(
        knobs.map((knob) => point.values[knob]),
        point,
        runs,
      ),
    ),
  ],
  sections,
};

function sweepTable({ knobs, points, runs }: Sweep, metric: string): Table {
  const others = differingMetrics(points).filter((name) => name !== metric);
  return {
    head: [...knobs, `${metric} (95% interval)`, ...others],
    keyColumns: knobs.length,
    rows: points.map(({ values, metrics }) => [
      ...knobs.map((knob) => String(values[knob])),
      withSpreadNote(formatEstimate(metric, metrics[metric]), metrics[metric], runs),
      ...others.map((name) => formatValue(name, metrics[name], metrics[name].mean)),
    ]),
  };
}

function sections(result: Sweep, { scenario, metric, embeddedRuns }: ReportContext): Markup[] {
  const { knobs, points, runs, heatMap } = result;
  const [first] = points;
  const ends = [...new Set([first, points[points.length - 1]])];
  const isMany = points.length > MOST_CURVES;
  const shown = isMany ? ends : points;
  const names = shown.map((point) => knobs.map((knob) => valueName(point, knob)).join(", "));
  const scope = `At ${knobs.map((knob) => `${knob} = ${valueName(first, knob)}`).join(", ")}.`;
  return [
    ...knobSections(result, metric),
    ...survivalSection(
      shown,
      isMany && `At the first and the last of the ${points.length} points.`,
      legend(names, knobs.join(", ")),
    ),
    ...mapSection(changeScenario(scenario, first.changes), heatMap, scope),
    ...distributions(first, runs, scope),
    ...extremeRuns(
      embeddedRuns,
      ends.map((point) => ({ ...point, name: describeChanges(point.changes) })),
      metric,
    ),
  ];
}

function knobSections(result: Sweep, metric: string): Markup[] {
  const [across, series] = axesOf(result);
  const chartOf = (name: string): Curves | Intervals => knobChart(result, name, across, series);
  const key = series && legend(series.names, series.knob);
  const reading = `${across.numbers ? "Bands" : "Bars"} are 95% intervals.`;
  const lead = chartOf(metric);
  const leadNote = [
    "Every point plays the same seeds.",
    series?.names.length === 1 && `All have ${series.knob} = ${series.names[0]}.`,
    reading,
    unboundedNote([lead]),
  ];
  const leadSection = section(`${metric} against ${across.knob}`, leadNote, html`${key}${figure(lead)}`);
  const others = differingMetrics(result.points).filter((name) => name !== metric);
  if (others.length === 0) return [leadSection];
  const charts = others.map((name) => ({ ...chartOf(name), isSmall: true }));
  const figures = charts.map((chart, index) => figure(chart, others[index]));
  const grid = html`${key}<div class="grid ${across.numbers ? "wide" : "rows"}">${figures}</div>`;
  const note = ["Those whose mean changes from point to point.", reading, unboundedNote(charts)];
  return [leadSection, section("The other metrics", note, grid)];
}

/**
 * Chooses the knob for the x axis and the knob for the series. A numeric knob goes on the x axis, where it makes
 * curves. Of two knobs of one sort the first does, unless the second would make too many series.
 */
function axesOf({ knobs, points }: Sweep): [across: Axis, series?: Axis] {
  const [first, second] = knobs.map((knob) => axisOf(knob, points));
  if (second === undefined) return [first];
  const isAlike = (first.numbers === undefined) === (second.numbers === undefined);
  const swaps = isAlike ? second.names.length > Math.max(MOST_CURVES, first.names.length) : !first.numbers;
  return swaps ? [second, first] : [first, second];
}

function axisOf(knob: string, points: readonly SweepPoint[]): Axis {
  const values = [...new Set(points.map((point) => point.values[knob]))];
  const isNumeric = values.length > 1 && values.every((value) => typeof value === "number");
  return {
    knob,
    names: [...new Set(points.map((point) => valueName(point, knob)))],
    numbers: isNumeric ? values.toSorted((a, b) => a - b) : undefined,
  };
}

function knobChart({ points }: Sweep, metric: string, across: Axis, series?: Axis): Curves | Intervals {
  const placeOn = ({ knob, names }: Axis, point: SweepPoint): number => names.indexOf(valueName(point, knob));
  const { knob, names, numbers } = across;
  const plotted = points.map((point) => ({
    ...point,
    series: series ? placeOn(series, point) : 0,
    x: numbers ? Number(point.values[knob]) : placeOn(across, point),
  }));
  if (numbers === undefined) return knobIntervals(names, metric, plotted);
  const evenly = isCrowded(numbers);
  return { ...knobCurves(evenly ? `${knob} (not to scale)` : knob, metric, plotted), stops: numbers, evenly };
}

/** Whether some values would crowd together on a linear axis, as 0, 1000 and 2000 do beside 60000. */
function isCrowded(numbers: readonly number[]): boolean {
  const range = numbers[numbers.length - 1] - numbers[0];
  const narrowest = Math.min(...numbers.slice(1).map((value, index) => value - numbers[index]));
  return narrowest < range * Math.min(NARROWEST_GAP, 0.5 / numbers.length);
}

function valueName({ values }: SweepPoint, knob: string): string {
  return String(values[knob]);
}
