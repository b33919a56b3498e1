import { openStream, rollChance } from "../../kernel/random.js";
import { show } from "../../kernel/text.js";
import { type Experiment, fail, variantOf } from "../experiment/experiment.js";
import { traitsOf } from "../experiment/traits.js";
import { drive } from "../explore/drive.js";
import type { Changes } from "../loading/changes.js";
import { builtInName } from "../play/line-up.js";
import type { Prepared } from "../play/prepare.js";
import { LEARNED } from "../policy/bot.js";
import type { Policy } from "../policy/policy.js";
import { everyPlayer } from "../scenario/scenario.js";
import { appraise, newCritic } from "./critic.js";
import { type Decision, isPlain, meanOf, revised, tableOf } from "./decisions.js";
import { decisionsOf, type Episode, playEpisodes, type Training } from "./episodes.js";
import { actionTypeOf, firstPolicy, policyWith } from "./first-policy.js";
import { graderOf } from "./grade.js";
import { withBestHabits, withDetour } from "./habits.js";
import { imitate } from "./imitation.js";
import { improved } from "./improve.js";
import { finished, hasTooMany, sharpened, withinLimit } from "./prune.js";
import { SCOUTING_STEPS, type Scouting, scout } from "./scout.js";
import { emptyVocabulary } from "./vocabulary.js";

// The course of learning: the explorer scouts the game, the bot copies its wins, and then improves by its own runs.
// The figures in this folder are empirical: each did best of a few on the games of `bench:answers -- learn`.

/** The episodes are spread over so many steps, each of which learns from its own batch and those just before it. */
const STEPS = 72;
const BATCHES_KEPT = 5;
const SMALLEST_BATCH = 5;
/** A game with time for more thoughts than this is long, and its habits are searched for first. */
const LONG_GAME_THOUGHTS = 150;
/** After so many in a row, there is little left to learn. */
const ENOUGH_WINS = 100;
/** Thousands of rules are tried at each step, so one must stand far out to be more than chance. */
const LEAST_EVIDENCE = 3.7;
/** So that what the runs do not bear out fades. */
const WEIGHT_DECAY = 0.015;
const LARGEST_DIVERGENCE = 0.06;
const ENTROPY_BONUS = { first: 0.06, last: 0.015 };
/** Detours thin out until this share of the episodes is played. The last steps only settle the weights. */
const DETOURS_UNTIL = 0.4;
const NEW_RULES_UNTIL = 0.9;
const DETOUR_CHANCE = 0.6;
/** Policy gradient can lose its way. If the grade ends this far below its best, the policy of that time is taken. */
const SETBACK = 0.15;
/** A move of the explorer's win that the bot has never got to gets this plain weight, for use in an easier game. */
const UNTRIED_WEIGHT = 2;

/** The changes that put a learned bot with this policy in every player's place. */
export function changesFor(base: Prepared, policy: Policy): Changes {
  return { [`${everyPlayer(base.scenario)}.bot`]: { name: builtInName(base, LEARNED), options: { policy } } };
}

/** The policy that it has after so many runs, or when it is interrupted. */
export async function train(experiment: Experiment, episodes: number): Promise<Policy> {
  const { base, plan } = experiment;
  const { end, pace } = base.scenario;
  for (const { type, hasChoices } of base.rules.ownActions)
    if (!hasChoices)
      experiment.warnings.add(`${show(type)} has no choices, so a learned bot cannot do it. Give it some.`);
  const scouting = await scouted(experiment);
  const training: Training = {
    experiment,
    prepared: variantOf(base, changesFor(base, policyWith(base, []))).prepared,
    grade: graderOf(scouting, end.afterMs),
    roller: { random: openStream(plan.seed, "learn", 0) },
    vocabulary: emptyVocabulary(),
    accepted: new Set(),
    mostEpisodes: episodes,
    episodesPlayed: 0,
    roundsPerMoment: 1,
  };
  const { policy: copy, shown } = imitate(training, await firstPolicy(training, scouting), scouting);
  const start = end.afterMs > LONG_GAME_THOUGHTS * pace.thinkMs ? await withBestHabits(training, copy) : copy;
  const { policy, recent } = await practise(training, start, shown);

  const runs = Math.max(1, recent.length / training.roundsPerMoment);
  const decisions = [...decisionsOf(recent), ...shown];
  const rules = [...new Set(policy.rules.map((rule) => rule.do))].flatMap((verb) => {
    const own = policy.rules.filter((rule) => rule.do === verb);
    const type = actionTypeOf(verb);
    if (!training.accepted.has(type)) {
      const isNeeded = scouting.wins.some(({ types }) => types.includes(type));
      return isNeeded ? sharpened(own.map((rule) => (isPlain(rule) ? { ...rule, weight: UNTRIED_WEIGHT } : rule))) : [];
    }
    const table = tableOf(training.vocabulary, verb, decisions);
    return table.decisions.length > 0 ? finished(table, own, runs) : sharpened(own);
  });
  return { ...policy, rules };
}

async function scouted(experiment: Experiment): Promise<Scouting> {
  const { base: prepared, plan } = experiment;
  const scouting: Scouting = { wins: [], quotas: [] };
  const task = { prepared, metric: plan.targetMetric, ignore: [], seed: plan.seed, budget: SCOUTING_STEPS.inAll };
  const onSteps = (): void => plan.onProgress?.({ runs: experiment.runsPlayed, totalRuns: experiment.expectedRuns });
  const { isInterrupted, failure } = await drive(task, { ...plan, onSteps }, (explorer) => scout(explorer, scouting));
  experiment.isInterrupted ||= isInterrupted;
  if (failure) fail(experiment, failure.error);
  return scouting;
}

/** A policy, and the latest episodes, which were played by it or by the few before it. */
interface Practised {
  readonly policy: Policy;
  readonly recent: readonly Episode[];
}

/** Plays the episodes that are left, and takes a step of policy gradient after each batch. */
async function practise(training: Training, start: Policy, shown: readonly Decision[]): Promise<Practised> {
  const { experiment, vocabulary, roller, accepted } = training;
  const episodes = training.mostEpisodes - training.episodesPlayed;
  const size = Math.max(SMALLEST_BATCH, Math.ceil(episodes / STEPS));
  const { isRate } = traitsOf(experiment.plan.targetMetric, experiment.base);
  const critic = newCritic(roller);
  let [policy, recent, winsInARow]: [Policy, Episode[], number] = [start, [], 0];
  let best: (Practised & { readonly grade: number }) | undefined;
  for (let played = 0; played < episodes && winsInARow < ENOUGH_WINS; played += size) {
    const progress = played / episodes;
    // In a long run, small harms to many decisions add up unseen, so all that disturbs the policy is gentler.
    const gentleness = training.roundsPerMoment ** -1.5;
    const detourChance = gentleness * DETOUR_CHANCE * (1 - progress / DETOURS_UNTIL);
    const batch = await playEpisodes(training, size, (index) => ({
      policy: rollChance(roller, detourChance) ? withDetour(training, policy, recent.at(-1)?.rounds ?? 0) : policy,
      addsNames: index === 0,
    }));
    if (experiment.isInterrupted) break;
    for (const { value } of batch) winsInARow = isRate && value === 1 ? winsInARow + 1 : 0;
    recent = [...recent, ...batch].slice(-BATCHES_KEPT * size);
    const grade = meanOf(recent.map((episode) => episode.grade));
    if (recent.length === BATCHES_KEPT * size && (best === undefined || grade > best.grade))
      best = { policy, recent, grade };
    appraise(critic, recent, batch);
    const decisions = decisionsOf(recent).filter(({ verb }) => accepted.has(actionTypeOf(verb)));
    const lesson = {
      vocabulary,
      roller,
      leastEvidence: LEAST_EVIDENCE,
      mostNewRules: progress < NEW_RULES_UNTIL ? 2 : 0,
      entropyBonus: gentleness * (ENTROPY_BONUS.first + progress * (ENTROPY_BONUS.last - ENTROPY_BONUS.first)),
      decay: gentleness * WEIGHT_DECAY,
      largestDivergence: gentleness * LARGEST_DIVERGENCE,
    };
    policy = revised(policy, vocabulary, decisions, (table, rules) => {
      const next = improved(table, rules, lesson);
      // The explorer's decisions keep the rules for the parts of the game that the bot has not yet reached.
      return hasTooMany(next) ? withinLimit(tableOf(vocabulary, table.verb, [...decisions, ...shown]), next) : next;
    });
  }
  return best && best.grade > meanOf(recent.map(({ grade }) => grade)) + SETBACK ? best : { policy, recent };
}
