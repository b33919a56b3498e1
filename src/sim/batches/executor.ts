import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Scenario } from "../scenario/scenario.js";
import { isInstalled } from "../system/installation.js";
import { type Executor, playBatch } from "./batch.js";
import { queueExecutor } from "./queue.js";
import { threadExecutor } from "./threads.js";

interface ExecutorOptions {
  readonly workers?: number;
  readonly redis?: string;
}

const thisThread: Executor = {
  concurrency: 1,
  async play(prepared, batch) {
    // Lets Ctrl-C, timers and the progress bar have their turn.
    await setImmediate();
    return playBatch(prepared, batch);
  },
  close: async () => undefined,
};

/**
 * Opens the executor that the options ask for. The default is a thread for each core, unless threads cannot load the
 * scenario's module or Wardlight itself.
 */
export function openExecutor({ module }: Scenario, { workers, redis }: ExecutorOptions): Executor {
  if (redis !== undefined) return queueExecutor(redis);
  const threads = workers ?? (typeof module === "object" || !isInstalled() ? 0 : availableParallelism());
  return threads > 0 ? threadExecutor(threads) : thisThread;
}

/**
 * Starts `work` on up to `concurrency` inputs at a time, and yields the results in the inputs' order, so that neither
 * the results nor the memory depend on who finishes first. It ends at once when `signal` aborts.
 */
export async function* inOrder<Input, Output>(
  inputs: Iterator<Input>,
  concurrency: number,
  work: (input: Input) => Promise<Output>,
  signal?: AbortSignal,
): AsyncGenerator<Output> {
  const underWay: Promise<Output>[] = [];
  while (!signal?.aborted) {
    while (underWay.length < concurrency) {
      const next = inputs.next();
      if (next.done) break;
      const started = work(next.value);
      // Prevents an unhandled rejection. The error is thrown when this result's turn comes, which may be never.
      started.catch(() => undefined);
      underWay.push(started);
    }
    const oldest = underWay.shift();
    if (oldest === undefined) return;
    await settledOrAborted(oldest, signal);
    if (!signal?.aborted) yield await oldest;
  }
}

/** `Promise.race` against one long-lived promise of the abort would keep every result in memory until the end. */
function settledOrAborted(promise: Promise<unknown>, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      signal?.removeEventListener("abort", done);
      resolve();
    };
    signal?.addEventListener("abort", done);
    promise.then(done, done);
  });
}
