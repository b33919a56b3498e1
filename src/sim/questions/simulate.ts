import { conduct, variantOf, type Warned } from "../experiment/experiment.js";
import { type Answer, measure } from "../experiment/measure.js";
import { planOf, type SimulateOptions } from "../experiment/options.js";
import { type Measurement, measurementOf } from "../experiment/totals.js";
import { preparedOf } from "../loading/parse.js";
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
  const plan = planOf(options, prepared, "simulate");
  return conduct(prepared, plan, async (experiment) => {
    const { totals, answer } = await measure(experiment, [variantOf(prepared)]);
    return { question: "simulate" as const, ...answer, ...measurementOf(totals[0]) };
  });
}
