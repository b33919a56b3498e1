import * as z from "zod/mini";
import { applyDataChange, copyJson, type Data, type DataChange } from "../kernel/data.js";
import type { ErrorCode, Fault } from "../kernel/errors.js";
import { canonicalJson } from "../kernel/hash.js";
import { isRecord, own } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { show } from "../kernel/text.js";
import { faultsError, findFaults, firstFaults, keysOf, unknownKey } from "../kernel/validate.js";

// Checking values against the zod schemas of a ruleset. Such a schema may be a plain `z.object`, which silently drops
// unknown keys. Those must be errors, so they are found by comparing what went in with what came out.

export interface Parsed {
  readonly value: Data;
  readonly faults: readonly Fault[];
}

/**
 * Both the input and the result must be JSON, since saves and replays hold them. The result is parsed again whenever it
 * is loaded, so parsing it must give itself.
 */
export function parseStrictly(schema: z.core.$ZodObject, given: unknown, mostValues?: number): Parsed {
  const input = copyJson(given, { deepest: limits.dataDepth + 1, most: mostValues });
  if (input.fault) return { value: {}, faults: [input.fault] };
  const parsed = parseOnce(schema, input.value);
  const isSettled = parsed.faults.length > 0 || canonicalJson(parsed.value) === canonicalJson(input.value);
  return isSettled ? parsed : { ...parsed, faults: faultsAsWritten(schema, parsed.value) };
}

/** The faults of JSON that must fit as it stands, with no default or conversion to help it. */
export function faultsAsWritten(schema: z.core.$ZodObject, written: Data): readonly Fault[] {
  const { value, faults } = parseOnce(schema, written);
  const describe = (parsed: unknown, found: unknown): string =>
    found === undefined
      ? "is missing, and defaults are filled in only at creation and loading. Give it a value."
      : `got ${show(found)}, which the schema turns into ${show(parsed)}. A value must parse to itself.`;
  return faults.length > 0 ? faults : firstFaults(differences(value, written, describe));
}

function parseOnce(schema: z.core.$ZodObject, input: unknown): Parsed {
  const result = z.safeParse(schema, input);
  const { value, fault } = result.success ? copyJson(result.data, { deepest: limits.dataDepth + 1 }) : {};
  if (fault) return { value: {}, faults: [fault] };
  const known = Object.fromEntries(keysOf(schema).map((key) => [key, true]));
  const unknown = (member: unknown, kept: unknown, path: Fault["path"], parent: Data): string | false =>
    kept === undefined && unknownKey(String(path.at(-1)), member, Object.keys(path.length === 1 ? known : parent));
  // Unknown keys are looked for even if the parse failed, since a misspelt key is the likeliest cause of a missing one.
  const dropped = schema._zod.def.catchall && !value ? [] : firstFaults(differences(input, value ?? known, unknown));
  return { value: (value ?? {}) as Data, faults: value ? dropped : [...dropped, ...findFaults(schema, input)] };
}

export function valueOrThrow({ value, faults }: Parsed, code: ErrorCode, subject: string, ...place: string[]): Data {
  if (faults.length === 0) return value;
  throw faultsError(
    code,
    subject,
    faults.map(({ path, message }) => ({ path: [...place, ...path], message })),
  );
}

/**
 * Walks two values side by side.
 * Each member of `whole` that differs in `other` is a fault, if `describe` gives it a message.
 */
function* differences(
  whole: unknown,
  other: unknown,
  describe: (member: unknown, counterpart: unknown, path: Fault["path"], parent: Data) => string | false,
  parentPath: Fault["path"] = [],
): Generator<Fault> {
  if (!isContainer(whole) || !isContainer(other)) return;
  for (const [key, member] of Object.entries(whole)) {
    const counterpart = own(other, key);
    if (member === counterpart) continue;
    const path = [...parentPath, isRecord(whole) ? key : Number(key)];
    const message = !(isContainer(member) && isContainer(counterpart)) && describe(member, counterpart, path, other);
    if (message) yield { path, message };
    else yield* differences(member, counterpart, describe, path);
  }
}

function isContainer(value: unknown): value is Data {
  return typeof value === "object" && value !== null;
}

/** Finds the faults that a change would bring to data which fits the schema. */
export type DataCheck = (data: Data, change: DataChange) => readonly Fault[];

/** Reads only the keys that change, unless the schema has a check of the whole object, which may compare any of them. */
export function dataCheckOf(schema: z.core.$ZodObject): DataCheck {
  const checkWhole: DataCheck = (data, change) => faultsAsWritten(schema, applyDataChange({ ...data }, change));
  const { def } = schema._zod;
  if (def.checks?.length) return checkWhole;

  const parts = new Map<string, z.core.$ZodObject>();
  const withOnly = (key: string): z.core.$ZodObject => {
    const part = parts.get(key) ?? z.clone(schema, { ...def, shape: { [key]: def.shape[key] } });
    parts.set(key, part);
    return part;
  };
  const withNoNames = z.clone(schema, { ...def, shape: {} });
  // The schema treats all keys that it does not name alike, except `__proto__`, which zod drops. So they are tested
  // under one name, since V8 is slow to make objects of many shapes.
  const takesUnnamed = (key: string, value: unknown): boolean =>
    value === undefined || (key !== "__proto__" && faultsAsWritten(withNoNames, { value }).length === 0);
  return (data, change) => {
    const faults: Fault[] = [];
    for (const [key, value] of change) {
      if (Object.hasOwn(def.shape, key))
        faults.push(...firstFaults(faultsAsWritten(withOnly(key), value === undefined ? {} : { [key]: value })));
      // Only the whole schema can suggest the key that was meant.
      else if (!takesUnnamed(key, value)) return checkWhole(data, change);
    }
    return faults;
  };
}
