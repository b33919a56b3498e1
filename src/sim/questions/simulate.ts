import { WardlightError } from "../../index.js";
import type { Row } from "../batches/batch.js";
import { runExperiment, variantOf, type Warned, withPartial } from "../experiment/experiment.js";
import { type Answer, measure } from "../experiment/measure.js";
import { type Plan, planOf, type SimulateOptions } from "../experiment/options.js";
import { type Measurement, measurementOf } from "../experiment/totals.js";
import { preparedOf } from "../loading/parse.js";
import type { Prepared } from "../play/prepare.js";
import type { Scenario } from "../scenario/scenario.js";

/** The answer of `simulate`. */
export interface Simulation extends Answer, Measurement, Warned {
  readonly question: "simulate";
}

/**
 * Plays a scenario many times, and gives each metric with its 95% interval. The result is the same to the byte on
 * any number of threads or machines.
 *
 * @example
 * const { metrics } = await simulate(await loadScenario("haunting.yaml"), { runs: 200, seed: 1 });
 * console.log(metrics.survived.low, metrics.survived.high);
 */
export async function simulate(scenario: Scenario, options: SimulateOptions = {}): Promise<Simulation> {
  const prepared = preparedOf(scenario);
  return simulateWith(prepared, planOf(options, prepared, "simulate"));
}

export function simulateWith(prepared: Prepared, plan: Plan, onSeed?: (row: Row) => void): Promise<Simulation> {
  return runExperiment(prepared, plan, async (experiment) => {
    const { totals, answer } = await measure(experiment, [variantOf(prepared)], { onSeed });
    return { question: "simulate" as const, ...answer, ...measurementOf(totals[0]) };
  });
}

/** Throws if the simulation was aborted. The error has the runs that finished as its `partial`. */
export function expectFinished(result: Simulation, question: string): void {
  if (!result.interrupted) return;
  const error = new WardlightError("runFailed", `${question}: it was aborted after ${result.runs} runs.`);
  throw result.runs === 0 ? error : withPartial(error, result);
}
