import type { Command } from "commander";
import { saveReplay } from "../index.js";
import { printable } from "../kernel/text.js";
import { describeEvent, type PlayerOutcome, renderRun, runScenario } from "../sim/index.js";
import { describeChanges } from "../sim/loading/changes.js";
import { ROUTINE_EVENTS } from "../sim/words/describe.js";
import { formatClock } from "../sim/words/format.js";
import { print, printJson, warn, writeFile } from "./output.js";
import { openScenario, type ScenarioFlags, scenarioCommand } from "./scenario.js";

interface RunFlags extends ScenarioFlags {
  readonly replay?: string;
  readonly watch?: string;
  readonly verbose?: boolean;
  readonly json?: boolean;
}

const FATES: Readonly<Record<PlayerOutcome["fate"], string>> = {
  alive: "was still alive at",
  escaped: "escaped at",
  died: "died at",
};

export function addRun(program: Command): void {
  scenarioCommand(program, "run", "play one seed, and tell it in words", "haunting.yaml --seed 1:37 --watch worst.html")
    .option("--replay <file>", "also write a replay")
    .option("--watch <file>", "also write an HTML page that plays it back")
    .option("--verbose", "tell every step and noise too")
    .option("--json", "print the outcome and all events as JSON")
    .action(async (file: string, flags: RunFlags) => {
      const scenario = await openScenario(file, flags, [flags.replay, flags.watch]);
      const run = runScenario(scenario, { seed: flags.seed, timeoutMs: flags.timeoutMs });
      const { seed, players, metrics, events, endedBy, draws, warnings } = run;
      for (const warning of warnings) warn(warning);
      if (flags.json) {
        printJson({ scenario: scenario.name, seed, players, metrics, events, endedBy, draws, warnings });
      } else {
        const told = events.filter(({ type }) => flags.verbose || !ROUTINE_EVENTS.includes(type));
        print(
          printable(`${scenario.name}: seed ${seed}${draws ? `, which draws ${describeChanges(draws)}` : ""}`),
          "",
          told.map((event) => `${formatClock(event.atMs).padStart(7)}  ${describeEvent(event)}\n`).join(""),
          ...(endedBy ? [`The run ended at ${formatClock(endedBy.atMs)}, since ${describeEvent(endedBy)}.`] : []),
          ...players.map(({ id, bot, fate, timeAliveMs, won }) =>
            printable(
              `${id} (${bot}) ${FATES[fate]} ${formatClock(timeAliveMs)}${fate === "escaped" && won !== undefined ? `, ${won ? "with" : "without"} the objective met` : ""}.`,
            ),
          ),
        );
      }
      if (flags.replay !== undefined) writeFile(flags.replay, saveReplay(run.replay));
      if (flags.watch !== undefined) writeFile(flags.watch, renderRun(scenario, { seed, timeoutMs: flags.timeoutMs }));
    });
}
