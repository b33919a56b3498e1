import { changeScenario } from "../loading/changes.js";
import { html, type Markup } from "../pages/html.js";
import type { Tuning } from "../questions/tune/tune.js";
import type { Scenario } from "../scenario/scenario.js";
import { figure, legend, section } from "./blocks.js";
import { knobCurves } from "./charts.js";
import { mapSection } from "./map.js";
import { distributions, endlessNote, metricCards, survivalSection } from "./measurement.js";

export function tuningSections(scenario: Scenario, result: Tuning): Markup[] {
  const { goal, message, confirmation, interrupted } = result;
  // After an interruption it may be of a later value than the confirmation.
  const heatMap = interrupted ? undefined : result.heatMap;
  const verdict = html`<p class="verdict">${message}</p>`;
  if (confirmation === null) return [verdict, searchSection(result)];
  const scope = `At ${goal.knob} = ${confirmation.value}, on fresh seeds.`;
  return [
    verdict,
    searchSection(result),
    html`<div class="scoped"><p class="note">${scope}</p>${metricCards(confirmation, goal.metric)}</div>`,
    ...survivalSection([confirmation], scope),
    ...mapSection(changeScenario(scenario, { [goal.knob]: confirmation.value }), heatMap, scope),
    ...distributions(confirmation, confirmation.runs, scope),
  ];
}

function searchSection({ goal: { knob, metric, target }, trials, confirmation }: Tuning): Markup {
  const series = confirmation === null ? [trials] : [trials, [confirmation]];
  const plotted = series.flatMap((list, place) => list.map((trial) => ({ ...trial, series: place, x: trial.value })));
  const chart = knobCurves(knob, metric, plotted, target);
  const note = ["The values that were tried, with 95% intervals. The dashed line is the target.", endlessNote([chart])];
  const key = legend(["the search", "fresh seeds"].slice(0, series.length));
  return section(`${metric} against ${knob}`, note, html`${key}${figure(chart)}`);
}
