import { setImmediate } from "node:timers/promises";
import type { Roller } from "../../kernel/random.js";
import { runSeed } from "../batches/batch.js";
import type { Bot } from "../bots/bot.js";
import { type Experiment, unlessItFails } from "../experiment/experiment.js";
import { play } from "../play/play.js";
import { metricNames, type Prepared } from "../play/prepare.js";
import type { Run } from "../play/run.js";
import { chancesOf, drawIndex, type Memory, think } from "../policy/bot.js";
import type { Policy } from "../policy/policy.js";
import { type Decision, meanOf, recordDecision } from "./decisions.js";
import type { Grader } from "./grade.js";
import { standingOf } from "./standing.js";
import { addNames, type Vocabulary } from "./vocabulary.js";

// Plays the runs that a bot learns from, and records some rounds of each. They are played in this thread, because a
// record is too large to send between threads.

export interface Training {
  readonly experiment: Experiment;
  /** The scenario, with a learned bot in every player's place. */
  readonly prepared: Prepared;
  readonly grade: Grader;
  readonly roller: Roller;
  readonly vocabulary: Vocabulary;
  /** The types of the actions that the game has accepted. */
  readonly accepted: Set<string>;
  readonly mostEpisodes: number;
  episodesPlayed: number;
  /** One round in so many is recorded, so that a long run costs no more to learn from than a short one. */
  roundsPerMoment: number;
}

/** A recorded round. */
export interface Moment {
  /** What the run would be worth if it ended here without a win. */
  readonly grade: number;
  readonly decisions: Decision[];
}

export interface Episode {
  readonly moments: readonly Moment[];
  readonly rounds: number;
  /** The value of the metric that is learned. */
  readonly value: number;
  readonly grade: number;
}

export interface EpisodePlan {
  readonly policy: Policy;
  /** Whether the recorded views are searched for new senses. */
  readonly addsNames?: boolean;
  /** Whether only the run's end matters. */
  readonly isUnrecorded?: boolean;
  readonly onMoment?: (run: Run) => void;
}

const USUAL_MOMENTS = 40;
/** A run that is far longer than those before it is recorded no further than this. */
const MOST_MOMENTS = 256;

/** It plays fewer if the episodes run out, or if the question is interrupted. */
export async function playEpisodes(
  training: Training,
  count: number,
  planOf: (index: number) => EpisodePlan,
): Promise<Episode[]> {
  const { experiment } = training;
  const { signal, onProgress } = experiment.plan;
  const episodes: Episode[] = [];
  while (episodes.length < count && training.episodesPlayed < training.mostEpisodes) {
    await setImmediate();
    experiment.isInterrupted ||= signal?.aborted === true;
    if (experiment.isInterrupted) break;
    const episode = unlessItFails(experiment, () => playEpisode(training, planOf(episodes.length)));
    if (episode === undefined) break;
    episodes.push(episode);
    training.episodesPlayed++;
    experiment.runsPlayed++;
    onProgress?.({ runs: experiment.runsPlayed, totalRuns: experiment.expectedRuns });
  }
  if (episodes.length > 0)
    training.roundsPerMoment = Math.max(1, Math.round(meanOf(episodes.map(({ rounds }) => rounds)) / USUAL_MOMENTS));
  return episodes;
}

export function decisionsOf(episodes: readonly Episode[]): Decision[] {
  return episodes.flatMap(({ moments }) => moments.flatMap(({ decisions }) => decisions));
}

function playEpisode(training: Training, { policy, addsNames, isUnrecorded, onMoment }: EpisodePlan): Episode {
  const { prepared, grade, vocabulary, accepted, episodesPlayed, roundsPerMoment } = training;
  const { seed, timeoutMs, targetMetric } = training.experiment.plan;
  let moments: Moment[] = [];
  let moment: Moment | undefined;
  let rounds = 0;
  const beforeRound = (run: Run): void => {
    // A run that has hung is played once more from its start.
    if (run.state.timeMs === 0) [moments, rounds] = [[], 0];
    const isDue = (rounds++ + episodesPlayed) % roundsPerMoment === 0 && moments.length < MOST_MOMENTS;
    moment = isDue && !isUnrecorded ? { grade: grade(0, standingOf(run)), decisions: [] } : undefined;
    if (moment === undefined) return;
    moments.push(moment);
    onMoment?.(run);
  };
  const bot: Bot<Memory> = (view, memory, random, context) =>
    think(policy, view, memory, context, (verb, standpoint, options) => {
      const chances = chancesOf(policy, verb, standpoint, options);
      const chosen = drawIndex(chances, random());
      if (moment && addsNames) addNames(vocabulary, verb, standpoint, options);
      moment?.decisions.push(recordDecision(vocabulary, verb, standpoint, options, chosen, chances[chosen]));
      return options[chosen - 1];
    });

  const bots = prepared.bots.map((steering) => ({ ...steering, think: bot as Bot }));
  const run = play({ ...prepared, bots }, runSeed(`${seed}:learn`, episodesPlayed), { timeoutMs, beforeRound });
  for (const action of run.actions) if ("paced" in action) accepted.add(action.type);
  const value = Number(run.values[metricNames(prepared).indexOf(targetMetric)]);
  return { moments, rounds, value, grade: grade(value, standingOf({ ...run, ...run.record })) };
}
