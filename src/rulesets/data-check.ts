import * as z from "zod/mini";
import { applyDataChange, type Data, type DataChange } from "../kernel/data.js";
import type { Fault } from "../kernel/errors.js";
import { firstFaults } from "../kernel/validate.js";
import { faultsAsWritten } from "./strict.js";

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
  // Keys that the schema does not name are all alike, but for one that zod drops. V8 is slow to make objects of many shapes.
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
