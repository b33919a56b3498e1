import { describeChanges } from "../../loading/changes.js";
import { html, type Markup } from "../../pages/html.js";
import type { ComparedVariant, Comparison, DifferenceRange } from "../../questions/compare.js";
import { type Estimate, isUnbounded } from "../../stats/intervals.js";
import { directionOf, formatCounted, formatDifference, formatInterval, formatValue } from "../../words/format.js";
import { cards, figure, legend, section } from "../blocks.js";
import type { Intervals } from "../chart-data.js";
import { effectIntervals } from "../charts.js";
import { mapSection } from "../map.js";
import { distributions, survivalSection, unboundedNote } from "../measurement.js";
import type { Presentation, ReportContext } from "../presentation.js";
import { estimateCells, METRIC_COLUMNS, metricRows } from "../rows.js";
import { extremeRuns } from "../runs.js";
import { differingMetrics, type Table } from "../tables.js";

export const compare: Presentation<Comparison> = {
  isAdaptive: false,
  basis: ({ runs }) => `${formatCounted(runs, "run")} of each variant`,
  isEmpty: ({ runs }) => runs === 0,
  tables,
  rows: ({ baseline, variants, runs }) => [
    ["variant", ...METRIC_COLUMNS, "difference", "differenceLow", "differenceHigh"],
    ...metricRows(["baseline"], baseline, runs, () => ["", "", ""]),
    ...variants.flatMap((variant) =>
      metricRows([nameOf(variant)], variant, runs, (metric) => estimateCells(variant.differences[metric])),
    ),
  ],
  sections,
};

function nameOf({ name }: ComparedVariant): string {
  return name === "baseline" ? "baseline (variant)" : name;
}

function tables({ baseline, variants, runs }: Comparison): Table[] {
  return variants.map(({ name: title, metrics, differences, differenceRanges }) => ({
    title,
    head: ["metric", "baseline", "variant", "difference (95% interval)", "verdict"],
    rows: Object.entries(metrics).map(([name, summary]) => [
      name,
      formatValue(name, summary, baseline.metrics[name].mean),
      formatValue(name, summary, summary.mean),
      formatDifference(name, summary, differences[name]),
      verdictOf(differences[name], runs, differenceRanges?.[name]),
    ]),
  }));
}

/**
 * If the interval is inconclusive but all runs moved the same way, the verdict says so. A stored result may lack
 * `range`.
 */
function verdictOf(difference: Estimate, runs: number, range?: DifferenceRange): string {
  const direction = directionOf(difference);
  const agree = isUnbounded(difference) || (range !== undefined && Math.sign(range.min) === Math.sign(range.max));
  if (runs === 1 || direction !== "unclear" || !agree) return direction;
  return `${difference.mean === 0 ? "same" : difference.mean > 0 ? "higher" : "lower"} in every run`;
}

function sections(result: Comparison, { scenario, metric, embeddedRuns }: ReportContext): Markup[] {
  const { baseline, variants, runs, heatMap } = result;
  const names = variants.map(nameOf);
  const replayable = result.isBaselineStored ? variants : [{ ...baseline, name: "baseline", changes: {} }, ...variants];
  const scope = "Of the baseline.";
  return [
    variantCards(result, names, metric),
    differencesSection(result, names, metric),
    ...survivalSection([baseline, ...variants], false, legend(["baseline", ...names])),
    ...mapSection(scenario, heatMap, result.isBaselineStored ? "Of the scenario as it is now." : scope),
    ...distributions(baseline, runs, scope),
    ...extremeRuns(embeddedRuns, replayable, metric),
  ];
}

function variantCards({ baseline, variants }: Comparison, names: readonly string[], metric: string): Markup {
  const summary = baseline.metrics[metric];
  return cards([
    {
      label: `baseline: ${metric}`,
      value: formatValue(metric, summary, summary.mean),
      detail: `95% interval: ${formatInterval(metric, summary)}`,
    },
    ...variants.map(({ name, changes, metrics, differences: { [metric]: difference } }, index) => {
      const described = describeChanges(changes);
      return {
        label: names[index],
        aside: described === name ? undefined : described,
        value: formatValue(metric, summary, metrics[metric].mean),
        detail: formatDifference(metric, summary, difference),
        tone: directionOf(difference),
      };
    }),
  ]);
}

function differencesSection(result: Comparison, names: readonly string[], metric: string): Markup {
  const shown = [...new Set([metric, ...differingMetrics([result.baseline, ...result.variants])])];
  const charts = shown.map((name) => differencesChart(result, names, name));
  const note = [
    "Each variant less the baseline, seed by seed. A bar that keeps clear of 0 is a real difference.",
    unboundedNote(charts),
    shown.length < Object.keys(result.baseline.metrics).length && "Other metrics have the same mean in every variant.",
  ];
  const figures = charts.map((chart, index) => figure(chart, shown[index]));
  return section("Differences", note, html`<div class="grid rows">${figures}</div>`);
}

/** Series 0 is left to the baseline, so that a variant has the same colour here as among the survival curves. */
function differencesChart({ baseline, variants }: Comparison, names: readonly string[], metric: string): Intervals {
  const rows = variants.map(({ differences }, index) => ({
    name: names[index],
    series: index + 1,
    effect: differences[metric],
  }));
  return effectIntervals(rows, metric, baseline.metrics[metric], variants.length + 1);
}
