import * as z from "zod/mini";
import type { Fault } from "./errors.js";
import { isRecord } from "./json.js";
import { limits } from "./limits.js";
import { expecting } from "./scalars.js";
import { show } from "./text.js";

/** Keys of your own, each with any JSON value. */
export type Data = Readonly<Record<string, unknown>>;

/** Whatever can carry keys of your own. They are saved and hashed with it, and no view shows them. */
export interface WithData {
  readonly data?: Data;
}

interface CopyOptions {
  readonly deepest?: number;
  /** The most values that it may hold. */
  readonly most?: number;
  readonly frozen?: boolean;
}

/**
 * A copy of a user's value as JSON would give it back, or its first fault. A key that is set to `undefined` is left out, and
 * -0 becomes 0. The count of values is bounded too, since a small value may hold one list many times over.
 */
export function copyJson(
  input: unknown,
  { deepest = limits.dataDepth, most = limits.dataValues, frozen = true }: CopyOptions = {},
): { value?: unknown; fault?: Fault } {
  const path: (string | number)[] = [];
  let fault: Fault | undefined;
  let count = 0;

  function copy(value: unknown): unknown {
    if (++count > most) fault = { path: [], message: `holds more than ${most} values. Use fewer.` };
    else if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    else if (Number.isFinite(value)) return (value as number) + 0;
    else if (!Array.isArray(value) && !isPlain(value))
      fault = { path: [...path], message: `got ${describe(value)}, which JSON cannot hold. Use plain JSON.` };
    else if (path.length >= deepest)
      fault = {
        path: path.slice(0, 1),
        message: `is more than ${limits.dataDepth} deep, or holds itself. Flatten it.`,
      };
    else return frozen ? Object.freeze(copyMembers(value)) : copyMembers(value);
    return undefined;
  }

  function copyMembers(members: unknown[] | Data): unknown {
    if (Array.isArray(members)) {
      const list: unknown[] = [];
      for (let index = 0; index < members.length && !fault; index++) list.push(copyAt(index, members[index]));
      return list;
    }
    let record: Record<string, unknown> = {};
    for (const key of Object.keys(members)) {
      if (members[key] === undefined || fault) continue;
      // A computed key is defined, where assigning to this one would swap the prototype.
      if (key === "__proto__") record = { ...record, [key]: copyAt(key, members[key]) };
      else record[key] = copyAt(key, members[key]);
    }
    return record;
  }

  function copyAt(key: string | number, member: unknown): unknown {
    path.push(key);
    const copied = copy(member);
    path.pop();
    return copied;
  }

  return { value: copy(input), fault };
}

/**
 * Whether it is a plain object.
 * It does not compare with `Object.prototype`, since a test runner's sandbox has its own.
 */
function isPlain(value: unknown): value is Data {
  return isRecord(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}

function describe(value: unknown): string {
  return isRecord(value) ? `an instance of ${show(value.constructor?.name)}` : show(value);
}

function jsonUpTo<Value>(depth: number): z.ZodMiniTransform<Value, Value> {
  return z.transform((input: Value, context) => {
    const { value, fault } = copyJson(input, { deepest: depth });
    if (fault) context.issues.push({ code: "custom", input, path: [...fault.path], message: fault.message });
    return value as Value;
  });
}

export const jsonValueSchema = jsonUpTo(limits.dataDepth);

export const recordSchema = z.custom<Data>(isRecord, expecting("an object"));

/** The object itself does not count towards the depth of its values. */
export const dataSchema = z.pipe(recordSchema, jsonUpTo<Data>(limits.dataDepth + 1));

/** For the shape of any record that may have data. */
export const withData = { data: z.optional(dataSchema) };

/** To spread into a new record. Data without a key is left out, so that it hashes as no data does. */
export function dataOf({ data }: { readonly data?: Data }): { data: Data } | undefined {
  return data && Object.keys(data).length > 0 ? { data } : undefined;
}

/** By key, its new value, or `undefined` to remove it. */
export type DataChange = ReadonlyMap<string, unknown>;

/** Changes `data` in place. */
export function applyDataChange(data: Record<string, unknown>, change: DataChange): Data {
  for (const [key, value] of change) {
    if (value === undefined) delete data[key];
    // Assigning to this one would swap the prototype.
    else if (key === "__proto__")
      Object.defineProperty(data, key, { value, enumerable: true, writable: true, configurable: true });
    else data[key] = value;
  }
  return data;
}

/** As `copyJson` counts them: a list or an object is one more than its members. */
export function countValues(value: unknown): number {
  if (typeof value !== "object" || value === null) return value === undefined ? 0 : 1;
  return Object.values(value).reduce((count: number, member) => count + countValues(member), 1);
}
