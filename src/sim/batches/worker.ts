import { hostname } from "node:os";
import { WardlightError } from "../../index.js";
import { preparedOf } from "../loading/parse.js";
import type { Prepared } from "../play/prepare.js";
import { readScenarioMaps, type ScenarioMaps } from "../scenario/map.js";
import { preloadModule } from "../scenario/module.js";
import { type LruCache, lruCache } from "../system/lru-cache.js";
import { type BatchResult, playBatch } from "./batch.js";
import { hashModule } from "./job.js";
import { queueError } from "./redis.js";
import { divertStdoutIfParentDid } from "./stdout.js";
import { MOST_MAPS_KEPT, type Task } from "./task.js";

// This file runs in a worker thread. It rebuilds a task's scenario, and plays the batch.

/** This is enough to cache every point of most sweeps, whose batches arrive in turn. */
const MOST_VARIANTS_A_MAP = 128;

const kept = lruCache<{ readonly maps: ScenarioMaps; readonly variants: LruCache<Prepared> }>(MOST_MAPS_KEPT);
/**
 * Each module's hash when this thread loaded it, by path. The size is bounded by the modules that the queue's worker
 * was started with.
 */
const hashesAsLoaded = new Map<string, string>();

divertStdoutIfParentDid();

export async function playTask(task: Task): Promise<BatchResult> {
  const { failure, ...result } = await resultOf(task);
  return { ...result, failure: failure && { code: failure.code, message: failure.message } };
}

async function resultOf(task: Task): Promise<BatchResult> {
  try {
    await preloadModule(task.modulePath);
    expectUnchanged(task);
    return playBatch(preparedFor(task), task.batch);
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    return { rows: [], failure: error };
  }
}

/** A thread loads a module with its first job, and the files may have changed since the worker hashed them. */
function expectUnchanged({ modulePath, moduleHash }: Task): void {
  if (modulePath === undefined || moduleHash === undefined) return;
  if (!hashesAsLoaded.has(modulePath)) hashesAsLoaded.set(modulePath, hashModule(modulePath));
  if (hashesAsLoaded.get(modulePath) === moduleHash) return;
  throw queueError(`The files of the module have changed on ${hostname()} since its worker started. Restart it.`);
}

function preparedFor({ map, fields, modulePath }: Task): Prepared {
  const { maps, variants } = kept(map.hash, () => ({
    maps: readScenarioMaps(JSON.parse(map.json), { directory: ".", module: {} }),
    variants: lruCache(MOST_VARIANTS_A_MAP),
  }));
  return variants(`${fields.hash} ${modulePath}`, () =>
    preparedOf({ ...JSON.parse(fields.json), ...maps, module: modulePath }),
  );
}
