import { show } from "../../../kernel/text.js";
import { faultsError } from "../../../kernel/validate.js";
import { type Candidate, hasRate, playUpTo } from "../../experiment/candidate.js";
import type { Experiment } from "../../experiment/experiment.js";
import { interimsOf } from "../../experiment/interim.js";
import { RUNS_A_BATCH } from "../../experiment/runs.js";
import { HURT } from "../../play/game.js";
import { expectBots } from "../../play/line-up.js";
import { isList } from "../picks.js";
import { Agenda, type SkippedCheck } from "./agenda.js";
import { type Check, safeSpot, skillGap, type Terms, tooEasy, tooHard, uselessAction } from "./checks.js";
import { judge, type Ruling } from "./judge.js";
import { firstPlays, type Play } from "./plays.js";
import { ownStrategy, type Strategy } from "./strategies.js";
import { bestCamping, bestOf, bestPlay, bestRival, type Candidates, openSurvey, type Survey } from "./survey.js";
import {
  dominanceCheck,
  mayDominate,
  type SurveyedValue,
  surveyValues,
  uselessnessCheck,
  whyUntested,
} from "./values.js";
import { forbidding, shareUsing, type Worth, weigh } from "./worth.js";

// The course of an audit: the searches, the worth of each thing, and then a ruling on each check or a reason to skip it.

export interface Examination {
  readonly best: Play;
  readonly worth: readonly Worth[];
  readonly rulings: readonly Ruling[];
  readonly skipped: readonly SkippedCheck[];
}

/** An action that the best play uses in a smaller share of its runs cannot be worth much, whatever it does. */
const LEAST_USE = 0.1;
/** `tooEasy` can be found in three ways, and each may be wrong. */
const FURTHER_CLAIMS = 2;
/** About how many times `runs` the searches take, for the progress. Each check adds one more. */
const GUESSED_SEARCH = 8;

const INTERRUPTED = "The search for the best play was interrupted.";
const TOO_EASY = "The game is too easy for it to show.";
const TOO_HARD = "The game is too hard for it to show.";
const NOT_LEARNED =
  "Only a learned bot played, and it hardly ever wins. That may be its fault: write a bot, or learn in an easier version.";

export async function examine(
  experiment: Experiment,
  fresh: Candidates,
  terms: Terms,
  learned: Strategy | undefined,
): Promise<Examination> {
  const { base, plan } = experiment;
  const agenda = new Agenda(base, terms);
  experiment.expectedRuns = experiment.runsPlayed + plan.runs * (GUESSED_SEARCH + agenda.size);
  const interims = interimsOf(plan.runs, agenda.size + FURTHER_CLAIMS);
  const rule = (checks: readonly Check[]): Promise<Ruling[]> => judge(experiment, fresh, checks, interims);

  const survey = await openSurvey(experiment, terms.picks, learned);
  // A scenario without a bot can be audited only if some other bot is there to play it.
  if (survey.strategies.length === 0) expectBots(base.scenario);
  await expectRate(experiment, survey.candidates({ strategy: survey.strategies[0], choices: [] }));
  const hasLists = terms.picks.some(isList);
  const bare = hasLists ? (await bestOf(survey, [firstPlays(survey, true)]))[0] : await bestPlay(survey);
  const camp = await bestCamping(survey);
  if (experiment.isInterrupted) return { best: bare, worth: [], ...agenda.close([], INTERRUPTED) };
  const camping = typeof camp === "string" ? undefined : camp;
  if (typeof camp === "string") agenda.skip("safeSpot", "camping", camp);

  // If it is won without items, no item can be told from another. Roles still can, since one may be why it is won.
  const [ease] = await rule([tooEasy(terms, bare, camping)]);
  const isTrivial = ease.outcome === "found" && terms.picks.every(isList);
  const best = hasLists && !isTrivial ? await bestPlay(survey) : bare;
  const values = isTrivial ? [] : await surveyValues(survey, best);
  const skill = await skillChecks(survey, terms, best, agenda);
  if (experiment.isInterrupted) return { best, worth: [], ...agenda.close(found([ease]), INTERRUPTED) };

  const worth = await weigh(experiment, fresh, best, values);
  if (isTrivial) return { best, worth, ...agenda.close([ease, ...found(await rule(skill))], TOO_EASY) };
  const [easy, hard] = await rule([
    tooEasy(terms, bare, camping, { play: best, wasAnyHurt: experiment.observed.has(HURT) }),
    tooHard(terms, best, camping),
  ]);
  const isOnlyLearned = survey.strategies.every(({ policy }) => policy !== undefined);
  if (hard.outcome === "found")
    return { best, worth, ...(isOnlyLearned ? agenda.close([], NOT_LEARNED) : agenda.close([hard], TOO_HARD)) };

  for (const { type } of experiment.isInterrupted ? [] : base.rules.ownActions) {
    const reason = whyUnused(experiment, type, shareUsing(fresh, best, type));
    agenda.skip("uselessAction", type, reason ?? (easy.outcome === "found" ? TOO_EASY : undefined));
  }
  const checks = [
    ...(camping ? [safeSpot(terms, camping, best)] : []),
    ...values
      .filter((value) => mayDominate(terms.picks, value))
      .map((value) => dominanceCheck(terms, value, values, worth)),
    ...values.map((value) => uselessnessCheck(survey, terms, value)),
    ...base.rules.ownActions.map(({ type }) => uselessAction(terms, type, best, forbidding(base, best, type))),
    ...skill,
  ];
  const rulings = await rule(checks.filter((check) => agenda.isOpen(check)));
  for (const value of values.filter((each) => !hasUse(each, rulings))) {
    const reason = experiment.isInterrupted ? INTERRUPTED : whyUntested(survey, fresh, value);
    agenda.skip("dominantItem", value.subject, reason);
    agenda.skip("uselessItem", value.subject, reason);
  }
  return { best, worth, ...agenda.close([easy, hard, ...rulings], INTERRUPTED) };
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

async function skillChecks(survey: Survey, terms: Terms, best: Play, agenda: Agenda): Promise<Check[]> {
  if (ownStrategy(survey.experiment.base) === undefined) return [];
  const [own] = survey.strategies;
  const rival = await bestRival(survey, own, best);
  if (rival) return [skillGap(terms, { strategy: own, choices: [] }, rival)];
  agenda.skip("skillGap", own.botName, "It has no rival. Give it options, or export another bot.");
  return [];
}

function whyUnused({ coverage }: Experiment, type: string, share: number): string | undefined {
  if (share >= LEAST_USE) return undefined;
  if (!coverage.get(type)?.accepted) return "No bot used it.";
  return share === 0 ? "The best play never uses it." : "The best play uses it in under a tenth of its runs.";
}

/** Only its runs show whether a module's metric gives true or false. */
async function expectRate(experiment: Experiment, candidate: Candidate): Promise<void> {
  await playUpTo(experiment, [candidate], Math.min(RUNS_A_BATCH, experiment.plan.runs));
  if (hasRate(candidate)) return;
  const message = `${show(candidate.metric)} is not a rate. Use one such as "won" or "escaped", or one of yours that gives true or false.`;
  throw faultsError("invalidInput", "audit", [{ path: ["metric"], message }]);
}
