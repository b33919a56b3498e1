import { preparedOf } from "../loading/parse.js";
import type { Scenario } from "../scenario/scenario.js";
import { inquire, variantOf, type Warned } from "./inquiry.js";
import { type Measurement, measurementOf } from "./ledger.js";
import { type Answer, measure } from "./measure.js";
import { planOf, type SimulateOptions } from "./options.js";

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
  return inquire(prepared, plan, async (inquiry) => {
    const { ledgers, answer } = await measure(inquiry, [variantOf(prepared)], plan);
    return { question: "simulate" as const, ...answer, ...measurementOf(ledgers[0]) };
  });
}
