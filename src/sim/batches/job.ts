import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Queue } from "bullmq";
import * as z from "zod";
import { filesOfModule } from "../scenario/module-files.js";
import type { BatchResult } from "./batch.js";
import type { RedisLink } from "./redis.js";

// The format of the Redis queue, which the asking process (queue.ts) and the workers (queue-worker.ts) share.

export const QUEUE_NAME = "wardlight";

/** A job holds only data, and never code. */
export const jobSchema = z.strictObject({
  version: z.string(),
  /**
   * The question's id. The parts of its scenarios are stored once under `partsKey`, and `map` and `fields` are their
   * hashes.
   */
  question: z.string(),
  map: z.string(),
  fields: z.string(),
  /** Each worker must have been started with its own copy of the module. */
  moduleHash: z.string().optional(),
  batch: z.strictObject({
    seed: z.string(),
    first: z.int().min(0),
    count: z.int().min(1).max(1000),
    samplesLight: z.boolean().optional(),
    tellsStories: z.boolean().optional(),
    takesFingerprints: z.boolean().optional(),
    timeoutMs: z.int().min(1),
  }),
});

export type JobData = z.output<typeof jobSchema>;

/** The result is `null` if the question's parts were gone, because the question has ended or Redis has lost them. */
export type JobResult = BatchResult | null;

type JobQueue = Queue<JobData, JobResult>;

/** Nobody listens to BullMQ's events, and by default it would keep the last 10,000, each with its result. */
export function openQueue({ bullmq, connection }: RedisLink): JobQueue {
  const queue: JobQueue = new bullmq.Queue(QUEUE_NAME, { connection, streams: { events: { maxLen: 0 } } });
  // The queue only repeats the connection's errors, which are handled there.
  return queue.on("error", () => undefined);
}

/** The key of the Redis hash with a question's parts, which exists while someone waits for the question's jobs. */
export function partsKey(question: string): string {
  return `wardlight:question:${question}`;
}

/**
 * Hashes a module and the files that it imports. Line ends and a byte order mark are ignored, so that a checkout on
 * Windows has the same hash.
 */
export function hashModule(path: string): string {
  const files = filesOfModule(path).map((file) => [
    readFileSync(file.path, "latin1").replace(/^\xef\xbb\xbf|\r/g, ""),
    file.imports,
  ]);
  return createHash("sha256").update(JSON.stringify(files)).digest("base64url");
}
