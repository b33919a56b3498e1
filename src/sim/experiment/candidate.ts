import { metricNames } from "../play/prepare.js";
import type { Estimate } from "../stats/intervals.js";
import { addToTally, differenceAt, emptyTally, estimateAt, isRate, type Tally } from "../stats/tally.js";
import type { Experiment, Variant } from "./experiment.js";
import { rowsOf } from "./runs.js";
import { traitsOf } from "./traits.js";

/** A variant with its value of one metric in each run so far. Its runs are the first of the series `seed`. */
export interface Candidate extends Variant {
  readonly seed: string;
  readonly metric: string;
  readonly values: (number | boolean)[];
  /** Each run's fingerprint. They are recorded only if the candidate starts with an empty list here. */
  readonly fingerprints?: number[];
  /**
   * For each run, what the game observed and the types of action that were accepted. As with `fingerprints`, the
   * candidate must start with an empty list.
   */
  readonly observations?: (readonly string[])[];
}

export function candidateOf({ prepared, changes }: Variant, seed: string, metric: string): Candidate {
  return { prepared, changes, seed, metric, values: [] };
}

/** Plays more runs of each candidate until it has `runs` of them. */
export async function playUpTo(experiment: Experiment, candidates: Iterable<Candidate>, runs: number): Promise<void> {
  const behind = [...new Set(candidates)].filter(({ values }) => values.length < runs);
  const results = await rowsOf(
    experiment,
    behind.map((variant) => ({
      variant,
      seed: variant.seed,
      first: variant.values.length,
      count: runs - variant.values.length,
      ...(variant.fingerprints && { takesFingerprints: true }),
    })),
  );
  for (const [index, { prepared, metric, values, fingerprints, observations }] of behind.entries()) {
    const column = metricNames(prepared).indexOf(metric);
    for (const row of results[index]) {
      values.push(row.values[column]);
      fingerprints?.push(row.fingerprint as number);
      observations?.push([
        ...row.observed,
        ...Object.keys(row.actions).filter((type) => row.actions[type].accepted > 0),
      ]);
    }
  }
}

export function meanScore({ values }: Candidate, runs = values.length): number {
  return (
    values.slice(0, runs).reduce<number>((sum, value) => sum + Number(value), 0) /
    Math.max(1, Math.min(runs, values.length))
  );
}

export function sharedRuns(candidate: Candidate, other: Candidate): number {
  return Math.min(candidate.values.length, other.values.length);
}

/** The estimate when there is no run to go by. */
export const NO_ESTIMATE: Estimate = { mean: 0, low: Number.NEGATIVE_INFINITY, high: Number.POSITIVE_INFINITY };

/** The candidate's mean over its first `runs` runs, with a confidence interval. */
export function estimateScore(candidate: Candidate, runs: number, alpha: number): Estimate {
  const tally = tallyOf(candidate, candidate, runs);
  return tally.moments.count === 0 ? NO_ESTIMATE : estimateAt(tally, alpha);
}

/** The paired difference, `candidate` minus `other` seed by seed, with a confidence interval. */
export function estimateLead(candidate: Candidate, other: Candidate, runs: number, alpha: number): Estimate {
  const tally = tallyOf(candidate, other, runs);
  return tally.moments.count === 0 ? NO_ESTIMATE : differenceAt(tally, alpha);
}

export function isRateMetric(candidate: Candidate): boolean {
  return isRate(tallyOf(candidate, candidate, candidate.values.length));
}

function tallyOf(candidate: Candidate, other: Candidate, runs: number): Tally {
  const { metric, prepared, values } = candidate;
  const tally = emptyTally(traitsOf(metric, prepared), traitsOf(metric, other.prepared));
  for (let index = 0; index < Math.min(runs, sharedRuns(candidate, other)); index++)
    addToTally(tally, "", values[index], other.values[index]);
  return tally;
}
