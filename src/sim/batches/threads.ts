import type { Piscina as ThreadPool } from "piscina";
import { WardlightError } from "../../index.js";
import { printable } from "../../kernel/text.js";
import { builtFile, requireModule } from "../installation.js";
import type { Stage } from "../play/stage.js";
import { type Executor, openReply, type Reply, runSeed } from "./batch.js";
import type { Task } from "./worker.js";

export interface Pool {
  run(task: Task): Promise<Reply>;
  close(): Promise<void>;
}

export function openPool(threads: number): Pool {
  // Loaded here, so that a command which starts no thread does not wait for it.
  const { Piscina }: { Piscina: typeof ThreadPool } = requireModule("piscina");
  const pool = new Piscina<Task, Reply>({
    filename: builtFile("sim-worker.js"),
    minThreads: 0,
    maxThreads: threads,
    // Threads start as batches come, and stay until the pool is closed.
    idleTimeout: Number.POSITIVE_INFINITY,
    recordTiming: false,
  });
  return {
    run: (task) =>
      pool.run(task).catch((error: Error): Reply => {
        const { seed, first, count } = task.batch;
        const seeds = `seeds ${runSeed(seed, first)} to ${runSeed(seed, first + count - 1)}`;
        return {
          failure: {
            code: "runFailed",
            message: printable(
              `${seeds}: the thread stopped (${error.message}). Play them one by one to find the cause.`,
            ),
          },
        };
      }),
    close: () => pool.destroy(),
  };
}

const texts = new WeakMap<Stage, string>();

/** A stage's part of a task. A module that was given as an object cannot leave its thread. */
export function pack(stage: Stage): Omit<Task, "batch"> {
  const { module, ...data } = stage.scenario;
  if (typeof module === "object") {
    const mend = "Give module as a file's path, or leave out workers and redis.";
    throw new WardlightError(
      "invalidInput",
      `The scenario's module is an object, and its functions cannot be sent to a worker. ${mend}`,
    );
  }
  if (!texts.has(stage)) texts.set(stage, JSON.stringify(data));
  return { scenario: texts.get(stage) as string, modulePath: module };
}

export function threadExecutor(threads: number): Executor {
  const pool = openPool(threads);
  return {
    depth: 4 * threads,
    play: async (stage, batch) => openReply(await pool.run({ ...pack(stage), batch })),
    close: pool.close,
  };
}
