import { fstatSync, lstatSync, rmSync, statSync, writeFileSync } from "node:fs";
import { inspect } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { WardlightError } from "../index.js";
import { printable } from "../kernel/text.js";
import type { Table } from "../sim/report/tables.js";
import { fileError } from "../sim/system/files.js";

const STDOUT = 1;
/** Taken before `divertStdout` replaces it. */
const writeToStdout = process.stdout.write.bind(process.stdout);

/** Results go to stdout, so that a pipe gets them alone. */
export function print(...lines: readonly string[]): void {
  const text = `${lines.join("\n")}\n`;
  try {
    // Node's stream does not notice when a disk has room for only a part.
    if (fstatSync(STDOUT).isFile()) writeFileSync(STDOUT, text);
    else writeToStdout(text);
  } catch (error) {
    stdoutFailed(error);
  }
}

/** It does not throw, since a report may still be written. A reader such as `head` may leave before the output ends. */
export function stdoutFailed(error: unknown): void {
  if ((error as NodeJS.ErrnoException).code !== "EPIPE") complain(fileError("invalidInput", "stdout", error).message);
}

/** An error that is not Wardlight's is a fault in someone's code, and keeps its stack. */
export function reportFailure(error: unknown): void {
  complain(error instanceof WardlightError ? error.message : inspect(error).replace(/[^\n]+/g, printable));
}

export function complain(message: string): void {
  process.stderr.write(`wardlight: ${message}\n`);
  process.exitCode = 1;
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2).replace(/[^\n]+/g, printable));
}

export function remark(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

const warned = new Set<string>();

/** Once, since an answer repeats what was known before its first run. */
export function warn(warning: string): void {
  if (!warned.has(warning)) remark(`Warning: ${warning}`);
  warned.add(warning);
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

/** Whatever goes wrong, an earlier file of this name stays whole. With `"wx"` there must be none. */
export function writeFile(path: string, text: string, flag: "w" | "wx" = "w"): void {
  try {
    if (flag === "wx" || isSpecial(path)) writeFileSync(path, text, { flag });
    // We fill its draft ourselves, since the library takes a write that the disk cut short for a whole one.
    else writeFileAtomic.sync(path, "", { tmpfileCreated: (draft) => writeFileSync(draft, text) });
  } catch (error) {
    // The stump of a new file would be in the way of the next try.
    if (flag === "wx" && (error as NodeJS.ErrnoException).syscall === "write") rmSync(path);
    throw fileError("invalidInput", path, error);
  }
  remark(`Wrote ${path}`);
}

/** A device, a pipe or a link to nothing yet, which a new file must not take the place of. */
export function isSpecial(path: string): boolean {
  const options = { throwIfNoEntry: false };
  return lstatSync(path, options) !== undefined && !statSync(path, options)?.isFile();
}
