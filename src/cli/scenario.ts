import type { Command } from "commander";
import { warningsBefore } from "../sim/experiment/experiment.js";
import { type Changes, changeScenario, loadScenario, type Scenario } from "../sim/index.js";
import { preparedOf } from "../sim/loading/parse.js";
import { DEFAULT_TIMEOUT_MS } from "../sim/play/play.js";
import { withPathsRead } from "../sim/system/files.js";
import { eachChange, wholeNumber } from "./arguments.js";
import { expectAllWritable, inputsOfModule } from "./destination.js";
import { warn } from "./output.js";

/** The options of every command that plays a scenario. */
export interface ScenarioFlags {
  readonly seed: string;
  readonly set?: Changes[];
  readonly timeoutMs: number;
}

export function scenarioCommand(program: Command, name: string, description: string, example: string): Command {
  return program
    .command(name)
    .description(description)
    .argument("<scenario>", "a YAML or JSON file")
    .option("--seed <seed>", "a number or any text", "1")
    .option("--set <path=value>", "change a knob or a field of the scenario; may be repeated", eachChange)
    .option("--timeout-ms <ms>", "how long one call of a bot or a ruleset may take", wholeNumber(1), DEFAULT_TIMEOUT_MS)
    .addHelpText("after", `\nExample:\n  wardlight ${name} ${example}`);
}

/** Merges every `--set`, since one change alone may be invalid, such as a range's new min above its old max. */
export function changesOf({ set }: ScenarioFlags): Changes | undefined {
  return set && Object.fromEntries(set.flatMap(Object.entries));
}

/**
 * Loads the scenario, applies `--set` and prints the warnings. It throws if one of `outputs` cannot be written, or
 * would overwrite a file that the command reads.
 */
export async function openScenario(
  file: string,
  flags: ScenarioFlags,
  outputs: readonly (string | undefined)[],
  baseline?: string,
): Promise<Scenario> {
  const changes = changesOf(flags);
  // A change may name a file too, such as a map.
  const [scenario, pathsRead] = await withPathsRead(async () => {
    const loaded = await loadScenario(file);
    return changes === undefined ? loaded : changeScenario(loaded, changes);
  });
  const kind = "a file that the scenario reads";
  const read = [...pathsRead.map((path) => ({ path, kind })), ...inputsOfModule(scenario.module, outputs, kind)];
  const other = baseline === undefined ? [] : [{ path: baseline, kind: "the baseline" }];
  expectAllWritable(outputs, [{ path: file, kind: "the scenario itself" }, ...other, ...read]);
  for (const warning of warningsBefore(preparedOf(scenario))) warn(warning);
  return scenario;
}
