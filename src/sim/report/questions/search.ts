import { changeScenario, describeChanges } from "../../loading/changes.js";
import { html, type Markup } from "../../pages/html.js";
import type { RunnerUp, Search, SearchEntry } from "../../questions/search.js";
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
import { survivalSection, unboundedNote } from "../measurement.js";
import type { Presentation, ReportContext } from "../presentation.js";
import { METRIC_COLUMNS, metricRows } from "../rows.js";
import { extremeRuns } from "../runs.js";
import { type Table, withSpreadNote } from "../tables.js";

type Standing = "behind" | "tied" | "ahead";

const PLACES = ["first", "second", "third"];

export const search: Presentation<Search> = {
  isAdaptive: true,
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

function headline({ best, runnersUp, candidates, runs, metric, direction }: Search): string {
  const values = describeChanges(best.values);
  if (runs === 0) return `The search ended before it could measure its leader, ${values}.`;
  const found = `To ${direction} ${metric}, the best of ${formatCounted(candidates, "combination")} is ${values}.`;
  const measured = `On ${formatCounted(runs, "fresh seed")} it gives ${formatEstimate(metric, best.metrics[metric])}`;
  const placesOf = (wanted: Standing): string =>
    runnersUp
      .flatMap((entry, index) => (standingOf(entry, direction) === wanted ? `the ${PLACES[index + 1]}` : []))
      .join(" and ");
  const rivals = [
    placesOf("ahead") && `surely worse than ${placesOf("ahead")}`,
    placesOf("tied") && `tied with ${placesOf("tied")}`,
    placesOf("behind") && `surely better than ${placesOf("behind")}`,
  ].filter(Boolean);
  return `${found} ${measured}${rivals.length === 0 ? "" : `, which is ${rivals.join(", and ")}`}.`;
}

/** `search` puts the best first, so only a stored result can have a runner-up that is surely ahead. */
function standingOf({ tied, difference }: RunnerUp, direction: Search["direction"]): Standing {
  return tied ? "tied" : difference.mean > 0 === (direction === "maximize") ? "ahead" : "behind";
}

function leaderboard({ metric, best, runnersUp, runs, direction }: Search): Table {
  const paths = Object.keys(best.values);
  const group = commonGroupOf(paths);
  const rowOf = ({ values, metrics }: SearchEntry): string[] => [
    ...paths.map((path) => formatKnob(values[path])),
    withSpreadNote(formatEstimate(metric, metrics[metric]), metrics[metric], runs),
  ];
  return {
    ...(group !== "" && { title: `Under ${group.slice(0, -1)}` }),
    head: [
      ...paths.map((path) => path.slice(group.length)),
      `${metric} (95% interval)`,
      "difference from the best",
      "verdict",
    ],
    rows: [
      [...rowOf(best), "", runnersUp.some(({ tied }) => tied) ? "best, tied" : "best"],
      ...runnersUp.map((entry) => [
        ...rowOf(entry),
        formatDifference(metric, entry.metrics[metric], entry.difference),
        standingOf(entry, direction),
      ]),
    ],
  };
}

/** The prefix that several paths share, up to a dot. Showing it once, as the title, keeps the table narrow. */
function commonGroupOf([first, ...others]: readonly string[]): string {
  const groups = [...first.matchAll(/\./g)].map(({ index }) => first.slice(0, index + 1));
  return others.length === 0 ? "" : (groups.findLast((group) => others.every((path) => path.startsWith(group))) ?? "");
}

function sections(result: Search, { scenario, embeddedRuns }: ReportContext): Markup[] {
  const { best, runnersUp, metric, direction, heatMap } = result;
  const entries = [best, ...runnersUp];
  const names = PLACES.slice(0, entries.length);
  const chart = knobIntervals(
    names,
    metric,
    entries.map((entry, place) => ({ ...entry, series: place, x: place })),
  );
  const note = [
    "Measured on seeds that the search did not use.",
    runnersUp.some(({ tied }) => tied) &&
      "One that is tied may show a better figure by luck: the first won the search, and these seeds cannot part them.",
    "Bars are 95% intervals.",
    unboundedNote([chart]),
  ];
  const scope = "Of the first.";
  return [
    section(
      `Leaderboard: ${metric}, ${direction === "maximize" ? "highest" : "lowest"} first`,
      note,
      html`<ol class="podium">${entries.map((entry) => podiumPlace(entry, result))}</ol>${figure(chart)}`,
    ),
    ...extremeRuns(embeddedRuns, [{ ...best, name: PLACES[0], changes: best.values }], metric),
    ...survivalSection(entries, false, legend(names)),
    ...mapSection(changeScenario(scenario, best.values), heatMap, scope),
  ];
}

function podiumPlace(entry: SearchEntry | RunnerUp, { metric, direction }: Search): Markup {
  const summary = entry.metrics[metric];
  const values = Object.entries(entry.values).map(
    ([path, value]) => html`<code>${breakable(describeChanges({ [path]: value }))}</code>`,
  );
  const gap =
    "difference" in entry
      ? html`<small>${standingOf(entry, direction)}: ${formatDifference(metric, summary, entry.difference)}</small>`
      : undefined;
  return html`<li><div>${values}</div><div class="score"><strong>${formatValue(metric, summary, summary.mean)}</strong><small>${formatInterval(metric, summary)}</small>${gap}</div></li>`;
}
