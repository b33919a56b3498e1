import type { Command } from "commander";
import { withPartial } from "../sim/experiment/experiment.js";
import {
  type Amount,
  type Changes,
  changeScenario,
  type JointTuning,
  type QuestionError,
  type Scenario,
  type SimulateOptions,
  type Target,
  type Tuning,
  tune,
} from "../sim/index.js";
import { movedValues } from "../sim/questions/tune/joint/knobs.js";
import { type Answered, asQuestion, type QuestionFlags } from "./answer.js";
import { amount, eachRange, eachTarget, type Range } from "./arguments.js";
import { complain, remark, writeFile } from "./output.js";
import { scenarioCommand } from "./scenario.js";
import { copierOf } from "./scenario-copy.js";

interface TuneFlags extends QuestionFlags {
  readonly knob: Map<string, Range>;
  readonly target: Map<string, Target>;
  readonly tolerance?: Amount;
}

export function addTune(program: Command): void {
  asQuestion<TuneFlags>(
    scenarioCommand(
      program,
      "tune",
      "find values of knobs at which metrics meet their targets",
      "haunting.yaml --knob hunt.cooldownMs=0..120000 --knob hunt.detectMeters=2..12 --target 60% --target players.0.bot=unprotected:25%",
    )
      .requiredOption("--knob <path=range>", "path=min..max[:step]; may be repeated", eachRange)
      .requiredOption(
        "--target <value>",
        "[changes:][metric=]value, such as 0.5 or won=50%; may be repeated",
        eachTarget,
      )
      .option(
        "--tolerance <value>",
        "a miss that is near enough (default: 5%, or 0 for one knob and a bare value)",
        amount,
      )
      .option("--write <file>", "also write a copy of the scenario with the values, if they meet the targets"),
    tuneAndWrite,
    "the most runs of one set of values (default: 2700 or more, or 1000 for one knob and a bare value)",
  );
}

/** One knob with one bare target is tuned by bisection. Anything more is a joint tuning. */
function ask(scenario: Scenario, options: SimulateOptions, flags: TuneFlags): Promise<Tuning | JointTuning> {
  const { metric, tolerance } = flags;
  const [[knob, range]] = flags.knob;
  const targets = [...flags.target.values()];
  const [{ target, metric: named, changes }] = targets;
  return flags.knob.size === 1 && targets.length === 1 && named === undefined && changes === undefined
    ? tune(scenario, { knob, ...range, metric, target, tolerance }, options)
    : tune(
        scenario,
        { knobs: Object.fromEntries(flags.knob), targets: targets.map((each) => ({ ...each, tolerance })) },
        options,
      );
}

async function tuneAndWrite(
  scenario: Scenario,
  options: SimulateOptions,
  flags: TuneFlags,
  file: string,
): Promise<Answered> {
  const { write } = flags;
  if (write === undefined) return { result: await ask(scenario, options, flags) };
  const copyOf = await copierOf(file, write);
  const answered = (result: Tuning | JointTuning): Answered => ({
    result,
    finish() {
      const reason =
        result.question === "tune" ? "there is no value for it" : "no values were shown to meet the targets";
      if (result.found) writeFile(write, copyOf(changeScenario(scenario, valuesOf(result))));
      else (result.interrupted ? remark : complain)(`${write} is not written, since ${reason}.`);
    },
  });
  return ask(scenario, options, flags).then(answered, (error: QuestionError<Tuning | JointTuning>) => {
    throw error.partial ? withPartial(error, answered(error.partial)) : error;
  });
}

/** Only the knobs that moved are written, so that the others go on following the ruleset's defaults. */
function valuesOf(result: Tuning | JointTuning): Changes {
  return result.question === "tune" ? { [result.goal.knob]: result.value } : movedValues(result);
}
