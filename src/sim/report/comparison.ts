import { describeChanges } from "../loading/changes.js";
import { html, type Markup } from "../pages/html.js";
import type { Comparison } from "../questions/compare.js";
import type { Scenario } from "../scenario/scenario.js";
import { directionOf, formatDifference, formatInterval, formatValue } from "../words/format.js";
import { cards, figure, legend, section } from "./blocks.js";
import { differences } from "./charts.js";
import { mapSection } from "./map.js";
import { distributions, endlessNote, survivalSection } from "./measurement.js";
import { movedMetrics } from "./tables.js";

export function comparisonSections(scenario: Scenario, result: Comparison, metric: string): Markup[] {
  const { baseline, variants, runs, heatMap } = result;
  const names = variants.map(({ name }) => (name === "baseline" ? "baseline (variant)" : name));
  const scope = "Of the baseline.";
  return [
    variantCards(result, names, metric),
    differencesSection(result, names, metric),
    ...survivalSection([baseline, ...variants], false, legend(["baseline", ...names])),
    ...mapSection(scenario, heatMap, result.isBaselineStored ? "Of the scenario as it is now." : scope),
    ...distributions(baseline, runs, scope),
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
  const shown = [...new Set([metric, ...movedMetrics([result.baseline, ...result.variants])])];
  const charts = shown.map((name) => differences(names, name, result));
  const note = [
    "Each variant less the baseline, seed by seed. A bar that keeps clear of 0 is a real difference.",
    endlessNote(charts),
    shown.length < Object.keys(result.baseline.metrics).length && "Other metrics have the same mean in every variant.",
  ];
  const figures = charts.map((chart, index) => figure(chart, shown[index]));
  return section("Differences", note, html`<div class="grid rows">${figures}</div>`);
}
