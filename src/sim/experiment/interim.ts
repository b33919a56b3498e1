import { RUNS_A_BATCH } from "./runs.js";

/** An interim analysis: a point at which a question looks at its runs so far, and may decide. */
export interface Interim {
  readonly runs: number;
  /** The chance, for each claim, that the truth lies beyond one end of the interval. */
  readonly tail: number;
}

/** The chance that a question makes any false claim. */
export const RISK = 0.05;
/** As shares of the most runs. Of 400, the second is just enough to show that a knob which changes no fate is negligible. */
const EARLY_SHARES = [0.15, 0.3, 0.6];
const FEWEST_RUNS = 40;

/**
 * Up to four. Bonferroni's rule shares the risk out among `claims` and among the analyses, of which the last gets half.
 */
export function interimsOf(mostRuns: number, claims: number): Interim[] {
  const early = EARLY_SHARES.map((share) => RUNS_A_BATCH * Math.round((share * mostRuns) / RUNS_A_BATCH)).filter(
    (runs) => runs >= FEWEST_RUNS,
  );
  const tail = RISK / Math.max(1, claims);
  return [
    ...early.map((runs) => ({ runs, tail: tail / 2 / early.length })),
    { runs: mostRuns, tail: early.length === 0 ? tail : tail / 2 },
  ];
}
