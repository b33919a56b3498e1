import type { Prepared } from "../play/prepare.js";
import { inputError, numberOf, positiveSchema, shareSchema } from "./amounts.js";
import { type Experiment, unlessItFails } from "./experiment.js";
import { type Answer, answerOf } from "./measure.js";
import { expectMetric, type Plan, planOf, type SimulateOptions } from "./options.js";
import { RUNS_A_BATCH } from "./runs.js";

const DEFAULT_RUNS = 400;
const DEFAULT_MARGIN = 0.05;
/** A candidate keeps the value of every run, so this bounds its memory. */
const MOST_RUNS = 1_000_000;
/** A rate's 95% margin of error is at most this over √runs: 1.96 times a fair coin's standard deviation. */
const WIDEST_ERROR = 0.98;

/** What the answers of `rank`, `search`, `audit` and other questions that allocate their own runs have in common. */
export interface SpentAnswer extends Answer {
  /** The metric that the question was about. */
  readonly metric: string;
  /** The most runs that any one candidate had. */
  readonly runs: number;
  /** The runs that were played, over all candidates. */
  readonly runsPlayed: number;
}

export const marginSchema = shareSchema(positiveSchema).default(DEFAULT_MARGIN);

/**
 * The plan of a question that decides where to spend its runs. `runs` becomes the most for one candidate, and a target
 * error becomes the number of runs that would meet it for any rate.
 */
export function adaptivePlanOf(options: SimulateOptions, prepared: Prepared, question: string, metric?: string): Plan {
  if (metric !== undefined) expectMetric(prepared, metric, question, "metric");
  const plan = planOf(options, prepared, question);
  const targetError = plan.targetError === undefined ? undefined : numberOf(plan.targetError);
  if (options.runs !== undefined && options.runs > MOST_RUNS)
    throw inputError(question, ["runs"], `got ${options.runs}. Use at most ${MOST_RUNS}.`);
  if (targetError !== undefined && targetError >= 1) {
    throw inputError(
      question,
      ["targetError"],
      `got ${plan.targetError}. Here it is a share of a rate, such as 0.02. Use one, or give runs.`,
    );
  }
  const runs =
    targetError === undefined
      ? (options.runs ?? DEFAULT_RUNS)
      : Math.min(plan.runs, Math.ceil((WIDEST_ERROR / targetError) ** 2));
  return { ...plan, runs, targetError: undefined, targetMetric: metric ?? plan.targetMetric };
}

/** Also reports the progress as complete, since the estimate of the total is seldom exact. */
export function spentAnswerOf(experiment: Experiment, runs: number): SpentAnswer {
  const { runsPlayed, plan, isInterrupted } = experiment;
  if (!isInterrupted) unlessItFails(experiment, () => plan.onProgress?.({ runs: runsPlayed, totalRuns: runsPlayed }));
  return { ...answerOf(experiment, runs), runsPlayed, metric: plan.targetMetric };
}

/** An interim analysis: a number of runs at which a question tests its claims, and may stop early. */
export interface InterimAnalysis {
  readonly runs: number;
  /** The one-sided significance level of each claim at this analysis. */
  readonly alpha: number;
}

/** The family-wise error rate: the greatest chance that a question makes any false claim. */
export const FAMILY_ERROR_RATE = 0.05;
/**
 * When the early analyses take place, as shares of the most runs. With the default of 400, the second has just enough
 * runs to show that a knob which changes no outcome is negligible.
 */
const EARLY_SHARES = [0.15, 0.3, 0.6];
const FEWEST_RUNS_TO_ANALYSE = 40;

/**
 * Plans a group sequential test with up to four analyses. A Bonferroni correction divides the family-wise error rate
 * among the claims, and then among the analyses, of which the last gets half.
 */
export function planAnalyses(mostRuns: number, claims: number): InterimAnalysis[] {
  const early = EARLY_SHARES.map((share) => RUNS_A_BATCH * Math.round((share * mostRuns) / RUNS_A_BATCH)).filter(
    (runs) => runs >= FEWEST_RUNS_TO_ANALYSE,
  );
  const alpha = FAMILY_ERROR_RATE / Math.max(1, claims);
  return [
    ...early.map((runs) => ({ runs, alpha: alpha / 2 / early.length })),
    { runs: mostRuns, alpha: early.length === 0 ? alpha : alpha / 2 },
  ];
}
