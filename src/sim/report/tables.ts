import { isCustomType } from "../../moves/player-actions.js";
import type { Measurement } from "../experiment/totals.js";
import { html, type Markup } from "../pages/html.js";
import { type Coverage, FORBIDDEN } from "../play/coverage.js";
import { type Estimate, isUnbounded } from "../stats/intervals.js";
import { formatCount } from "../words/format.js";
import { breakable, section } from "./blocks.js";

/** A table for both the terminal and the report. The cells are plain text, which each output escapes in its own way. */
export interface Table {
  readonly title?: string;
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** How many of the first columns name a row: 1 by default. */
  readonly keyColumns?: number;
}

/**
 * Adds ": no spread" if the interval is unbounded because all runs agreed. After a single run, that goes without
 * saying.
 */
export function withSpreadNote(figures: string, estimate: Estimate, runs: number): string {
  return runs > 1 && isUnbounded(estimate) ? `${figures}: no spread` : figures;
}

/** The metrics that are not 0 in every run. The others, such as hunts on a floor without an entity, get no column. */
export function nonZeroMetrics(measurements: readonly Measurement[]): string[] {
  return Object.keys(measurements[0]?.metrics ?? {}).filter((name) =>
    measurements.some(({ metrics }) => metrics[name].min.value !== 0 || metrics[name].max.value !== 0),
  );
}

/** The metrics whose mean is not the same at every point. */
export function differingMetrics(points: readonly Measurement[]): string[] {
  return nonZeroMetrics(points).filter((name) =>
    points.some(({ metrics }) => metrics[name].mean !== points[0].metrics[name].mean),
  );
}

/** The characters that fit across a sheet of A4 in the widest common font. */
const LINE_CHARACTERS = 112;
const GUTTER_CHARACTERS = 2;
/** A cell longer than this holds a user's text rather than a figure, so it may wrap. */
const LONGEST_UNBROKEN = 32;

/** A table as HTML. One that is too wide for paper is split into parts, each of which repeats the key columns. */
export function tableParts({ title, head, rows, keyColumns = 1 }: Table): Markup[] {
  const widths = head.map((heading, column) => {
    const texts = [...heading.split(/[ .]/), ...rows.map((row) => row[column])];
    return Math.min(LONGEST_UNBROKEN, Math.max(...texts.map((text) => text.length))) + GUTTER_CHARACTERS;
  });
  const columns = [...head.keys()];
  const keys = columns.slice(0, keyColumns);
  const parts = [[...keys]];
  for (const column of columns.slice(keyColumns)) {
    const part = parts[parts.length - 1];
    const width = [...part, column].reduce((sum, each) => sum + widths[each], 0);
    if (width > LINE_CHARACTERS) parts.push([...keys, column]);
    else part.push(column);
  }
  return parts.map((part) => {
    const pick = (row: readonly string[]): string[] => part.map((column) => row[column]);
    return tableMarkup({ title, head: pick(head), rows: rows.map(pick) });
  });
}

function tableMarkup({ title, head, rows }: Table): Markup {
  const heading = (text: string): Markup => {
    const isLong = text.split(/[ .]/).some((word) => word.length > LONGEST_UNBROKEN);
    return html`<th scope="col" class="${isLong ? "long" : ""}">${breakable(text)}</th>`;
  };
  const cell = (text: string): Markup =>
    text.length > LONGEST_UNBROKEN ? html`<td class="long">${text}</td>` : html`<td>${text}</td>`;
  return html`<div class="table">${title === undefined ? undefined : html`<h3>${breakable(title)}</h3>`}<div class="scroll"><table>
<thead><tr>${head.map(heading)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>\n`)}</tbody></table></div></div>`;
}

/** The table names this many refusal codes for an action. The JSON has them all. */
const MOST_CODES = 3;

/**
 * How often each action was accepted and refused. A ruleset's actions come first, even if nobody sent them. The
 * library's actions are listed only if they were sent, since few games use them all.
 */
export function coverageTable(actions: Coverage): Table {
  const rows = Object.entries(actions)
    .filter(([type, { accepted, refused }]) => isCustomType(type) || accepted > 0 || Object.keys(refused).length > 0)
    .sort(([a], [b]) => Number(isCustomType(b)) - Number(isCustomType(a)))
    .map(([type, { accepted, refused }]) => [type, formatCount(accepted), refusalsOf(refused)]);
  return { head: ["action", "accepted", "refused"], rows };
}

/** The refusals by their codes, the commonest first. */
function refusalsOf(refused: Readonly<Record<string, number>>): string {
  const codes = Object.entries(refused).sort(([, a], [, b]) => b - a);
  const others = codes.slice(MOST_CODES).reduce((sum, [, count]) => sum + count, 0);
  const named = codes.slice(0, MOST_CODES).map(([code, count]) => `${formatCount(count)} ${code}`);
  return [...named, ...(others > 0 ? [`${formatCount(others)} more`] : [])].join(", ") || "0";
}

export function coverageSection(actions: Coverage): Markup[] {
  const table = coverageTable(actions);
  const note = [
    "What the players sent, over all that was played, with the code of each refusal.",
    "The library's actions that nobody sent are left out.",
    Object.values(actions).some(({ refused }) => FORBIDDEN in refused) &&
      `"${FORBIDDEN}" comes from a player's forbid, with which an audit takes each action away in turn.`,
  ];
  return table.rows.length === 0 ? [] : [section("Actions", note, html`${tableParts(table)}`)];
}
