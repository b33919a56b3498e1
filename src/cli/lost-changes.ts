import { isDeepStrictEqual } from "node:util";
import { InvalidArgumentError } from "commander";
import { isRecord } from "../kernel/json.js";
import { keysOf } from "../sim/loading/changes.js";

type Change = readonly [path: string, value: unknown];

/** Refuses a change that would undo an earlier one, however either spells its path. */
export function expectAllKept(changes: readonly Change[]): void {
  for (const [index, later] of changes.entries()) {
    const lost = changes.slice(0, index).find((earlier) => undoes(later, earlier));
    if (lost !== undefined) throw new InvalidArgumentError(`${lost[0]} has been given already. Give each path once.`);
  }
}

function undoes(later: Change, earlier: Change): boolean {
  if (later[0] === earlier[0]) return !isDeepStrictEqual(later[1], earlier[1]);
  const written = leavesOf(earlier);
  return leavesOf(later).some(([path, value]) =>
    written.some(
      ([old, oldValue]) => covers(path, old) && (old.length > path.length || !isDeepStrictEqual(value, oldValue)),
    ),
  );
}

function covers(outer: readonly string[], inner: readonly string[]): boolean {
  return outer.length <= inner.length && outer.every((key, index) => key === "*" || key === inner[index]);
}

function leavesOf([path, value]: Change): [keys: string[], value: unknown][] {
  const members = isRecord(value) ? Object.entries(value) : [];
  if (members.length === 0) return [[keysOf(path.replace(/^config\./, "")), value]];
  return members.flatMap(([key, child]) => leavesOf([`${path}.${key}`, child]));
}
