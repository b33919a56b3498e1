import { WardlightError } from "../../index.js";
import type { Stage } from "../play/stage.js";
import { preloadModule } from "../scenario/module.js";
import { stageOf } from "../scenario/parse.js";
import { type Batch, playBatch, type Reply } from "./batch.js";

// The entry point of a worker thread.

export interface Task {
  /** As JSON and without its module, so that the text is its own key in the cache. */
  readonly scenario: string;
  readonly modulePath?: string;
  readonly batch: Batch;
}

/** Enough for every point of most sweeps, whose batches arrive in turn. */
const MOST_STAGES = 128;
const stages = new Map<string, Stage>();

export default async function playTask({ scenario, modulePath, batch }: Task): Promise<Reply> {
  try {
    const key = `${modulePath}\n${scenario}`;
    let stage = stages.get(key);
    if (stage === undefined) {
      await preloadModule(modulePath);
      stage = stageOf({ ...JSON.parse(scenario), module: modulePath });
      if (stages.size === MOST_STAGES) stages.clear();
      stages.set(key, stage);
    }
    return playBatch(stage, batch);
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    return { failure: { code: error.code, message: error.message } };
  }
}
