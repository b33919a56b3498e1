import cliProgress from "cli-progress";
import { type Command, Option } from "commander";
import { expectMetric, MOST_WORKERS } from "../sim/experiment/options.js";
import type { Amount, Drift, Progress, Scenario, SimulateOptions } from "../sim/index.js";
import { preparedOf } from "../sim/loading/parse.js";
import { leadingMetric } from "../sim/play/prepare.js";
import { metricOf, type QuestionResult } from "../sim/report/presentations.js";
import { reportOf } from "../sim/report/report.js";
import type { NextCommands } from "../sim/report/runs.js";
import { amount, wholeNumber } from "./arguments.js";
import { csvOf, linesOf } from "./formats.js";
import { exitCodeOf, outcomeOf } from "./interruption.js";
import { nextCommandsOf } from "./next-commands.js";
import { print, printJson, remark, reportFailure, warn, writeFile } from "./output.js";
import { type Reproducer, reproducerOf } from "./reproduce.js";
import { openRows } from "./rows.js";
import { changesOf, openScenario, type ScenarioFlags } from "./scenario.js";

// What the commands of all questions share: their common options, and the steps from a parsed command line to a printed
// answer and its files.

export interface QuestionFlags extends ScenarioFlags {
  readonly runs?: number;
  readonly targetError?: Amount;
  readonly metric?: string;
  readonly workers?: number;
  readonly redis?: string;
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly report?: string;
  readonly rows?: string;
  readonly save?: string;
  readonly write?: string;
  readonly against?: string;
}

export interface Answered {
  readonly result: QuestionResult;
  /** Runs after the answer has been printed, to write a file or to set the exit code. */
  readonly finish?: () => void;
  readonly drifts?: readonly Drift[];
}

/** Asks one command's question. `file` is the scenario's path as the user typed it. */
export type Ask<Flags> = (
  scenario: Scenario,
  options: SimulateOptions,
  flags: Flags & QuestionFlags,
  file: string,
) => Promise<QuestionResult | Answered>;

const RUNS_HELP = "runs of each variant (default: 1000); with --target-error, the most";

/** Makes `command` a question that plays runs: adds the options that control the runs, and then calls `answerWith`. */
export function asQuestion<Flags>(command: Command, ask: Ask<Flags>, runsHelp = RUNS_HELP): void {
  command
    .option("--runs <n>", runsHelp, wholeNumber(1))
    .option("--target-error <value>", "stop when the metric's interval is this close, such as 0.02 or 2%", amount)
    .option(
      "--metric <name>",
      "the metric that the question is about (default: won, or else survived; audit and explore prefer escaped)",
    )
    .option(
      "--workers <n>",
      "threads (default: one for each core); 0 plays in the main thread",
      wholeNumber(0, MOST_WORKERS),
    )
    .option("--redis <url>", 'play on the machines that run "wardlight worker"')
    .option("--rows <file>", "also write a row for each run: CSV, or JSON for a name in .json or .jsonl");
  answerWith(command, "runs", ask);
}

/** Adds the output options and the command's action. `unit` is what the progress bar counts, such as "runs". */
export function answerWith<Flags>(command: Command, unit: string, ask: Ask<Flags>): void {
  command
    .addOption(new Option("--json", "print the results as JSON").conflicts("csv"))
    .option("--csv", "print the results as CSV")
    .option("--report <file>", "also write an HTML report");
  const reproduce = reproducerOf(command);
  command.action((file: string, flags: Flags & QuestionFlags) => {
    // A question that is given no seed chooses its own, such as that of a stored baseline.
    const seed = command.getOptionValueSource("seed") === "default" ? undefined : flags.seed;
    return answer(file, flags, seed, ask, reproduce, unit);
  });
}

async function answer<Flags>(
  file: string,
  flags: Flags & QuestionFlags,
  seed: string | undefined,
  ask: Ask<Flags>,
  reproduce: Reproducer,
  unit: string,
): Promise<void> {
  const { runs, targetError, workers, redis, timeoutMs, report } = flags;
  const scenario = await openScenario(file, flags, [report, flags.rows, flags.save, flags.write], flags.against);
  const metric = flags.metric ?? leadingMetric(preparedOf(scenario));
  expectMetric(preparedOf(scenario), metric, "options", "--metric");
  const commands = await nextCommandsOf(file, flags, scenario);

  const progress = showProgress(redis !== undefined, unit);
  const rows = flags.rows === undefined ? undefined : await openRows(flags.rows);
  const options = {
    runs,
    targetError,
    targetMetric: flags.metric,
    seed,
    workers,
    redis,
    timeoutMs,
    heatMap: report !== undefined,
  };
  const outcome = await outcomeOf((signal) =>
    ask(scenario, { ...options, signal, onProgress: progress.update, onRun: rows?.add }, flags, file),
  );
  progress.stop();
  const { signal, failure } = outcome;
  const answered = outcome.result && "question" in outcome.result ? { result: outcome.result } : outcome.result;

  if (answered) printAnswer(answered, flags, metric, commands);
  if (answered?.result.interrupted && signal) process.exitCode ??= exitCodeOf(signal);
  if (failure) reportFailure(failure.error);
  const writeReport = (): void => {
    if (answered === undefined || report === undefined) return;
    const { result } = answered;
    const command = reproduce(result);
    const error = failure && (failure.error instanceof Error ? failure.error.message : String(failure.error));
    const page = { metric: metricOf(result) ?? metric, changes: changesOf(flags), error, command };
    writeFile(report, reportOf(scenario, result, page, { ...commands, timeoutMs }));
  };
  // If one file cannot be written, the others still are.
  for (const write of [rows?.close, answered?.finish, writeReport]) {
    try {
      await write?.();
    } catch (error) {
      reportFailure(error);
    }
  }
}

function printAnswer(
  { result, drifts }: Answered,
  flags: QuestionFlags,
  metric: string,
  { watchCommand, tuneCommand }: Required<NextCommands>,
): void {
  // Only a report asks for the heat map, and `--report` should not change what is printed.
  if (flags.json) printJson({ ...result, heatMap: undefined, drifts });
  else if (flags.csv) print(csvOf(result));
  else print(...linesOf(result, metric, watchCommand, tuneCommand));
  for (const warning of result.warnings) warn(warning);
  if (result.interrupted) remark("Interrupted: these are the runs that had finished.");
}

const QUIET_QUEUE_MS = 5000;

interface ProgressDisplay {
  update(progress: Progress): void;
  stop(): void;
}

/** Shows a bar on stderr, if that is a terminal. With a Redis queue, it also prints a hint if no worker answers. */
function showProgress(usesQueue: boolean, unit: string): ProgressDisplay {
  const bar = new cliProgress.SingleBar(
    {
      format: `{bar} {value}/{total} ${unit}, {eta_formatted} left`,
      clearOnComplete: true,
      etaBuffer: 100,
      gracefulExit: false,
      // Without this, cli-progress turns the terminal's line wrapping off, and a second Ctrl-C would leave it off.
      linewrap: true,
    },
    cliProgress.Presets.shades_classic,
  );
  const hint = 'Waiting for workers. Start "npx wardlight worker --redis URL" on each machine.';
  const waiting = usesQueue ? setTimeout(remark, QUIET_QUEUE_MS, hint) : undefined;
  let isStarted = false;
  return {
    update({ runs, totalRuns }) {
      clearTimeout(waiting);
      if (!isStarted) bar.start(totalRuns, 0);
      isStarted = true;
      bar.setTotal(totalRuns);
      bar.update(runs);
    },
    stop() {
      clearTimeout(waiting);
      bar.stop();
    },
  };
}
