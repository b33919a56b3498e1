import type { Command } from "commander";
import { changeScenario, loadScenario, type Scenario } from "../sim/index.js";
import { oneLine } from "../sim/loading/yaml.js";
import { DEFAULT_TIMEOUT_MS } from "../sim/play/play.js";
import { presentationOf, type QuestionResult } from "../sim/report/presentations.js";
import type { WatchingCommand } from "../sim/report/runs.js";
import { changesBetween } from "./changes-between.js";
import { commandLine, fileWord, optionWords } from "./paste.js";
import type { ScenarioFlags } from "./scenario.js";

/** These say where the runs are played or where the answer goes, and a Redis URL may hold a password. */
const INCIDENTAL = ["json", "csv", "redis", "workers", "report", "rows", "save", "fail", "verbose"];

/** Gives no command for a question of which no run finished. */
export type Reproducer = (result: QuestionResult) => string | undefined;

/**
 * Listens to a command while it is parsed, to give it back later: reduced to what decides the figures, and with its
 * defaults spelt out.
 */
export function reproducerOf(command: Command): Reproducer {
  const typed: [name: string, text: string][] = [];
  for (const name of command.options.map((option) => option.name())) {
    if (!INCIDENTAL.includes(name)) command.on(`option:${name}`, (text: string) => typed.push([name, text]));
  }
  return (result) => {
    const endedEarly = result.interrupted && !presentationOf(result).decidesAsItGoes;
    const runs = "runs" in result && !("runsPlayed" in result) ? result.runs : undefined;
    if (endedEarly && runs === 0) return undefined;
    const kept = typed.filter(([name]) => !endedEarly || (name !== "runs" && name !== "target-error"));
    const lacks = (option: string): boolean => !kept.some(([name]) => name === option);
    const needsRuns =
      runs !== undefined && lacks("runs") && lacks("target-error") && (endedEarly || !result.interrupted);
    if (needsRuns) kept.push(["runs", String(runs)]);
    if (lacks("seed")) kept.push(["seed", result.seed]);
    const options = kept.flatMap(([name, text]) => optionWords(name, text));
    return commandLine([command.name(), ...command.args.map(fileWord), ...options]);
  };
}

/** `scenario` is the file's, with the changes of `flags` made. */
export async function watchingCommandOf(
  file: string,
  flags: ScenarioFlags,
  scenario: Scenario,
): Promise<WatchingCommand> {
  const unchanged = flags.set && (await loadScenario(file));
  const timeout = flags.timeoutMs === DEFAULT_TIMEOUT_MS ? [] : ["--timeout-ms", String(flags.timeoutMs)];
  return (changes, seed) => {
    const all = unchanged ? changesBetween(unchanged, changeScenario(scenario, changes)) : changes;
    const sets = Object.entries(all).flatMap(([path, value]) => optionWords("set", `${path}=${oneLine(value)}`));
    return commandLine([
      "run",
      fileWord(file),
      ...sets,
      ...optionWords("seed", seed),
      ...timeout,
      "--watch",
      "run.html",
    ]);
  };
}
