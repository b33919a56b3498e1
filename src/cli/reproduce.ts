import type { Changes } from "../sim/index.js";
import { oneLine } from "../sim/loading/yaml.js";
import { decidesAsItGoes, type QuestionResult } from "../sim/report/tables.js";
import { commandLine, fileWord } from "./paste.js";

/** Every other option of a question takes a value. */
const SWITCHES = ["--json", "--csv"];
/** These say where the runs are played or where the answer goes, and a Redis URL may hold a password. */
const INCIDENTAL = [...SWITCHES, "--redis", "--workers", "--report", "--rows", "--save"];

interface TypedOption {
  readonly name: string;
  readonly words: readonly string[];
}

/**
 * The command that was typed, reduced to what decides the figures, and with its defaults spelt out. There is none
 * for a question of which no run finished.
 */
export function reproducingCommand(typed: readonly string[], result: QuestionResult): string | undefined {
  const endedEarly = result.interrupted && !decidesAsItGoes(result.question);
  if (endedEarly && result.runs === 0) return undefined;
  const { operands, options } = sortWords(typed);
  const dropped = [...INCIDENTAL, ...(endedEarly ? ["--runs", "--target-error"] : [])];
  const kept = options.filter(({ name }) => !dropped.includes(name));
  const lacks = (option: string): boolean => !kept.some(({ name }) => name === option);
  const needsRuns =
    !("runsPlayed" in result) && lacks("--runs") && lacks("--target-error") && (endedEarly || !result.interrupted);
  return commandLine([
    ...operands.map(fileWord),
    ...kept.flatMap(({ words }) => words),
    ...(needsRuns ? ["--runs", String(result.runs)] : []),
    ...(lacks("--seed") ? ["--seed", result.seed] : []),
  ]);
}

/** Reads from the left as the parser does, since a value may look like an option, and so may any word after `--`. */
function sortWords(typed: readonly string[]): { operands: string[]; options: TypedOption[] } {
  const operands: string[] = [];
  const options: TypedOption[] = [];
  const rest = [...typed];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [name] = word.split("=");
    if (word === "--") operands.push(...rest.splice(0));
    else if (!word.startsWith("--")) operands.push(word);
    else
      options.push({ name, words: word === name && !SWITCHES.includes(name) ? [word, ...rest.splice(0, 1)] : [word] });
  }
  return { operands, options };
}

/** The command that writes the page of one run. */
export function watchingCommand(file: string, changes: Changes, seed: string): string {
  const sets = Object.entries(changes).flatMap(([path, value]) => ["--set", `${path}=${oneLine(value)}`]);
  return commandLine(["run", fileWord(file), ...sets, "--seed", seed, "--watch", "run.html"]);
}
