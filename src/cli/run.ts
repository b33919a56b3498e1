import type { Command } from "commander";
import { saveReplay } from "../index.js";
import { printable } from "../kernel/text.js";
import { describeEvent, type PlayerOutcome, type RefusedAction, renderRun, type ScenarioRun } from "../sim/index.js";
import { describeChanges } from "../sim/loading/changes.js";
import { narrateScenario } from "../sim/questions/run.js";
import { describeAction, ROUTINE_EVENTS } from "../sim/words/describe.js";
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
    .option("--verbose", "tell every step, noise and refused action too")
    .option("--json", "print the outcome and all events as JSON")
    .action(async (file: string, flags: RunFlags) => {
      const scenario = await openScenario(file, flags, [flags.replay, flags.watch]);
      const { run, words } = narrateScenario(scenario, { seed: flags.seed, timeoutMs: flags.timeoutMs });
      const { seed, players, metrics, events, endedBy, draws, actions, refusals, warnings } = run;
      for (const warning of warnings) warn(warning);
      if (flags.json) {
        printJson({
          scenario: scenario.name,
          seed,
          players,
          metrics,
          events,
          endedBy,
          draws,
          actions,
          refusals,
          warnings,
        });
      } else {
        print(
          printable(`${scenario.name}: seed ${seed}${draws ? `, which draws ${describeChanges(draws)}` : ""}`),
          "",
          logOf(run, words(), flags.verbose === true),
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

/** Within one moment, the refusals come after the events. */
function logOf({ events, refusals }: ScenarioRun, words: readonly string[], verbose: boolean): string {
  const told = events.map(({ type, atMs }, index) => ({ type, atMs, text: words[index] }));
  return [
    ...told.filter(({ type }) => verbose || !ROUTINE_EVENTS.includes(type)),
    ...(verbose ? refusals : []).map((refusal) => ({ atMs: refusal.atMs, text: describeRefusal(refusal) })),
  ]
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ atMs, text }) => `${formatClock(atMs).padStart(7)}  ${text}\n`)
    .join("");
}

function describeRefusal({ playerId, action, code, message }: RefusedAction): string {
  return printable(`${describeAction({ ...action, playerId })} is refused (${code}): ${message}`);
}
