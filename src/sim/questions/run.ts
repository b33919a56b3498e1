import * as z from "zod";
import type { Replay } from "../../index.js";
import { check } from "../../kernel/validate.js";
import type { RefusedAction } from "../bots/bot.js";
import { metricsOf, type Warned, warningsBefore } from "../experiment/experiment.js";
import { seedSchema, timeoutSchema } from "../experiment/options.js";
import { missedEndingsOfRun } from "../loading/missed-endings.js";
import { preparedOf } from "../loading/parse.js";
import { addCoverage, type CoverageTally, coverageOf, coverageOfRun, neverAccepted } from "../play/coverage.js";
import { play } from "../play/play.js";
import type { ByMetric, RunRecord } from "../scenario/metrics.js";
import type { Scenario } from "../scenario/scenario.js";

/** The options of `runScenario` and `renderRun`. */
export interface RunScenarioOptions {
  /** 1 by default. The seed of an extreme run in a summary plays that run again. */
  readonly seed?: number | string;
  /** How long one call of a bot, a metric or a ruleset may take. 5,000 by default. */
  readonly timeoutMs?: number;
}

/** One run, with its metrics. */
export interface ScenarioRun extends RunRecord, Omit<Warned, "inapplicableMetrics"> {
  /** Each action of a player's that was refused, in order. */
  readonly refusals: readonly RefusedAction[];
  /** True and false are 1 and 0. */
  readonly metrics: ByMetric<number>;
  /** For `saveReplay` and `verifyReplay`, or the ruleset's own. It needs neither the scenario nor its bots. */
  readonly replay: Replay;
}

export const runOptionsSchema = z.strictObject({ seed: seedSchema, timeoutMs: timeoutSchema });

/** Plays one seed, in this thread. */
export function runScenario(scenario: Scenario, options: RunScenarioOptions = {}): ScenarioRun {
  const prepared = preparedOf(scenario);
  const { seed, timeoutMs } = check(runOptionsSchema, options, "runScenario");
  const { record, setup, actions, refusals, values } = play(prepared, seed, { timeoutMs });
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
    // Hashing every state costs many times the run itself, so it waits until someone asks.
    get replay() {
      replay ??= prepared.rules.recordReplay(setup, actions) as Replay;
      return replay;
    },
  };
}
