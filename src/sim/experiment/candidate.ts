import { metricNames } from "../play/prepare.js";
import type { Estimate } from "../stats/intervals.js";
import { addToTally, differenceAt, emptyTally, estimateAt, isRate, type Tally } from "../stats/tally.js";
import type { Experiment, Variant } from "./experiment.js";
import { rowsOf } from "./runs.js";
import { traitsOf } from "./traits.js";

/** A variant with what it has scored so far, on the first seeds of one series. */
export interface Candidate extends Variant {
  readonly seed: string;
  readonly metric: string;
  readonly values: (number | boolean)[];
  /** Only if they were asked for. */
  readonly fingerprints?: number[];
  /** Only if they were asked for: for each run, what the game observed, and each type of action that was accepted. */
  readonly facts?: (readonly string[])[];
}

export function candidateOf({ prepared, changes }: Variant, seed: string, metric: string): Candidate {
  return { prepared, changes, seed, metric, values: [] };
}

/** Brings each candidate up to so many runs. */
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
  for (const [index, { prepared, metric, values, fingerprints, facts }] of behind.entries()) {
    const place = metricNames(prepared).indexOf(metric);
    for (const row of results[index]) {
      values.push(row.values[place]);
      fingerprints?.push(row.fingerprint as number);
      facts?.push([...row.observed, ...Object.keys(row.actions).filter((type) => row.actions[type].accepted > 0)]);
    }
  }
}

export function meanOf({ values }: Candidate, runs = values.length): number {
  return (
    values.slice(0, runs).reduce<number>((sum, value) => sum + Number(value), 0) /
    Math.max(1, Math.min(runs, values.length))
  );
}

export function sharedRuns(candidate: Candidate, other: Candidate): number {
  return Math.min(candidate.values.length, other.values.length);
}

export const UNKNOWN: Estimate = { mean: 0, low: Number.NEGATIVE_INFINITY, high: Number.POSITIVE_INFINITY };

/** The candidate's mean over its first `runs`, with an interval that has this `tail`. */
export function scoreOf(candidate: Candidate, runs: number, tail: number): Estimate {
  const tally = tallyOf(candidate, candidate, runs);
  return tally.moments.count === 0 ? UNKNOWN : estimateAt(tally, tail);
}

/** The first less the second, seed by seed. */
export function leadOf(candidate: Candidate, other: Candidate, runs: number, tail: number): Estimate {
  const tally = tallyOf(candidate, other, runs);
  return tally.moments.count === 0 ? UNKNOWN : differenceAt(tally, tail);
}

export function hasRate(candidate: Candidate): boolean {
  return isRate(tallyOf(candidate, candidate, candidate.values.length));
}

function tallyOf(candidate: Candidate, other: Candidate, runs: number): Tally {
  const { metric, prepared, values } = candidate;
  const tally = emptyTally(traitsOf(metric, prepared), traitsOf(metric, other.prepared));
  for (let index = 0; index < Math.min(runs, sharedRuns(candidate, other)); index++)
    addToTally(tally, "", values[index], other.values[index]);
  return tally;
}
