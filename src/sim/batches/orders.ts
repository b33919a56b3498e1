import { randomUUID } from "node:crypto";
import { installedVersion } from "../system/installation.js";
import { recent } from "../system/recent.js";
import type { BatchResult } from "./batch.js";
import { hashModule, type JobData, openQueue, partsKey } from "./job.js";
import { type Link, queueError } from "./redis.js";
import type { Task } from "./task.js";

/** How long a question's parts outlive an asker that was killed. After that, workers drop its jobs unplayed. */
const LEASE_SECONDS = 60;
/** The asker removes each job that it has read. This is for the finished jobs of one that was killed. */
const KEEP_UNREAD = { age: 3600 };

/** A batch that the question waits for. */
export interface Order {
  readonly task: Task;
  resolve(result: BatchResult): void;
  reject(error: unknown): void;
  isSent?: boolean;
}

/** By job id, the oldest first. */
export type Orders = Map<string, Order>;

export interface QueueSync {
  /** Resolves the orders whose jobs have finished, and adds the jobs that Redis lacks. */
  exchange(): Promise<void>;
  /** Takes all of the question out of Redis, but the jobs that are being played, which their workers remove. */
  withdraw(): Promise<void>;
}

/**
 * Keeps Redis in step with `orders`. It reads the jobs themselves and no events, so it cannot miss anything: after a
 * restart, a flush or a long sleep, it sees what is gone and sends it again.
 */
export function syncFor(link: Link, orders: Orders): QueueSync {
  const { connection } = link;
  const queue = openQueue(link);
  const [version, question] = [installedVersion(), randomUUID()];
  const key = partsKey(question);
  const storedParts = new Set<string>();
  const moduleHashes = recent<string>(1);

  /** Sending too much does no harm: BullMQ ignores a job whose id it has. */
  function forgetWhatWasSent(): void {
    storedParts.clear();
    for (const order of orders.values()) order.isSent = false;
  }

  /** Tells whether the job has finished. */
  async function collect([id, order]: [string, Order]): Promise<boolean> {
    const job = await queue.getJob(id);
    if (job !== undefined && job.finishedOn === undefined) return false;
    if (job !== undefined) await queue.remove(id);
    const result = job?.failedReason ? { rows: [], failure: queueError(job.failedReason) } : job?.returnvalue;
    if (!result) {
      forgetWhatWasSent();
      return false;
    }
    orders.delete(id);
    order.resolve(result);
    return true;
  }

  /** Results are used in order, so it looks further only while all that it has seen are finished. */
  async function collectOldest(): Promise<void> {
    for (let count = 1; ; count *= 2) {
      const oldest = [...orders].filter(([, { isSent }]) => isSent).slice(0, count);
      const finished = await Promise.all(oldest.map(collect));
      if (finished.length < count || finished.includes(false)) return;
    }
  }

  async function send(): Promise<void> {
    const unsent = [...orders].filter(([, { isSent }]) => !isSent);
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
    for (const [, order] of unsent) order.isSent = true;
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
      // The parts go first: a job that is too late for the removal below is then in time for its worker's.
      await connection.del(key);
      await Promise.all([...orders.keys()].map((id) => queue.remove(id)));
      await queue.trimEvents(0);
    },
  };
}
