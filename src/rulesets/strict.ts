import * as z from "zod/mini";
import { copyJson, type Data } from "../kernel/data.js";
import type { ErrorCode, Fault } from "../kernel/errors.js";
import { isRecord, own } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { faultsError, findFaults, firstFaults, keysOf, unknownKey } from "../kernel/validate.js";

// A user's schema may be a plain `z.object`, which drops unknown keys without a word. They show as what the parsed
// value lacks.

export interface Parsed {
  readonly value: Data;
  readonly faults: readonly Fault[];
}

/** JSON goes in and JSON comes out, since saves and replays hold both. */
export function parseStrictly(schema: z.core.$ZodObject, given: unknown, mostValues?: number): Parsed {
  const input = copyJson(given, limits.dataDepth + 1, mostValues);
  if (input.fault) return { value: {}, faults: [input.fault] };
  const result = z.safeParse(schema, input.value);
  const unknown = (key: string, member: unknown, known: Data, depth: number): string =>
    unknownKey(key, member, depth === 0 ? keysOf(schema) : Object.keys(known));
  if (!result.success) {
    // A misspelt key is the likeliest cause of a missing one.
    const known = Object.fromEntries(keysOf(schema).map((key) => [key, true]));
    const misspelt = schema._zod.def.catchall ? [] : firstFaults(keysLacking(input.value, known, unknown));
    return { value: {}, faults: [...misspelt, ...findFaults(schema, input.value)] };
  }
  const { value, fault } = copyJson(result.data, limits.dataDepth + 1);
  return { value: value as Data, faults: fault ? [fault] : firstFaults(keysLacking(input.value, value, unknown)) };
}

/** The faults of a value that must fit as it stands, with no default to help it. */
export function faultsAsWritten(schema: z.core.$ZodObject, written: Data): readonly Fault[] {
  const { value, faults } = parseStrictly(schema, written);
  const missing = (): string => "is missing, and defaults are filled in only at creation and loading. Give it a value.";
  return faults.length > 0 ? faults : firstFaults(keysLacking(value, written, missing));
}

export function valueOrThrow({ value, faults }: Parsed, code: ErrorCode, subject: string, ...place: string[]): Data {
  if (faults.length === 0) return value;
  throw faultsError(
    code,
    subject,
    faults.map(({ path, message }) => ({ path: [...place, ...path], message })),
  );
}

/** The keys that `whole` has and `part` has not, at any depth. */
function* keysLacking(
  whole: unknown,
  part: unknown,
  describe: (key: string, member: unknown, known: Data, depth: number) => string,
  path: Fault["path"] = [],
): Generator<Fault> {
  if (!isContainer(whole) || !isContainer(part)) return;
  for (const [key, member] of Object.entries(whole)) {
    const place = [...path, isRecord(whole) ? key : Number(key)];
    if (own(part, key) === undefined) yield { path: place, message: describe(key, member, part, path.length) };
    else if (isContainer(member)) yield* keysLacking(member, part[key], describe, place);
  }
}

function isContainer(value: unknown): value is Data {
  return typeof value === "object" && value !== null;
}
