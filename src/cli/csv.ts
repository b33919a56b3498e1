import { printable } from "../kernel/text.js";
import { oneLine } from "../sim/loading/yaml.js";
import { presentationOf, type QuestionResult } from "../sim/report/presentations.js";
import type { Cell } from "../sim/report/rows.js";

export function csvOf(result: QuestionResult): string {
  return presentationOf(result).rows(result).map(csvLine).join("\n");
}

export function csvLine(cells: readonly Cell[]): string {
  return cells.map(quote).join();
}

function quote(cell: Cell): string {
  if (typeof cell === "object" && cell !== null) return quote(oneLine(cell));
  if (typeof cell !== "string") return typeof cell === "number" && !Number.isFinite(cell) ? "" : String(cell);
  // A spreadsheet would run text that begins like a formula.
  const text = printable(cell).replace(/^(?=\s*[=+\-@])/, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
