import { limitExceeded } from "../../../kernel/limits.js";
import { planOf, type SimulateOptions } from "../../experiment/options.js";
import { preparedOf } from "../../loading/parse.js";
import { metricNames } from "../../play/prepare.js";
import type { Scenario } from "../../scenario/scenario.js";
import { expectFinished, type Simulation, simulateWith } from "../simulate.js";
import { type Baseline, MOST_BASELINE_RUNS } from "./format.js";

/**
 * Plays a scenario as `simulate` does, and keeps each run's metrics for `compareAgainst`.
 *
 * @example
 * writeFileSync("base.json", saveBaseline(await recordBaseline(scenario, { runs: 400 })));
 */
export async function recordBaseline(scenario: Scenario, options: SimulateOptions = {}): Promise<Baseline> {
  const { result, baseline } = await simulateKeepingRuns(scenario, options);
  expectFinished(result, "recordBaseline");
  return baseline;
}

export async function simulateKeepingRuns(
  scenario: Scenario,
  options: SimulateOptions,
): Promise<{ result: Simulation; baseline: Baseline }> {
  const prepared = preparedOf(scenario);
  const wanted = planOf(options, prepared, "recordBaseline");
  if ((options.runs ?? 0) > MOST_BASELINE_RUNS)
    throw limitExceeded("a baseline's runs", wanted.runs, MOST_BASELINE_RUNS, "Record fewer.");
  const plan = { ...wanted, runs: Math.min(wanted.runs, MOST_BASELINE_RUNS) };
  const columns = metricNames(prepared).map((name) => ({ name, values: [] as number[] }));
  const result = await simulateWith(prepared, plan, ({ values }) => {
    for (const [index, value] of values.entries()) columns[index].values.push(Number(value));
  });
  const { seed, runs, survival } = result;
  const metrics = columns.map(({ name, values }) => ({ name, isRate: result.metrics[name]?.isRate ?? false, values }));
  return {
    result,
    baseline: {
      format: "wardlight-baseline",
      formatVersion: 1,
      scenario: result.scenario,
      seed,
      runs,
      metrics,
      survival,
    },
  };
}
