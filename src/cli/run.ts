import type { Command } from "commander";
import { type EventType, saveReplay } from "../index.js";
import { printable } from "../kernel/text.js";
import { describeEvent, type PlayerOutcome, runScenario } from "../sim/index.js";
import { clock, print, printJson, writeFile } from "./output.js";
import { openScenario, type ScenarioFlags, scenarioCommand } from "./scenario.js";

interface RunFlags extends ScenarioFlags {
  readonly replay?: string;
  readonly verbose?: boolean;
  readonly json?: boolean;
}

/** These come by the hundred, and would bury the story. */
const ROUTINE: readonly EventType[] = ["playerMoved", "monsterMoved", "entityMoved", "noiseEmitted", "playerUpdated"];
const FATES: Readonly<Record<PlayerOutcome["fate"], string>> = {
  alive: "was still alive at",
  escaped: "escaped at",
  died: "died at",
};

export function addRun(program: Command): void {
  scenarioCommand(
    program,
    "run",
    "play one seed, and tell it in words",
    "haunting.yaml --seed 1:37 --replay worst.json",
  )
    .option("--replay <file>", "also write a replay")
    .option("--verbose", "tell every step and noise too")
    .option("--json", "print the outcome and all events as JSON")
    .action(async (file: string, flags: RunFlags) => {
      const scenario = await openScenario(file, flags, [flags.replay]);
      const run = runScenario(scenario, { seed: flags.seed, timeoutMs: flags.timeoutMs });
      const { seed, players, metrics, events, endedBy } = run;
      if (flags.json) {
        printJson({ scenario: scenario.name, seed, players, metrics, events, endedBy });
      } else {
        const told = events.filter(({ type }) => flags.verbose || !ROUTINE.includes(type));
        print(
          printable(`${scenario.name}: seed ${seed}`),
          "",
          told.map((event) => `${clock(event.atMs).padStart(7)}  ${describeEvent(event)}\n`).join(""),
          ...(endedBy ? [`The run ended at ${clock(endedBy.atMs)}, since ${describeEvent(endedBy)}.`] : []),
          ...players.map(({ id, bot, fate, timeAliveMs }) =>
            printable(`${id} (${bot}) ${FATES[fate]} ${clock(timeAliveMs)}.`),
          ),
        );
      }
      if (flags.replay !== undefined) writeFile(flags.replay, saveReplay(run.replay));
    });
}
