import { isRecord, own } from "./json.js";

/**
 * How one JSON value becomes another. `[value]` replaces it, and `[]` removes it from its object. Otherwise an object
 * has a change for each key that differs, and a list has `steps`.
 */
export type Change =
  readonly [] | readonly [unknown] | { readonly [key: string]: Change } | { readonly steps: readonly ListStep[] };

/** Keeps so many members, or if negative drops them; inserts a list of new ones; or changes the next one. */
type ListStep = number | readonly unknown[] | Exclude<Change, readonly unknown[]>;

/** Members of two lists with the same key are the same thing. */
type KeyOf = (member: unknown) => unknown;

/** Nothing if the two are equal, down to the order of their keys. */
export function changeBetween(before: unknown, after: unknown, keyOf: KeyOf): Change | undefined {
  // Most parts of a view are as they were, and finding that out is much quicker than listing no changes.
  if (isSame(before, after)) return undefined;
  if (Array.isArray(before) && Array.isArray(after)) return listChange(before, after, keyOf);
  return isRecord(before) && isRecord(after) ? recordChange(before, after, keyOf) : [after];
}

/** Whether `b` equals the JSON `a`, down to the order of keys. It stops at the first difference. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((member, index) => isSame(member, b[index]));
  if (!isRecord(a) || !isRecord(b)) return false;
  const keys = Object.keys(b);
  let count = 0;
  for (const key in a) if (key !== keys[count++] || !isSame(a[key], b[key])) return false;
  return count === keys.length;
}

function recordChange(
  before: Record<string, unknown>,
  after: Record<string, unknown>,
  keyOf: KeyOf,
): Change | undefined {
  const keys = Object.keys(after);
  const changes: [string, Change][] = [];
  let kept = 0;
  for (const key of Object.keys(before)) {
    if (!Object.hasOwn(after, key)) changes.push([key, []]);
    // A patch can add keys only at the end.
    else if (key !== keys[kept++]) return [after];
  }
  for (const key of keys) {
    const change = changeBetween(own(before, key), after[key], keyOf);
    if (change !== undefined) changes.push([key, change]);
  }
  return changes.length === 0 ? undefined : Object.fromEntries(changes);
}

function listChange(before: readonly unknown[], after: readonly unknown[], keyOf: KeyOf): Change | undefined {
  const [oldKeys, newKeys] = [before.map(keyOf), after.map(keyOf)];
  const oldPlaces = new Map(oldKeys.map((key, index) => [key, index]));
  const lasting = new Set(newKeys);
  const steps: ListStep[] = [];
  const add = (step: ListStep): void => {
    const last = steps.at(-1);
    if (typeof step === "number" && typeof last === "number" && step * last > 0) steps[steps.length - 1] = last + step;
    else if (Array.isArray(step) && Array.isArray(last)) last.push(step[0]);
    else if (step !== 0) steps.push(step);
  };

  let next = 0;
  for (const [index, member] of after.entries()) {
    const place = oldKeys[next] === newKeys[index] ? next : (oldPlaces.get(newKeys[index]) ?? -1);
    if (place > next) add(next - place);
    next = Math.max(next, place);
    // A member with a new key may be an old one that has moved, such as a tile.
    // Changing that one is shorter than sending it whole.
    const hasForerunner = next < before.length && (place === next || !lasting.has(oldKeys[next]));
    const change = hasForerunner ? changeBetween(before[next], member, keyOf) : [member];
    if (hasForerunner && Array.isArray(change)) add(-1);
    add(change ?? 1);
    if (hasForerunner) next++;
  }
  add(next - before.length);
  if (steps.every((step) => typeof step === "number" && step > 0)) return undefined;
  // With nothing kept, as in a colour, the list itself is shorter.
  return steps.some((step) => isRecord(step) || (typeof step === "number" && step > 0)) ? { steps } : [after];
}

/** Calls `misfit`, which must throw, if `change` was not made from such a value as `before`. */
export function applyChange(before: unknown, change: unknown, misfit: () => never): unknown {
  if (Array.isArray(change) && change.length <= 1) return change[0];
  if (!isRecord(change)) return misfit();
  const apply = (part: unknown, partChange: unknown): unknown => applyChange(part, partChange, misfit);
  if (isRecord(before)) {
    const changed = Object.entries(change).map(([key, child]) => [key, apply(own(before, key), child)] as const);
    // Object.fromEntries defines keys, where assigning to `__proto__` would swap the prototype.
    return Object.fromEntries(
      [...new Map([...Object.entries(before), ...changed])].filter(([, value]) => value !== undefined),
    );
  }
  if (!Array.isArray(before) || !Array.isArray(change.steps)) return misfit();
  let next = 0;
  const after = change.steps.flatMap((step: unknown) => {
    if (Array.isArray(step)) return step;
    if (typeof step !== "number") return [apply(before[next++], step)];
    next += Math.abs(step);
    return step > 0 && next <= before.length ? before.slice(next - step, next) : [];
  });
  return next === before.length ? after : misfit();
}
