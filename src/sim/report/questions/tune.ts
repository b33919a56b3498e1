import { changeScenario } from "../../loading/changes.js";
import { html, type Markup } from "../../pages/html.js";
import type { Tuning } from "../../questions/tune/tune.js";
import { formatCount, formatCounted, formatEstimate } from "../../words/format.js";
import { figure, legend, section } from "../blocks.js";
import { knobCurves } from "../charts.js";
import { mapSection } from "../map.js";
import { distributions, metricCards, survivalSection, unboundedNote } from "../measurement.js";
import type { Presentation, ReportContext } from "../presentation.js";
import { METRIC_COLUMNS, metricRows } from "../rows.js";
import { extremeRuns } from "../runs.js";
import { type Table, withSpreadNote } from "../tables.js";

export const tune: Presentation<Tuning> = {
  isAdaptive: true,
  basis: ({ runs }) => `${formatCounted(runs, "run")} at the last value tried`,
  isEmpty: ({ trials }) => trials.length === 0,
  headline: ({ message }) => message,
  tables: (result) => [tuningTable(result)],
  rows: ({ goal, trials, confirmation }) => [
    [goal.knob, "seeds", ...METRIC_COLUMNS],
    ...trials.flatMap((trial) => metricRows([trial.value, "search"], trial, trial.runs)),
    ...(confirmation ? metricRows([confirmation.value, "fresh"], confirmation, confirmation.runs) : []),
  ],
  sections,
};

function tuningTable({ goal: { knob, metric }, trials, confirmation }: Tuning): Table {
  return {
    head: [knob, `${metric} (95% interval)`, "runs", "seeds"],
    rows: [...trials, ...(confirmation ? [confirmation] : [])].map((trial) => [
      String(trial.value),
      withSpreadNote(formatEstimate(metric, trial.metrics[metric]), trial.metrics[metric], trial.runs),
      formatCount(trial.runs),
      trial === confirmation ? "fresh" : "search",
    ]),
  };
}

function sections(result: Tuning, { scenario, embeddedRuns }: ReportContext): Markup[] {
  const { goal, confirmation, interrupted } = result;
  // After an interruption, the heat map may belong to a later value than the confirmation does.
  const heatMap = interrupted ? undefined : result.heatMap;
  if (confirmation === null) return [searchSection(result)];
  const changes = { [goal.knob]: confirmation.value };
  const scope = `At ${goal.knob} = ${confirmation.value}, on fresh seeds.`;
  return [
    searchSection(result),
    html`<div class="scoped"><p class="note">${scope}</p>${metricCards(confirmation, goal.metric)}</div>`,
    ...survivalSection([confirmation], scope),
    ...mapSection(changeScenario(scenario, changes), heatMap, scope),
    ...distributions(confirmation, confirmation.runs, scope),
    ...extremeRuns(embeddedRuns, [{ ...confirmation, changes }], goal.metric),
  ];
}

function searchSection({ goal: { knob, metric, target }, trials, confirmation }: Tuning): Markup {
  const series = confirmation === null ? [trials] : [trials, [confirmation]];
  const plotted = series.flatMap((list, place) => list.map((trial) => ({ ...trial, series: place, x: trial.value })));
  const chart = knobCurves(knob, metric, plotted, target);
  const note = [
    "The values that were tried, with 95% intervals. The dashed line is the target.",
    unboundedNote([chart]),
  ];
  const key = legend(["the search", "fresh seeds"].slice(0, series.length));
  return section(`${metric} against ${knob}`, note, html`${key}${figure(chart)}`);
}
