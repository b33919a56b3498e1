import type { Row } from "../batches/batch.js";
import { describeChanges } from "../loading/changes.js";
import type { HeatMap } from "../stats/heat.js";
import { type Estimate, marginOf } from "../stats/intervals.js";
import { meanOf } from "../stats/moments.js";
import { estimateOf, isRate, type Tally } from "../stats/tally.js";
import { distanceIn } from "./amounts.js";
import { type Experiment, type Variant, warningsBefore } from "./experiment.js";
import type { Plan } from "./options.js";
import { playRuns } from "./runs.js";
import { addToTotals, emptyTotals, heatMapOf, type Totals } from "./totals.js";

/** What the answers to all questions have. */
export interface Answer {
  /** The scenario's name. */
  readonly scenario: string;
  readonly seed: string;
  /** Those that finished, for each variant. */
  readonly runs: number;
  /** Whether `signal` or a failure stopped it early. */
  readonly interrupted: boolean;
  /** With the option `heatMap`: of the scenario itself, of a sweep's first point, or of a tuning's confirmation. */
  readonly heatMap?: HeatMap;
}

/** Fewer runs can look precise by luck. */
const FEWEST_RUNS_FOR_A_TARGET = 100;

export interface Measured {
  readonly totals: readonly Totals[];
  readonly answer: Answer;
}

export interface MeasureOptions extends Partial<Pick<Plan, "seed" | "runs" | "heatMap">> {
  /** Picks the estimates that must meet a target error. By default, each variant's own. */
  readonly watched?: (tallies: readonly Tally[]) => Estimate[];
  /** Gets the first variant's row of each seed that has been tallied. */
  readonly onSeed?: (row: Row) => void;
  /** About how many such measurements the question has left, with this one, for its progress. */
  readonly ahead?: number;
}

/** Tallies every metric of each variant on the same seeds. The first variant is the baseline of paired differences. */
export async function measure(
  experiment: Experiment,
  variants: readonly Variant[],
  { watched = (tallies) => tallies.map(estimateOf), onSeed, ahead = 1, ...overrides }: MeasureOptions = {},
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
    const wanted = runsWanted(plan, totals[0].runs, targets, watched);
    experiment.expectedRuns = playedBefore + wanted * variants.length * ahead;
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

/** A warning that does not hold for all of the variants names those that it is about. */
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

/** An interval narrows with the square root of the runs. */
function runsWanted(
  plan: Plan,
  played: number,
  tallies: readonly Tally[],
  watched: (tallies: readonly Tally[]) => Estimate[],
): number {
  const { runs: most, runsWithoutSpread, targetError } = plan;
  if (targetError === undefined) return most;
  if (played === 0) return Math.min(most, FEWEST_RUNS_FOR_A_TARGET);
  const mean = Math.max(...tallies.map(({ moments }) => Math.abs(meanOf(moments))));
  const distance = distanceIn(targetError, plan.targetMetric, { isRate: isRate(tallies[0]), mean }, "targetError");
  // A share of a mean of 0 is never met.
  if (distance === 0) return Math.min(most, runsWithoutSpread);
  const margins = watched(tallies).map(marginOf);
  const excess = Math.max(0, ...margins.filter(Number.isFinite)) / distance;
  const needed = excess <= 1 ? played : Math.max(played + 1, Math.ceil(played * excess * excess));
  // Runs that all agree meet no target, and those of a metric that is truly constant never will.
  const fewest = margins.every(Number.isFinite) ? FEWEST_RUNS_FOR_A_TARGET : runsWithoutSpread;
  return Math.min(most, Math.max(fewest, needed));
}
