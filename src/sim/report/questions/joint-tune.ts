import { changeScenario, describeChanges } from "../../loading/changes.js";
import { html, type Markup } from "../../pages/html.js";
import type { JointTuning } from "../../questions/tune/joint/joint.js";
import { movedValues } from "../../questions/tune/joint/knobs.js";
import { describeTarget, type TunedTarget } from "../../questions/tune/joint/targets.js";
import type { Estimate } from "../../stats/intervals.js";
import { formatAmount, formatCount, formatCounted, formatEstimate } from "../../words/format.js";
import { cards, figure, legend, section } from "../blocks.js";
import { targetIntervals } from "../charts.js";
import { mapSection } from "../map.js";
import { survivalSection, unboundedNote } from "../measurement.js";
import type { Presentation, ReportContext } from "../presentation.js";
import { estimateCells } from "../rows.js";
import { extremeRuns } from "../runs.js";
import type { Table } from "../tables.js";

export const jointTune: Presentation<JointTuning> = {
  isAdaptive: true,
  basis: ({ runsPlayed }) => `${formatCounted(runsPlayed, "run")} in all`,
  isEmpty: ({ targets }) => targets.some(({ runs }) => runs === 0),
  headline: ({ message }) => message,
  tables: (result) => [knobTable(result), targetTable(result)],
  rows: ({ values, targets }) => [
    [
      "metric",
      "changes",
      "target",
      "tolerance",
      "verdict",
      "seeds",
      "runs",
      "mean",
      "low",
      "high",
      ...Object.keys(values),
    ],
    ...targets
      .filter(({ runs }) => runs > 0)
      .map(({ metric, changes, target, tolerance, verdict, seeds, runs, estimate }) => [
        ...[metric, describeChanges(changes), target, tolerance, verdict, seeds, runs],
        ...[...estimateCells(estimate), ...Object.values(values)],
      ]),
  ],
  sections,
};

function knobTable({ knobs, values }: JointTuning): Table {
  return {
    head: ["knob", "range", "own", "tuned"],
    rows: knobs.map(({ path, min, max, own }) => [
      ...[path, `${min} to ${max}`, String(own ?? "none")],
      values[path] === own ? "the same" : String(values[path]),
    ]),
  };
}

function figureOf({ metric, isRate }: TunedTarget, estimate: Estimate): string {
  return formatEstimate(metric, { ...estimate, isRate });
}

function targetTable({ targets }: JointTuning): Table {
  return {
    head: ["target", "within", `tuned, on ${targets[0].seeds} seeds`, "runs", "verdict"],
    rows: targets.map((each) => [
      ...[describeTarget(each), formatAmount(each.metric, each, each.tolerance)],
      ...[figureOf(each, each.estimate), formatCount(each.runs), each.verdict],
    ]),
  };
}

function sections(result: JointTuning, { scenario, embeddedRuns }: ReportContext): Markup[] {
  const { targets, metric, heatMap } = result;
  const variants = [...new Map(targets.map((each) => [describeChanges(each.changes), each]))].map(([name, each]) => ({
    ...each,
    name: name || "as tuned",
    changes: { ...movedValues(result), ...each.changes },
  }));
  const scope = `With the tuned values, on ${targets[0].seeds} seeds.`;
  return [
    ...knobSection(result),
    targetSection(result),
    ...survivalSection(variants, scope, legend(variants.map(({ name }) => name))),
    ...mapSection(changeScenario(scenario, variants[0].changes), heatMap, `${scope} For the first target.`),
    ...extremeRuns(embeddedRuns, variants, metric),
  ];
}

function knobSection({ knobs, values }: JointTuning): Markup[] {
  const moved = knobs.filter(({ path, own }) => values[path] !== own);
  const list = moved.map(({ path, own }) => ({
    label: path,
    value: String(values[path]),
    detail: own === null ? "The scenario gives none." : `It was ${own}.`,
  }));
  const note = `${formatCount(moved.length)} of ${formatCounted(knobs.length, "knob")} moved.`;
  return moved.length === 0 ? [] : [section("What to change", [note], cards(list))];
}

function targetSection({ targets }: JointTuning): Markup {
  const charts = targets.map((each) => {
    const { before, estimate, target, tolerance } = each;
    const wanted = { mean: target, low: target - tolerance, high: target + tolerance };
    return targetIntervals(each.metric, each, { wanted, ...(before && { before }), tuned: estimate });
  });
  const figures = charts.map((chart, index) =>
    figure(chart, `${describeTarget(targets[index])}: ${targets[index].verdict}`),
  );
  const note = [
    "The first line of each chart is the target with its tolerance. The others are 95% intervals of what the runs gave.",
    unboundedNote(charts),
  ];
  return section("The targets", note, html`<div class="stack">${figures}</div>`);
}
