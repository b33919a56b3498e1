import { show } from "../../../kernel/text.js";
import { planAnalyses } from "../../experiment/adaptive.js";
import { inputError } from "../../experiment/amounts.js";
import { type Candidate, isRateMetric, playUpTo } from "../../experiment/candidate.js";
import type { Experiment } from "../../experiment/experiment.js";
import { RUNS_A_BATCH } from "../../experiment/runs.js";
import { HURT } from "../../play/game.js";
import { expectBots } from "../../play/line-up.js";
import { isList } from "../picks.js";
import { Checklist, type SkippedCheck } from "./checklist.js";
import { type Check, type Criteria, safeSpot, skillGap, tooEasy, tooHard, uselessAction } from "./checks.js";
import { judge, type Ruling } from "./judge.js";
import { firstPlays, type Play } from "./plays.js";
import { ownStrategy } from "./strategies.js";
import { bestCamping, bestOf, bestPlay, bestRival, type Candidates, openSurvey, type Survey } from "./survey.js";
import {
  dominanceCheck,
  mayDominate,
  type SurveyedValue,
  surveyValues,
  uselessnessCheck,
  whyUntested,
} from "./values.js";
import { forbidding, measureWorth, shareUsing, type Worth } from "./worth.js";

// The stages of an audit: search for the best plays, measure each thing's worth, and then rule on each check or skip
// it.

interface Examination {
  readonly best: Play;
  readonly worth: readonly Worth[];
  readonly rulings: readonly Ruling[];
  readonly skipped: readonly SkippedCheck[];
}

/**
 * An action that the best play uses in less than this share of its runs cannot be worth much whatever it does, so it is
 * not judged.
 */
const LEAST_USE = 0.1;
/** `tooEasy` can be proved by any of three claims, so it adds two to the count for the Bonferroni correction. */
const FURTHER_CLAIMS = 2;
/** The searches take about this many times `runs`, and each check about once more. Only the progress uses it. */
const GUESSED_SEARCH = 8;

const INTERRUPTED = "The search for the best play was interrupted.";
const TOO_EASY = "The game is too easy for it to show.";
const TOO_HARD = "The game is too hard for it to show.";

export async function examine(experiment: Experiment, fresh: Candidates, criteria: Criteria): Promise<Examination> {
  const { base, plan } = experiment;
  const checklist = new Checklist(base, criteria);
  experiment.expectedRuns = plan.runs * (GUESSED_SEARCH + checklist.size);
  const analyses = planAnalyses(plan.runs, checklist.size + FURTHER_CLAIMS);
  const rule = (checks: readonly Check[]): Promise<Ruling[]> => judge(experiment, fresh, checks, analyses);

  const survey = await openSurvey(experiment, criteria.picks);
  // A scenario without a bot can be audited only if some other bot is there to play it.
  if (survey.strategies.length === 0) expectBots(base.scenario);
  await expectRate(experiment, survey.candidates({ strategy: survey.strategies[0], choices: [] }));
  const hasLists = criteria.picks.some(isList);
  const bare = hasLists ? (await bestOf(survey, [firstPlays(survey, true)]))[0] : await bestPlay(survey);
  const camp = await bestCamping(survey);
  if (experiment.isInterrupted) return { best: bare, worth: [], ...checklist.close([], INTERRUPTED) };
  const camping = typeof camp === "string" ? undefined : camp;
  if (typeof camp === "string") checklist.skip("safeSpot", "camping", camp);

  // If the game is won without items, all items look alike. Roles can still be told apart, since one of them may be why
  // it is won.
  const [ease] = await rule([tooEasy(criteria, bare, camping)]);
  const isTrivial = ease.outcome === "found" && criteria.picks.every(isList);
  const best = hasLists && !isTrivial ? await bestPlay(survey) : bare;
  const values = isTrivial ? [] : await surveyValues(survey, best);
  const skill = await skillChecks(survey, criteria, best, checklist);
  if (experiment.isInterrupted) return { best, worth: [], ...checklist.close(found([ease]), INTERRUPTED) };

  const worth = await measureWorth(experiment, fresh, best, values);
  if (isTrivial) return { best, worth, ...checklist.close([ease, ...found(await rule(skill))], TOO_EASY) };
  const [easy, hard] = await rule([
    tooEasy(criteria, bare, camping, { play: best, wasAnyHurt: experiment.observed.has(HURT) }),
    tooHard(criteria, best, camping),
  ]);
  if (hard.outcome === "found") return { best, worth, ...checklist.close([hard], TOO_HARD) };

  for (const { type } of experiment.isInterrupted ? [] : base.rules.ownActions) {
    const reason = whyUnused(experiment, type, shareUsing(fresh, best, type));
    checklist.skip("uselessAction", type, reason ?? (easy.outcome === "found" ? TOO_EASY : undefined));
  }
  const checks = [
    ...(camping ? [safeSpot(criteria, camping, best)] : []),
    ...values
      .filter((value) => mayDominate(criteria.picks, value))
      .map((value) => dominanceCheck(criteria, value, values, worth)),
    ...values.map((value) => uselessnessCheck(survey, criteria, value)),
    ...base.rules.ownActions.map(({ type }) => uselessAction(criteria, type, best, forbidding(base, best, type))),
    ...skill,
  ];
  const rulings = await rule(checks.filter((check) => checklist.isOpen(check)));
  for (const value of values.filter((each) => !hasUse(each, rulings))) {
    const reason = experiment.isInterrupted ? INTERRUPTED : whyUntested(survey, fresh, value);
    checklist.skip("dominantItem", value.subject, reason);
    checklist.skip("uselessItem", value.subject, reason);
  }
  return { best, worth, ...checklist.close([easy, hard, ...rulings], INTERRUPTED) };
}

function found(rulings: readonly Ruling[]): Ruling[] {
  return rulings.filter(({ outcome }) => outcome === "found");
}

function hasUse(value: SurveyedValue, rulings: readonly Ruling[]): boolean {
  return rulings.some(
    ({ outcome, finding: { kind, subject } }) =>
      outcome === "cleared" && kind === "uselessItem" && subject === value.subject,
  );
}

async function skillChecks(survey: Survey, criteria: Criteria, best: Play, checklist: Checklist): Promise<Check[]> {
  if (ownStrategy(survey.experiment.base) === undefined) return [];
  const [own] = survey.strategies;
  const rival = await bestRival(survey, own, best);
  if (rival) return [skillGap(criteria, { strategy: own, choices: [] }, rival)];
  checklist.skip("skillGap", own.botName, "It has no rival. Give it options, or export another bot.");
  return [];
}

function whyUnused({ coverage }: Experiment, type: string, share: number): string | undefined {
  if (share >= LEAST_USE) return undefined;
  if (!coverage.get(type)?.accepted) return "No bot used it.";
  return share === 0 ? "The best play never uses it." : "The best play uses it in under a tenth of its runs.";
}

/** Plays one batch first, since only runs show whether a module's metric gives true or false. */
async function expectRate(experiment: Experiment, candidate: Candidate): Promise<void> {
  await playUpTo(experiment, [candidate], Math.min(RUNS_A_BATCH, experiment.plan.runs));
  if (isRateMetric(candidate)) return;
  const message = `${show(candidate.metric)} is not a rate. Use one such as "won" or "escaped", or one of yours that gives true or false.`;
  throw inputError("audit", ["metric"], message);
}
