import { isRecord, own, sameJson } from "../kernel/json.js";
import type { Config } from "./config.js";
import { FIRST_CROWD, FIRST_TORCH } from "./knobs/kinds.js";
import { storedDefaults } from "./stored-defaults.js";

/**
 * The groups of knobs that may be `null`, each with the defaults that it has when it is not. The first release hashed
 * such a group whole. So the knobs that it had then are `always` hashed, and later ones only if they differ from their
 * defaults.
 */
export const NULLABLE_GROUPS: Readonly<
  Record<string, { readonly defaults: unknown; readonly always: readonly string[] }>
> = {
  torch: {
    defaults: FIRST_TORCH,
    always: ["spawnChance", "spawnChancePerDepth", "startLitChance", "lightChance", "bonusFuel"],
  },
  shyOfCrowd: { defaults: FIRST_CROWD, always: ["players", "radiusMeters"] },
};

/** The knobs that differ from the stored defaults, and for an added kind those that differ from its parent's. */
export function hashedKnobs({ custom: _, ...config }: Config): unknown {
  const baseline: Record<string, unknown> = { ...storedDefaults };
  for (const family of ["monsters", "entities"] as const) {
    const kinds: Readonly<Record<string, { readonly extends?: string }>> = config[family] ?? {};
    const parents = Object.entries(kinds).map(([name, kind]) => [name, own(kinds, kind.extends ?? "")]);
    baseline[family] = { ...Object.fromEntries(parents), ...storedDefaults[family] };
  }
  return difference(config, baseline) ?? {};
}

/** The parts of `value` that are not as in `baseline`, or `undefined` if there are none. */
export function difference(value: unknown, baseline: unknown): unknown {
  if (!isRecord(value) || !isRecord(baseline)) return sameJson(value, baseline) ? undefined : value;
  const changes = Object.entries(value)
    .map(([key, child]) => [key, differenceAt(key, child, own(baseline, key))])
    .filter(([, change]) => change !== undefined);
  return changes.length === 0 ? undefined : Object.fromEntries(changes);
}

function differenceAt(key: string, value: unknown, baseline: unknown): unknown {
  const group = own(NULLABLE_GROUPS, key);
  if (group === undefined || baseline !== null || !isRecord(value)) return difference(value, baseline);
  return {
    ...(difference(value, group.defaults) ?? {}),
    ...Object.fromEntries(group.always.map((knob) => [knob, value[knob]])),
  };
}
