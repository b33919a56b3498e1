import * as z from "zod";
import { limitExceeded } from "../../kernel/limits.js";
import { check } from "../../kernel/validate.js";
import { adaptivePlanOf, type SpentAnswer, spentAnswerOf } from "../experiment/adaptive.js";
import { inputError } from "../experiment/amounts.js";
import { candidateOf } from "../experiment/candidate.js";
import { expectSameMetrics, runExperiment, variantOf, type Warned } from "../experiment/experiment.js";
import { measure } from "../experiment/measure.js";
import { expectMetric, type SimulateOptions } from "../experiment/options.js";
import { breakTie, type RaceRules, race } from "../experiment/race.js";
import { type Measurement, measurementOf } from "../experiment/totals.js";
import type { Changes } from "../loading/changes.js";
import { preparedOf } from "../loading/parse.js";
import type { Prepared } from "../play/prepare.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Estimate } from "../stats/intervals.js";
import { differenceOf, type Tally } from "../stats/tally.js";
import { type BotOption, botOptionsOf, changesOfOptions, combinationsOf, countCombinations } from "./bot-options.js";
import { axesSchema, gridOf, type KnobValues } from "./grid.js";
import { choicesOf, chosenValue, countChoices, isList, type PlayerPick, picksOf } from "./picks.js";

/**
 * What `search` tries, and what it optimizes. With neither `maximize` nor `minimize`, it maximizes the option
 * `targetMetric`.
 */
export interface SearchGoal {
  /** The values for each path. By default, every pick and every option of the players' bots. */
  readonly over?: Readonly<Record<string, KnobValues>>;
  /** The name of a metric. */
  readonly maximize?: string;
  /** The name of a metric. */
  readonly minimize?: string;
}

/** One combination of values, measured on seeds that the search did not use. */
export interface SearchEntry extends Measurement {
  /** The values by path, as `changeScenario` takes them. */
  readonly values: Changes;
}

/** A combination that came close to the best. */
export interface RunnerUp extends SearchEntry {
  /** This entry's metric minus that of the best, seed by seed. */
  readonly difference: Estimate;
  /** Whether the interval of `difference` contains 0. */
  readonly tied: boolean;
}

/** The answer of `search`. */
export interface Search extends SpentAnswer, Warned {
  readonly question: "search";
  readonly direction: "maximize" | "minimize";
  /** How many combinations there were. */
  readonly candidates: number;
  /** The runs on fresh seeds that the best and each runner-up had. */
  readonly runs: number;
  /** After an interruption this is the leader so far, which may have no metrics. */
  readonly best: SearchEntry;
  /** Ordered by their means, the best first. One that is `tied` may have a better mean than `best`. */
  readonly runnersUp: readonly RunnerUp[];
  /** True unless the fresh seeds put the best significantly ahead of every runner-up. */
  readonly tied: boolean;
}

const MOST_CANDIDATES = 4096;
const NO_LEAD: Estimate = { mean: 0, low: 0, high: 0 };
const RUNNERS_UP = 2;
const STEPS_OF_A_RANGE = 5;
/** To avoid the winner's curse, up to this share of the budget measures the finalists again on fresh seeds. */
const FRESH_SHARE = 0.3;
const NO_RIVAL = "there is only one combination, so it is the best of nothing. Give more values.";

const goalSchema = z
  .strictObject({ over: axesSchema.optional(), maximize: z.string().optional(), minimize: z.string().optional() })
  .refine(
    ({ maximize, minimize }) => maximize === undefined || minimize === undefined,
    "give maximize or minimize, and not both.",
  )
  .refine(({ over }) => over === undefined || Object.keys(over).length > 0, {
    path: ["over"],
    error: "it is empty. Give a path with its values.",
  });

/**
 * Finds the best of all combinations of some values, at a fraction of the runs that a sweep would take, and measures
 * it and its runners-up on fresh seeds.
 *
 * @example
 * const over = { "players.0.loadout": [["sage", "sage"], ["crucifix", "sage"]], "players.0.bot.options.flee": ["far", "hide"] };
 * const { best, tied } = await search(scenario, { over, maximize: "won" });
 */
export async function search(
  scenario: Scenario,
  goal: SearchGoal = {},
  options: SimulateOptions = {},
): Promise<Search> {
  const prepared = preparedOf(scenario);
  const { over, maximize, minimize } = check(goalSchema, goal, "search");
  const direction: Search["direction"] = minimize === undefined ? "maximize" : "minimize";
  const named = maximize ?? minimize;
  if (named !== undefined) expectMetric(prepared, named, "search", direction);
  const plan = adaptivePlanOf(options, prepared, "search", named);
  const metric = plan.targetMetric;
  const grid = over === undefined ? defaultGrid(prepared) : gridOf(over, MOST_CANDIDATES, "search: combinations");
  const field = grid.map((changes) => candidateOf(variantOf(prepared, changes), plan.seed, metric));
  expectSameMetrics([variantOf(prepared), ...field]);
  const { budget, freshRuns } = budgetOf(field.length, plan.runs);
  const sign = direction === "maximize" ? 1 : -1;
  const isCapped = options.runs !== undefined || options.targetError !== undefined;

  return runExperiment(prepared, plan, async (experiment) => {
    experiment.expectedRuns = budget;
    if (field.length === 1) experiment.warnings.add(NO_RIVAL);
    const finalists = Math.min(field.length, 1 + RUNNERS_UP);
    const rules = (): RaceRules => ({
      budget: budget - finalists * freshRuns - experiment.runsPlayed,
      mostRuns: plan.runs,
      sign,
    });
    const [ranked] = await race(experiment, [field], rules());
    const top = ranked.slice(0, finalists);
    const leaders = isCapped ? top : await breakTie(experiment, top, rules());
    const { totals, answer } = await measure(experiment, leaders, { seed: `${plan.seed}:fresh`, runs: freshRuns });
    const finals = totals.map((each, index) => ({
      entry: { values: leaders[index].changes, ...measurementOf(each) },
      lead: index === 0 ? NO_LEAD : differenceOf(each.tallies.get(metric) as Tally),
    }));
    const { best, runnersUp } =
      answer.runs === 0 ? { best: finals[0].entry, runnersUp: [] } : orderFinalists(finals, metric, sign);
    return {
      question: "search" as const,
      ...answer,
      ...spentAnswerOf(experiment, answer.runs),
      // The heat map was recorded for the race's winner, so it is dropped if another entry became the best.
      ...(best !== finals[0].entry && { heatMap: undefined }),
      direction,
      candidates: field.length,
      best,
      runnersUp,
      tied: runnersUp.filter(({ tied }) => !tied).length < leaders.length - 1,
    };
  });
}

/**
 * Orders the finalists. The race's winner, `finals[0]`, has won over more runs, so it stays the best unless the fresh
 * seeds put another significantly ahead. The others are ordered by their means. Each `lead` is over the race's winner.
 */
function orderFinalists(
  finals: readonly { readonly entry: SearchEntry; readonly lead: Estimate }[],
  metric: string,
  sign: 1 | -1,
): Pick<Search, "best" | "runnersUp"> {
  const byMean = finals.toSorted((a, b) => sign * (b.lead.mean - a.lead.mean));
  const best = byMean.find(({ lead }) => (sign > 0 ? lead.low > 0 : lead.high < 0)) ?? finals[0];
  const most = best.entry.metrics[metric].isRate ? 1 : Number.POSITIVE_INFINITY;
  const runnersUp = byMean
    .filter((final) => final !== best)
    .map(({ entry, lead }) => {
      // If the best is not the race's winner, the two margins of error are added, which can only make the interval too
      // wide.
      const [low, high] = [Math.max(-most, lead.low - best.lead.high), Math.min(most, lead.high - best.lead.low)];
      return { ...entry, difference: { mean: lead.mean - best.lead.mean, low, high }, tied: low <= 0 && high >= 0 };
    });
  return { best: best.entry, runnersUp };
}

/**
 * The budget is a quarter of what a sweep of the grid would take. With less, the first rounds are so short that the
 * best is often dropped by bad luck. A small grid gets three times `runs`, since fewer would not tell even a few
 * candidates apart.
 */
function budgetOf(candidates: number, runs: number): { budget: number; freshRuns: number } {
  const budget = Math.floor(runs * Math.min(candidates, Math.max(3, candidates / 4)));
  const finalists = Math.min(candidates, 1 + RUNNERS_UP);
  return { budget, freshRuns: candidates === 1 ? runs : Math.min(runs, Math.ceil((FRESH_SHARE * budget) / finalists)) };
}

/** Every choice of every pick, with every combination of the bots' options. */
function defaultGrid(prepared: Prepared): Changes[] {
  const axes: BotOption[] = [
    ...botOptionsOf(prepared, STEPS_OF_A_RANGE),
    ...picksOf(prepared).map((pick) => axisOf(prepared, pick)),
  ];
  if (axes.length === 0) {
    const message = "got nothing, and there are no picks and no bot's options to try. Give a path with its values.";
    throw inputError("search", ["over"], message);
  }
  expectFew(countCombinations(axes));
  return combinationsOf(axes).map((values) => changesOfOptions(axes, values));
}

/** A value in one of the scenario's own picks may be a burden, so those lists are also tried with empty slots. */
function axisOf({ scenario }: Prepared, pick: PlayerPick): BotOption {
  const fewest = isList(pick) && scenario.picks?.[pick.path] ? 0 : pick.slots;
  const sizes = Array.from({ length: pick.slots - fewest + 1 }, (_, less) => pick.slots - less);
  expectFew(sizes.reduce((sum, size) => sum + countChoices(pick, size), 0));
  const values = sizes.flatMap((size) => [...choicesOf(pick, size)].map((choice) => chosenValue(pick, choice)));
  return { name: pick.path, paths: [pick.path], values };
}

function expectFew(combinations: number): void {
  if (combinations <= MOST_CANDIDATES) return;
  const subject = "search: combinations of the picks and the bots' options";
  throw limitExceeded(
    subject,
    combinations,
    MOST_CANDIDATES,
    "Name some under over, or use audit, which tries only some.",
  );
}
