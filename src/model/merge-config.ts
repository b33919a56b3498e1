import type { Fault } from "../kernel/errors.js";
import { isRecord, own } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { nameSchema } from "../kernel/scalars.js";
import { show, suggest } from "../kernel/text.js";
import { MOST_FAULTS } from "../kernel/validate.js";
import type { Config } from "./config.js";

type Fields = Readonly<Record<string, unknown>>;

/**
 * Lays unchecked input over a config, and copies each new kind from its parent. Whatever is malformed is passed on
 * as it is, for the schema to report beside the faults found here.
 */
export function mergeConfig(base: Config, input: unknown): { merged: unknown; faults: Fault[] } {
  const faults: Fault[] = [];
  if (!isRecord(input)) return { merged: input === undefined ? base : input, faults };
  const merged = { ...(overlay(base, input) as Fields) };
  for (const family of ["monsters", "entities"] as const) {
    const patches = input[family];
    if (isRecord(patches)) merged[family] = mergeKinds(base[family], patches, family, faults);
  }
  return { merged, faults };
}

/**
 * Merges `patch` into `base`, key by key.
 * It recurses only as deep as `base` goes, so a deep input cannot overflow the stack.
 */
export function overlay(base: unknown, patch: unknown): unknown {
  if (patch === undefined) return base;
  if (!isRecord(base) || !isRecord(patch)) return patch;
  // Object.fromEntries defines keys, where assigning to `__proto__` would swap the prototype.
  const patched = Object.entries(patch).map(([key, value]) => [key, overlay(own(base, key), value)]);
  return Object.fromEntries([...Object.entries(base), ...patched.filter(([, value]) => value !== undefined)]);
}

function mergeKinds(existing: Fields, patches: Fields, family: string, faults: Fault[]): Fields {
  const report = (path: string[], message: string): void => void faults.push({ path: [family, ...path], message });
  const merged = new Map<string, unknown>();
  const names = new Set([
    ...Object.keys(existing),
    ...Object.keys(patches).filter((name) => patches[name] !== undefined),
  ]);

  function resolve(name: string, descendants: readonly string[]): unknown {
    if (!merged.has(name)) merged.set(name, overlay(startingPoint(name, descendants), own(patches, name)));
    return merged.get(name);
  }

  function startingPoint(name: string, descendants: readonly string[]): unknown {
    const parent = parentOf(own(patches, name));
    const current = own(existing, name);
    const others = (): string[] => [...names].filter((other) => other !== name);
    if (current !== undefined) {
      if (parent !== undefined && parent !== parentOf(current)) {
        report(
          [name, "extends"],
          `got ${show(parent)}, but this kind exists already. Remove extends, or use a new name.`,
        );
      }
      return current;
    }
    if (name === "__proto__" || !nameSchema.safeParse(name).success) {
      report([name], "cannot be the name of a kind. Choose another.");
    } else if (parent === undefined) {
      report([name], `unknown kind. ${suggest(name, Object.keys(existing))} To add a kind, give it extends.`);
    } else if (!names.has(parent)) {
      report([name, "extends"], `got ${show(parent)}, which is not a kind. ${suggest(parent, others())}`);
    } else if (descendants.includes(name)) {
      report(
        [name, "extends"],
        `got ${show(parent)}, which leads back to ${show(name)}. End the chain at a built-in kind.`,
      );
    } else if (descendants.length >= limits.nestingDepth) {
      report([name, "extends"], `the chain of kinds is more than ${limits.nestingDepth} long. Shorten it.`);
    } else {
      return resolve(parent, [...descendants, name]);
    }
    return undefined;
  }

  const kinds: [string, unknown][] = [];
  for (const name of names) {
    if (faults.length > MOST_FAULTS) break;
    kinds.push([name, resolve(name, [])]);
  }
  return Object.fromEntries(kinds);
}

function parentOf(kind: unknown): string | undefined {
  return isRecord(kind) && typeof kind.extends === "string" ? kind.extends : undefined;
}
