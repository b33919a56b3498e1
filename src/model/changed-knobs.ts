import { isRecord, own } from "../kernel/json.js";
import type { Config } from "./config.js";
import { defaultConfig } from "./parse-config.js";

/** The knobs that differ from the defaults, and for an added kind those that differ from its parent's. */
export function changedKnobs(config: Config): unknown {
  const baseline: Record<string, unknown> = { ...defaultConfig };
  for (const family of ["monsters", "entities"] as const) {
    const kinds: Readonly<Record<string, { readonly extends?: string }>> = config[family] ?? {};
    const parents = Object.entries(kinds).map(([name, kind]) => [name, own(kinds, kind.extends ?? "")]);
    baseline[family] = { ...Object.fromEntries(parents), ...defaultConfig[family] };
  }
  return difference(config, baseline) ?? {};
}

function difference(value: unknown, baseline: unknown): unknown {
  if (!isRecord(value) || !isRecord(baseline))
    return JSON.stringify(value) === JSON.stringify(baseline) ? undefined : value;
  const changes = Object.entries(value)
    .map(([key, child]) => [key, difference(child, own(baseline, key))])
    .filter(([, change]) => change !== undefined);
  return changes.length === 0 ? undefined : Object.fromEntries(changes);
}
