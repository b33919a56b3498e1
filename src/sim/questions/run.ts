import * as z from "zod";
import type { Replay } from "../../index.js";
import { check } from "../../kernel/validate.js";
import { preparedOf } from "../loading/parse.js";
import { metricNames, play } from "../play/play.js";
import type { ByMetric, RunRecord } from "../scenario/metrics.js";
import type { Scenario } from "../scenario/scenario.js";
import { seedSchema, timeoutSchema } from "./options.js";

export interface RunScenarioOptions {
  /** 1 by default. The seed of an extreme run in a summary plays that run again. */
  readonly seed?: number | string;
  /** How long one call of a bot, a metric or a ruleset may take. 5,000 by default. */
  readonly timeoutMs?: number;
}

export interface ScenarioRun extends RunRecord {
  /** True and false are 1 and 0. */
  readonly metrics: ByMetric<number>;
  /** For `saveReplay` and `verifyReplay`, or the ruleset's own. It needs neither the scenario nor its bots. */
  readonly replay: Replay;
}

const optionsSchema = z.strictObject({ seed: seedSchema, timeoutMs: timeoutSchema });

/** Plays one seed, in this thread. */
export function runScenario(scenario: Scenario, options: RunScenarioOptions = {}): ScenarioRun {
  const prepared = preparedOf(scenario);
  const { seed, timeoutMs } = check(optionsSchema, options, "runScenario");
  const { record, actions, values } = play(prepared, seed, { timeoutMs });
  const metrics = Object.fromEntries(metricNames(prepared).map((name, index) => [name, Number(values[index])]));
  let replay: Replay | undefined;
  return {
    ...record,
    metrics: metrics as ByMetric<number>,
    // Hashing every state costs many times the run itself, so it waits until someone asks.
    get replay() {
      replay ??= prepared.rules.recordReplay(
        { ...prepared.setup, config: prepared.scenario.config, seed },
        actions,
      ) as Replay;
      return replay;
    },
  };
}
