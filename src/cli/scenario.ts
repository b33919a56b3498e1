import type { Command } from "commander";
import { type Changes, changeScenario, loadScenario, type Scenario } from "../sim/index.js";
import { DEFAULT_TIMEOUT_MS } from "../sim/play/play.js";
import { changes, each, wholeNumber } from "./arguments.js";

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
    .option("--set <path=value>", "change a knob or a field of the scenario; may be repeated", each(changes))
    .option("--timeout-ms <ms>", "how long one call of a bot may take", wholeNumber(1), DEFAULT_TIMEOUT_MS)
    .addHelpText("after", `\nExample:\n  wardlight ${name} ${example}`);
}

/** All changes are made at once, since one alone may be out of bounds: a range's min above its old max. */
export async function openScenario(file: string, { set }: ScenarioFlags): Promise<Scenario> {
  const scenario = await loadScenario(file);
  return set === undefined ? scenario : changeScenario(scenario, Object.fromEntries(set.flatMap(Object.entries)));
}
