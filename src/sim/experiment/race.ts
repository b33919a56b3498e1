import { type Candidate, leadOf, meanOf, playUpTo } from "./candidate.js";
import type { Experiment } from "./experiment.js";

export interface RaceRules {
  /** The runs that the race may play in all. */
  readonly budget: number;
  /** The most for one candidate. */
  readonly mostRuns: number;
  /** 1 if more of the metric is better, and -1 if less is. */
  readonly sign: 1 | -1;
}

/** The last round is between at most this many. */
const FINALISTS = 3;
/** One that is behind the leader with this tail is out, whatever its place. */
const LOSER_TAIL = 0.001;
/** The first round gives each candidate at least this share of the most that one may have. */
const LEAST_SHARE = 1 / 40;

interface Standings {
  running: Candidate[];
  /** Those that lasted longest come first. */
  out: Candidate[];
}

/**
 * Successive halving. Each round has an equal share of what is left of the budget, plays the same seeds on all that
 * are still in, and drops the worse half. Several fields may race at once, and a candidate that is in more than one
 * is played once for all. It gives each field in order, the best first.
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
  // After an interruption, some have had no run.
  const scoreOf = (candidate: Candidate): number =>
    candidate.values.length === 0 ? -Number.MAX_VALUE : sign * meanOf(candidate, runs);
  const ranked = standings.running
    .map((candidate) => ({ candidate, score: scoreOf(candidate) }))
    .sort((a, b) => b.score - a.score);
  const [leader] = ranked;
  const half = Math.max(FINALISTS, Math.ceil(ranked.length / 2));
  const stays = ({ candidate, score }: (typeof ranked)[number], place: number): boolean => {
    // Nothing yet tells those that are level with the leader apart, and any of them may be the best.
    if (score === leader.score) return true;
    if (place >= half) return false;
    const { low, high } = leadOf(leader.candidate, candidate, runs, LOSER_TAIL);
    return sign > 0 ? low <= 0 : high >= 0;
  };
  const verdicts = ranked.map(stays);
  const those = (stay: boolean): Candidate[] =>
    ranked.filter((_, place) => verdicts[place] === stay).map(({ candidate }) => candidate);
  standings.running = those(true);
  standings.out = [...those(false), ...standings.out];
}
