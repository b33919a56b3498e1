import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { installedVersion } from "../system/installation.js";
import { lruCache } from "../system/lru-cache.js";
import type { BatchResult, Executor } from "./batch.js";
import { hashModule, type JobData, openQueue, partsKey } from "./job.js";
import { linkTo, PATIENCE_MS, queueError, type RedisLink, succeedsInTime } from "./redis.js";
import { type Task, taskOf } from "./task.js";

/** This is enough to keep about 128 threads busy. */
const BATCHES_UNDER_WAY = 256;
const EXCHANGE_EVERY_MS = 50;
const TICK_MS = 500;

/** How long a question's parts outlive an asking process that was killed. Workers then drop its jobs unplayed. */
const LEASE_SECONDS = 60;
/** Finished jobs expire after this many seconds, in case the asking process is killed before it removes them. */
const KEEP_UNREAD = { age: 3600 };

/** A batch that the question waits for. */
interface PendingBatch {
  readonly task: Task;
  resolve(result: BatchResult): void;
  reject(error: unknown): void;
  isSent?: boolean;
}

/** The pending batches by job id, the oldest first. */
type PendingBatches = Map<string, PendingBatch>;

interface QueueSync {
  /** Resolves the batches whose jobs have finished, and adds the jobs that Redis lacks. */
  exchange(): Promise<void>;
  /** Removes the question from Redis, except for jobs that are being played, which their workers remove. */
  withdraw(): Promise<void>;
}

/**
 * An executor that sends batches to workers through Redis. It connects in the background, so that an abort never waits
 * for Redis.
 */
export function queueExecutor(url: string): Executor {
  const link = linkTo(url);
  const pending: PendingBatches = new Map();
  let isClosed = false;
  let failure: unknown;
  let refusal: Error | undefined;

  function fail(error: unknown): void {
    failure ??= error;
    for (const entry of pending.values()) entry.reject(failure);
  }

  // The wait is counted in ticks rather than by the clock, so that time in which this process was suspended does not
  // count.
  let waitedMs = 0;
  const ticker = setInterval(() => {
    waitedMs += TICK_MS;
    if (waitedMs < PATIENCE_MS) return;
    const span = `for ${PATIENCE_MS / 1000} seconds`;
    const trouble = refusal
      ? `has refused the question ${span} (${refusal.message})`
      : `went away, or has not answered ${span}`;
    fail(queueError(`Redis at ${link.address} ${trouble}. Check it, and ask again.`));
  }, TICK_MS);

  async function serve(): Promise<void> {
    await link.connect();
    const sync = syncFor(link, pending);
    while (!isClosed) {
      try {
        await sync.exchange();
        [waitedMs, refusal] = [0, undefined];
      } catch (error) {
        // Errors such as LOADING and READONLY are temporary, so the loop tries again.
        refusal = error as Error;
      }
      await sleep(EXCHANGE_EVERY_MS);
    }
    await sync.withdraw();
  }
  const served = serve().catch(fail);

  return {
    concurrency: BATCHES_UNDER_WAY,
    play: (prepared, batch) =>
      new Promise((resolve, reject) => {
        if (failure !== undefined) reject(failure);
        else pending.set(randomUUID(), { task: taskOf(prepared, batch), resolve, reject });
      }),
    async close() {
      isClosed = true;
      clearInterval(ticker);
      if (link.connection.status === "ready") await succeedsInTime(served);
      link.connection.disconnect();
    },
  };
}

/**
 * Keeps Redis in step with the pending batches. It polls the jobs rather than listening to events, so it cannot miss
 * anything: after a restart, a flush or a long sleep, it sees what is gone and sends that again.
 */
function syncFor(link: RedisLink, pending: PendingBatches): QueueSync {
  const { connection } = link;
  const queue = openQueue(link);
  const [version, question] = [installedVersion(), randomUUID()];
  const key = partsKey(question);
  const storedParts = new Set<string>();
  const moduleHashes = lruCache<string>(1);

  /** Makes `send` send everything again. That does no harm, since BullMQ ignores a job whose id it already has. */
  function forgetWhatWasSent(): void {
    storedParts.clear();
    for (const entry of pending.values()) entry.isSent = false;
  }

  /** Resolves the batch if its job has finished, and returns whether it did. */
  async function collect([id, entry]: [string, PendingBatch]): Promise<boolean> {
    const job = await queue.getJob(id);
    if (job !== undefined && job.finishedOn === undefined) return false;
    if (job !== undefined) await queue.remove(id);
    const result = job?.failedReason ? { rows: [], failure: queueError(job.failedReason) } : job?.returnvalue;
    if (!result) {
      forgetWhatWasSent();
      return false;
    }
    pending.delete(id);
    entry.resolve(result);
    return true;
  }

  /** Results are used in order, so this polls newer jobs only while all the older ones have finished. */
  async function collectOldest(): Promise<void> {
    for (let count = 1; ; count *= 2) {
      const oldest = [...pending].filter(([, { isSent }]) => isSent).slice(0, count);
      const finished = await Promise.all(oldest.map(collect));
      if (finished.length < count || finished.includes(false)) return;
    }
  }

  async function send(): Promise<void> {
    const unsent = [...pending].filter(([, { isSent }]) => !isSent);
    const parts = unsent
      .flatMap(([, { task }]) => [task.map, task.fields])
      .filter(({ hash }) => !storedParts.has(hash));
    if (parts.length > 0) {
      const byHash = Object.fromEntries(parts.map(({ hash, json }) => [hash, json]));
      await Promise.all([connection.hset(key, byHash), connection.expire(key, LEASE_SECONDS)]);
      for (const { hash } of parts) storedParts.add(hash);
    }
    if (unsent.length === 0) return;
    await queue.addBulk(
      unsent.map(([jobId, { task }]) => ({
        name: "batch",
        data: dataOf(task),
        opts: { jobId, removeOnComplete: KEEP_UNREAD, removeOnFail: KEEP_UNREAD },
      })),
    );
    for (const [, entry] of unsent) entry.isSent = true;
  }

  function dataOf({ map, fields, modulePath, batch }: Task): JobData {
    const moduleHash = modulePath && moduleHashes(modulePath, () => hashModule(modulePath));
    return { version, question, map: map.hash, fields: fields.hash, moduleHash, batch };
  }

  return {
    async exchange() {
      await collectOldest();
      if ((await connection.expire(key, LEASE_SECONDS)) === 0) forgetWhatWasSent();
      await send();
    },
    async withdraw() {
      // The parts are deleted first. A job that is being played cannot be removed here, but its worker then finds the
      // parts gone and removes it.
      await connection.del(key);
      await Promise.all([...pending.keys()].map((id) => queue.remove(id)));
      await queue.trimEvents(0);
    },
  };
}
