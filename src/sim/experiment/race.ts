import { USUAL_ALPHA } from "../stats/intervals.js";
import { amountIn } from "./amounts.js";
import { type Candidate, estimateLead, isRateMetric, meanScore, playUpTo } from "./candidate.js";
import type { Experiment } from "./experiment.js";

export interface RaceRules {
  /** The runs that the race may play in all. */
  readonly budget: number;
  /** The most runs for one candidate. */
  readonly mostRuns: number;
  /** 1 if more of the metric is better, and -1 if less is. */
  readonly sign: 1 | -1;
}

/** The last round is between at most this many. */
const FINALISTS = 3;
/** A candidate that trails the leader at this significance level is dropped, even from the better half. */
const ELIMINATION_ALPHA = 0.001;
/** The first round gives each candidate at least this share of `mostRuns`. */
const LEAST_SHARE = 1 / 40;

/** A lead of up to one point of a rate, or 1% of another metric, is not worth more runs. */
const LEAD_WORTH_RUNS = 0.01;
/** Each round of a tie-break adds `mostRuns`. Four rounds about halve the standard error, and more would do little. */
const MOST_TIE_BREAK_ROUNDS = 4;

interface Standings {
  running: Candidate[];
  /** The candidates that were dropped. Those that lasted longest come first. */
  out: Candidate[];
}

/**
 * Successive halving. Each round takes an equal share of the remaining budget, plays the same seeds on all candidates
 * that are still in, and drops the worse half. Several fields may race at once, and a candidate that is in more than
 * one is played only once. Returns each field in order, the best first.
 */
export async function race(
  experiment: Experiment,
  fields: readonly (readonly Candidate[])[],
  rules: RaceRules,
): Promise<Candidate[][]> {
  const end = experiment.runsPlayed + rules.budget;
  const allStandings = fields.map((field): Standings => ({ running: [...field], out: [] }));
  let open = allStandings.filter(({ running }) => running.length > 1);
  for (let runs = 0; open.length > 0 && !experiment.isInterrupted; ) {
    const running = new Set(open.flatMap((standings) => standings.running));
    const largest = Math.max(...open.map((standings) => standings.running.length));
    const roundsLeft = 1 + Math.max(0, Math.ceil(Math.log2(largest / FINALISTS)));
    const share = Math.floor((end - experiment.runsPlayed) / roundsLeft / running.size);
    runs = Math.min(rules.mostRuns, Math.max(runs + Math.max(1, share), Math.ceil(LEAST_SHARE * rules.mostRuns)));
    await playUpTo(experiment, running, runs);
    const isLast = runs === rules.mostRuns || experiment.runsPlayed >= end;
    open = open.filter((standings) => {
      const isFinal = isLast || standings.running.length <= FINALISTS;
      halve(standings, runs, rules.sign);
      return !isFinal && standings.running.length > 1;
    });
  }
  return allStandings.map(({ running, out }) => [...running, ...out]);
}

function halve(standings: Standings, runs: number, sign: 1 | -1): void {
  // After an interruption, some candidates have had no run.
  const signedScore = (candidate: Candidate): number =>
    candidate.values.length === 0 ? -Number.MAX_VALUE : sign * meanScore(candidate, runs);
  const ranked = standings.running
    .map((candidate) => ({ candidate, score: signedScore(candidate) }))
    .sort((a, b) => b.score - a.score);
  const [leader] = ranked;
  const half = Math.max(FINALISTS, Math.ceil(ranked.length / 2));
  const stays = ({ candidate, score }: (typeof ranked)[number], rank: number): boolean => {
    // A candidate that is level with the leader may be the best, so it stays even if more than half are level.
    if (score === leader.score) return true;
    if (rank >= half) return false;
    const { low, high } = estimateLead(leader.candidate, candidate, runs, ELIMINATION_ALPHA);
    return sign > 0 ? low <= 0 : high >= 0;
  };
  const verdicts = ranked.map(stays);
  const those = (stay: boolean): Candidate[] =>
    ranked.filter((_, rank) => verdicts[rank] === stay).map(({ candidate }) => candidate);
  standings.running = those(true);
  standings.out = [...those(false), ...standings.out];
}

/**
 * Plays the leaders of a race past its `mostRuns`, while the budget lasts and one of them may yet beat the first.
 * Returns them in order, the best first.
 */
export async function breakTie(
  experiment: Experiment,
  leaders: readonly Candidate[],
  { budget, mostRuns, sign }: RaceRules,
): Promise<readonly Candidate[]> {
  const end = experiment.runsPlayed + budget;
  let ranked = leaders;
  for (let round = 0; round < MOST_TIE_BREAK_ROUNDS && !experiment.isInterrupted; round++) {
    const [first] = ranked;
    const played = first.values.length;
    const tied = ranked.filter((other) => other === first || mayBeat(other, first, sign));
    const more = Math.min(mostRuns, Math.floor((end - experiment.runsPlayed) / tied.length));
    if (played < mostRuns || tied.length === 1 || more < 1) break;
    await playUpTo(experiment, tied, played + more);
    tied.sort((a, b) => sign * (meanScore(b) - meanScore(a)));
    ranked = [...tied, ...ranked.filter((other) => !tied.includes(other))];
  }
  return ranked;
}

/** A candidate with fewer runs than the first was dropped earlier, and stays out. */
function mayBeat(other: Candidate, first: Candidate, sign: 1 | -1): boolean {
  const runs = first.values.length;
  if (other.values.length < runs) return false;
  const { low, high } = estimateLead(other, first, runs, USUAL_ALPHA);
  return (sign > 0 ? high : -low) > amountIn(LEAD_WORTH_RUNS, { isRate: isRateMetric(first), mean: meanScore(first) });
}
