import * as z from "zod";
import { show } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import { type Experiment, fail, type Warned, warningsBefore, withPartial } from "../experiment/experiment.js";
import type { Answer } from "../experiment/measure.js";
import { expectMetric, planOf, type SimulateOptions } from "../experiment/options.js";
import { drive, findingsOf, playedMovesOf } from "../explore/drive.js";
import type { ExplorationFinding, Explorer, PlayedMoves } from "../explore/explorer.js";
import { survey } from "../explore/survey.js";
import { preparedOf } from "../loading/parse.js";
import { coverageOf } from "../play/coverage.js";
import { goalMetric } from "../play/prepare.js";
import type { Scenario } from "../scenario/scenario.js";

/** What `explore` judges by. */
export interface ExploreGoal {
  /** A run is won if this metric is true, or above 0, at its end. The default is the same as in `audit`. */
  readonly metric?: string;
  /** The paths of numbers that may rise for ever, such as `"data.score"`. A path covers everything under it. */
  readonly ignore?: readonly string[];
}

/**
 * The options of `explore`. It plays in the calling thread and counts moves rather than runs, so `seed` is the only
 * inherited option that affects the search.
 */
export interface ExplorationOptions extends SimulateOptions {
  /** The most moves that are tried: 50,000 by default. `onProgress` counts these as its `runs`. */
  readonly steps?: number;
}

/** The answer of `explore`. */
export interface Exploration extends Omit<Answer, "runs" | "heatMap">, Warned {
  readonly question: "explore";
  readonly metric: string;
  /** The moves that were tried. A small game may need far fewer than were allowed. */
  readonly steps: number;
  /** Confirmed findings come before suspected ones. */
  readonly findings: readonly ExplorationFinding[];
  /**
   * The shortest win that was seen, which may have been lucky. `null` means that no win was reached, not that none is
   * possible.
   */
  readonly shortestWin: PlayedMoves | null;
}

export const DEFAULT_STEPS = 50_000;

export const ignoreSchema = z.array(z.string().min(1)).default([]);
const goalSchema = z.strictObject({ metric: z.string().optional(), ignore: ignoreSchema });
const stepsSchema = z.looseObject({ steps: z.int().min(1).default(DEFAULT_STEPS) });

/**
 * Looks for crashes, endless gains, dead ends and blind wins, by trying what no bot would think of. It needs no bot.
 *
 * @example
 * const { findings } = await explore(await loadScenario("vault.yaml"));
 * for (const { message, moves } of findings) console.log(message, moves);
 */
export async function explore(
  scenario: Scenario,
  goal: ExploreGoal = {},
  options: ExplorationOptions = {},
): Promise<Exploration> {
  const prepared = preparedOf(scenario);
  const { steps: budget, ...others } = check(stepsSchema, options, "explore");
  const { metric = options.targetMetric ?? goalMetric(prepared), ignore } = check(goalSchema, goal, "explore");
  expectMetric(prepared, metric, "explore", "metric");
  const { seed, timeoutMs, signal, onProgress } = planOf(others, prepared, "explore", metric);
  const onSteps = (runs: number): void => onProgress?.({ runs, totalRuns: budget });
  const { explorer, isInterrupted, failure } = await drive(
    { prepared, metric, ignore, seed, budget },
    { timeoutMs, signal, onSteps },
    survey,
  );
  const [win] = explorer.wins;
  const result: Exploration = {
    question: "explore",
    scenario: prepared.scenario.name,
    seed,
    metric,
    steps: explorer.steps,
    interrupted: isInterrupted,
    findings: findingsOf(explorer),
    shortestWin: win ? playedMovesOf(win) : null,
    actions: coverageOf(explorer.coverage, prepared.rules.actionTypes),
    inapplicableMetrics: [],
    warnings: [
      ...warningsBefore(prepared),
      ...Array.from(explorer.unfinished.values(), (doubt) => `steps: there were too few to tell ${doubt}. Allow more.`),
      ...unusedActions(explorer, isInterrupted),
    ],
  };
  if (failure) throw explorer.steps === 0 ? failure.error : withPartial(failure.error, result);
  return result;
}

/** Explores as the last part of another question, with its metric, seed, timeout and signal. */
export async function exploreWithin(
  experiment: Experiment,
  ignore: readonly string[],
  budget: number,
): Promise<{ findings: ExplorationFinding[]; unfinished: Explorer["unfinished"] }> {
  if (experiment.isInterrupted) return { findings: [], unfinished: new Map() };
  const { base: prepared, plan } = experiment;
  const task = { prepared, metric: plan.targetMetric, ignore, seed: plan.seed, budget };
  const { explorer, isInterrupted, failure } = await drive(task, plan, survey);
  experiment.isInterrupted ||= isInterrupted;
  if (failure) fail(experiment, failure.error);
  return { findings: findingsOf(explorer), unfinished: explorer.unfinished };
}

/** Warns of each action that never succeeded, since a lack of findings says nothing of what follows from it. */
function unusedActions({ prepared: { rules, scenario }, coverage }: Explorer, isInterrupted: boolean): string[] {
  const fix = `${scenario.picks ? "If it needs another pick, explore with that one. Otherwise check" : "Check"} its choices, or allow more steps.`;
  return rules.ownActions.flatMap(({ type, hasChoices }) => {
    if (!hasChoices) return `${show(type)} has no choices, so it was not tried. Give it some.`;
    if (isInterrupted || coverage.get(type)?.accepted) return [];
    return `${show(type)} was never accepted, so what follows from it was not explored. ${fix}`;
  });
}
