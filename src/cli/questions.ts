import { type Command, Option } from "commander";
import { printable } from "../kernel/text.js";
import {
  type Changes,
  compare,
  type KnobValues,
  renderReport,
  type Scenario,
  type SimulateOptions,
  simulate,
  sweep,
  tune,
} from "../sim/index.js";
import { preparedOf } from "../sim/loading/parse.js";
import { expectMetric, MOST_WORKERS } from "../sim/questions/options.js";
import { basisOf, type Result, tablesOf } from "../sim/report/tables.js";
import { eachKnob, eachNamed, figure, knobRange, variant, wholeNumber } from "./arguments.js";
import { csvOf } from "./csv.js";
import { exitCodeOf, outcomeOf } from "./interruption.js";
import { print, printJson, remark, reportFailure, tableLines, writeFile } from "./output.js";
import { showProgress } from "./progress.js";
import { reproducingCommand } from "./reproduce.js";
import { changesOf, openScenario, type ScenarioFlags, scenarioCommand } from "./scenario.js";

interface QuestionFlags extends ScenarioFlags {
  readonly runs?: number;
  readonly targetError?: number;
  readonly metric: string;
  readonly workers?: number;
  readonly redis?: string;
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly report?: string;
}

type Ask<Flags> = (scenario: Scenario, options: SimulateOptions, flags: Flags & QuestionFlags) => Promise<Result>;

export function addQuestions(program: Command): void {
  question(
    scenarioCommand(
      program,
      "simulate",
      "play many runs, and give each metric with its 95% interval",
      "haunting.yaml --runs 2000 --set protection.crucifix.charges=3",
    ),
    simulate,
  );
  question<{ variant: Map<string, Changes> }>(
    scenarioCommand(
      program,
      "compare",
      "play variants on the same seeds, and give their differences from the scenario",
      "haunting.yaml --variant three:protection.crucifix.charges=3 --variant players.0.bot=unprotected",
    ).requiredOption("--variant <changes>", "[name:]path=value[,path=value]; may be repeated", eachNamed(variant)),
    (scenario, options, flags) => compare(scenario, flags.variant, options),
  );
  question<{ knob: Record<string, KnobValues> }>(
    scenarioCommand(
      program,
      "sweep",
      "play a grid of values of one or two knobs",
      "haunting.yaml --knob protection.crucifix.charges=1..5 --knob entities.0.kind=spirit,demon",
    ).requiredOption("--knob <path=values>", "path=1,2,3 or path=min..max[:step]; once or twice", eachKnob),
    (scenario, options, flags) => sweep(scenario, flags.knob, options),
  );
  question<{ knob: ReturnType<typeof knobRange>; target: number; tolerance?: number }>(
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

function question<Flags>(command: Command, ask: Ask<Flags>): void {
  command
    .option("--runs <n>", "runs of each variant (default: 1000); with --target-error, the most", wholeNumber(1))
    .option("--target-error <value>", "stop when the metric's interval is this close, such as 0.02 or 2%", figure)
    .option("--metric <name>", "the metric that the question is about", "survived")
    .option(
      "--workers <n>",
      "threads (default: one for each core); 0 plays in the main thread",
      wholeNumber(0, MOST_WORKERS),
    )
    .option("--redis <url>", 'play on the machines that run "wardlight worker"')
    .addOption(new Option("--json", "print the results as JSON").conflicts("csv"))
    .option("--csv", "print the results as CSV")
    .option("--report <file>", "also write an HTML report")
    .action((file: string, flags: Flags & QuestionFlags) => answer(file, flags, ask));
}

async function answer<Flags>(file: string, flags: Flags & QuestionFlags, ask: Ask<Flags>): Promise<void> {
  const { runs, targetError, metric, seed, workers, redis, timeoutMs, report } = flags;
  const scenario = await openScenario(file, flags, [report]);
  expectMetric(preparedOf(scenario), metric, "options", "--metric");

  const progress = showProgress(redis !== undefined);
  const options = {
    runs,
    targetError,
    targetMetric: metric,
    seed,
    workers,
    redis,
    timeoutMs,
    heatMap: report !== undefined,
  };
  const { result, signal, failure } = await outcomeOf((signal) =>
    ask(scenario, { ...options, signal, onProgress: progress.update }, flags),
  );
  progress.stop();

  if (result) printResult(result, flags);
  if (result?.interrupted) remark("Interrupted: these are the runs that had finished.");
  if (result?.interrupted && signal) process.exitCode ??= exitCodeOf(signal);
  if (failure) reportFailure(failure.error);
  if (result && report !== undefined) {
    const command = reproducingCommand(process.argv.slice(2), result);
    const error = failure && messageOf(failure.error);
    writeFile(report, renderReport(scenario, result, { metric, changes: changesOf(flags), error, command }));
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function printResult(result: Result, { json, csv, metric }: QuestionFlags): void {
  if (json) {
    // The heat map is the report's, and asking for a report should not change what is printed.
    printJson({ ...result, heatMap: undefined });
  } else if (csv) {
    print(csvOf(result));
  } else {
    const tables = tablesOf(result, metric).flatMap((table) => ["", ...tableLines(table)]);
    print(
      printable(`${result.scenario}: ${basisOf(result)}`),
      ...tables,
      ...(result.question === "tune" ? ["", result.message] : []),
    );
  }
}
