import { hostname } from "node:os";
import { resolve } from "node:path";
import type { Job } from "bullmq";
import { isRecord } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import { preloadModule } from "../scenario/module.js";
import { installedVersion } from "../system/installation.js";
import { recent } from "../system/recent.js";
import { hashModule, type JobData, type JobResult, jobSchema, openQueue, partsKey, QUEUE_NAME } from "./job.js";
import { endsSoon, linkTo, queueError } from "./redis.js";
import { MOST_MAPS_KEPT } from "./task.js";
import { openPool } from "./threads.js";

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
  const link = linkTo(redis);
  await link.connect();
  const { bullmq, connection, address } = link;
  const queue = openQueue(link);
  const pool = openPool(threads);
  const maps = recent<{ json?: string | null }>(MOST_MAPS_KEPT);

  async function playJob({ data }: Job<unknown>): Promise<JobResult> {
    const { question, map, fields, modulePath, moduleHash, batch } = admit(data, modulePaths);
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

  /** BullMQ lets nobody remove a job that is being played, so an asker that leaves cannot. */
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
    maxStalledCount: MOST_LOST_WORKERS_A_JOB,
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
      // The batches in hand are finished only while there is a server to take them.
      const answers = await endsSoon(connection.ping());
      await Promise.race([worker.close(!answers), new Promise((lost) => connection.once("close", lost))]);
      connection.disconnect();
      await pool.close();
    },
  };
}

function admit(data: unknown, modulePaths: ReadonlyMap<string, string>): JobData & { readonly modulePath?: string } {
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
