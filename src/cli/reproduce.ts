import type { Command } from "commander";
import { type Changes, changeScenario, loadScenario, type Scenario } from "../sim/index.js";
import { preparedOf } from "../sim/loading/parse.js";
import { oneLine } from "../sim/loading/yaml.js";
import { DEFAULT_TIMEOUT_MS } from "../sim/play/play.js";
import { presentationOf, type QuestionResult } from "../sim/report/presentations.js";
import type { NextCommands } from "../sim/report/runs.js";
import { changesBetween } from "./changes-between.js";
import { likelyKnobs } from "./likely-knobs.js";
import { commandLine, fileWord, optionWords } from "./paste.js";
import type { ScenarioFlags } from "./scenario.js";

/** These say where the runs are played or where the answer goes, and a Redis URL may hold a password. */
const INCIDENTAL = ["json", "csv", "redis", "workers", "report", "rows", "save", "write", "fail", "verbose"];

/** What a suggested tuning aims at: well clear of both too easy and too hard. */
const FAIR_ODDS = "60%";

/** Gives no command for a question of which no run finished. */
export type Reproducer = (result: QuestionResult) => string | undefined;

/**
 * Listens to a command while it is parsed, to give it back later: reduced to what decides the figures, and with its
 * defaults spelt out.
 */
export function reproducerOf(command: Command): Reproducer {
  const typed: [name: string, text?: string][] = [];
  for (const name of command.options.map((option) => option.name())) {
    if (!INCIDENTAL.includes(name)) command.on(`option:${name}`, (text?: string) => typed.push([name, text]));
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
    const options = kept.flatMap(([name, text]) => (text === undefined ? `--${name}` : optionWords(name, text)));
    return commandLine([command.name(), ...command.args.map(fileWord), ...options]);
  };
}

/** The commands that an answer may show. `scenario` is the file's, with the changes of `flags` made. */
export async function nextCommandsOf(
  file: string,
  flags: ScenarioFlags,
  scenario: Scenario,
): Promise<Required<NextCommands>> {
  const unchanged = flags.set && (await loadScenario(file));
  const timeout = flags.timeoutMs === DEFAULT_TIMEOUT_MS ? [] : ["--timeout-ms", String(flags.timeoutMs)];
  const scenarioWords = (changes: Changes): string[] => {
    const all = unchanged ? changesBetween(unchanged, changeScenario(scenario, changes)) : changes;
    return [fileWord(file), ...assignments(all).flatMap((change) => optionWords("set", change))];
  };
  return {
    watchingCommand: (changes, seed) =>
      commandLine(["run", ...scenarioWords(changes), ...optionWords("seed", seed), ...timeout, "--watch", "run.html"]),
    tuningCommand(metric, play) {
      const knobs = likelyKnobs(preparedOf(scenario)).flatMap(({ path, min, max }) =>
        optionWords("knob", `${path}=${min}..${max}`),
      );
      const changes = assignments(changesBetween(scenario, changeScenario(scenario, play))).join();
      const target = optionWords("target", `${changes && `${changes}:`}${metric}=${FAIR_ODDS}`);
      return knobs.length === 0
        ? undefined
        : commandLine(["tune", ...scenarioWords({}), ...knobs, ...target, ...timeout]);
    },
  };
}

function assignments(changes: Changes): string[] {
  return Object.entries(changes).map(([path, value]) => `${path}=${oneLine(value)}`);
}
