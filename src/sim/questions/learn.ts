import * as z from "zod";
import { check } from "../../kernel/validate.js";
import { adaptivePlanOf, type SpentAnswer, spentAnswerOf } from "../experiment/adaptive.js";
import { conduct, variantOf, type Warned } from "../experiment/experiment.js";
import { measure } from "../experiment/measure.js";
import type { SimulateOptions } from "../experiment/options.js";
import { type Measurement, measurementOf } from "../experiment/totals.js";
import { changesFor, train } from "../learn/train.js";
import { preparedOf } from "../loading/parse.js";
import { goalMetric } from "../play/prepare.js";
import { adviceOf } from "../policy/advice.js";
import type { Policy } from "../policy/policy.js";
import type { Scenario } from "../scenario/scenario.js";
import type { MetricSummary } from "../stats/tally.js";

/** What `learn` aims at. */
export interface LearnGoal {
  /** More of it is better. By default the one that `audit` would judge by. */
  readonly metric?: string;
  /** The most runs that it learns from: 3,600 by default. `runs` more, on other seeds, measure the result. */
  readonly episodes?: number;
}

/** The answer of `learn`. Its metrics are from seeds that it did not learn on. */
export interface Learning extends SpentAnswer, Measurement, Warned {
  readonly question: "learn";
  /** For `bot: { name: "learned", options: { policy } }`. */
  readonly policy: Policy;
  /** The policy in plain sentences, one for each rule. */
  readonly rules: readonly string[];
}

export const DEFAULT_EPISODES = 3600;
const POOR_ODDS = 0.1;

const goalSchema = z.strictObject({
  metric: z.string().optional(),
  episodes: z.int().min(1).max(1_000_000).default(DEFAULT_EPISODES),
});

/**
 * Makes a bot for a game: a short list of rules, which read as advice to a player. It needs no bot to begin with.
 *
 * @example
 * const { policy, rules, metrics } = await learn(await loadScenario("vault.yaml"));
 * console.log(rules.join("\n"), metrics.escaped.mean);
 */
export async function learn(
  scenario: Scenario,
  goal: LearnGoal = {},
  options: SimulateOptions = {},
): Promise<Learning> {
  const prepared = preparedOf(scenario);
  const { metric = options.targetMetric ?? goalMetric(prepared), episodes } = check(goalSchema, goal, "learn");
  const plan = adaptivePlanOf(options, prepared, "learn", metric);
  return conduct(prepared, plan, async (experiment) => {
    experiment.expectedRuns = episodes + plan.runs;
    const policy = await train(experiment, episodes);
    const { totals, answer } = await measure(experiment, [variantOf(prepared, changesFor(prepared, policy))]);
    const measurement = measurementOf(totals[0]);
    if (answer.runs > 0 && isPoor(measurement.metrics[metric])) experiment.warnings.add(hardlyWins(metric));
    return {
      question: "learn" as const,
      ...answer,
      ...spentAnswerOf(experiment, answer.runs),
      ...measurement,
      policy,
      rules: adviceOf(policy),
    };
  });
}

function isPoor({ isRate, mean, max }: MetricSummary): boolean {
  return isRate ? mean < POOR_ODDS : max.value === 0;
}

function hardlyWins(metric: string): string {
  const fix = "Learn in an easier version of it, show more in the ruleset's view, or write a bot.";
  return `The learned bot does poorly by ${metric}, which may be its fault and not the game's. ${fix}`;
}
