import { readFileSync } from "node:fs";
import type * as BullMq from "bullmq";
import type { Redis } from "ioredis";
import { WardlightError } from "../../index.js";
import { hashJson } from "../../kernel/hash.js";
import { printable } from "../../kernel/text.js";
import { requireModule } from "../installation.js";
import type { Batch } from "./batch.js";

// What the two ends of the queue share.

export const QUEUE_NAME = "wardlight";

/** Data alone. A module is named by its hash, and each worker must have been started with its own copy. */
export interface QueueJob {
  readonly version: string;
  readonly scenario: string;
  readonly moduleHash?: string;
  readonly batch: Batch;
}

export interface Link {
  readonly bullmq: typeof BullMq;
  readonly connection: Redis;
  /** Without the password that the URL may hold. */
  readonly address: string;
}

/** A checkout on Windows has other line ends and is still the same module. */
export function hashModule(path: string): string {
  return hashJson(readFileSync(path, "utf8").replace(/^\ufeff|\r/g, ""));
}

export function queueError(message: string): WardlightError {
  return new WardlightError("queueFailed", printable(message));
}

/** Loads the optional peers and connects. The first attempt must succeed; a connection lost later is tried again. */
export async function connect(url: string): Promise<Link> {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed === undefined || !/^rediss?:$/.test(parsed.protocol) || parsed.host === "") {
    throw queueError("redis: this is not a Redis URL. Use the form redis://host:6379, or rediss:// for TLS.");
  }
  const bullmq = requirePeer<typeof BullMq>("bullmq");
  const ioredis = requirePeer<{ Redis: typeof Redis }>("ioredis");
  const connection = new ioredis.Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let cause: Error | undefined;
  connection.on("error", (error) => {
    cause ??= error;
  });
  try {
    await connection.connect();
  } catch (error) {
    connection.disconnect();
    const { message, code } = (cause ?? error) as NodeJS.ErrnoException;
    throw queueError(`Redis at ${parsed.host} cannot be used (${message || code}). Check that it runs, and the URL.`);
  }
  return { bullmq, connection, address: parsed.host };
}

function requirePeer<Exports>(name: string): Exports {
  try {
    requireModule.resolve(name);
  } catch {
    throw queueError(`Running through Redis needs the package ${name}. Install both peers: npm install bullmq ioredis`);
  }
  return requireModule(name);
}
