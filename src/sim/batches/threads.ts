import type { Piscina as ThreadPool } from "piscina";
import { printable } from "../../kernel/text.js";
import { builtFile, packageRequire } from "../system/installation.js";
import { type BatchResult, type Executor, runSeed } from "./batch.js";
import { type Task, taskOf } from "./task.js";

const KEEP_ALIVE_MS = 60_000;

interface Pool {
  run(task: Task): Promise<BatchResult>;
  close(): Promise<void>;
}

export function openPool(threads: number): Pool {
  // Loaded here, so that a command which starts no thread does not wait for it.
  const { Piscina }: { Piscina: typeof ThreadPool } = packageRequire()("piscina");
  const pool = new Piscina<Task, BatchResult>({
    filename: builtFile("sim-worker.js"),
    // With a minimum of 0, Piscina would not replace a thread that stops.
    minThreads: 1,
    maxThreads: threads,
    // Further threads start as batches arrive, and stay until the pool is closed.
    idleTimeout: Number.POSITIVE_INFINITY,
    // Bun 1.3 cannot end a thread that waits in Atomics.
    atomics: process.versions.bun === undefined ? "sync" : "disabled",
    stricterFIFO: true,
    recordTiming: false,
  });
  // This event comes from a thread that stopped between two batches, so no batch was lost.
  pool.on("error", () => undefined);
  // Without a timer, Bun 1.3 ends a process in which only worker threads are busy.
  const keepAlive = setInterval(() => undefined, KEEP_ALIVE_MS);
  return {
    run: (task) =>
      pool.run(task).catch((error: Error): BatchResult => {
        const { seed, first, count } = task.batch;
        const seeds = `seeds ${runSeed(seed, first)} to ${runSeed(seed, first + count - 1)}`;
        const message = `${seeds}: the thread stopped (${error.message}). Play them one by one to find the cause.`;
        return { rows: [], failure: { code: "runFailed", message: printable(message) } };
      }),
    close: () => pool.destroy().finally(() => clearInterval(keepAlive)),
  };
}

export function threadExecutor(threads: number): Executor {
  const pool = openPool(threads);
  return {
    concurrency: 4 * threads,
    play: async (prepared, batch) => pool.run(taskOf(prepared, batch)),
    close: pool.close,
  };
}
