import { show } from "../../../kernel/text.js";
import { faultsError } from "../../../kernel/validate.js";
import { runSeed } from "../../batches/batch.js";
import { runExperiment, variantOf } from "../../experiment/experiment.js";
import { measure } from "../../experiment/measure.js";
import { planOf, type SimulateOptions } from "../../experiment/options.js";
import { measurementOf } from "../../experiment/totals.js";
import { traitsOf } from "../../experiment/traits.js";
import { preparedOf } from "../../loading/parse.js";
import { metricNames, type Prepared } from "../../play/prepare.js";
import type { ByMetric } from "../../scenario/metrics.js";
import type { Scenario } from "../../scenario/scenario.js";
import { NO_LIMITS } from "../../stats/mean.js";
import { addToTally, differenceOf, emptyTally, summarize, type Tally } from "../../stats/tally.js";
import { type Comparison, differenceRangeOf } from "../compare.js";
import { type Baseline, loadBaseline } from "./format.js";

/** A metric that both the baseline and the scenario have, with a tally for each side. */
interface Column {
  readonly name: string;
  /** The metric's index in the values of a run. */
  readonly index: number;
  readonly stored: readonly number[];
  readonly before: Tally;
  readonly now: Tally;
}

/**
 * Plays a scenario on the seeds of a stored baseline, and compares the two. The one variant, `"now"`, is the scenario.
 *
 * @example
 * const comparison = await compareAgainst(scenario, loadBaseline(readFileSync("base.json", "utf8")));
 * const drifts = driftsOf(comparison, { won: "5%" });
 */
export async function compareAgainst(
  scenario: Scenario,
  baseline: Baseline | string,
  options: SimulateOptions = {},
): Promise<Comparison> {
  const prepared = preparedOf(scenario);
  const stored = loadBaseline(baseline);
  const wanted = planOf(options, prepared, "compareAgainst");
  expectCompatible(stored, options, wanted.targetMetric);
  const plan = { ...wanted, seed: stored.seed, runs: options.runs ?? stored.runs };
  const columns = columnsOf(prepared, stored);

  const result = await runExperiment(prepared, plan, async (experiment) => {
    for (const warning of unpairedMetricWarnings(prepared, stored)) experiment.warnings.add(warning);
    let runs = 0;
    const { totals, answer } = await measure(experiment, [variantOf(prepared)], {
      targetEstimates: () =>
        columns.filter(({ name }) => name === plan.targetMetric).map(({ now }) => differenceOf(now)),
      onSeed: ({ values }) => {
        const seed = runSeed(plan.seed, runs);
        for (const { index, stored, before, now } of columns) {
          const [value, old] = [values[index], stored[runs]];
          addToTally(before, seed, old, old);
          // A module's metric is a rate only if both sides give true or false, and a baseline stores those as 1 and 0.
          addToTally(now, seed, value, before.traits.isRate && typeof value === "boolean" ? old === 1 : old);
        }
        runs++;
      },
    });
    const byMetric = <Value>(read: (column: Column) => Value): ByMetric<Value> =>
      Object.fromEntries(runs === 0 ? [] : columns.map((column) => [column.name, read(column)])) as ByMetric<Value>;
    const { survival } = measurementOf(totals[0]);
    return {
      question: "compare" as const,
      ...answer,
      isBaselineStored: true,
      baseline: { metrics: byMetric(({ before }) => summarize(before)), survival: runs === 0 ? [] : stored.survival },
      variants: [
        {
          name: "now",
          changes: {},
          metrics: byMetric(({ now }) => summarize(now)),
          survival,
          differences: byMetric(({ now }) => differenceOf(now)),
          differenceRanges: byMetric(({ now }) => differenceRangeOf(now)),
        },
      ],
    };
  });
  // A metric that cannot apply now but was not 0 in the baseline is a real difference, so it stays in the tables.
  const wasZero = (name: string): boolean =>
    columns.every((each) => each.name !== name || each.stored.every((value) => value === 0));
  return { ...result, inapplicableMetrics: result.inapplicableMetrics.filter(wasZero) };
}

function expectCompatible({ seed, runs, metrics }: Baseline, options: SimulateOptions, metric: string): void {
  const faults = [
    String(options.seed ?? seed) !== seed && {
      path: ["seed"],
      message: `got ${show(options.seed)}, and the baseline has ${show(seed)}. Leave it out.`,
    },
    (options.runs ?? runs) > runs && {
      path: ["runs"],
      message: `got ${options.runs}, and the baseline has ${runs}. Leave it out, or save more.`,
    },
    ...[...new Set([metric, "survived", "timeAliveMs"])].map(
      (wanted) =>
        !metrics.some(({ name }) => name === wanted) && {
          path: ["baseline"],
          message: `it lacks the metric ${show(wanted)}. Save it again.`,
        },
    ),
  ].filter((fault) => fault !== false);
  if (faults.length > 0) throw faultsError("invalidInput", "compareAgainst", faults);
}

function columnsOf(prepared: Prepared, { metrics }: Baseline): Column[] {
  return metricNames(prepared).flatMap((name, index) => {
    const found = metrics.find((each) => each.name === name);
    if (found === undefined) return [];
    const { isRate, values } = found;
    const traits = traitsOf(name, prepared);
    // The stored scenario may have had a higher limit, and only its runs say how high.
    const most = values.reduce((a, b) => Math.max(a, b), traits.most);
    const limits = traits === NO_LIMITS ? traits : { ...traits, most };
    return { name, index, stored: values, before: emptyTally({ ...limits, isRate }), now: emptyTally(traits, limits) };
  });
}

function unpairedMetricWarnings(prepared: Prepared, { metrics }: Baseline): string[] {
  const [present, stored] = [metricNames(prepared), metrics.map(({ name }) => name)];
  const lone = (names: readonly string[], others: readonly string[], owner: string): string[] =>
    names
      .filter((name) => !others.includes(name))
      .map((name) => `only the ${owner} has the metric ${show(name)}, so it is not compared. Save the baseline again.`);
  return [...lone(present, stored, "scenario"), ...lone(stored, present, "baseline")];
}
