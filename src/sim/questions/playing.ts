import type { Batch, BatchResult } from "../batches/batch.js";
import { inOrder } from "../batches/in-order.js";
import type { Inquiry, Variant } from "./inquiry.js";

/** The same for any number of workers, so that a question always decides after the same run. */
export const RUNS_A_BATCH = 10;

/** A batch of one variant. The inquiry adds what all of its batches share. */
export interface Turn {
  readonly variant: Variant;
  readonly batch: Omit<Batch, "timeoutMs" | "tellsStories">;
}

/** Plays the turns on the inquiry's threads or machines, and yields their results in order. It ends at an abort. */
export async function* resultsOf<Each extends Turn>(
  { executor, failure, plan }: Inquiry,
  turns: Iterator<Each>,
): AsyncGenerator<[Each, BatchResult]> {
  if (failure !== undefined) return;
  const shared = { timeoutMs: plan.timeoutMs, ...(plan.onRun && { tellsStories: true }) };
  const playOne = async (turn: Each): Promise<[Each, BatchResult]> => [
    turn,
    await executor.play(turn.variant.prepared, { ...turn.batch, ...shared }),
  ];
  yield* inOrder(turns, executor.depth, playOne, plan.signal);
}
