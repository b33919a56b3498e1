import { printable } from "../kernel/text.js";
import { oneLine } from "../sim/loading/yaml.js";
import { asShown, basisOf, presentationOf, type QuestionResult } from "../sim/report/presentations.js";
import type { Cell } from "../sim/report/rows.js";
import type { TuneCommand, WatchCommand } from "../sim/report/runs.js";
import { coverageTable, type Table } from "../sim/report/tables.js";

// An answer as text: for the terminal, and as CSV.

/** An answer as lines for the terminal. */
export function linesOf(
  result: QuestionResult,
  metric: string,
  watchCommand: WatchCommand,
  tuneCommand?: TuneCommand,
): string[] {
  const presentation = presentationOf(result);
  const coverage = presentation.listsActions?.(result) ? [coverageTable(result.actions)] : [];
  const tables = presentation.isEmpty(result)
    ? []
    : [...presentation.tables(asShown(result, metric), metric), ...coverage];
  return [
    printable(`${result.scenario}: ${basisOf(result)}`),
    ...tables.flatMap((table) => ["", ...tableLines(table)]),
    ...(presentation.lines?.(result, watchCommand, tuneCommand) ?? []),
    ...(presentation.headline ? ["", printable(presentation.headline(result))] : []),
  ];
}

/** The first column is aligned left and the others right, so that figures line up. */
function tableLines({ title, head, rows }: Table): string[] {
  const cells = [head, ...rows].map((row) => row.map(printable));
  const widths = head.map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const line = (row: readonly string[]): string =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join("  ");
  const [first, ...others] = cells.map(line);
  return [
    ...(title === undefined ? [] : [printable(title)]),
    first,
    line(widths.map((width) => "─".repeat(width))),
    ...others,
  ];
}

export function csvOf(result: QuestionResult): string {
  return presentationOf(result).rows(result).map(csvLine).join("\n");
}

export function csvLine(cells: readonly Cell[]): string {
  return cells.map(quote).join();
}

function quote(cell: Cell): string {
  if (typeof cell === "object" && cell !== null) return quote(oneLine(cell));
  if (typeof cell !== "string") return typeof cell === "number" && !Number.isFinite(cell) ? "" : String(cell);
  // A spreadsheet would run text that begins like a formula, unless an apostrophe comes first.
  const text = printable(cell).replace(/^(?=\s*[=+\-@])/, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
