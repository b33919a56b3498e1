import type { Scenario } from "../scenario/scenario.js";
import { section } from "./blocks.js";
import { comparisonSections } from "./comparison.js";
import { html, type Markup } from "./html.js";
import { mapSection } from "./map.js";
import { distributions, metricCards, survivalSection } from "./measurement.js";
import { sweepSections } from "./sweep.js";
import { tableParts } from "./table-markup.js";
import { type Result, tablesOf } from "./tables.js";
import { tuningSections } from "./tuning.js";

/** The body of a report, the answer first. `metric` is the one that leads. */
export function sectionsOf(scenario: Scenario, result: Result, metric: string): Markup[] {
  const keyColumns = result.question === "sweep" ? result.knobs.length : 1;
  const tables = tablesOf(result, metric).flatMap((table) => tableParts(table, keyColumns));
  if (tables.length === 0) return [html`<p class="verdict">Too few runs finished to show anything.</p>`];
  return [
    ...chartSections(scenario, result, metric),
    section(
      "All figures",
      ["Rates have Wilson's interval and other means Student's, both widened where a metric is rare or skewed."],
      html`${tables}`,
    ),
  ];
}

function chartSections(scenario: Scenario, result: Result, metric: string): Markup[] {
  switch (result.question) {
    case "simulate":
      return [
        metricCards(result, metric),
        ...survivalSection([result]),
        ...mapSection(scenario, result.heatMap),
        ...distributions(result, result.runs),
      ];
    case "compare":
      return comparisonSections(scenario, result, metric);
    case "sweep":
      return sweepSections(scenario, result, metric);
    case "tune":
      return tuningSections(scenario, result);
  }
}
