import { fstatSync, lstatSync, rmSync, statSync, writeFileSync } from "node:fs";
import { inspect } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { WardlightError } from "../index.js";
import { printable } from "../kernel/text.js";
import { fileError } from "../sim/system/files.js";

const STDOUT = 1;
/** The real `write`, saved before `divertStdout` replaces it. */
const writeToStdout = process.stdout.write.bind(process.stdout);

/** Prints a result. Only results go to stdout, so that a pipe receives nothing else. */
export function print(...lines: readonly string[]): void {
  const text = `${lines.join("\n")}\n`;
  try {
    // Node's stream reports no error when a full disk takes only part of the text.
    if (fstatSync(STDOUT).isFile()) writeFileSync(STDOUT, text);
    else writeToStdout(text);
  } catch (error) {
    stdoutFailed(error);
  }
}

/**
 * Reports a failure of stdout without throwing, since a report may still be written. EPIPE is no failure: a reader such
 * as `head` may stop reading early.
 */
export function stdoutFailed(error: unknown): void {
  if ((error as NodeJS.ErrnoException).code !== "EPIPE") complain(fileError("invalidInput", "stdout", error).message);
}

/** Any error but a `WardlightError` is a bug in someone's code, so it is printed with its stack. */
export function reportFailure(error: unknown): void {
  complain(error instanceof WardlightError ? error.message : printableLines(inspect(error)));
}

/** Prints an error on stderr, and sets the exit code to 1. */
export function complain(message: string): void {
  process.stderr.write(`wardlight: ${message}\n`);
  process.exitCode = 1;
}

export function printJson(value: unknown): void {
  print(printableLines(JSON.stringify(value, null, 2)));
}

/** Prints a line on stderr, and leaves the exit code alone. */
export function remark(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** Like `printable`, but keeps line breaks. */
export function printableLines(text: string): string {
  return text.replace(/[^\n]+/g, printable);
}

const warned = new Set<string>();

/** Prints each warning only once, since an answer repeats the warnings that were printed before its first run. */
export function warn(warning: string): void {
  if (!warned.has(warning)) remark(`Warning: ${warning}`);
  warned.add(warning);
}

/** If the write fails, an earlier file of this name stays intact. With `"wx"`, an earlier file is an error. */
export function writeFile(path: string, text: string, flag: "w" | "wx" = "w"): void {
  try {
    if (flag === "wx" || isSpecial(path)) writeFileSync(path, text, { flag });
    // write-file-atomic does not notice a write that a full disk cut short, so the temporary file is filled here.
    else writeFileAtomic.sync(path, "", { tmpfileCreated: (temporary) => writeFileSync(temporary, text) });
  } catch (error) {
    // A partly written new file would make the next attempt fail.
    if (flag === "wx" && (error as NodeJS.ErrnoException).syscall === "write") rmSync(path);
    throw fileError("invalidInput", path, error);
  }
  remark(`Wrote ${path}`);
}

/** Whether `path` is a device, a pipe or a dangling link, which must be written to and not replaced. */
export function isSpecial(path: string): boolean {
  const options = { throwIfNoEntry: false };
  return lstatSync(path, options) !== undefined && !statSync(path, options)?.isFile();
}
