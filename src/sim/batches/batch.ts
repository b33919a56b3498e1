import { type ErrorCode, type Position, WardlightError } from "../../index.js";
import { play } from "../play/play.js";
import type { Stage } from "../play/stage.js";
import { cellsOf, LIGHT_SAMPLED_RUNS, type LightSums, lightSampler, zeroPerCell } from "../stats/heat.js";

/** Runs that one worker plays in a row. Plain JSON. */
export interface Batch {
  readonly seed: string;
  /** The place of its first run among all of the question's, from 0. */
  readonly first: number;
  readonly count: number;
  readonly samplesLight: boolean;
  readonly timeoutMs: number;
}

/** All that leaves a worker of one run. */
export interface Row {
  readonly values: readonly (number | boolean)[];
  readonly deaths: readonly { readonly atMs: number; readonly position: Position }[];
}

export interface BatchResult {
  readonly rows: readonly Row[];
  readonly light?: LightSums;
}

/** An error loses its class between threads, so it travels as a value. */
export type Reply = BatchResult | { readonly failure: { readonly code: ErrorCode; readonly message: string } };

/** Somewhere to play batches: this thread, a pool of threads, or a queue. */
export interface Executor {
  /** How many batches to have under way, so that no worker waits for the next. */
  readonly depth: number;
  play(stage: Stage, batch: Batch): Promise<BatchResult>;
  close(): Promise<void>;
}

/** Questions with different seeds share no run, which they would if runs counted up from the seed. */
export function runSeed(seed: string, index: number): string {
  return `${seed}:${index}`;
}

export function playBatch(stage: Stage, { seed, first, count, samplesLight, timeoutMs }: Batch): BatchResult {
  const cells = cellsOf(stage.scenario.map);
  const light = samplesLight && first < LIGHT_SAMPLED_RUNS ? { samples: 0, totals: zeroPerCell(cells) } : undefined;
  const rows = Array.from({ length: count }, (_, offset): Row => {
    const observe = light && lightSampler(cells, light);
    const { record, values } = play(stage, runSeed(seed, first + offset), { timeoutMs, observe });
    const deaths = record.events.filter((event) => event.type === "playerDied");
    return { values, deaths: deaths.map(({ atMs, position }) => ({ atMs, position })) };
  });
  return { rows, light };
}

export function openReply(reply: Reply): BatchResult {
  if ("failure" in reply) throw new WardlightError(reply.failure.code, reply.failure.message);
  return reply;
}
