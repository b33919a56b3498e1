import * as z from "zod/mini";
import { copyJson, type Data } from "../kernel/data.js";
import type { ErrorCode, Fault } from "../kernel/errors.js";
import { canonicalJson } from "../kernel/hash.js";
import { isRecord, own } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { show } from "../kernel/text.js";
import { faultsError, findFaults, firstFaults, keysOf, unknownKey } from "../kernel/validate.js";

// A user's schema may be a plain `z.object`, which drops unknown keys without a word. They show as what the parsed
// value lacks.

export interface Parsed {
  readonly value: Data;
  readonly faults: readonly Fault[];
}

/**
 * JSON goes in and JSON comes out, since saves and replays hold both. What comes out is parsed again whenever it is
 * loaded, so it must parse to itself.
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
  // After a failure too, since a misspelt key is the likeliest cause of a missing one.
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

/** The members of `whole`, at any depth, that are not in `other` as they are, and that `describe` has words for. */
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
