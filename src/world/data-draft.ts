import { copyOf } from "../kernel/copy.js";
import { applyDataChange, countValues, type Data, type DataChange } from "../kernel/data.js";
import { deepFreeze, own } from "../kernel/json.js";
import { type Draft, NOTES } from "./draft.js";

// A write to `data` takes time in proportion to what it changes. The keys are copied once in a draft, or once between
// two of its snapshots, and the values not at all.

const valueCounts = new WeakMap<Data, number>();

/** How many values `data` would hold after the change, itself included. */
export function countAfter(data: Data, change: DataChange): number {
  if (!valueCounts.has(data)) valueCounts.set(data, countValues(data));
  let count = valueCounts.get(data) as number;
  for (const [key, value] of change) count += countValues(value) - countValues(own(data, key));
  return count;
}

/** The draft's own version of `data`, with the change made. `count` is that of `countAfter`. */
export function writeData(draft: Draft, data: Data, change: DataChange, count: number): Data {
  const notes = draft[NOTES];
  notes.ownData ??= new Set();
  // Frozen data is frozen all through. That of a state which came through JSON is not frozen at all.
  const written = notes.ownData.has(data) ? data : { ...(Object.isFrozen(data) ? data : deepFreeze(copyOf(data))) };
  notes.ownData.add(written);
  valueCounts.set(written, count);
  return applyDataChange(written, change);
}
