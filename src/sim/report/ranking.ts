import { html, type Markup } from "../pages/html.js";
import type { RankedKnob, Ranking } from "../questions/rank/rank.js";
import { formatCounted, formatKnob } from "../words/format.js";
import { figure, legend, section } from "./blocks.js";
import { effects } from "./charts.js";
import { endlessNote } from "./measurement.js";
import { rankingSummary } from "./summaries.js";

const DRAWN = ["matters", "unclear", "negligible"];

export function rankingSections(result: Ranking): Markup[] {
  const { knobs, skipped, metric } = result;
  const inert = knobs.filter(({ verdict }) => verdict === "inert");
  const drawn = knobs.filter(({ verdict, runs }) => verdict !== "inert" && runs > 0);
  const rows = drawn.map((knob) => ({ name: nameOf(knob), series: DRAWN.indexOf(knob.verdict), effect: knob.effect }));
  const chart = { ...effects(rows, metric, result.baseline, DRAWN.length), hasBars: true };
  const note = [
    "A bar is the metric at the knob's second value less that at its first, on the same seeds.",
    "Its line is an interval that allows for the number of knobs, and a knob matters if that keeps clear of 0.",
    endlessNote([chart]),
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
    html`<p class="verdict">${rankingSummary(result)}</p>`,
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
