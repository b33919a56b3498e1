import { check } from "../../kernel/validate.js";
import { expectSameMetrics, runExperiment, variantOf, type Warned } from "../experiment/experiment.js";
import { type Answer, measure } from "../experiment/measure.js";
import { planOf, type SimulateOptions } from "../experiment/options.js";
import { type Measurement, measurementOf } from "../experiment/totals.js";
import type { Changes } from "../loading/changes.js";
import { importYaml } from "../loading/load.js";
import { preparedOf } from "../loading/parse.js";
import type { Scenario } from "../scenario/scenario.js";
import { axesSchema, gridOf, type KnobValue, type KnobValues } from "./grid.js";

/** One combination of values, with what its runs showed. */
export interface SweepPoint extends Measurement {
  /** The value of each swept knob, by its path. A list or an object is given as its text, such as `[sage, sage]`. */
  readonly values: Readonly<Record<string, KnobValue>>;
  /** The same values as they were given, for `changeScenario`. */
  readonly changes: Changes;
}

/** The answer of `sweep`. */
export interface Sweep extends Answer, Warned {
  readonly question: "sweep";
  readonly knobs: readonly string[];
  /** The last knob varies fastest. */
  readonly points: readonly SweepPoint[];
}

const MOST_POINTS = 1024;

const knobsSchema = axesSchema.refine(
  (knobs) => [1, 2].includes(Object.keys(knobs).length),
  "give one or two knobs, each with its values.",
);

/**
 * Plays every combination of the values of one or two knobs, all on the same seeds.
 *
 * @example
 * const { points } = await sweep(scenario, { "protection.crucifix.charges": [1, 2, 3, 4] }, { runs: 200 });
 */
export async function sweep(
  scenario: Scenario,
  knobs: Readonly<Record<string, KnobValues>>,
  options: SimulateOptions = {},
): Promise<Sweep> {
  const prepared = preparedOf(scenario);
  const plan = planOf(options, prepared, "sweep");
  const axes = check(knobsSchema, knobs, "sweep: knobs");
  const grid = gridOf(axes, MOST_POINTS, "sweep: points");
  const variants = grid.map((settings) => variantOf(prepared, settings));
  expectSameMetrics([variantOf(prepared), ...variants]);
  const labels = await Promise.all(grid.map(valuesOf));
  return runExperiment(prepared, plan, async (experiment) => {
    // The unchanged scenario is not played, so only the warnings of the points apply.
    experiment.warnings.clear();
    const { totals, answer } = await measure(experiment, variants);
    return {
      question: "sweep" as const,
      ...answer,
      knobs: Object.keys(axes),
      points: labels.map((values, index) => ({ values, changes: grid[index], ...measurementOf(totals[index]) })),
    };
  });
}

async function valuesOf(changes: Changes): Promise<SweepPoint["values"]> {
  const entries = Object.entries(changes).map(async ([knob, value]) => [
    knob,
    typeof value === "object" && value !== null ? (await importYaml()).oneLine(value) : value,
  ]);
  return Object.fromEntries(await Promise.all(entries));
}
