import type { Row } from "../batches/batch.js";
import { describeChanges } from "../loading/changes.js";
import type { HeatMap } from "../stats/heat.js";
import { type Estimate, marginOfError } from "../stats/intervals.js";
import { meanOf } from "../stats/mean.js";
import { estimateOf, isRate, type Tally } from "../stats/tally.js";
import { distanceIn } from "./amounts.js";
import { type Experiment, type Variant, warningsBefore } from "./experiment.js";
import type { Plan } from "./options.js";
import { playRuns } from "./runs.js";
import { addToTotals, emptyTotals, heatMapOf, type Totals } from "./totals.js";

/** The fields that the answers to all questions have. */
export interface Answer {
  /** The scenario's name. */
  readonly scenario: string;
  readonly seed: string;
  /** The runs that finished, for each variant. */
  readonly runs: number;
  /** Whether `signal` or a failure stopped the question early. */
  readonly interrupted: boolean;
  /**
   * Present with the option `heatMap`. It shows the scenario itself, a sweep's first point, or a tuning's confirmation.
   */
  readonly heatMap?: HeatMap;
}

/** A target error needs at least this many runs, since fewer can look precise by luck. */
const FEWEST_RUNS_FOR_A_TARGET = 100;

export interface Measured {
  readonly totals: readonly Totals[];
  readonly answer: Answer;
}

interface MeasureOptions extends Partial<Pick<Plan, "seed" | "runs" | "heatMap">> {
  /** Picks the estimates that must meet a target error. By default they are the means of all the variants. */
  readonly targetEstimates?: (tallies: readonly Tally[]) => Estimate[];
  /** Called with the first variant's row of each seed that has been tallied. */
  readonly onSeed?: (row: Row) => void;
  /** About how many measurements the question has left, counting this one. Only the progress uses it. */
  readonly measurementsLeft?: number;
}

/** Tallies every metric of each variant on the same seeds. The first variant is the baseline of paired differences. */
export async function measure(
  experiment: Experiment,
  variants: readonly Variant[],
  {
    targetEstimates = (tallies) => tallies.map(estimateOf),
    onSeed,
    measurementsLeft = 1,
    ...overrides
  }: MeasureOptions = {},
): Promise<Measured> {
  const plan = { ...experiment.plan, ...overrides };
  for (const warning of warningsOf(experiment, variants)) experiment.warnings.add(warning);
  const totals = variants.map(({ prepared }, index) =>
    emptyTotals(prepared, plan.heatMap && index === 0, variants[0].prepared),
  );
  const targets = totals.map(({ tallies }) => tallies.get(plan.targetMetric) as Tally);
  const playedBefore = experiment.runsPlayed;
  const requests = variants.map((variant, index) => ({
    variant,
    seed: plan.seed,
    first: 0,
    count: plan.runs,
    samplesLight: plan.heatMap && index === 0,
  }));
  const hasEnough = (): boolean => {
    const wanted = runsWanted(plan, totals[0].runs, targets, targetEstimates);
    experiment.expectedRuns = playedBefore + wanted * variants.length * measurementsLeft;
    return totals[0].runs >= wanted;
  };
  hasEnough();
  await playRuns(experiment, requests, {
    isPaired: true,
    take(batches) {
      for (const batch of batches) addToTotals(totals[batch.index], batch, batches[0]);
      for (const row of batches[0].rows) onSeed?.(row);
      return hasEnough();
    },
  });
  const heatMap = heatMapOf(totals[0]);
  return { totals, answer: { ...answerOf(experiment, totals[0].runs), ...(heatMap && { heatMap }) } };
}

/** The variants' warnings. One that does not apply to all of them begins with its variant's changes. */
export function warningsOf({ base }: Experiment, variants: readonly Variant[]): string[] {
  const all = variants.length === 1 ? [base] : variants.map(({ prepared }) => prepared);
  const isCommon = (warning: string): boolean => all.every((prepared) => warningsBefore(prepared).includes(warning));
  return variants.flatMap(({ prepared, changes }) =>
    warningsBefore(prepared).map((warning) =>
      prepared === base || isCommon(warning) ? warning : `with ${describeChanges(changes)}: ${warning}`,
    ),
  );
}

export function answerOf({ base, plan, isInterrupted }: Experiment, runs: number): Answer {
  return { scenario: base.scenario.name, seed: plan.seed, runs, interrupted: isInterrupted };
}

/** Estimates the runs that the target error needs, given that an interval narrows with the square root of the runs. */
function runsWanted(
  plan: Plan,
  played: number,
  tallies: readonly Tally[],
  targetEstimates: (tallies: readonly Tally[]) => Estimate[],
): number {
  const { runs: most, runsWithoutSpread, targetError } = plan;
  if (targetError === undefined) return most;
  if (played === 0) return Math.min(most, FEWEST_RUNS_FOR_A_TARGET);
  const mean = Math.max(...tallies.map(({ moments }) => Math.abs(meanOf(moments))));
  const distance = distanceIn(targetError, plan.targetMetric, { isRate: isRate(tallies[0]), mean }, "targetError");
  // A percentage of a mean of 0 is a target of 0, which is never met.
  if (distance === 0) return Math.min(most, runsWithoutSpread);
  const margins = targetEstimates(tallies).map(marginOfError);
  const excess = Math.max(0, ...margins.filter(Number.isFinite)) / distance;
  const needed = excess <= 1 ? played : Math.max(played + 1, Math.ceil(played * excess * excess));
  // An infinite interval meets no target, and that of a truly constant metric stays infinite, so it has a lower limit
  // on runs.
  const fewest = margins.every(Number.isFinite) ? FEWEST_RUNS_FOR_A_TARGET : runsWithoutSpread;
  return Math.min(most, Math.max(fewest, needed));
}
