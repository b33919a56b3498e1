import { WardlightError } from "../../index.js";
import { type Batch, type BatchResult, errorOf, type Failure, type Row, runSeed } from "../batches/batch.js";
import { inOrder } from "../batches/executor.js";
import { describeChanges } from "../loading/changes.js";
import { countRun, type Experiment, fail, type Variant } from "./experiment.js";

// Every question plays its runs through this file. Results are taken in a fixed order and never by who finishes first,
// so an answer is the same on any number of threads.

/** This does not depend on the number of workers, so that a question always decides after the same run. */
export const RUNS_A_BATCH = 10;
const LONGEST_DESCRIPTION = 200;

/** Asks for a range of runs of one variant. */
interface RunRequest extends Omit<Batch, "timeoutMs" | "tellsStories"> {
  readonly variant: Variant;
}

export interface FinishedBatch extends BatchResult {
  /** The index of the batch's request in the list of requests. */
  readonly index: number;
  readonly request: RunRequest;
}

interface Receiver {
  /** Set this if the requests are for the same seeds, and a seed must count only once all of them have played it. */
  readonly isPaired?: boolean;
  /** Receives one batch, or with `isPaired` one batch of each request. It returns true when it needs no more. */
  readonly take: (batches: readonly FinishedBatch[]) => boolean;
}

/**
 * Plays a batch of each request in turn, so that an interruption leaves all with about as many runs. An error is
 * recorded in the experiment rather than thrown, so that the runs before it are kept.
 */
export async function playRuns(
  experiment: Experiment,
  requests: readonly RunRequest[],
  { isPaired = false, take }: Receiver,
): Promise<void> {
  if (experiment.isInterrupted) return;
  const { executor, plan } = experiment;
  const shared = { timeoutMs: plan.timeoutMs, ...(plan.onRun && { tellsStories: true }) };
  const playOne = async ([index, request]: [number, RunRequest]): Promise<FinishedBatch> => {
    const { variant, ...batch } = request;
    return { index, request, ...(await executor.play(variant.prepared, { ...batch, ...shared })) };
  };
  const goal = requests.reduce((sum, { count }) => sum + count, experiment.runsPlayed);
  let waiting: FinishedBatch[] = [];
  let hasEnough = false;
  try {
    for await (const batch of inOrder(batchesOf(requests), executor.concurrency, playOne, plan.signal)) {
      waiting.push(batch);
      if (!isPaired || waiting.length === requests.length) {
        const counted = waiting.map((each) => ({ ...each, rows: each.rows.slice(0, batch.rows.length) }));
        waiting = [];
        hasEnough = take(counted);
        countRuns(experiment, counted);
      }
      if (batch.failure) throw failureOf(batch.request.variant, batch.failure);
      const runs = experiment.runsPlayed + waiting.length * batch.rows.length;
      plan.onProgress?.({ runs, totalRuns: Math.max(runs, Math.round(experiment.expectedRuns)) });
      if (hasEnough) break;
    }
  } catch (error) {
    fail(experiment, error);
  }
  experiment.isInterrupted ||= !hasEnough && experiment.runsPlayed < goal;
}

/**
 * Plays the requests, and returns the rows of each. After an interruption, a request may have fewer rows than it asked
 * for, or none.
 */
export async function rowsOf(experiment: Experiment, requests: readonly RunRequest[]): Promise<Row[][]> {
  const rows = requests.map((): Row[] => []);
  const goal = requests.reduce((sum, { count }) => sum + count, experiment.runsPlayed);
  experiment.expectedRuns = Math.max(experiment.expectedRuns, goal);
  await playRuns(experiment, requests, {
    take([batch]) {
      rows[batch.index].push(...batch.rows);
      return false;
    },
  });
  return rows;
}

function* batchesOf(requests: readonly RunRequest[]): Generator<[number, RunRequest]> {
  const longest = requests.reduce((most, { count }) => Math.max(most, count), 0);
  for (let done = 0; done < longest; done += RUNS_A_BATCH) {
    for (const [index, request] of requests.entries()) {
      const count = Math.min(RUNS_A_BATCH, request.count - done);
      if (count > 0) yield [index, { ...request, first: request.first + done, count }];
    }
  }
}

/** Counts seed by seed, so that `onRun` receives the runs of one seed together. */
function countRuns(experiment: Experiment, batches: readonly FinishedBatch[]): void {
  for (const offset of batches[0].rows.keys()) {
    for (const { request, rows } of batches)
      countRun(experiment, request.variant, runSeed(request.seed, request.first + offset), rows[offset]);
  }
}

/** Puts the variant's changes in the message, since the seed alone would not reproduce the failure. */
function failureOf({ changes }: Variant, failure: Failure): WardlightError {
  const error = errorOf(failure);
  const description = describeChanges(changes);
  if (description === "") return error;
  const brief =
    description.length > LONGEST_DESCRIPTION ? `${description.slice(0, LONGEST_DESCRIPTION)}…` : description;
  return new WardlightError(error.code, `with ${brief}: ${error.message}`, error.faults, { cause: error.cause });
}
