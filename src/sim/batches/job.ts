import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Queue } from "bullmq";
import * as z from "zod";
import { filesOfModule } from "../scenario/module-files.js";
import type { BatchResult } from "./batch.js";
import type { Link } from "./redis.js";

// What the two ends of the queue agree on.

export const QUEUE_NAME = "wardlight";

/** Data alone. */
export const jobSchema = z.strictObject({
  version: z.string(),
  /** The question's id. Its scenarios' parts are stored once, under `partsKey`, and a job has their hashes. */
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
    takesStandings: z.boolean().optional(),
    botOptions: z.record(z.string(), z.unknown()).optional(),
    timeoutMs: z.int().min(1),
  }),
});

export type JobData = z.output<typeof jobSchema>;

/** `null` if the question's parts were gone: it has ended, or Redis has lost them. */
export type JobResult = BatchResult | null;

export type JobQueue = Queue<JobData, JobResult>;

/** Nobody listens to BullMQ's events, and by default it would keep the last 10,000, each with its result. */
export function openQueue({ bullmq, connection }: Link): JobQueue {
  const queue: JobQueue = new bullmq.Queue(QUEUE_NAME, { connection, streams: { events: { maxLen: 0 } } });
  // It repeats the errors of the connection.
  return queue.on("error", () => undefined);
}

/** A Redis hash, which exists for as long as someone waits for the question's jobs. */
export function partsKey(question: string): string {
  return `wardlight:question:${question}`;
}

/** Covers what the module imports. A checkout on Windows has other line ends and is still the same module. */
export function hashModule(path: string): string {
  const files = filesOfModule(path).map((file) => [
    readFileSync(file.path, "latin1").replace(/^\xef\xbb\xbf|\r/g, ""),
    file.imports,
  ]);
  return createHash("sha256").update(JSON.stringify(files)).digest("base64url");
}
