import { changeScenario, describeChanges } from "../loading/changes.js";
import { html, type Markup } from "../pages/html.js";
import type { RunnerUp, Search, SearchEntry } from "../questions/search.js";
import { formatDifference, formatInterval, formatValue } from "../words/format.js";
import { breakable, figure, legend, section } from "./blocks.js";
import { knobIntervals } from "./charts.js";
import { mapSection } from "./map.js";
import { endlessNote, survivalSection } from "./measurement.js";
import { type EmbeddedRuns, extremeRuns } from "./runs.js";
import { searchSummary } from "./summaries.js";

const PLACES = ["first", "second", "third"];

export function searchSections(embeddedRuns: EmbeddedRuns, result: Search): Markup[] {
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
    html`<p class="verdict">${searchSummary(result)}</p>`,
    section(
      `Leaderboard: ${metric}`,
      note,
      html`<ol class="podium">${entries.map((entry) => standing(entry, metric))}</ol>${figure(chart)}`,
    ),
    ...extremeRuns(embeddedRuns, [{ ...best, name: PLACES[0], changes: best.values }], metric),
    ...survivalSection(entries, false, legend(names)),
    ...mapSection(changeScenario(embeddedRuns.base.scenario, best.values), heatMap, scope),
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
