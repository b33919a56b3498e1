import type { Batch, BatchResult } from "../batches/batch.js";
import { inOrder } from "../batches/in-order.js";
import type { Inquiry, Variant } from "./inquiry.js";

/** The same for any number of workers, so that a question always decides after the same run. */
export const RUNS_A_BATCH = 10;

/** A batch of one variant. The inquiry adds what all of its batches share. */
export interface VariantBatch {
  readonly variant: Variant;
  readonly batch: Omit<Batch, "timeoutMs" | "tellsStories">;
}

/** Plays the batches on the inquiry's threads or machines, and yields their results in order. It ends at an abort. */
export async function* resultsOf<Each extends VariantBatch>(
  { executor, failure, plan }: Inquiry,
  batches: Iterator<Each>,
): AsyncGenerator<[Each, BatchResult]> {
  if (failure !== undefined) return;
  const shared = { timeoutMs: plan.timeoutMs, ...(plan.onRun && { tellsStories: true }) };
  const playOne = async (each: Each): Promise<[Each, BatchResult]> => [
    each,
    await executor.play(each.variant.prepared, { ...each.batch, ...shared }),
  ];
  yield* inOrder(batches, executor.depth, playOne, plan.signal);
}
