import { runSeed, withBotOptions } from "../batches/batch.js";
import type { Standing } from "../batches/standing.js";
import { type Experiment, unlessItFails } from "../experiment/experiment.js";
import { rowsOf } from "../experiment/runs.js";
import { traitsOf } from "../experiment/traits.js";
import type { Changes } from "../loading/changes.js";
import { builtInName } from "../play/line-up.js";
import { play } from "../play/play.js";
import { metricNames, type Prepared } from "../play/prepare.js";
import type { Run } from "../play/run.js";
import { LEARNED } from "../policy/bot.js";
import { policyOf } from "../policy/policy.js";
import { everyPlayer } from "../scenario/scenario.js";
import type { Grader } from "./grade.js";
import { type Moment, momentOf } from "./moments.js";
import type { Rules } from "./notes.js";

// The runs that a bot learns from. They all go through here, so that each is counted.

export interface Training {
  readonly experiment: Experiment;
  /** The scenario, with a learned bot in every player's place. */
  readonly prepared: Prepared;
  readonly grade: Grader;
  /** The count of the experiment's runs at which the present part of the training must end. */
  lastRun: number;
  seedsUsed: number;
  /** Of the first list in each comparison, which is the best so far. */
  winsInARow: number;
}

/** So that a rule or a condition has to earn its place. A win is worth about 1. */
const PRICE_OF_A_CLAUSE = 0.002;
const STUDY = { runs: 3, moments: 24, momentsARun: 32 };

/** Those that put a learned bot with these rules in every player's place. */
export function changesFor(base: Prepared, rules: Rules): Changes {
  const bot = { name: builtInName(base, LEARNED), options: { policy: policyOf(base.rules.name, rules) } };
  return { [`${everyPlayer(base.scenario)}.bot`]: bot };
}

/**
 * Each list's grade on each of the same seeds: new ones, unless `first` says where they begin. Nothing if the runs that
 * are left would not do, or on an interruption.
 */
export async function gradesOf(
  training: Training,
  lists: readonly Rules[],
  count: number,
  first = training.seedsUsed,
): Promise<number[][] | undefined> {
  const { experiment, prepared, grade } = training;
  const { base, plan } = experiment;
  if (experiment.runsPlayed + lists.length * count > training.lastRun) return undefined;
  training.seedsUsed = Math.max(training.seedsUsed, first + count);
  const requests = lists.map((rules) => ({
    variant: { prepared, changes: changesFor(base, rules) },
    botOptions: { policy: policyOf(base.rules.name, rules) },
    seed: `${plan.seed}:learn`,
    first,
    count,
    takesStandings: true,
  }));
  const rows = await rowsOf(experiment, requests);
  if (experiment.isInterrupted) return undefined;
  const place = metricNames(base).indexOf(plan.targetMetric);
  // A count or a score can always be higher.
  const top = traitsOf(plan.targetMetric, base).isRate ? 1 : true;
  for (const { values } of rows[0]) training.winsInARow = values[place] === top ? training.winsInARow + 1 : 0;
  return lists.map((rules, index) => {
    const price = rules.reduce((sum, { when = [] }) => sum + (1 + when.length) * PRICE_OF_A_CLAUSE, 0);
    return rows[index].map(({ values, standing }) => grade(Number(values[place]), standing as Standing) - price);
  });
}

/** Plays the rules in this thread, and keeps moments from all through each run. */
export function study(training: Training, rules: Rules): Moment[] {
  const { experiment } = training;
  const { seed, timeoutMs } = experiment.plan;
  const prepared = withBotOptions(training.prepared, { policy: policyOf(training.prepared.rules.name, rules) });
  const moments: Moment[] = [];
  for (let runs = 0; runs < STUDY.runs && moments.length < STUDY.moments; runs++) {
    if (experiment.isInterrupted || experiment.runsPlayed >= training.lastRun) break;
    let [kept, rounds, stride]: [Moment[], number, number] = [[], 0, 1];
    const beforeRound = (run: Run): void => {
      const alive = run.players.filter(({ fate }) => fate === "alive");
      if (rounds++ % stride === 0) kept.push(momentOf(run, alive[kept.length % alive.length]));
      // Nobody knows how long a run will be, so it thins out what it has, and looks half as often from then on.
      if (kept.length === STUDY.momentsARun) [kept, stride] = [kept.filter((_, index) => index % 2 === 0), 2 * stride];
    };
    const runsSeed = runSeed(`${seed}:learn`, training.seedsUsed++);
    if (unlessItFails(experiment, () => play(prepared, runsSeed, { timeoutMs, beforeRound }))) experiment.runsPlayed++;
    moments.push(...kept);
  }
  return moments;
}
