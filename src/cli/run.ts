import type { Command } from "commander";
import { type EventType, saveReplay, verifyReplay, WardlightError } from "../index.js";
import { printable } from "../kernel/text.js";
import { readText } from "../sim/files.js";
import { describeEvent, type PlayerOutcome, runScenario } from "../sim/index.js";
import { print, printJson, writeFile } from "./output.js";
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
      const { seed, players, metrics, events } = run;
      if (flags.json) {
        printJson({ scenario: scenario.name, seed, players, metrics, events });
      } else {
        const told = events.filter(({ type }) => flags.verbose || !ROUTINE.includes(type));
        print(
          printable(`${scenario.name}: seed ${seed}`),
          "",
          told.map((event) => `${clock(event.atMs).padStart(7)}  ${describeEvent(event)}\n`).join(""),
          ...players.map(({ id, bot, fate, timeAliveMs }) =>
            printable(`${id} (${bot}) ${FATES[fate]} ${clock(timeAliveMs)}.`),
          ),
        );
      }
      if (flags.replay !== undefined) writeFile(flags.replay, saveReplay(run.replay));
    });
}

export function addReplay(program: Command): void {
  program
    .command("replay")
    .description("play a replay again, and check that every state is as it was recorded")
    .argument("<replay>", 'a file from "wardlight run --replay" or saveReplay')
    .addHelpText("after", "\nExample:\n  wardlight replay worst.json")
    .action((file: string) => {
      const verdict = verifyFile(file);
      if (!verdict.ok) throw new WardlightError("invalidReplay", printable(`${file}: ${verdict.message}`));
      print(printable(`${file}: verified. Every state is as recorded, up to ${clock(verdict.state.timeMs)}.`));
    });
}

function verifyFile(file: string): ReturnType<typeof verifyReplay> {
  const text = readText(file, "invalidReplay");
  try {
    return verifyReplay(text);
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    throw new WardlightError(error.code, `${printable(file)}: ${error.message.replace(/^loadReplay: /, "")}`);
  }
}

/** Minutes and seconds, such as 4:07.5. */
function clock(ms: number): string {
  const tenths = Math.floor(ms / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
