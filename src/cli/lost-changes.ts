import { isDeepStrictEqual } from "node:util";
import { InvalidArgumentError } from "commander";
import { isRecord } from "../kernel/json.js";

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
    written.some(([old, oldValue]) =>
      old === path ? !isDeepStrictEqual(value, oldValue) : old.startsWith(`${path}.`),
    ),
  );
}

function leavesOf([path, value]: Change): Change[] {
  if (isRecord(value)) return Object.entries(value).flatMap(([key, child]) => leavesOf([`${path}.${key}`, child]));
  return [[path.replace(/\[(\d+)\]/g, ".$1").replace(/^config\./, ""), value]];
}
