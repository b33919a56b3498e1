import { createHash } from "node:crypto";
import { WardlightError } from "../../index.js";
import type { Prepared } from "../play/prepare.js";
import type { Batch } from "./batch.js";

/** A piece of a scenario as JSON. A receiver that knows the hash need not store or parse the JSON again. */
export interface Part {
  readonly hash: string;
  readonly json: string;
}

/** A batch with all that another thread needs to play it. */
export interface Task {
  /** The maps are separate from the other fields, since they are large and the same for all variants. */
  readonly map: Part;
  readonly fields: Part;
  readonly modulePath?: string;
  /** In a task from a queue, the hash that the module must have when the thread loads it. */
  readonly moduleHash?: string;
  readonly batch: Batch;
}

/** A worker of a queue may serve several questions at a time, each with a map of its own. */
export const MOST_MAPS_KEPT = 4;

const parts = new WeakMap<object, Part>();

/** Throws if the scenario's module is an object, since functions cannot be sent to another thread. */
export function taskOf({ scenario }: Prepared, batch: Batch): Task {
  const { map, mapChoices, module, ...fields } = scenario;
  if (typeof module === "object") {
    const fix = "Give module as a file's path, or leave out workers and redis.";
    throw new WardlightError(
      "invalidInput",
      `The scenario's module is an object, and its functions cannot be sent to a worker. ${fix}`,
    );
  }
  return {
    map: partOf(mapChoices ?? map, { map, mapChoices }),
    fields: partOf(scenario, fields),
    modulePath: module,
    batch,
  };
}

function partOf(owner: object, value: unknown): Part {
  let part = parts.get(owner);
  if (part === undefined) {
    const json = JSON.stringify(value);
    part = { hash: createHash("sha256").update(json).digest("base64url"), json };
    parts.set(owner, part);
  }
  return part;
}
