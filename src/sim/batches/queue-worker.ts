import { hostname } from "node:os";
import { resolve } from "node:path";
import type { Job } from "bullmq";
import { isRecord } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import { preloadModule } from "../scenario/module.js";
import { installedVersion } from "../system/installation.js";
import { lruCache } from "../system/lru-cache.js";
import { hashModule, type JobData, type JobResult, jobSchema, openQueue, partsKey, QUEUE_NAME } from "./job.js";
import { linkTo, queueError, succeedsInTime } from "./redis.js";
import { MOST_MAPS_KEPT } from "./task.js";
import { openPool } from "./threads.js";

interface QueueWorkerOptions {
  readonly redis: string;
  readonly threads: number;
  /** The paths of the only modules that the worker will run. It never takes code from the queue. */
  readonly modules: readonly string[];
  readonly onError: (error: Error) => void;
}

/** Other threads do the playing, so this thread is always free to renew a job's lock, and a short lock is safe. */
const LOCK_MS = 5000;
const MOST_STALLS_PER_JOB = 10;

/** Starts a worker that plays the queue's batches. If a worker dies, its batches go to another. */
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
  const link = linkTo(redis);
  await link.connect();
  const { bullmq, connection, address } = link;
  const queue = openQueue(link);
  const pool = openPool(threads);
  const maps = lruCache<{ json?: string | null }>(MOST_MAPS_KEPT);

  async function playJob({ data }: Job<unknown>): Promise<JobResult> {
    const { question, map, fields, modulePath, moduleHash, batch } = checkJob(data, modulePaths);
    const fieldsJson = await connection.hget(partsKey(question), fields);
    const kept = maps(map, () => ({}));
    kept.json ??= await connection.hget(partsKey(question), map);
    if (fieldsJson === null || kept.json === null) return null;
    return pool.run({
      map: { hash: map, json: kept.json },
      fields: { hash: fields, json: fieldsJson },
      modulePath,
      moduleHash,
      batch,
    });
  }

  /**
   * Removes a finished job whose question has ended. The asking process could not, since BullMQ locks a job while it is
   * played.
   */
  async function removeIfUnwanted({ id, data }: Job<unknown>): Promise<void> {
    const question = isRecord(data) ? data.question : undefined;
    if (id === undefined || typeof question !== "string" || (await connection.exists(partsKey(question)))) return;
    await queue.remove(id);
    await queue.trimEvents(0);
  }

  const worker = new bullmq.Worker<unknown, JobResult>(QUEUE_NAME, playJob, {
    connection,
    concurrency: threads,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS,
    maxStalledCount: MOST_STALLS_PER_JOB,
  });
  worker.on("error", onError);
  worker.on("completed", (job) => removeIfUnwanted(job).catch(onError));
  worker.on("failed", (job, error) => {
    onError(error);
    if (job) removeIfUnwanted(job).catch(onError);
  });
  await worker.waitUntilReady();
  return {
    address,
    async stop() {
      // Waits for the batches under way only as long as Redis is there to take their results.
      const isRedisUp = await succeedsInTime(connection.ping());
      await Promise.race([worker.close(!isRedisUp), new Promise((lost) => connection.once("close", lost))]);
      connection.disconnect();
      await pool.close();
    },
  };
}

function checkJob(data: unknown, modulePaths: ReadonlyMap<string, string>): JobData & { readonly modulePath?: string } {
  const version = isRecord(data) ? data.version : undefined;
  if (version !== installedVersion()) {
    const versions = `it runs wardlight ${installedVersion()}, and the question comes from version ${show(version)}`;
    throw queueError(`The worker on ${hostname()} is refused: ${versions}. Install one version on all machines.`);
  }
  const job = check(jobSchema, data, "job", "queueFailed");
  const { moduleHash } = job;
  const modulePath = moduleHash === undefined ? undefined : modulePaths.get(moduleHash);
  if (moduleHash !== undefined && modulePath === undefined) {
    const other =
      modulePaths.size === 0 ? "" : ": those that it has differ from it, or in a file or a package that they import";
    throw queueError(
      `The worker on ${hostname()} lacks this scenario's module${other}. Copy the files there, and start the worker with --module FILE.`,
    );
  }
  return { ...job, modulePath };
}
