import * as z from "zod";
import { printable } from "../../../../kernel/text.js";
import { check } from "../../../../kernel/validate.js";
import { adaptivePlanOf, type SpentAnswer, spentAnswerOf } from "../../../experiment/adaptive.js";
import { amountSchema, positiveSchema } from "../../../experiment/amounts.js";
import { NO_ESTIMATE } from "../../../experiment/candidate.js";
import { expectSameMetrics, runExperiment, variantOf, type Warned } from "../../../experiment/experiment.js";
import { expectMetric, type SimulateOptions } from "../../../experiment/options.js";
import { heatMapOf, measurementOf } from "../../../experiment/totals.js";
import { preparedOf } from "../../../loading/parse.js";
import { leadingMetric } from "../../../play/prepare.js";
import type { Scenario } from "../../../scenario/scenario.js";
import type { Estimate } from "../../../stats/intervals.js";
import { estimateOf, summarize } from "../../../stats/tally.js";
import { extentOf, inUnitsOf } from "../goal.js";
import { initialPoint, type KnobRange, knobsOf, movedValues, type TunedKnob, valuesAt } from "./knobs.js";
import { hasRuns, playSeries, type Sample, sampleAt } from "./samples.js";
import { searchFrom } from "./search.js";
import { describeTarget, fullTargetOf, runsToConfirm, type Target, type TunedTarget, verdictOf } from "./targets.js";

/** The knobs that `tune` may turn, and the targets that it must meet at once. */
export interface JointGoal {
  /** The range of each knob, by path. There may be up to 16. */
  readonly knobs: Readonly<Record<string, KnobRange>>;
  /** There may be up to 8 targets. */
  readonly targets: readonly Target[];
}

/** The answer of `tune` for several knobs or targets. Its `metric` is the first target's. */
export interface JointTuning extends SpentAnswer, Warned {
  readonly question: "joint-tune";
  /** Whether fresh seeds show that every target is surely met. */
  readonly found: boolean;
  /**
   * The value of every knob, as `changeScenario` takes them. If `found` is false, they are the closest that the search
   * came.
   */
  readonly values: Readonly<Record<string, number>>;
  /** The answer in words. */
  readonly message: string;
  readonly knobs: readonly TunedKnob[];
  readonly targets: readonly TunedTarget[];
  /**
   * Groups of targets, as indexes into `targets`, that cannot be met together as far as the search shows. A group of
   * one is a target that is out of reach.
   */
  readonly conflicts: readonly (readonly number[])[];
}

const MOST_KNOBS = 16;
const MOST_TARGETS = 8;
/**
 * The first is enough to confirm any rate to within 5 points. A finer tolerance or a noisier metric gets more runs, up
 * to the second.
 */
const [USUAL_RUNS, MOST_DEFAULT_RUNS] = [2700, 50_000];
const FIRST_RUNS = 100;

const rangeSchema = z
  .strictObject({ min: z.number(), max: z.number(), step: z.number().positive().optional() })
  .refine(({ min, max }) => min < max, { path: ["max"], error: "it must be greater than min. Widen the range." });
const targetSchema = z.strictObject({
  metric: z.string().optional(),
  target: amountSchema,
  tolerance: positiveSchema.optional(),
  changes: z.record(z.string(), z.unknown()).default({}),
});
const goalSchema = z.strictObject({
  knobs: z
    .record(z.string(), rangeSchema)
    .refine((knobs) => Object.keys(knobs).length > 0, "there is none. Map a path to { min, max }.")
    .refine(
      (knobs) => Object.keys(knobs).length <= MOST_KNOBS,
      `there are over ${MOST_KNOBS}. Use rank to choose among them.`,
    ),
  targets: z.array(targetSchema).min(1).max(MOST_TARGETS),
});

export async function tuneJointly(scenario: Scenario, goal: JointGoal, options: SimulateOptions): Promise<JointTuning> {
  const base = preparedOf(scenario);
  const given = check(goalSchema, goal, "tune: goal");
  const plan = adaptivePlanOf(options, base, "tune");
  const knobs = knobsOf(base, given.knobs);
  const targets = given.targets.map(({ metric, ...target }, index) => {
    const { prepared } = variantOf(base, target.changes);
    const named = { metric: metric ?? options.targetMetric ?? leadingMetric(prepared), ...target };
    expectMetric(prepared, named.metric, `tune: goal: targets[${index}]`, "metric");
    // Refuses a senseless target before the first run. It is checked again later, since only runs show whether a
    // module's metric is a rate.
    inUnitsOf(named, extentOf(named.metric, prepared), `tune: goal: targets[${index}]`);
    return named;
  });
  const problem = { base, knobs, targets };
  const own = sampleAt(problem, initialPoint(knobs), `${plan.seed}:search-0`);
  expectSameMetrics(own.series.map(({ variant }) => variant));
  const givenRuns = options.runs === undefined && options.targetError === undefined ? undefined : plan.runs;

  return runExperiment(base, plan, async (experiment) => {
    const firstRuns = Math.min(FIRST_RUNS, Math.ceil((givenRuns ?? USUAL_RUNS) / 10));
    const series = new Map(own.series.map((each) => [each, firstRuns]));
    await playSeries(experiment, series, 2 * (givenRuns ?? USUAL_RUNS) * series.size);
    const fullTargets = targets.map((target, index) => {
      const summary = hasRuns(own) ? summarize(own.tallies[index]) : undefined;
      return fullTargetOf(target, extentOf(target.metric, own.series[index].variant.prepared, summary), index);
    });
    const needed = fullTargets.map((fullTarget, index) => runsToConfirm(fullTarget, own.tallies[index]));
    const runs = givenRuns ?? Math.min(MOST_DEFAULT_RUNS, Math.max(USUAL_RUNS, ...needed));
    const outcome = hasRuns(own)
      ? await searchFrom(experiment, problem, fullTargets, own, runs)
      : { best: own, isFresh: false, conflicts: [] };

    const startsAtOwn = Object.values(valuesAt(knobs, own.point)).every((value, axis) => value === knobs[axis].own);
    const tuned = fullTargets.map((fullTarget, index) => ({
      ...fullTarget,
      verdict: experiment.isInterrupted ? ("unclear" as const) : verdictOf(fullTarget, outcome.best.tallies[index]),
      before: startsAtOwn ? estimateIn(own, index) : null,
      estimate: estimateIn(outcome.best, index),
      runs: outcome.best.series[index].totals.runs,
      seeds: outcome.isFresh ? ("fresh" as const) : ("search" as const),
      ...measurementOf(outcome.best.series[index].totals),
    }));
    const heatMap = heatMapOf(outcome.best.series[0].totals);
    const answer = {
      question: "joint-tune" as const,
      ...spentAnswerOf(experiment, Math.max(...tuned.map((each) => each.runs))),
      ...(heatMap && { heatMap }),
      metric: fullTargets[0].metric,
      found: tuned.every(({ verdict }) => verdict === "met"),
      values: valuesAt(knobs, outcome.best.point),
      knobs,
      targets: tuned,
      // A conflict is only the models' prediction, so it is reported only if the runs are off one of its targets too.
      conflicts: outcome.conflicts.filter((group) => group.some((index) => isOff(tuned[index]))),
    };
    return { ...answer, message: printable(messageOf(answer)) };
  });
}

function estimateIn(sample: Sample, target: number): Estimate {
  return hasRuns(sample) ? estimateOf(sample.tallies[target]) : NO_ESTIMATE;
}

/** Whether the mean is beyond the tolerance, and also significantly different from the target. */
function isOff({ estimate: { mean, low, high }, target, tolerance, verdict }: TunedTarget): boolean {
  return verdict === "missed" || (Math.abs(mean - target) > tolerance && (high < target || target < low));
}

const LIST = new Intl.ListFormat("en-GB");

/** Words the answer, and claims no more than the runs show. */
function messageOf({
  found,
  interrupted,
  values,
  knobs,
  targets,
  conflicts,
}: Omit<JointTuning, "message" | keyof Warned>): string {
  const moved = Object.entries(movedValues({ knobs, values })).map(([path, value]) => `${path} = ${value}`);
  const chosen = moved.length === 0 ? "the scenario's own values" : LIST.format(moved);
  if (found) return `Every target is met on fresh seeds, with ${chosen}.`;
  if (interrupted) return `The search was interrupted, and nothing is confirmed. The best so far is with ${chosen}.`;

  const named = (those: readonly TunedTarget[]): string =>
    LIST.format(those.map((each) => `"${describeTarget(each)}"`));
  const closest = `No values were confirmed to meet every target. The closest is with ${chosen}.`;
  if (conflicts.length > 0) {
    const reasons = conflicts.map(
      (group) =>
        `${named(group.map((index) => targets[index]))} ${group.length === 1 ? "is out of reach" : "pull apart"}`,
    );
    return `${closest} As far as the search shows, ${reasons.join("; ")}. Widen a range, add a knob, or change a target.`;
  }
  const missed = targets.filter(({ verdict }) => verdict === "missed");
  if (missed.length > 0)
    return `${closest} That misses ${named(missed)}. Raise runs, narrow the ranges, or add a knob with finer steps.`;
  const unclear = targets.filter(({ verdict }) => verdict === "unclear");
  return `${closest} The runs do not show whether that meets ${named(unclear)}. Raise runs, or the tolerance.`;
}
