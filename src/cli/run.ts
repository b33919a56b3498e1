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
      const options = { seed: flags.seed, timeoutMs: flags.timeoutMs };
      const { run, words } = narrateScenario(scenario, options);
      for (const warning of run.warnings) warn(warning);
      if (flags.json) printJson(jsonOf(scenario.name, run));
      else print(headingOf(scenario.name, run), "", logOf(run, words(), flags.verbose === true), ...endingOf(run));
      if (flags.replay !== undefined) writeFile(flags.replay, saveReplay(run.replay));
      if (flags.watch !== undefined) writeFile(flags.watch, renderRun(scenario, options));
    });
}

function jsonOf(scenario: string, run: ScenarioRun): object {
  const { seed, players, metrics, events, endedBy, draws, actions, refusals, warnings } = run;
  return { scenario, seed, players, metrics, events, endedBy, draws, actions, refusals, warnings };
}

function headingOf(scenario: string, { seed, draws }: ScenarioRun): string {
  return printable(`${scenario}: seed ${seed}${draws ? `, which draws ${describeChanges(draws)}` : ""}`);
}

function endingOf({ endedBy, players }: ScenarioRun): string[] {
  const cause = endedBy ? [`The run ended at ${formatClock(endedBy.atMs)}, since ${describeEvent(endedBy)}.`] : [];
  return [...cause, ...players.map(describeFate)];
}

function describeFate({ id, bot, fate, timeAliveMs, won }: PlayerOutcome): string {
  const objective = fate === "escaped" && won !== undefined ? `, ${won ? "with" : "without"} the objective met` : "";
  return printable(`${id} (${bot}) ${FATES[fate]} ${formatClock(timeAliveMs)}${objective}.`);
}

/** The sort is stable, so a refusal comes after the events of the same time. */
function logOf({ events, refusals }: ScenarioRun, words: readonly string[], verbose: boolean): string {
  const lines = events.map(({ type, atMs }, index) => ({ type, atMs, text: words[index] }));
  return [
    ...lines.filter(({ type }) => verbose || !ROUTINE_EVENTS.includes(type)),
    ...(verbose ? refusals : []).map((refusal) => ({ atMs: refusal.atMs, text: describeRefusal(refusal) })),
  ]
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ atMs, text }) => `${formatClock(atMs).padStart(7)}  ${text}\n`)
    .join("");
}

function describeRefusal({ playerId, action, code, message }: RefusedAction): string {
  return printable(`${describeAction({ ...action, playerId })} is refused (${code}): ${message}`);
}
