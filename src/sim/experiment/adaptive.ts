import { faultsError } from "../../kernel/validate.js";
import type { Prepared } from "../play/prepare.js";
import { numberOf, positiveSchema, shareSchema } from "./amounts.js";
import { type Experiment, unlessItFails } from "./experiment.js";
import { type Answer, answerOf } from "./measure.js";
import { expectMetric, type Plan, planOf, type SimulateOptions } from "./options.js";

const DEFAULT_RUNS = 400;
const DEFAULT_MARGIN = 0.05;
/** Each candidate's values are kept, run by run. */
const MOST_RUNS = 1_000_000;
/** Half the 95% interval of a rate of one half is this over the square root of the runs. */
const WIDEST_ERROR = 0.98;

/** What the answers of `rank`, `search` and `audit` have. */
export interface SpentAnswer extends Answer {
  /** The metric that the question was about. */
  readonly metric: string;
  /** The most that one candidate had. */
  readonly runs: number;
  /** All that were played, over every candidate. */
  readonly runsPlayed: number;
}

export const marginSchema = shareSchema(positiveSchema).default(DEFAULT_MARGIN);

/** For a question that decides where its runs go. There, `runs` is the most for one candidate. */
export function adaptivePlanOf(options: SimulateOptions, prepared: Prepared, question: string, metric?: string): Plan {
  if (metric !== undefined) expectMetric(prepared, metric, question, "metric");
  const plan = planOf(options, prepared, question);
  const targetError = plan.targetError === undefined ? undefined : numberOf(plan.targetError);
  const fault = (key: string, message: string): Error =>
    faultsError("invalidInput", question, [{ path: [key], message }]);
  if (options.runs !== undefined && options.runs > MOST_RUNS)
    throw fault("runs", `got ${options.runs}. Use at most ${MOST_RUNS}.`);
  if (targetError !== undefined && targetError >= 1) {
    throw fault(
      "targetError",
      `got ${plan.targetError}. Here it is a share of a rate, such as 0.02. Use one, or give runs.`,
    );
  }
  const runs =
    targetError === undefined
      ? (options.runs ?? DEFAULT_RUNS)
      : Math.min(plan.runs, Math.ceil((WIDEST_ERROR / targetError) ** 2));
  return { ...plan, runs, targetError: undefined, targetMetric: metric ?? plan.targetMetric };
}

/** Brings the progress to its end too, since the guess at the runs is seldom right. */
export function spentAnswerOf(experiment: Experiment, runs: number): SpentAnswer {
  const { runsPlayed, plan, isInterrupted } = experiment;
  if (!isInterrupted) unlessItFails(experiment, () => plan.onProgress?.({ runs: runsPlayed, totalRuns: runsPlayed }));
  return { ...answerOf(experiment, runs), runsPlayed, metric: plan.targetMetric };
}
