import { amountIn } from "./amounts.js";
import { type Candidate, hasRate, leadOf, meanOf, playUpTo } from "./candidate.js";
import type { Experiment } from "./experiment.js";
import type { RaceRules } from "./race.js";

/** A lead of one point, or of a hundredth of another metric, is not worth more runs. */
const LEAD_WORTH_RUNS = 0.01;
const TAIL = 0.025;
/** Each round adds `mostRuns`, so a few rounds halve the noise and more would do little. */
const MOST_ROUNDS = 4;

/**
 * Plays the leaders of a race past its `mostRuns`, while the budget lasts and one of them may yet be worth more than
 * the first. It gives them in order, the best first.
 */
export async function breakTie(
  experiment: Experiment,
  leaders: readonly Candidate[],
  { budget, mostRuns, sign }: RaceRules,
): Promise<readonly Candidate[]> {
  const end = experiment.runsPlayed + budget;
  let ranked = leaders;
  for (let round = 0; round < MOST_ROUNDS && !experiment.isInterrupted; round++) {
    const [first] = ranked;
    const played = first.values.length;
    const tied = ranked.filter((other) => other === first || mayBeat(other, first, sign));
    const more = Math.min(mostRuns, Math.floor((end - experiment.runsPlayed) / tied.length));
    if (played < mostRuns || tied.length === 1 || more < 1) break;
    await playUpTo(experiment, tied, played + more);
    tied.sort((a, b) => sign * (meanOf(b) - meanOf(a)));
    ranked = [...tied, ...ranked.filter((other) => !tied.includes(other))];
  }
  return ranked;
}

/** One that has had fewer runs was dropped before, and stays out. */
function mayBeat(other: Candidate, first: Candidate, sign: 1 | -1): boolean {
  const runs = first.values.length;
  if (other.values.length < runs) return false;
  const { low, high } = leadOf(other, first, runs, TAIL);
  return (sign > 0 ? high : -low) > amountIn(LEAD_WORTH_RUNS, { isRate: hasRate(first), mean: meanOf(first) });
}
