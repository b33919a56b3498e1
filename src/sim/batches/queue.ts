import { randomUUID } from "node:crypto";
import { installedVersion } from "../installation.js";
import { type Executor, openReply, type Reply } from "./batch.js";
import { connect, hashModule, QUEUE_NAME, type QueueJob, queueError } from "./redis.js";
import { pack } from "./threads.js";

/** Keeps some 128 threads busy. */
const BATCHES_UNDER_WAY = 256;
/** How long Redis may be away before the question gives up. */
const PATIENCE_MS = 10_000;

/** The asking end of the queue: it adds a job for each batch, and listens for the replies. */
export async function queueExecutor(url: string): Promise<Executor> {
  const { bullmq, connection, address } = await connect(url);
  // By Redis's own clock, so that no reply slips by while the listener connects.
  const [seconds] = await connection.time();
  const queue = new bullmq.Queue<QueueJob>(QUEUE_NAME, { connection });
  const events = new bullmq.QueueEvents(QUEUE_NAME, { connection, lastEventId: `${Number(seconds) * 1000 - 1}-0` });
  const waiting = new Map<string, (reply: Reply) => void>();
  const settle = (jobId: string, reply: Reply): void => {
    waiting.get(jobId)?.(reply);
    waiting.delete(jobId);
  };
  const failure = (message: string): Reply => ({
    failure: { code: "queueFailed", message: queueError(message).message },
  });
  events.on("completed", ({ jobId, returnvalue }) => settle(jobId, returnvalue as unknown as Reply));
  events.on("failed", ({ jobId, failedReason }) => settle(jobId, failure(failedReason)));

  // Both report each failed attempt to reconnect. The timer below decides when that is an error.
  queue.on("error", () => undefined);
  events.on("error", () => undefined);
  let outage: NodeJS.Timeout | undefined;
  connection.on("reconnecting", () => {
    outage ??= setTimeout(() => {
      for (const jobId of waiting.keys())
        settle(jobId, failure(`Redis at ${address} went away. Start it, and ask again.`));
    }, PATIENCE_MS);
  });
  connection.on("ready", () => {
    clearTimeout(outage);
    outage = undefined;
  });

  return {
    depth: BATCHES_UNDER_WAY,
    async play(stage, batch) {
      const { scenario, modulePath } = pack(stage);
      const job = { version: installedVersion(), scenario, moduleHash: modulePath && hashModule(modulePath), batch };
      const jobId = randomUUID();
      const reply = await new Promise<Reply>((resolve) => {
        waiting.set(jobId, resolve);
        queue
          .add("batch", job, { jobId, removeOnComplete: true, removeOnFail: true })
          .catch((error: Error) => settle(jobId, failure(`Redis at ${address} refused a job (${error.message}).`)));
      });
      return openReply(reply);
    },
    async close() {
      clearTimeout(outage);
      if (connection.status === "ready")
        await Promise.allSettled([...waiting.keys()].map((jobId) => queue.remove(jobId)));
      await Promise.allSettled([events.close(), queue.close()]);
      connection.disconnect();
    },
  };
}
