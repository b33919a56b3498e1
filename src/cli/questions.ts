import { type Command, Option } from "commander";
import { WardlightError } from "../index.js";
import { printable, show } from "../kernel/text.js";
import { check } from "../kernel/validate.js";
import { shareSchema, unsignedSchema } from "../sim/experiment/amounts.js";
import { expectMetric, MOST_WORKERS } from "../sim/experiment/options.js";
import {
  type Amount,
  audit,
  type Baseline,
  type Changes,
  compare,
  compareAgainst,
  driftsOf,
  explore,
  type KnobValue,
  type KnobValues,
  loadBaseline,
  type Ranking,
  rank,
  saveBaseline,
  search,
  simulate,
  sweep,
} from "../sim/index.js";
import { preparedOf } from "../sim/loading/parse.js";
import { simulateKeepingRuns } from "../sim/questions/baseline/record.js";
import { DEFAULT_STEPS } from "../sim/questions/explore.js";
import { readText } from "../sim/system/files.js";
import { formatCounted } from "../sim/words/format.js";
import { type Ask, answerWith, asQuestion } from "./answer.js";
import { amount, each, eachKnob, eachNamed, knobEnds, metricAmount, variant, wholeNumber } from "./arguments.js";
import { complain, print, remark, writeFile } from "./output.js";
import { scenarioCommand } from "./scenario.js";
import { addTune } from "./tune.js";

// The commands that ask a question. `tune` has a file of its own.

const CANDIDATE_RUNS_HELP = "the most runs of one candidate (default: 400)";
const MARGIN_HELP = "the greatest difference that counts as none (default: 5%)";
const MOST_KNOBS_NAMED = 20;

export function addQuestions(program: Command): void {
  for (const add of [addSimulate, addCompare, addSweep, addTune, addRank, addSearch, addAudit, addExplore])
    add(program);
}

function addSimulate(program: Command): void {
  asQuestion(
    scenarioCommand(
      program,
      "simulate",
      "play many runs, and give each metric with its 95% interval",
      "haunting.yaml --runs 2000 --set protection.crucifix.charges=3",
    ).option("--save <file>", "also write a baseline, for compare --against"),
    simulateAndSave,
  );
}

const simulateAndSave: Ask<unknown> = async (scenario, options, { save }) => {
  if (save === undefined) return simulate(scenario, options);
  const { result, baseline } = await simulateKeepingRuns(scenario, options);
  const finish = (): void =>
    result.interrupted
      ? remark(`Did not write ${save}, since a part of the runs should not replace a whole baseline.`)
      : writeFile(save, saveBaseline(baseline));
  return { result, finish };
};

interface CompareFlags {
  readonly variant?: Map<string, Changes>;
  readonly failBeyond?: Map<string, Amount>;
}

function addCompare(program: Command): void {
  asQuestion<CompareFlags>(
    scenarioCommand(
      program,
      "compare",
      "play variants on the same seeds, and give their differences from the scenario",
      "haunting.yaml --variant three:protection.crucifix.charges=3 --variant players.0.bot=unprotected",
    )
      .option("--variant <changes>", "[name:]path=value[,path=value]; may be repeated", eachNamed(variant))
      .addOption(
        new Option("--against <file>", 'compare the scenario with a baseline from "simulate --save"').conflicts(
          "variant",
        ),
      )
      .option(
        "--fail-beyond <metric=amount>",
        "exit with 1 unless a difference is surely within this, such as won=5%; may be repeated",
        eachNamed(metricAmount),
      ),
    compareAndCheckDrift,
  );
}

const compareAndCheckDrift: Ask<CompareFlags> = async (scenario, options, { variant, against, failBeyond }) => {
  if (variant === undefined && against === undefined) {
    throw new WardlightError("invalidInput", "compare needs --variant CHANGES or --against FILE. Give one.");
  }
  const baseline = against === undefined ? undefined : readBaseline(against);
  for (const [metric, limit] of failBeyond ?? []) {
    expectMetric(preparedOf(scenario), metric, "options", "--fail-beyond");
    const stored = baseline?.metrics.find(({ name }) => name === metric);
    // `driftsOf` makes the same check, but only after all the runs have been played.
    check(shareSchema(unsignedSchema), limit, printable(`options: --fail-beyond: ${metric}`));
    if (baseline === undefined || stored !== undefined) continue;
    throw new WardlightError(
      "invalidInput",
      printable(`options: --fail-beyond: ${against} lacks the metric ${show(metric)}. Save it again.`),
    );
  }
  const result = await (baseline
    ? compareAgainst(scenario, baseline, options)
    : compare(scenario, variant ?? [], options));
  if (failBeyond === undefined) return result;
  const drifts = driftsOf(result, Object.fromEntries(failBeyond));
  const finish = (): void => {
    // `complain` would set the exit code to 1, and an interruption has an exit code of its own.
    for (const { message } of drifts) (result.interrupted ? remark : complain)(message);
  };
  return { result, drifts, finish };
};

function readBaseline(path: string): Baseline {
  const text = readText(path, "invalidInput");
  try {
    return loadBaseline(text);
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    throw new WardlightError(
      error.code,
      error.message.replace(/^loadBaseline/, () => printable(path)),
      error.faults,
    );
  }
}

function addSweep(program: Command): void {
  asQuestion<{ knob: Map<string, KnobValues> }>(
    scenarioCommand(
      program,
      "sweep",
      "play a grid of values of one or two knobs",
      "haunting.yaml --knob protection.crucifix.charges=1..5 --knob entities.0.kind=spirit,demon",
    ).requiredOption("--knob <path=values>", "path=1,2,3 or path=min..max[:step]; once or twice", eachKnob),
    (scenario, options, flags) => sweep(scenario, Object.fromEntries(flags.knob), options),
  );
}

function addRank(program: Command): void {
  asQuestion<{ knob?: Map<string, [KnobValue, KnobValue] | null>; margin?: Amount; verbose?: boolean }>(
    scenarioCommand(
      program,
      "rank",
      "find which knobs matter",
      "haunting.yaml --knob hunt --knob protection.crucifix.charges=1,4",
    )
      .option(
        "--knob <path[=from,to]>",
        "a knob or a group (default: all of them); may be repeated",
        eachNamed(knobEnds),
      )
      .option("--margin <value>", MARGIN_HELP, amount)
      .option("--verbose", "name every inert and skipped knob, however many there are"),
    async (scenario, options, { knob, margin, verbose = false, json, csv }) => {
      const result = await rank(scenario, { knobs: knob && Object.fromEntries(knob), margin }, options);
      return json || csv ? result : { result, finish: () => printOtherKnobs(result, verbose) };
    },
    CANDIDATE_RUNS_HELP,
  );
}

/**
 * Lists the inert and skipped knobs, which the table leaves out. Most of a game's knobs are inert in any one scenario.
 */
function printOtherKnobs({ knobs, skipped }: Ranking, verbose: boolean): void {
  const lists = {
    Inert: knobs.filter(({ verdict }) => verdict === "inert").map(({ path }) => path),
    Skipped: skipped.map(({ path, reason }) => `${path}: ${reason}`),
  };
  const count = lists.Inert.length + lists.Skipped.length;
  if (!verbose && count > MOST_KNOBS_NAMED) {
    print("--verbose names the knobs that are not in the table.");
    return;
  }
  for (const [heading, names] of Object.entries(lists)) {
    if (names.length > 0) print("", heading, ...names.map((name) => printable(`  ${name}`)));
  }
}

function addSearch(program: Command): void {
  asQuestion<{ over?: Map<string, KnobValues>; maximize?: string; minimize?: string }>(
    scenarioCommand(
      program,
      "search",
      "find the best of many combinations of values",
      "haunting.yaml --over players.0.loadout=[sage,sage],[crucifix,sage] --over hunt.warningMs=1000..5000:1000",
    )
      .option(
        "--knob, --over <path=values>",
        "path=1,2,3 or path=min..max[:step] (default: the picks and the bots' options); may be repeated",
        eachKnob,
      )
      .addOption(
        new Option("--maximize <metric>", "look for the highest (default: that of --metric)").conflicts("minimize"),
      )
      .option("--minimize <metric>", "look for the lowest"),
    (scenario, options, { over, maximize, minimize }) =>
      search(scenario, { over: over && Object.fromEntries(over), maximize, minimize }, options),
    "the most runs of one candidate (default: 400, and up to 2000 to part the finalists)",
  );
}

function addAudit(program: Command): void {
  asQuestion<{ margin?: Amount; ignore?: string[] }>(
    scenarioCommand(program, "audit", "find what is wrong with the balance", "haunting.yaml --report audit.html")
      .option("--margin <value>", MARGIN_HELP, amount)
      .addOption(ignoreOption()),
    (scenario, options, { margin, ignore }) => audit(scenario, { margin, ignore }, options),
    CANDIDATE_RUNS_HELP,
  );
}

interface ExploreFlags {
  readonly steps?: number;
  readonly ignore?: string[];
  readonly fail?: boolean;
}

function ignoreOption(): Option {
  const help = "a number that may rise for ever, such as data.score; may be repeated";
  return new Option("--ignore <path>", help).argParser(each(String));
}

function addExplore(program: Command): void {
  const description = "find crashes, endless gains, dead ends and blind wins, with no bot";
  const command = scenarioCommand(program, "explore", description, "vault.yaml --ignore data.score --fail")
    .option("--steps <n>", `the most moves to try (default: ${DEFAULT_STEPS})`, wholeNumber(1))
    .addOption(ignoreOption())
    .option("--fail", "exit with 1 if a finding is confirmed")
    .option("--metric <name>", "the metric that says whether a run is won (default: won, escaped or survived)")
    .option("--workers <n>", "changes nothing, since it explores in the main thread", wholeNumber(0, MOST_WORKERS));
  answerWith<ExploreFlags>(command, "moves", async (scenario, options, { metric, ignore, steps, fail }) => {
    const result = await explore(scenario, { metric, ignore }, { ...options, targetMetric: metric, steps });
    const confirmed = result.findings.filter(({ certainty }) => certainty === "confirmed").length;
    const finish = (): void => {
      if (fail && confirmed > 0) complain(`${formatCounted(confirmed, "flaw is", "flaws are")} confirmed.`);
    };
    return { result, finish };
  });
}
