import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  openSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { WardlightError } from "../index.js";
import { printable } from "../kernel/text.js";
import { filesOfModule } from "../sim/scenario/module-files.js";
import { fileError } from "../sim/system/files.js";
import { requireModule } from "../sim/system/installation.js";

/** A module may compute an import's path as it runs, which no trace can see, so no source file is ever overwritten. */
const PROGRAM = /\.[cm]?[jt]sx?$/i;

/** A file that the command reads. `kind` describes it in an error message, such as "the baseline". */
interface Input {
  readonly path: string;
  readonly kind: string;
}

/** The last part of a quoted path, such as loot.json in "tables/loot.json". */
const QUOTED_NAME = /["'`/\\]([^"'`/\\\n]+)(?=["'`])/g;

/** The files that a loaded module imports or names, so that none of `outputs` overwrites one. */
export function inputsOfModule(module: unknown, outputs: readonly (string | undefined)[], kind: string): Input[] {
  // Tracing the files starts a process. It is needless if no output exists yet, since a new file cannot be an input.
  const existing = outputs.filter((path) => path !== undefined).filter(existsSync);
  const traced = existing.length > 0 && typeof module === "string" ? filesOfModule(module).map(({ path }) => path) : [];
  const imported = [...traced, ...Object.keys(requireModule.cache)].map((path) => ({ path, kind }));
  return [...imported, ...traced.filter((path) => PROGRAM.test(path)).flatMap((program) => namedIn(program, existing))];
}

/** The files whose names a program has in quotes. Folders are ignored, since the program may compute them as it runs. */
function namedIn(program: string, paths: readonly string[]): Input[] {
  const names = new Set(Array.from(readFileSync(program, "utf8").matchAll(QUOTED_NAME), ([, name]) => name));
  const kind = `a file that ${program} names, and may read`;
  return paths.filter((path) => names.has(basename(path))).map((path) => ({ path, kind }));
}

/** Call this before the runs, so that no time is spent on an output that cannot or must not be written. */
export function expectAllWritable(outputs: readonly (string | undefined)[], inputs: readonly Input[]): void {
  const paths = outputs.filter((path) => path !== undefined);
  for (const [index, path] of paths.entries()) {
    expectWritable(path, inputs);
    const isTwice = paths
      .slice(0, index)
      .some((other) => resolve(other) === resolve(path) || (existsSync(path) && isSameFile(path, other)));
    if (isTwice && (statSync(path, { throwIfNoEntry: false })?.isFile() ?? true))
      throw refusal(`${path}: two outputs have this name. Give each its own.`);
  }
}

function expectWritable(path: string, inputs: readonly Input[]): void {
  if (path.trim() === "") throw refusal("the path of an output file is empty. Name a file.");
  const kind = existsSync(path) ? kindOfInput(path, inputs) : undefined;
  if (kind !== undefined) throw refusal(`${path}: this is ${kind}. Choose another name.`);
  try {
    tryOpening(path);
  } catch (error) {
    throw fileError("invalidInput", path, error);
  }
}

function kindOfInput(path: string, inputs: readonly Input[]): string | undefined {
  if (!statSync(path).isFile()) return undefined;
  const program = PROGRAM.test(realpathSync(path)) ? "a program, which the scenario's module may import" : undefined;
  return inputs.find((input) => isSameFile(path, input.path))?.kind ?? program;
}

/**
 * Compares inodes, since links and case-insensitive disks give one file many paths. A disk without inodes reports 0.
 */
function isSameFile(path: string, other: string): boolean {
  if (!existsSync(other)) return false;
  const [a, b] = [path, other].map((each) => statSync(each, { bigint: true }));
  return a.ino === 0n ? realpathSync.native(path) === realpathSync.native(other) : a.dev === b.dev && a.ino === b.ino;
}

/**
 * Throws if `path` cannot be written, and changes nothing on the disk. A pipe is not opened, since closing it again
 * would tell its reader that the output had ended.
 */
function tryOpening(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined || stats.isDirectory()) {
    closeSync(openSync(path, stats === undefined ? "a" : "r+"));
    if (stats === undefined) rmSync(realpathSync(path));
  } else {
    accessSync(path, constants.W_OK);
    // An existing file is replaced by renaming a temporary one, so its folder must be writable too.
    if (stats.isFile()) accessSync(dirname(realpathSync(path)), constants.W_OK);
  }
}

function refusal(message: string): WardlightError {
  return new WardlightError("invalidInput", printable(message));
}
