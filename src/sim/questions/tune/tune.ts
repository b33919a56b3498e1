import * as z from "zod";
import { isRecord } from "../../../kernel/json.js";
import { tidy } from "../../../kernel/json-schema.js";
import { check } from "../../../kernel/validate.js";
import { amountSchema, unsignedSchema } from "../../experiment/amounts.js";
import { runExperiment, unlessItFails, variantOf, type Warned } from "../../experiment/experiment.js";
import { type Answer, answerOf, measure } from "../../experiment/measure.js";
import { expectMetric, planOf, type SimulateOptions } from "../../experiment/options.js";
import { measurementOf } from "../../experiment/totals.js";
import { changeScenario } from "../../loading/changes.js";
import { preparedOf } from "../../loading/parse.js";
import { leadingMetric } from "../../play/prepare.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type Attempt, attemptsFor, bisect, type Evidence } from "./bisection.js";
import { defaultStep, extentOf, type FullGoal, type Goal, inUnitsOf, type Trial } from "./goal.js";
import { type JointGoal, type JointTuning, tuneJointly } from "./joint/joint.js";
import { verdictOn } from "./verdict.js";

export type { FullGoal, Goal, Trial };

/** The answer of `tune` for one knob and one target. */
export interface Tuning extends Answer, Warned {
  readonly question: "tune";
  readonly goal: FullGoal;
  /** Whether the search bracketed or met the target, and fresh seeds confirmed the value. */
  readonly found: boolean;
  /** The knob's value, or `null` unless `found` is true. */
  readonly value: number | null;
  /** The answer in words, with how well the value is known. */
  readonly message: string;
  /** The values tried, in rising order and all on the same seeds. An interrupted trial has fewer runs. */
  readonly trials: readonly Trial[];
  /** The best value, played again on seeds that the search never saw. It is `null` if the search was interrupted. */
  readonly confirmation: Trial | null;
}

const goalSchema = z
  .strictObject({
    knob: z.string(),
    min: z.number(),
    max: z.number(),
    metric: z.string().optional(),
    target: amountSchema,
    step: z.number().positive().optional(),
    tolerance: unsignedSchema.optional(),
  })
  .refine(({ min, max }) => min < max, { path: ["max"], error: "it must be greater than min. Widen the range." });

/**
 * Searches for values of several knobs that meet several targets, as near the scenario's own values as possible, and
 * confirms them on fresh seeds.
 *
 * @example
 * const { found, values } = await tune(scenario, {
 *   knobs: { "hunt.cooldownMs": { min: 0, max: 90_000 }, "hunt.detectMeters": { min: 2, max: 12 } },
 *   targets: [{ target: "60%" }, { target: "25%", changes: { "players.0.bot": "investigator" } }],
 * });
 */
export function tune(scenario: Scenario, goal: JointGoal, options?: SimulateOptions): Promise<JointTuning>;
/**
 * Searches for the value of a knob at which a metric meets a target, and confirms it on fresh seeds. `runs` or
 * `targetError` applies to each value that is tried.
 *
 * @example
 * const { value, message } = await tune(scenario, { knob: "hunt.cooldownMs", min: 0, max: 90_000, target: 0.6 });
 */
export function tune(scenario: Scenario, goal: Goal, options?: SimulateOptions): Promise<Tuning>;
export function tune(
  scenario: Scenario,
  goal: Goal | JointGoal,
  options: SimulateOptions = {},
): Promise<Tuning | JointTuning> {
  return isJoint(goal) ? tuneJointly(scenario, goal, options) : tuneOne(scenario, goal, options);
}

function isJoint(goal: Goal | JointGoal): goal is JointGoal {
  return isRecord(goal) && ("knobs" in goal || "targets" in goal);
}

async function tuneOne(scenario: Scenario, goal: Goal, options: SimulateOptions): Promise<Tuning> {
  const prepared = preparedOf(scenario);
  const given = check(goalSchema, goal, "tune: goal");
  const checked = { ...given, metric: given.metric ?? leadingMetric(prepared) };
  expectMetric(prepared, checked.metric, "tune: goal", "metric");
  const plan = planOf(options, prepared, "tune", checked.metric);
  const { knob, min, max } = checked;
  const at = (value: number): Scenario => changeScenario(prepared.scenario, { [knob]: value });
  // This throws before any run if an end of the range is invalid.
  for (const end of [min, max]) at(end);
  const step = checked.step ?? defaultStep(min, max, at);
  const expected = inUnitsOf({ ...checked, step }, extentOf(checked.metric, prepared));

  return runExperiment(prepared, plan, async (experiment) => {
    let answer: Answer = answerOf(experiment, 0);
    let cutShort: Evidence = { trials: [], confirmation: null };
    const attempt: Attempt = async (value, { freshSeeds, measurementsLeft }) => {
      const variant = unlessItFails(experiment, () => variantOf(prepared, { [knob]: value }));
      if (variant === undefined) {
        answer = answerOf(experiment, 0);
        return undefined;
      }
      const more = freshSeeds === undefined ? { heatMap: false } : { seed: `${plan.seed}:${freshSeeds}` };
      const measured = await measure(experiment, [variant], { ...more, measurementsLeft });
      const { runs, interrupted } = measured.answer;
      if (interrupted || freshSeeds !== undefined) answer = measured.answer;
      const trial = { value, runs, ...measurementOf(measured.totals[0]) };
      if (!interrupted) return trial;
      if (runs > 0)
        cutShort = { ...cutShort, ...(freshSeeds === undefined ? { trials: [trial] } : { confirmation: trial }) };
      return undefined;
    };
    // Only runs show whether a module's metric is a rate, so the first trial comes before the goal's units are settled.
    const first = await attempt(tidy(min), { measurementsLeft: attemptsFor(expected) });
    const full = inUnitsOf({ ...checked, step }, extentOf(checked.metric, prepared, first?.metrics[checked.metric]));
    const evidence = await bisect(full, async (value, how) =>
      value === tidy(min) && how.freshSeeds === undefined ? first : attempt(value, how),
    );
    return {
      question: "tune" as const,
      ...answer,
      goal: full,
      // An attempt that was cut short is reported among the trials, but the verdict does not use it.
      ...verdictOn(full, evidence),
      trials: [...evidence.trials, ...cutShort.trials].sort((a, b) => a.value - b.value),
      confirmation: evidence.confirmation ?? cutShort.confirmation,
    };
  });
}
