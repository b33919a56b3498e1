import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Executor } from "./batch.js";
import { type Orders, syncFor } from "./orders.js";
import { endsSoon, linkTo, PATIENCE_MS, queueError } from "./redis.js";
import { taskOf } from "./task.js";

/** Keeps some 128 threads busy. */
const BATCHES_UNDER_WAY = 256;
const EXCHANGE_EVERY_MS = 50;
const TICK_MS = 500;

/** The asking end of the queue. It connects in the background, so that an abort never waits for Redis. */
export function queueExecutor(url: string): Executor {
  const link = linkTo(url);
  const orders: Orders = new Map();
  let isClosed = false;
  let failure: unknown;
  let refusal: Error | undefined;

  function fail(error: unknown): void {
    failure ??= error;
    for (const order of orders.values()) order.reject(failure);
  }

  // Counted in ticks, so that the time for which this process is suspended is not held against Redis.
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
    const sync = syncFor(link, orders);
    while (!isClosed) {
      try {
        await sync.exchange();
        [waitedMs, refusal] = [0, undefined];
      } catch (error) {
        // Such as LOADING or READONLY, which pass.
        refusal = error as Error;
      }
      await sleep(EXCHANGE_EVERY_MS);
    }
    await sync.withdraw();
  }
  const served = serve().catch(fail);

  return {
    depth: BATCHES_UNDER_WAY,
    play: (prepared, batch) =>
      new Promise((resolve, reject) => {
        if (failure !== undefined) reject(failure);
        else orders.set(randomUUID(), { task: taskOf(prepared, batch), resolve, reject });
      }),
    async close() {
      isClosed = true;
      clearInterval(ticker);
      if (link.connection.status === "ready") await endsSoon(served);
      link.connection.disconnect();
    },
  };
}
