import * as z from "zod";
import { changesFor } from "../../learn/train.js";
import { html, type Markup } from "../../pages/html.js";
import type { Learning } from "../../questions/learn.js";
import { formatCounted, formatEstimate } from "../../words/format.js";
import { numbered, section } from "../blocks.js";
import { mapSection } from "../map.js";
import { metricCards, survivalSection } from "../measurement.js";
import type { Presentation } from "../presentation.js";
import { METRIC_COLUMNS, metricRows } from "../rows.js";
import { extremeRuns } from "../runs.js";
import { summaryTable } from "./simulate.js";

const HEADING = "How the learned bot plays";
const HOW_TO_READ = "The rules of each action are listed weightiest first. Where two disagree, their weights decide.";

export const learn: Presentation<Learning> = {
  required: z.object({ rules: z.array(z.string()), policy: z.object({ rules: z.array(z.unknown()) }) }),
  decidesAsItGoes: true,
  basis: ({ runs, runsPlayed }) => `learned from ${formatCounted(runsPlayed - runs, "run")}`,
  isEmpty: () => false,
  headline,
  tables: (result) => (result.runs === 0 ? [] : [summaryTable(result)]),
  lines: ({ rules }) => adviceLines(rules),
  rows: (result) => [
    [...METRIC_COLUMNS, "rule"],
    ...metricRows([], result, result.runs).map((row) => [...row, ""]),
    ...result.rules.map((rule) => [...METRIC_COLUMNS.map(() => ""), rule]),
  ],
  sections(result, { scenario, metric, embeddedRuns }) {
    if (result.runs === 0) return [adviceSection(result.rules)];
    const changes = changesFor(embeddedRuns.base, result.policy);
    return [
      adviceSection(result.rules),
      metricCards(result, metric),
      ...survivalSection([result]),
      ...mapSection(scenario, result.heatMap),
      ...extremeRuns(embeddedRuns, [{ ...result, changes }], metric),
    ];
  },
};

function headline({ metric, metrics, runs }: Learning): string {
  if (runs === 0) return "These are the best rules so far. They have not been measured.";
  const seeds = formatCounted(runs, "seed");
  return `On ${seeds} that the bot did not learn on, ${metric} is ${formatEstimate(metric, metrics[metric])}.`;
}

/** For the terminal. */
export function adviceLines(rules: readonly string[]): string[] {
  return ["", HEADING, ...numbered(sentencesOf(rules))];
}

export function adviceSection(rules: readonly string[]): Markup {
  return section(HEADING, [HOW_TO_READ], html`<ol>${sentencesOf(rules).map((rule) => html`<li>${rule}</li>`)}</ol>`);
}

function sentencesOf(rules: readonly string[]): readonly string[] {
  return rules.length > 0 ? rules : ["Do nothing."];
}
