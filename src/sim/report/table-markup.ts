import { html, type Markup } from "../pages/html.js";
import { breakable } from "./blocks.js";
import type { Table } from "./tables.js";

/** What fits across a sheet of A4 in the widest common font. */
const LINE_CHARACTERS = 112;
const GUTTER_CHARACTERS = 2;
/** A longer cell is a user's text and no figure, so it may wrap. */
const LONGEST_UNBROKEN = 32;

/** A table that is too wide for paper comes in several parts, each with the first `keyColumns` columns. */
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
    return table({ title, head: pick(head), rows: rows.map(pick) });
  });
}

function table({ title, head, rows }: Table): Markup {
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
