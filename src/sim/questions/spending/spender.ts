import { WardlightError } from "../../../index.js";
import { errorOf, type Failure, type Row, runSeed } from "../../batches/batch.js";
import { describeChanges } from "../../loading/changes.js";
import { countRun, type Inquiry, type Variant } from "../inquiry.js";
import { RUNS_A_BATCH, resultsOf, type VariantBatch } from "../playing.js";

/** Plays the runs that a question decides on. Its choices rest on results alone, so they are the same on any threads. */
export interface Spender {
  readonly inquiry: Inquiry;
  /** The question's guess at all the runs that it will play, for its progress. */
  expectedRuns: number;
  /** By an abort or a failure. From then on nothing is played. */
  isInterrupted: boolean;
}

/** Some seeds of one variant. */
export interface RunRequest {
  readonly variant: Variant;
  readonly seed: string;
  readonly first: number;
  readonly count: number;
  readonly takesFingerprints?: boolean;
}

const LONGEST_CHANGES_TOLD = 200;

export function openSpender(inquiry: Inquiry, expectedRuns: number): Spender {
  return { inquiry, expectedRuns, isInterrupted: false };
}

/** The rows of each request. After an interruption some have fewer than were asked for, or none. */
export async function spend(spender: Spender, requests: readonly RunRequest[]): Promise<Row[][]> {
  const { inquiry } = spender;
  const rows = requests.map((): Row[] => []);
  const goal = requests.reduce((sum, { count }) => sum + count, inquiry.runsPlayed);
  if (spender.isInterrupted) return rows;
  try {
    for await (const [{ variant, batch, index }, result] of resultsOf(inquiry, batchesOf(requests))) {
      for (const [offset, row] of result.rows.entries()) {
        rows[index].push(row);
        countRun(inquiry, variant, runSeed(batch.seed, batch.first + offset), row);
      }
      if (result.failure) throw failureOf(variant, result.failure);
      inquiry.plan.onProgress?.({
        runs: inquiry.runsPlayed,
        totalRuns: Math.max(goal, Math.round(spender.expectedRuns)),
      });
    }
  } catch (error) {
    inquiry.failure = { error };
  }
  spender.isInterrupted = inquiry.runsPlayed < goal || inquiry.failure !== undefined;
  return rows;
}

/** Brings the progress to its end, since the guess is seldom right. */
export function finish({ inquiry, isInterrupted }: Spender): {
  readonly interrupted: boolean;
  readonly runsPlayed: number;
} {
  const { runsPlayed, plan } = inquiry;
  try {
    if (!isInterrupted) plan.onProgress?.({ runs: runsPlayed, totalRuns: runsPlayed });
  } catch (error) {
    inquiry.failure = { error };
  }
  return { interrupted: isInterrupted || inquiry.failure !== undefined, runsPlayed };
}

/** A batch of each in turn, so that an interruption leaves them about level. */
function* batchesOf(requests: readonly RunRequest[]): Generator<VariantBatch & { readonly index: number }> {
  const longest = requests.reduce((most, { count }) => Math.max(most, count), 0);
  for (let done = 0; done < longest; done += RUNS_A_BATCH) {
    for (const [index, { variant, first, count, ...fields }] of requests.entries()) {
      if (done >= count) continue;
      yield {
        variant,
        index,
        batch: { ...fields, first: first + done, count: Math.min(RUNS_A_BATCH, count - done), samplesLight: false },
      };
    }
  }
}

/** The user did not choose the variant, so its seed alone would not bring the failure back. */
function failureOf({ changes }: Variant, failure: Failure): WardlightError {
  const error = errorOf(failure);
  const told = describeChanges(changes);
  if (told === "") return error;
  const brief = told.length > LONGEST_CHANGES_TOLD ? `${told.slice(0, LONGEST_CHANGES_TOLD)}…` : told;
  return new WardlightError(error.code, `with ${brief}: ${error.message}`, error.faults, { cause: error.cause });
}
