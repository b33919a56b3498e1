import { describeChanges } from "../loading/changes.js";
import { html, type Markup } from "../pages/html.js";
import type { Sweep } from "../questions/sweep.js";
import { section } from "./blocks.js";
import { comparisonSections } from "./comparison.js";
import { auditSections } from "./findings.js";
import { searchSections } from "./leaderboard.js";
import { mapSection } from "./map.js";
import { distributions, metricCards, survivalSection } from "./measurement.js";
import { rankingSections } from "./ranking.js";
import { type EmbeddedRuns, extremeRuns, type VariantMeasurement } from "./runs.js";
import { sweepSections } from "./sweep.js";
import { tableParts } from "./table-markup.js";
import { type QuestionResult, tablesOf } from "./tables.js";
import { tuningSections } from "./tuning.js";

/** The body of a report, the answer first. `metric` is the one that leads. */
export function sectionsOf(embeddedRuns: EmbeddedRuns, result: QuestionResult, metric: string): Markup[] {
  const keyColumns = result.question === "sweep" ? result.knobs.length : 1;
  const tables = tablesOf(result, metric).flatMap((table) => tableParts(table, keyColumns));
  const isEmpty =
    result.question === "audit" || result.question === "rank" ? result.runsPlayed === 0 : tables.length === 0;
  if (isEmpty) return [html`<p class="verdict">Too few runs finished to show anything.</p>`];
  const note = "Rates have Wilson's interval and other means Student's, both widened where a metric is rare or skewed.";
  return [
    ...answerSections(embeddedRuns, result, metric),
    ...(tables.length === 0 ? [] : [section("All figures", [note], html`${tables}`)]),
  ];
}

function answerSections(embeddedRuns: EmbeddedRuns, result: QuestionResult, metric: string): Markup[] {
  const { scenario } = embeddedRuns.base;
  switch (result.question) {
    case "simulate":
      return [
        metricCards(result, metric),
        ...survivalSection([result]),
        ...mapSection(scenario, result.heatMap),
        ...distributions(result, result.runs),
        ...extremeRuns(embeddedRuns, [{ ...result, changes: {} }], metric),
      ];
    case "compare": {
      const baseline = result.isBaselineStored ? [] : [{ ...result.baseline, name: "baseline", changes: {} }];
      return [
        ...comparisonSections(scenario, result, metric),
        ...extremeRuns(embeddedRuns, [...baseline, ...result.variants], metric),
      ];
    }
    case "sweep":
      return [...sweepSections(scenario, result, metric), ...extremeRuns(embeddedRuns, endsOfSweep(result), metric)];
    case "tune": {
      const { confirmation, goal } = result;
      const runs = confirmation
        ? extremeRuns(embeddedRuns, [{ ...confirmation, changes: { [goal.knob]: confirmation.value } }], goal.metric)
        : [];
      return [...tuningSections(scenario, result), ...runs];
    }
    case "rank":
      return rankingSections(result);
    case "search":
      return searchSections(embeddedRuns, result);
    case "audit":
      return auditSections(embeddedRuns, result);
  }
}

/** The first point and the last. */
function endsOfSweep({ points }: Sweep): VariantMeasurement[] {
  return [...new Set([points[0], points[points.length - 1]])].map((point) => ({
    ...point,
    name: describeChanges(point.changes),
  }));
}
