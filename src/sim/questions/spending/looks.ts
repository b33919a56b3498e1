import { RUNS_A_BATCH } from "../playing.js";

/** A point at which a question looks at its runs, and may decide. */
export interface Look {
  readonly runs: number;
  /** The chance, for each claim, that the truth lies beyond one end of the interval. */
  readonly tail: number;
}

/** The chance that a question makes any false claim. */
export const RISK = 0.05;
/** As shares of the most runs. Of 400, the second is just enough to show that a knob which changes no fate is negligible. */
const EARLY_LOOKS = [0.15, 0.3, 0.6];
const FEWEST_RUNS = 40;

/**
 * Up to four looks. Bonferroni's rule shares the risk out among `claims` and
 * among the looks, of which the last gets half.
 */
export function looksOf(mostRuns: number, claims: number): Look[] {
  const early = EARLY_LOOKS.map((share) => RUNS_A_BATCH * Math.round((share * mostRuns) / RUNS_A_BATCH)).filter(
    (runs) => runs >= FEWEST_RUNS,
  );
  const tail = RISK / Math.max(1, claims);
  return [
    ...early.map((runs) => ({ runs, tail: tail / 2 / early.length })),
    { runs: mostRuns, tail: early.length === 0 ? tail : tail / 2 },
  ];
}
