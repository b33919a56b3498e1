import type { Command } from "commander";
import { presentationOf, type QuestionResult } from "../sim/report/presentations.js";

// Command lines for a reader to paste. They work in sh, bash and zsh, and where possible in PowerShell and cmd too.

/** A word that needs no quotes in any shell. PowerShell makes a list at a comma and splits `-a.b`; zsh expands `=a`. */
const BARE = /^(?:--)?[\w+./:][\w+./:=-]*%?$/;
/** What some shell still interprets between double quotes. PowerShell treats curly quotes as straight ones. */
const ACTIVE_IN_DOUBLE_QUOTES = /["$`!“”„]|\\\\|\\$|%\w+%|^$/;
/** Characters that a page would not show, or that a clipboard or a terminal would change. */
const INVISIBLE = /(?![ \n])[\p{Cc}\p{Cf}\p{Z}]/gu;

/** The line that runs a local install of wardlight with exactly these arguments. */
export function commandLine(words: readonly string[]): string {
  return ["npx", "wardlight", ...words.map(quote)].join(" ");
}

/** A path, written so that it cannot be mistaken for an option. */
export function fileWord(path: string): string {
  return path.startsWith("-") ? `./${path}` : path;
}

/** An option and its value, as one word where the value could be taken for another option. */
export function optionWords(name: string, value: string): string[] {
  return value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value];
}

function quote(word: string): string {
  if (BARE.test(word)) return word;
  // Invisible characters are written with printf. A line break stays literal, since `$(…)` would drop it.
  const posix = word.replaceAll("'", "'\\''").replace(INVISIBLE, (character) => `'"$(printf '${octal(character)}')"'`);
  const needsPosix = ACTIVE_IN_DOUBLE_QUOTES.test(word) || word.includes("\n") || word.search(INVISIBLE) >= 0;
  return needsPosix ? `'${posix}'` : `"${word}"`;
}

function octal(character: string): string {
  return [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
}

/**
 * These options do not affect the figures, so a reproduced command leaves them out. A Redis URL may hold a password.
 */
const INCIDENTAL = ["json", "csv", "redis", "workers", "report", "rows", "save", "write", "fail", "verbose"];

/** Gives the command that reproduces a result, or `undefined` if no run finished. */
export type Reproducer = (result: QuestionResult) => string | undefined;

/**
 * Records a command's options while they are parsed. The reproduced command keeps those that affect the figures, and
 * spells out the default seed and number of runs.
 */
export function reproducerOf(command: Command): Reproducer {
  const typed: [name: string, text?: string][] = [];
  for (const name of command.options.map((option) => option.name())) {
    if (!INCIDENTAL.includes(name)) command.on(`option:${name}`, (text?: string) => typed.push([name, text]));
  }
  return (result) => {
    // An interrupted question with a fixed plan is reproduced by asking for exactly the runs that had finished.
    const isCutShort = result.interrupted && !presentationOf(result).isAdaptive;
    const runs = "runs" in result && !("runsPlayed" in result) ? result.runs : undefined;
    if (isCutShort && runs === 0) return undefined;
    const kept = typed.filter(([name]) => !isCutShort || (name !== "runs" && name !== "target-error"));
    const lacks = (option: string): boolean => !kept.some(([name]) => name === option);
    const isRepeatable = runs !== undefined && (isCutShort || !result.interrupted);
    if (isRepeatable && lacks("runs") && lacks("target-error")) kept.push(["runs", String(runs)]);
    if (lacks("seed")) kept.push(["seed", result.seed]);
    const options = kept.flatMap(([name, text]) => (text === undefined ? `--${name}` : optionWords(name, text)));
    return commandLine([command.name(), ...command.args.map(fileWord), ...options]);
  };
}
