import { hostname } from "node:os";
import { resolve } from "node:path";
import * as z from "zod";
import { isRecord } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import { installedVersion } from "../installation.js";
import { preloadModule } from "../scenario/module.js";
import type { Reply } from "./batch.js";
import { connect, hashModule, QUEUE_NAME, type QueueJob, queueError } from "./redis.js";
import { openPool } from "./threads.js";
import type { Task } from "./worker.js";

export interface QueueWorkerOptions {
  readonly redis: string;
  readonly threads: number;
  /** The only code that it will run besides Wardlight's own. */
  readonly modules: readonly string[];
  readonly onError: (error: Error) => void;
}

/** Threads do the playing, so this thread is always free to renew a lock, and a short one is safe. */
const LOCK_MS = 5000;
const MOST_LOST_WORKERS_A_JOB = 10;

const jobSchema: z.ZodType<QueueJob> = z.strictObject({
  version: z.string(),
  scenario: z.string(),
  moduleHash: z.string().optional(),
  batch: z.strictObject({
    seed: z.string(),
    first: z.int().min(0),
    count: z.int().min(1).max(1000),
    samplesLight: z.boolean(),
    timeoutMs: z.int().min(1),
  }),
});

/** The playing end of the queue. The batches of a worker that dies go to another. */
export async function startQueueWorker({
  redis,
  threads,
  modules,
  onError,
}: QueueWorkerOptions): Promise<{ address: string; stop(): Promise<void> }> {
  const modulePaths = new Map<string, string>();
  for (const path of modules.map((module) => resolve(module))) {
    await preloadModule(path);
    modulePaths.set(hashModule(path), path);
  }
  const { bullmq, connection, address } = await connect(redis);
  const pool = openPool(threads);
  const worker = new bullmq.Worker<unknown, Reply>(QUEUE_NAME, async ({ data }) => pool.run(admit(data, modulePaths)), {
    connection,
    concurrency: threads,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS,
    maxStalledCount: MOST_LOST_WORKERS_A_JOB,
  });
  worker.on("error", onError);
  worker.on("failed", (_, error) => onError(error));
  await worker.waitUntilReady();
  return {
    address,
    async stop() {
      await worker.close(connection.status !== "ready");
      connection.disconnect();
      await pool.close();
    },
  };
}

function admit(data: unknown, modulePaths: ReadonlyMap<string, string>): Task {
  const version = isRecord(data) ? data.version : undefined;
  if (version !== installedVersion()) {
    const versions = `it runs wardlight ${installedVersion()}, and the question comes from version ${show(version)}`;
    throw queueError(`The worker on ${hostname()} is refused: ${versions}. Install one version on all machines.`);
  }
  const { scenario, moduleHash, batch } = check(jobSchema, data, "job", "queueFailed");
  const modulePath = moduleHash === undefined ? undefined : modulePaths.get(moduleHash);
  if (moduleHash !== undefined && modulePath === undefined) {
    throw queueError(
      `The worker on ${hostname()} lacks this scenario's module. Copy the file there, and start the worker with --module FILE.`,
    );
  }
  return { scenario, modulePath, batch };
}
