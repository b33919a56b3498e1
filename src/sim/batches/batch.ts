import { type ErrorCode, WardlightError } from "../../index.js";
import type { Death } from "../play/game.js";
import { play } from "../play/play.js";
import type { Prepared } from "../play/prepare.js";
import { addLightSums, LIGHT_SAMPLED_RUNS, type LightSums } from "../stats/heat.js";

/** Runs that one worker plays in a row. Plain JSON. */
export interface Batch {
  readonly seed: string;
  /** The place of its first run among all of the question's, from 0. */
  readonly first: number;
  readonly count: number;
  readonly samplesLight: boolean;
  readonly timeoutMs: number;
}

/** All that leaves a worker of one run. */
export interface Row {
  readonly values: readonly (number | boolean)[];
  readonly deaths: readonly Death[];
  /** It went on to another floor than the scenario's map. */
  readonly leftMap?: true;
}

export interface BatchResult {
  /** The runs that finished: all of the batch's, unless there is a failure. */
  readonly rows: readonly Row[];
  readonly light?: LightSums;
  /** Why the next run has no row. An error loses its class between threads, so there it is plain data. */
  readonly failure?: Failure;
}

export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
}

/** Somewhere to play batches: this thread, a pool of threads, or a queue. */
export interface Executor {
  /** How many batches to have under way, so that no worker waits for the next. */
  readonly depth: number;
  play(prepared: Prepared, batch: Batch): Promise<BatchResult>;
  close(): Promise<void>;
}

/** Questions with different seeds share no run, which they would if runs counted up from the seed. */
export function runSeed(seed: string, index: number): string {
  return `${seed}:${index}`;
}

export function playBatch(prepared: Prepared, { seed, first, count, samplesLight, timeoutMs }: Batch): BatchResult {
  const options = { timeoutMs, samplesLight: samplesLight && first < LIGHT_SAMPLED_RUNS };
  const rows: Row[] = [];
  let light: LightSums | undefined;
  try {
    for (let index = first; index < first + count; index++) {
      const run = play(prepared, runSeed(seed, index), options);
      rows.push({ values: run.values, deaths: run.deaths, ...(run.leftMap && { leftMap: true }) });
      if (light && run.light) addLightSums(light, run.light);
      light ??= run.light;
    }
    return { rows, light };
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    return { rows, light, failure: error };
  }
}

export function errorOf(failure: Failure): WardlightError {
  return failure instanceof WardlightError ? failure : new WardlightError(failure.code, failure.message);
}
