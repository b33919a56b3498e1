import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Scenario } from "../scenario/scenario.js";
import { isInstalled } from "../system/installation.js";
import { type Executor, playBatch } from "./batch.js";
import { queueExecutor } from "./queue.js";
import { threadExecutor } from "./threads.js";

export interface ExecutorOptions {
  readonly workers?: number;
  readonly redis?: string;
}

const thisThread: Executor = {
  depth: 1,
  async play(prepared, batch) {
    // Lets Ctrl-C, timers and the progress bar have their turn.
    await setImmediate();
    return playBatch(prepared, batch);
  },
  close: async () => undefined,
};

/** The executor that the options ask for. By default that is threads, wherever they can play the scenario. */
export function openExecutor({ module }: Scenario, { workers, redis }: ExecutorOptions): Executor {
  if (redis !== undefined) return queueExecutor(redis);
  const threads = workers ?? (typeof module === "object" || !isInstalled() ? 0 : availableParallelism());
  return threads > 0 ? threadExecutor(threads) : thisThread;
}
