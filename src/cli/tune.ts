import type { Command } from "commander";
import { type Amount, tune } from "../sim/index.js";
import { asQuestion } from "./answer.js";
import { figure, knobRange } from "./arguments.js";
import { scenarioCommand } from "./scenario.js";

export function addTune(program: Command): void {
  asQuestion<{ knob: ReturnType<typeof knobRange>; target: Amount; tolerance?: Amount }>(
    scenarioCommand(
      program,
      "tune",
      "find the value of a knob at which a metric meets a target",
      "haunting.yaml --knob hunt.cooldownMs=0..120000 --target 60%",
    )
      .requiredOption("--knob <path=range>", "path=min..max[:step]", knobRange)
      .requiredOption("--target <value>", "the mean that the metric should have, such as 0.5 or 50%", figure)
      .option("--tolerance <value>", "how far the confirming interval may lie from the target", figure),
    (scenario, options, { knob, metric, target, tolerance }) =>
      tune(scenario, { ...knob, metric, target, tolerance }, options),
  );
}
