import { stageOf } from "../scenario/parse.js";
import type { Scenario } from "../scenario/scenario.js";
import { inquire } from "./inquiry.js";
import { type Measurement, measurementOf } from "./ledger.js";
import { type Answer, measure } from "./measure.js";
import { planOf, type SimulateOptions } from "./options.js";

export interface Simulation extends Answer, Measurement {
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
  const stage = stageOf(scenario);
  const plan = planOf(options, stage, "simulate");
  return inquire(stage.scenario, plan, async (inquiry) => {
    const { ledgers, answer } = await measure(inquiry, [stage], plan);
    return { question: "simulate", ...answer, ...measurementOf(ledgers[0]) };
  });
}
