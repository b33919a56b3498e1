import { WardlightError } from "../../index.js";
import { type Batch, type BatchResult, errorOf, type Failure, type Row, runSeed } from "../batches/batch.js";
import { inOrder } from "../batches/in-order.js";
import { describeChanges } from "../loading/changes.js";
import { countRun, type Experiment, fail, type Variant } from "./experiment.js";

// The one engine that plays runs. What it does rests on results alone, so it is the same on any number of threads.

/** The same for any number of workers, so that a question always decides after the same run. */
export const RUNS_A_BATCH = 10;
const LONGEST_CHANGES_TOLD = 200;

/** Some seeds of one variant. */
export interface RunRequest extends Omit<Batch, "timeoutMs" | "tellsStories"> {
  readonly variant: Variant;
}

export interface FinishedBatch extends BatchResult {
  /** The place of its request in the list. */
  readonly index: number;
  readonly request: RunRequest;
}

export interface Receiver {
  /** The requests are for the same seeds, and a seed counts only once all of them have played it. */
  readonly isPaired?: boolean;
  /** Gets one batch, or with `isPaired` one of each request. It returns true when it needs no more. */
  readonly take: (batches: readonly FinishedBatch[]) => boolean;
}

/**
 * Plays a batch of each request in turn, so that an interruption leaves them about level. Whatever goes wrong is noted
 * in the experiment and not thrown, so that the runs before it are kept.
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
    for await (const batch of inOrder(batchesOf(requests), executor.depth, playOne, plan.signal)) {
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

/** The rows of each request. After an interruption some have fewer than were asked for, or none. */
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

/** Seed by seed, so that `onRun` hears of the runs of one seed together. */
function countRuns(experiment: Experiment, batches: readonly FinishedBatch[]): void {
  for (const offset of batches[0].rows.keys()) {
    for (const { request, rows } of batches)
      countRun(experiment, request.variant, runSeed(request.seed, request.first + offset), rows[offset]);
  }
}

/** The seed alone would not bring back the failure of a variant. */
function failureOf({ changes }: Variant, failure: Failure): WardlightError {
  const error = errorOf(failure);
  const told = describeChanges(changes);
  if (told === "") return error;
  const brief = told.length > LONGEST_CHANGES_TOLD ? `${told.slice(0, LONGEST_CHANGES_TOLD)}…` : told;
  return new WardlightError(error.code, `with ${brief}: ${error.message}`, error.faults, { cause: error.cause });
}
