import { html, type Markup } from "../../pages/html.js";
import type { KnobVerdict } from "../../questions/rank/effects.js";
import type { RankedKnob, Ranking } from "../../questions/rank/rank.js";
import {
  formatAmount,
  formatCount,
  formatCounted,
  formatDifference,
  formatEstimate,
  formatKnob,
  formatTally,
} from "../../words/format.js";
import { figure, legend, section } from "../blocks.js";
import { effectIntervals } from "../charts.js";
import { unboundedNote } from "../measurement.js";
import type { Presentation } from "../presentation.js";
import { estimateCells } from "../rows.js";
import type { Table } from "../tables.js";

/** The verdicts that the chart shows. A verdict's index chooses its series colour. */
const DRAWN = ["matters", "unclear", "negligible"];

export const rank: Presentation<Ranking> = {
  isAdaptive: true,
  basis: ({ runsPlayed }) => `${formatCounted(runsPlayed, "run")} in all`,
  isEmpty: ({ runsPlayed }) => runsPlayed === 0,
  headline,
  tables: (result) => [rankingTable(result)].filter(({ rows }) => rows.length > 0),
  rows: ({ knobs, skipped, metric }) => [
    ["path", "from", "to", "metric", "runs", "effect", "effectLow", "effectHigh", "verdict"],
    ...knobs.map(({ path, from, to, effect, verdict, runs }) => [
      path,
      from,
      to,
      metric,
      runs,
      ...estimateCells(effect),
      verdict,
    ]),
    ...skipped.map(({ path, reason }) => [path, "", "", metric, 0, "", "", "", `skipped: ${reason}`]),
  ],
  sections,
};

function headline({ knobs, skipped, metric, baseline, margin }: Ranking): string {
  const first = knobs.find(({ verdict }) => verdict === "matters");
  const lead = first
    ? `${first.path} matters most: from ${formatKnob(first.from)} to ${formatKnob(first.to)}, it moves ${metric} by ${formatDifference(metric, baseline, first.effect)}.`
    : `No knob surely moves ${metric}.`;
  const countOf = (wanted: KnobVerdict): number => knobs.filter(({ verdict }) => verdict === wanted).length;
  const within = `(within ${formatAmount(metric, baseline, margin)})`;
  const verdicts = formatTally([
    [countOf("matters"), "matters", "matter"],
    [countOf("unclear"), "is unclear", "are unclear"],
    [countOf("negligible"), `is negligible ${within}`, `are negligible ${within}`],
    [countOf("inert"), "is inert", "are inert"],
    [skipped.length, "could not be tried", "could not be tried"],
  ]);
  return [
    lead,
    Number.isFinite(baseline.low) && `As it is, ${metric} is ${formatEstimate(metric, baseline)}.`,
    verdicts && `Of ${formatCounted(knobs.length + skipped.length, "knob")}, ${verdicts}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function rankingTable({ metric, baseline, knobs }: Ranking): Table {
  return {
    head: ["knob", "from", "to", `effect on ${metric}`, "runs", "verdict"],
    rows: knobs
      .filter(({ verdict }) => verdict !== "inert")
      .map(({ path, from, to, effect, runs, verdict }) => [
        path,
        formatKnob(from),
        formatKnob(to),
        runs === 0 ? "" : formatDifference(metric, baseline, effect),
        formatCount(runs),
        verdict,
      ]),
  };
}

function sections(result: Ranking): Markup[] {
  const { knobs, skipped, metric } = result;
  const inert = knobs.filter(({ verdict }) => verdict === "inert");
  const drawn = knobs.filter(({ verdict, runs }) => verdict !== "inert" && runs > 0);
  const rows = drawn.map((knob) => ({ name: nameOf(knob), series: DRAWN.indexOf(knob.verdict), effect: knob.effect }));
  const chart = { ...effectIntervals(rows, metric, result.baseline, DRAWN.length), hasBars: true };
  const note = [
    "A bar is the metric at the knob's second value less that at its first, on the same seeds.",
    "Its line is an interval that allows for the number of knobs, and a knob matters if that keeps clear of 0.",
    unboundedNote([chart]),
  ];
  const lists = [
    listOf(
      `${formatCounted(inert.length, "knob")} changed no event`,
      inert.map(({ path }) => path),
    ),
    listOf(
      `${formatCounted(skipped.length, "knob")} could not be tried`,
      skipped.map(({ path, reason }) => `${path} (${reason})`),
    ),
  ].filter((list) => list !== undefined);
  return [
    ...(drawn.length === 0 ? [] : [section(`What moves ${metric}`, note, html`${legend(DRAWN)}${figure(chart)}`)]),
    ...(lists.length === 0 ? [] : [section("The other knobs", ["In this scenario, with these bots."], html`${lists}`)]),
  ];
}

function nameOf({ path, from, to }: RankedKnob): string {
  return `${path}: ${formatKnob(from)}\u00a0→\u00a0${formatKnob(to)}`;
}

function listOf(summary: string, names: readonly string[]): Markup | undefined {
  return names.length === 0
    ? undefined
    : html`<details><summary>${summary}</summary><p>${names.join(", ")}</p></details>`;
}
