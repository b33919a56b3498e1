import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Scenario } from "../scenario/scenario.js";
import { type Executor, playBatch } from "./batch.js";
import { queueExecutor } from "./queue.js";
import { threadExecutor } from "./threads.js";

const thisThread: Executor = {
  depth: 1,
  async play(stage, batch) {
    // Lets Ctrl-C, timers and the progress bar have their turn.
    await setImmediate();
    return playBatch(stage, batch);
  },
  close: async () => undefined,
};

/** Runs `work` with the executor that the options ask for, and leaves no thread or connection behind. */
export async function withExecutor<Result>(
  { module }: Scenario,
  { workers, redis }: { readonly workers?: number; readonly redis?: string },
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  const threads = workers ?? (typeof module === "object" ? 0 : availableParallelism());
  const executor =
    redis !== undefined ? await queueExecutor(redis) : threads > 0 ? threadExecutor(threads) : thisThread;
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}
