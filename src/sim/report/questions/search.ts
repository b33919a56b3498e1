import { changeScenario, describeChanges } from "../../loading/changes.js";
import { html, type Markup } from "../../pages/html.js";
import type { RunnerUp, Search, SearchEntry } from "../../questions/search.js";
import type { Estimate } from "../../stats/intervals.js";
import {
  formatCounted,
  formatDifference,
  formatEstimate,
  formatInterval,
  formatKnob,
  formatValue,
} from "../../words/format.js";
import { breakable, figure, legend, section } from "../blocks.js";
import { knobIntervals } from "../charts.js";
import { mapSection } from "../map.js";
import { endlessNote, survivalSection } from "../measurement.js";
import type { Presentation, ReportContext } from "../presentation.js";
import { METRIC_COLUMNS, metricRows } from "../rows.js";
import { extremeRuns } from "../runs.js";
import { type Table, withReason } from "../tables.js";

const PLACES = ["first", "second", "third"];

export const search: Presentation<Search> = {
  decidesAsItGoes: true,
  basis: ({ runsPlayed }) => `${formatCounted(runsPlayed, "run")} in all`,
  isEmpty: ({ runs }) => runs === 0,
  headline,
  tables: (result) => [leaderboard(result)],
  rows: ({ best, runnersUp, runs }) => {
    const paths = Object.keys(best.values);
    return [
      ["place", ...paths, ...METRIC_COLUMNS],
      ...[best, ...runnersUp].flatMap((entry, index) =>
        metricRows([index + 1, ...paths.map((path) => entry.values[path])], entry, runs),
      ),
    ];
  },
  sections,
};

function headline({ best, runnersUp, tied, candidates, runs }: Search): string {
  if (runs === 0) return `The search ended before it could measure its leader, ${describeChanges(best.values)}.`;
  const found = `Of ${formatCounted(candidates, "combination")}, the first did best in the search.`;
  if (runnersUp.length === 0) return found;
  return `${found} ${formatCounted(runs, "fresh seed")} ${tied ? "do not put it surely" : "put it surely"} ahead of the next ${runnersUp.length === 1 ? "one" : "two"}.`;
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

function sections(result: Search, { scenario, embeddedRuns }: ReportContext): Markup[] {
  const { best, runnersUp, metric, heatMap } = result;
  const entries = [best, ...runnersUp];
  const names = PLACES.slice(0, entries.length);
  const chart = knobIntervals(
    names,
    metric,
    entries.map((entry, place) => ({ ...entry, series: place, x: place })),
  );
  const note = [
    "In the order of the search, and measured on seeds that it did not use.",
    "Bars are 95% intervals.",
    endlessNote([chart]),
  ];
  const scope = "Of the first.";
  return [
    section(
      `Leaderboard: ${metric}`,
      note,
      html`<ol class="podium">${entries.map((entry) => standing(entry, metric))}</ol>${figure(chart)}`,
    ),
    ...extremeRuns(embeddedRuns, [{ ...best, name: PLACES[0], changes: best.values }], metric),
    ...survivalSection(entries, false, legend(names)),
    ...mapSection(changeScenario(scenario, best.values), heatMap, scope),
  ];
}

function standing(entry: SearchEntry | RunnerUp, metric: string): Markup {
  const summary = entry.metrics[metric];
  const values = Object.entries(entry.values).map(
    ([path, value]) => html`<code>${breakable(describeChanges({ [path]: value }))}</code>`,
  );
  const gap =
    "difference" in entry
      ? html`<small>${entry.tied ? "tied: " : ""}${formatDifference(metric, summary, entry.difference)}</small>`
      : undefined;
  return html`<li><div>${values}</div><div class="score"><strong>${formatValue(metric, summary, summary.mean)}</strong><small>${formatInterval(metric, summary)}</small>${gap}</div></li>`;
}
