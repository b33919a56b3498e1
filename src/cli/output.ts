import { accessSync, constants, existsSync, realpathSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { WardlightError } from "../index.js";
import { printable } from "../kernel/text.js";
import { fileError } from "../sim/files.js";
import type { Table } from "../sim/tables.js";

/** Results go to stdout, so that a pipe gets them alone. */
export function print(...lines: readonly string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2).replace(/[^\n]+/g, printable));
}

export function remark(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** The first column is set left and the others right, so that figures line up. */
export function tableLines({ title, head, rows }: Table): string[] {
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

/** Asked before the runs, so that none are played for a file that cannot be written. */
export function expectWritable(path: string, scenarioFile: string): void {
  if (existsSync(path) && realpathSync(path) === realpathSync(scenarioFile)) {
    throw new WardlightError("invalidInput", printable(`${path}: this is the scenario itself. Choose another name.`));
  }
  try {
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw fileError("invalidInput", path, error);
  }
}

export function writeFile(path: string, text: string, flag: "w" | "wx" = "w"): void {
  try {
    writeFileSync(path, text, { flag });
  } catch (error) {
    throw fileError("invalidInput", path, error);
  }
  remark(`Wrote ${path}`);
}
