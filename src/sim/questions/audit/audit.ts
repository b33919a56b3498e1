import * as z from "zod";
import { show } from "../../../kernel/text.js";
import { check, faultsError } from "../../../kernel/validate.js";
import { adaptivePlanOf, marginSchema, type SpentAnswer, spentAnswerOf } from "../../experiment/adaptive.js";
import { type Amount, amountIn } from "../../experiment/amounts.js";
import { type Candidate, candidateOf, hasRate, playUpTo, scoreOf } from "../../experiment/candidate.js";
import { conduct, type Experiment, variantOf, type Warned } from "../../experiment/experiment.js";
import { interimsOf } from "../../experiment/interim.js";
import type { SimulateOptions } from "../../experiment/options.js";
import { RUNS_A_BATCH } from "../../experiment/runs.js";
import type { Changes } from "../../loading/changes.js";
import { preparedOf } from "../../loading/parse.js";
import type { Prepared } from "../../play/prepare.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type Estimate, USUAL_TAIL } from "../../stats/intervals.js";
import { describePlay, type Outcome, tooEasy } from "./checks.js";
import { type Finding, judge, type Roster, type Ruling } from "./judge.js";
import { changesOf, ownPlay, type Play, playMaker } from "./plays.js";
import { BUDGETS, bestWithoutItems, hasOneMap, survey } from "./survey.js";

/** What `audit` judges by. */
export interface AuditGoal {
  /** A rate, of which more is better. By default `"won"` with an objective, and `"survived"` without. */
  readonly metric?: string;
  /** The greatest difference that counts as none: 0.05, which is 5 points, by default. */
  readonly margin?: Amount;
}

/** The answer of `audit`. */
export interface Audit extends SpentAnswer, Warned {
  readonly question: "audit";
  readonly margin: number;
  /** The flaws for which there is evidence. */
  readonly findings: readonly Finding[];
  /** The checks that the runs did not decide. */
  readonly unclear: readonly Finding[];
  /** The checks that the scenario surely passes. */
  readonly cleared: readonly Finding[];
  /** The best that was found, camping aside, with its metric on fresh seeds. If it is too easy, the best without items. */
  readonly bestPlay: Estimate & { readonly description: string; readonly changes: Changes };
}

const goalSchema = z.strictObject({ metric: z.string().optional(), margin: marginSchema });

/** Two for the odds, one for camping, two for each item and one for the bot. */
const MOST_CHECKS = 10;
/** What the verdicts usually take, in multiples of `runs`, for the progress. */
const GUESSED_VERDICTS = 6;

/**
 * Finds what is wrong with a scenario's balance, by restricted play: a thing is worth what the best play loses without
 * it. It searches loadouts, the bots' options and places to camp on one set of seeds, and judges on another.
 *
 * @example
 * const { findings } = await audit(await loadScenario("haunting.yaml"));
 * for (const { message, seed, changes } of findings) console.log(message, seed, changes);
 */
export async function audit(scenario: Scenario, goal: AuditGoal = {}, options: SimulateOptions = {}): Promise<Audit> {
  const prepared = preparedOf(scenario);
  const checked = check(goalSchema, goal, "audit");
  const plan = adaptivePlanOf(options, prepared, "audit", checked.metric);
  const margin = amountIn(checked.margin, { isRate: true, mean: 0 });

  return conduct(prepared, plan, async (experiment) => {
    for (const warning of warningsOf(prepared)) experiment.warnings.add(warning);
    experiment.expectedRuns = plan.runs * (BUDGETS.bare + BUDGETS.all + BUDGETS.camping + GUESSED_VERDICTS);
    const fresh = rosterOf(experiment, `${plan.seed}:fresh`);
    const { best, rulings } = await examine(experiment, rosterOf(experiment, plan.seed), fresh, margin);
    const decisive = rulings.find(
      ({ outcome, finding: { kind } }) => outcome === "found" && (kind === "tooEasy" || kind === "tooHard"),
    );
    const those = (wanted: Outcome): Finding[] =>
      (decisive ? [decisive] : rulings).flatMap(({ outcome, finding }) => (outcome === wanted ? finding : []));
    const { values, changes } = fresh(best);
    return {
      question: "audit" as const,
      ...spentAnswerOf(experiment, plan.runs),
      margin,
      findings: those("found"),
      unclear: those("unclear"),
      cleared: those("cleared"),
      bestPlay: { description: describePlay(best), changes, ...scoreOf(fresh(best), values.length, USUAL_TAIL) },
    };
  });
}

async function examine(
  experiment: Experiment,
  roster: Roster,
  fresh: Roster,
  margin: number,
): Promise<{ best: Play; rulings: Ruling[] }> {
  const { base, plan } = experiment;
  await expectRate(experiment, roster(ownPlay(base)));
  const interims = interimsOf(plan.runs, MOST_CHECKS);
  const surveyor = { experiment, roster, playsWith: playMaker(base) };
  const bare = await bestWithoutItems(surveyor);
  const [ease] = await judge(experiment, fresh, [tooEasy(plan.targetMetric, bare)], interims);
  if (ease.outcome === "found") return { best: bare, rulings: [ease] };
  const { best, checks } = await survey(surveyor, bare, margin);
  const rulings = [ease, ...(await judge(experiment, fresh, checks, interims))];
  await playUpTo(experiment, [fresh(best)], plan.runs);
  return { best, rulings };
}

/** Only its runs show whether a module's metric gives true or false. */
async function expectRate(experiment: Experiment, candidate: Candidate): Promise<void> {
  await playUpTo(experiment, [candidate], Math.min(RUNS_A_BATCH, experiment.plan.runs));
  if (hasRate(candidate)) return;
  const message = `${show(candidate.metric)} is not a rate. Use one such as "won" or "escaped", or one of yours that gives true or false.`;
  throw faultsError("invalidInput", "audit", [{ path: ["metric"], message }]);
}

function rosterOf({ base, plan }: Experiment, seed: string): Roster {
  const candidates = new Map<string, Candidate>();
  return (play) => {
    const changes = changesOf(base, play);
    const key = JSON.stringify(changes);
    const candidate = candidates.get(key) ?? candidateOf(variantOf(base, changes), seed, plan.targetMetric);
    candidates.set(key, candidate);
    return candidate;
  };
}

function warningsOf(prepared: Prepared): string[] {
  return [
    prepared.scenario.objective === undefined &&
      "objective: there is none, so doing nothing may pass for the best play. Add one, or audit a metric that idling cannot win.",
    !hasOneMap(prepared) &&
      "map: it differs from run to run, so camping is not tried. Audit one map to find its safe spots.",
  ].filter((warning) => warning !== false);
}
