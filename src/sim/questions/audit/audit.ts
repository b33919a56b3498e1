import * as z from "zod";
import { check } from "../../../kernel/validate.js";
import { adaptivePlanOf, marginSchema, type SpentAnswer, spentAnswerOf } from "../../experiment/adaptive.js";
import { type Amount, marginIn } from "../../experiment/amounts.js";
import { estimateScore, NO_ESTIMATE } from "../../experiment/candidate.js";
import { runExperiment, type Warned } from "../../experiment/experiment.js";
import type { SimulateOptions } from "../../experiment/options.js";
import type { ExplorationFinding, ExplorationKind } from "../../explore/explorer.js";
import type { Changes } from "../../loading/changes.js";
import { preparedOf } from "../../loading/parse.js";
import { goalMetric } from "../../play/prepare.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type Estimate, USUAL_ALPHA } from "../../stats/intervals.js";
import { exploreWithin, ignoreSchema } from "../explore.js";
import { picksOf } from "../picks.js";
import type { SkippedCheck } from "./checklist.js";
import type { Outcome } from "./checks.js";
import { examine } from "./examine.js";
import type { Finding, Ruling } from "./judge.js";
import { describePlay } from "./plays.js";
import { candidatesOn } from "./survey.js";
import type { Worth } from "./worth.js";

/** What `audit` judges by. */
export interface AuditGoal {
  /**
   * A rate, of which more is better. The default is `"won"` if the scenario has it, `"escaped"` if there is an exit
   * or a ruleset, and otherwise `"survived"`.
   */
  readonly metric?: string;
  /** The greatest difference that counts as none: 0.05, which is 5 points, by default. */
  readonly margin?: Amount;
  /** For the closing exploration: the paths of numbers that may rise for ever, such as `"data.score"`. */
  readonly ignore?: readonly string[];
}

/** The answer of `audit`. */
export interface Audit extends SpentAnswer, Warned {
  readonly question: "audit";
  readonly margin: number;
  /**
   * What the best play loses when one thing is taken away: a value of a pick, an action of the ruleset, a kind of
   * monster, or the monsters' torches.
   */
  readonly worth: readonly Worth[];
  /** The flaws for which there is evidence. */
  readonly findings: readonly Finding[];
  /** The checks that the runs did not decide. */
  readonly unclear: readonly Finding[];
  /** The checks that the scenario surely passes. */
  readonly cleared: readonly Finding[];
  /** The checks that were left out, because they could not have found a flaw. */
  readonly skipped: readonly SkippedCheck[];
  /**
   * The best play that was found, apart from camping, with its metric on fresh seeds. If the game is too easy, this is
   * the best play without items.
   */
  readonly bestPlay: Estimate & { readonly description: string; readonly changes: Changes };
}

const goalSchema = z.strictObject({
  metric: z.string().optional(),
  margin: marginSchema,
  ignore: ignoreSchema,
});

/**
 * The closing exploration gets this many moves for each of `runs`. With fewer, it finds gains and crashes but seldom a
 * dead end.
 */
const STEPS_A_RUN = 50;

const IDLING_WINS =
  "objective: there is none, so doing nothing may pass for the best play. Add one, or audit a metric that idling cannot win.";

/**
 * Finds flaws in a scenario's balance by restricted play: a thing is worth what the best play loses without it. The
 * audit searches picks, bots, their options and places to camp on one set of seeds, and judges on another. It ends with
 * a short exploration.
 *
 * @example
 * const { findings } = await audit(await loadScenario("haunting.yaml"));
 * for (const { message, seed, changes } of findings) console.log(message, seed, changes);
 */
export async function audit(scenario: Scenario, goal: AuditGoal = {}, options: SimulateOptions = {}): Promise<Audit> {
  const prepared = preparedOf(scenario);
  const checked = check(goalSchema, goal, "audit");
  const plan = adaptivePlanOf(
    options,
    prepared,
    "audit",
    checked.metric ?? options.targetMetric ?? goalMetric(prepared),
  );
  const margin = marginIn(checked.margin, { isRate: true, mean: 0 }, "audit");
  const picks = picksOf(prepared);

  return runExperiment(prepared, plan, async (experiment) => {
    if (plan.targetMetric === "survived" && prepared.scenario.objective === undefined)
      experiment.warnings.add(IDLING_WINS);
    const fresh = candidatesOn(experiment, picks, `${plan.seed}:fresh`);
    const criteria = { metric: plan.targetMetric, margin, picks };
    const { best, worth, rulings, skipped } = await examine(experiment, fresh, criteria);
    const explored = await exploreWithin(experiment, checked.ignore, STEPS_A_RUN * plan.runs);
    const those = (wanted: Outcome): Finding[] =>
      [...rulings, ...explored.findings.map(rulingOf)].flatMap(({ outcome, finding }) =>
        outcome === wanted ? finding : [],
      );
    return {
      question: "audit" as const,
      ...spentAnswerOf(experiment, plan.runs),
      margin,
      worth,
      findings: those("found"),
      unclear: those("unclear"),
      cleared: those("cleared"),
      skipped: [...skipped, ...[...explored.unfinished].map(skippedCheckOf)],
      bestPlay: {
        description: describePlay(picks, best),
        changes: fresh(best).changes,
        ...estimateScore(fresh(best), plan.runs, USUAL_ALPHA),
      },
    };
  });
}

function skippedCheckOf([kind, doubt]: [ExplorationKind, string]): SkippedCheck {
  return {
    kind,
    subject: "exploration",
    reason: `There were too few moves to tell ${doubt}. Use explore, which has more.`,
  };
}

function rulingOf(found: ExplorationFinding): Ruling {
  const finding = {
    ...found,
    // The evidence for this finding is its replay, so it has no estimate.
    effect: NO_ESTIMATE,
    seed: String(found.replay.setup.seed),
    changes: {},
  };
  return { outcome: found.certainty === "confirmed" ? "found" : "unclear", finding };
}
