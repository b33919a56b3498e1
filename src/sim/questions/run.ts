import * as z from "zod";
import type { Replay } from "../../index.js";
import { check } from "../../kernel/validate.js";
import type { RefusedAction } from "../bots/bot.js";
import { metricsOf, type Warned, warningsBefore } from "../experiment/experiment.js";
import { seedSchema, timeoutSchema } from "../experiment/options.js";
import { missedEndingsOfRun } from "../loading/missed-endings.js";
import { preparedOf } from "../loading/parse.js";
import { addCoverage, type CoverageTally, coverageOf, coverageOfRun, neverAccepted } from "../play/coverage.js";
import { type Played, play } from "../play/play.js";
import type { Prepared } from "../play/prepare.js";
import type { ByMetric, RunRecord } from "../scenario/metrics.js";
import type { Scenario } from "../scenario/scenario.js";
import { describeEventIn } from "../words/describe.js";

/** The options of `runScenario` and `renderRun`. */
export interface RunScenarioOptions {
  /** The default is 1. To play a summary's extreme run again, pass that run's seed. */
  readonly seed?: number | string;
  /** How long one call of a bot, a metric or a ruleset may take. 5,000 by default. */
  readonly timeoutMs?: number;
}

/** One run, with its metrics. */
export interface ScenarioRun extends RunRecord, Omit<Warned, "inapplicableMetrics"> {
  /** Every action of a player that was refused, in order. */
  readonly refusals: readonly RefusedAction[];
  /** The run's metrics, with true and false as 1 and 0. */
  readonly metrics: ByMetric<number>;
  /**
   * A replay for `saveReplay` and `verifyReplay`, or for the ruleset's versions of them. It needs neither the scenario
   * nor its bots.
   */
  readonly replay: Replay;
}

export const runOptionsSchema = z.strictObject({ seed: seedSchema, timeoutMs: timeoutSchema });

/** Plays one seed, in this thread. */
export function runScenario(scenario: Scenario, options: RunScenarioOptions = {}): ScenarioRun {
  return narrateScenario(scenario, options).run;
}

/**
 * Plays one seed. `words` describes each event of the run, and plays its actions again for details that only the states
 * hold.
 */
export function narrateScenario(
  scenario: Scenario,
  options: RunScenarioOptions,
): { run: ScenarioRun; words(): string[] } {
  const prepared = preparedOf(scenario);
  const { seed, timeoutMs } = check(runOptionsSchema, options, "runScenario");
  const played = play(prepared, seed, { timeoutMs });
  return { run: runOf(prepared, played), words: () => describeEvents(prepared, played) };
}

function describeEvents({ rules }: Prepared, { setup, actions }: Played): string[] {
  let state = rules.createGame(setup);
  return actions.flatMap((action) => {
    const before = state;
    const step = rules.step(before, action);
    state = step.state;
    return step.events.map((event) => describeEventIn([before, step.state], event));
  });
}

function runOf(prepared: Prepared, { record, setup, actions, refusals, values }: Played): ScenarioRun {
  const tally: CoverageTally = new Map();
  addCoverage(tally, coverageOfRun({ actions, refusals }));
  const coverage = coverageOf(tally, prepared.rules.actionTypes);
  let replay: Replay | undefined;
  return {
    ...record,
    metrics: metricsOf(prepared, values),
    actions: coverage,
    refusals,
    warnings: [
      ...warningsBefore(prepared),
      ...missedEndingsOfRun(prepared.scenario, record),
      ...neverAccepted(coverage),
    ],
    // Hashing every state costs many times as much as the run, so the replay is made only when it is read.
    get replay() {
      replay ??= prepared.rules.recordReplay(setup, actions) as Replay;
      return replay;
    },
  };
}
