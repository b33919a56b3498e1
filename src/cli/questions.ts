import { type Command, Option } from "commander";
import { printable } from "../kernel/text.js";
import {
  type Amount,
  audit,
  type KnobValue,
  type KnobValues,
  type Ranking,
  rank,
  search,
  sweep,
} from "../sim/index.js";
import { asQuestion } from "./answer.js";
import { eachKnob, eachNamed, figure, knobEnds, metricAmount, variant } from "./arguments.js";
import { type CompareFlags, compareWithin, simulateAndSave } from "./baseline.js";
import { ignoreOption } from "./explore.js";
import { print } from "./output.js";
import { scenarioCommand } from "./scenario.js";
import { addTune } from "./tune.js";

const SPENT_RUNS_HELP = "the most runs of one candidate (default: 400)";
const MARGIN_HELP = "the greatest difference that counts as none (default: 5%)";
const MOST_KNOBS_NAMED = 20;

export function addQuestions(program: Command): void {
  asQuestion(
    scenarioCommand(
      program,
      "simulate",
      "play many runs, and give each metric with its 95% interval",
      "haunting.yaml --runs 2000 --set protection.crucifix.charges=3",
    ).option("--save <file>", "also write a baseline, for compare --against"),
    simulateAndSave,
  );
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
    compareWithin,
  );
  asQuestion<{ knob: Map<string, KnobValues> }>(
    scenarioCommand(
      program,
      "sweep",
      "play a grid of values of one or two knobs",
      "haunting.yaml --knob protection.crucifix.charges=1..5 --knob entities.0.kind=spirit,demon",
    ).requiredOption("--knob <path=values>", "path=1,2,3 or path=min..max[:step]; once or twice", eachKnob),
    (scenario, options, flags) => sweep(scenario, Object.fromEntries(flags.knob), options),
  );
  addTune(program);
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
      .option("--margin <value>", MARGIN_HELP, figure)
      .option("--verbose", "name every inert and skipped knob, however many there are"),
    async (scenario, options, { knob, margin, verbose = false, json, csv }) => {
      const result = await rank(scenario, { knobs: knob && Object.fromEntries(knob), margin }, options);
      return json || csv ? result : { result, finish: () => printOtherKnobs(result, verbose) };
    },
    SPENT_RUNS_HELP,
  );
  asQuestion<{ over?: Map<string, KnobValues>; maximize?: string; minimize?: string }>(
    scenarioCommand(
      program,
      "search",
      "find the best of many combinations of values",
      "haunting.yaml --over players.0.loadout=[sage,sage],[crucifix,sage] --over hunt.warningMs=1000..5000:1000",
    )
      .option(
        "--knob, --over <path=values>",
        "path=1,2,3 or path=min..max[:step] (default: the bots' options); may be repeated",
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
  asQuestion<{ margin?: Amount; ignore?: string[]; learn?: boolean }>(
    scenarioCommand(program, "audit", "find what is wrong with the balance", "haunting.yaml --report audit.html")
      .option("--margin <value>", MARGIN_HELP, figure)
      .addOption(ignoreOption())
      .option("--learn", "also learn a bot, as it does anyway if a player has none"),
    (scenario, options, { margin, ignore, learn }) => audit(scenario, { margin, ignore, learn }, options),
    SPENT_RUNS_HELP,
  );
}

/** Those that the table leaves out. Most of a game's knobs are inert in any one scenario. */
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
