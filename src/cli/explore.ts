import { type Command, Option } from "commander";
import { MOST_WORKERS } from "../sim/experiment/options.js";
import { explore } from "../sim/index.js";
import { DEFAULT_STEPS } from "../sim/questions/explore.js";
import { formatCounted } from "../sim/words/format.js";
import { answerWith } from "./answer.js";
import { each, wholeNumber } from "./arguments.js";
import { complain } from "./output.js";
import { scenarioCommand } from "./scenario.js";

interface ExploreFlags {
  readonly steps?: number;
  readonly ignore?: string[];
  readonly fail?: boolean;
}

export function ignoreOption(): Option {
  const help = "a number that may rise for ever, such as data.score; may be repeated";
  return new Option("--ignore <path>", help).argParser(each(String));
}

export function addExplore(program: Command): void {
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
