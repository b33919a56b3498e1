import { isDeepStrictEqual } from "node:util";
import { WardlightError } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { expectSameMetrics, runExperiment, variantOf, type Warned } from "../experiment/experiment.js";
import { type Answer, measure } from "../experiment/measure.js";
import { planOf, type SimulateOptions } from "../experiment/options.js";
import { byMetric, type Measurement, measurementOf } from "../experiment/totals.js";
import { type Changes, describeChanges } from "../loading/changes.js";
import { preparedOf } from "../loading/parse.js";
import type { Prepared } from "../play/prepare.js";
import type { ByMetric } from "../scenario/metrics.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Estimate } from "../stats/intervals.js";
import { differenceOf, type Tally } from "../stats/tally.js";

/** The least and the greatest difference that one seed gave. */
export interface DifferenceRange {
  readonly min: number;
  readonly max: number;
}

/** One variant of a comparison. */
export interface ComparedVariant extends Measurement {
  readonly name: string;
  readonly changes: Changes;
  /** The variant minus the baseline, seed by seed. A difference is significant if its interval does not contain 0. */
  readonly differences: ByMetric<Estimate>;
  /** Both ends are 0 for a metric that equalled the baseline's in every run. */
  readonly differenceRanges: ByMetric<DifferenceRange>;
}

/** The answer of `compare` and `compareAgainst`. */
export interface Comparison extends Answer, Warned {
  readonly question: "compare";
  /** The results of the unchanged scenario, or with `isBaselineStored` the stored results. */
  readonly baseline: Measurement;
  /** Only `compareAgainst` sets this. */
  readonly isBaselineStored?: boolean;
  readonly variants: readonly ComparedVariant[];
}

/**
 * Plays a scenario and variants of it on the same seeds, so that luck cancels out of their differences. Variants in a
 * list are named after their changes. Use a `Map` to keep the order of names that are numbers. A `targetError` applies
 * to the differences.
 *
 * @example
 * const { variants } = await compare(scenario, { three: { "protection.crucifix.charges": 3 } }, { runs: 500 });
 * console.log(variants[0].differences.survived);
 */
export async function compare(
  scenario: Scenario,
  variants: Readonly<Record<string, Changes>> | ReadonlyMap<string, Changes> | readonly Changes[],
  options: SimulateOptions = {},
): Promise<Comparison> {
  const prepared = preparedOf(scenario);
  const plan = planOf(options, prepared, "compare");
  const named = namedVariants(variants);
  const played = [variantOf(prepared), ...named.map(([, changes]) => variantOf(prepared, changes))];
  expectSameMetrics(played);
  return runExperiment(prepared, plan, async (experiment) => {
    for (const [name] of named.filter((_, index) => isSameGame(prepared, played[index + 1].prepared))) {
      experiment.warnings.add(
        `the variant ${show(name)} is the scenario itself, so no run can differ. Give it other values.`,
      );
    }
    const { totals, answer } = await measure(experiment, played, {
      targetEstimates: (tallies) => tallies.slice(1).map(differenceOf),
    });
    const [baseline, ...others] = totals;
    return {
      question: "compare" as const,
      ...answer,
      baseline: measurementOf(baseline),
      variants: named.map(([name, changes], index) => ({
        name,
        changes,
        ...measurementOf(others[index]),
        differences: byMetric(others[index], differenceOf),
        differenceRanges: byMetric(others[index], differenceRangeOf),
      })),
    };
  });
}

export function differenceRangeOf({ differences }: Tally): DifferenceRange {
  return { min: differences.least, max: differences.most };
}

/** A knob at its default is the same whether or not the scenario spells it out. */
function isSameGame(one: Prepared, other: Prepared): boolean {
  const fieldsOf = ({ scenario, config }: Prepared): object => ({ ...scenario, config, pace: scenario.pace.thinkMs });
  return isDeepStrictEqual(fieldsOf(one), fieldsOf(other));
}

function namedVariants(variants: unknown): [name: string, changes: Changes][] {
  const isCollection = isRecord(variants) || Array.isArray(variants);
  const entries = variants instanceof Map ? [...variants] : Object.entries(isCollection ? variants : {});
  if (entries.length === 0 || !entries.every(([, changes]) => isRecord(changes))) {
    const fix = 'Give at least one, each an object of changes: { three: { "protection.crucifix.charges": 3 } }.';
    throw new WardlightError("invalidInput", `compare: variants: got ${show(variants)}. ${fix}`);
  }
  return entries.map(([name, changes]) => [
    Array.isArray(variants) ? describeChanges(changes) || "unchanged" : String(name),
    changes,
  ]);
}
