import { isDeepStrictEqual } from "node:util";
import { isRecord, own } from "../kernel/json.js";
import type { Changes, Scenario } from "../sim/index.js";
import { isReplacedWhole, placeOf } from "../sim/loading/changes.js";

type Change = readonly [keys: readonly string[], value: unknown];

/**
 * The changes that turn one scenario into another at once. Two sets that were made in turn cannot just be joined, since
 * the later may replace a part of the earlier, or a bot whose options the earlier had set.
 */
export function changesBetween(from: Scenario, to: Scenario): Changes {
  const fields = Object.keys({ ...from, ...to }).filter((field) => field !== "map" && field !== "module");
  const changes = fields.flatMap((field) =>
    differences(Reflect.get(from, field) ?? null, Reflect.get(to, field) ?? null, [field]),
  );
  return Object.fromEntries(changes.map(([keys, value]) => [shortPath(keys, value), value]));
}

function differences(from: unknown, to: unknown, keys: readonly string[]): Change[] {
  if (isDeepStrictEqual(from, to)) return [];
  if (isMerged(keys, to) && (isRecord(from) || keys[0] === "config"))
    return Object.keys(to).flatMap((key) =>
      differences(isRecord(from) ? own(from, key) : null, to[key], [...keys, key]),
    );
  if (
    Array.isArray(from) &&
    Array.isArray(to) &&
    from.length === to.length &&
    to.every(isRecord) &&
    !losesField(from, to, keys)
  )
    return to.flatMap((entry, index) => differences(from[index], entry, [...keys, String(index)]));
  return [[keys, to]];
}

/** No change takes a field away, so a list in which one is lost must be given whole. */
function losesField(from: unknown, to: unknown, keys: readonly string[]): boolean {
  if (Array.isArray(from) && Array.isArray(to))
    return from.some((entry, index) => losesField(entry, to[index], [...keys, String(index)]));
  if (!isRecord(from) || !isMerged(keys, to)) return false;
  return Object.keys(from).some((key) => !Object.hasOwn(to, key) || losesField(from[key], to[key], [...keys, key]));
}

function isMerged(keys: readonly string[], value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !isReplacedWhole(keys, value);
}

/** A knob goes by its usual path, without `config.`, unless a field of the scenario has that path. */
function shortPath(keys: readonly string[], value: unknown): string {
  const isPlain = keys[0] === "config" && placeOf(keys.slice(1), value)[0] === "config";
  return keys.slice(isPlain ? 1 : 0).join(".");
}
