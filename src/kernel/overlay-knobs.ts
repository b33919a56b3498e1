import { safeParse } from "zod/mini";
import type * as z from "zod/v4/core";
import type { Data } from "./data.js";
import { isRecord, own } from "./json.js";

// Merging a change into a ruleset's knobs. It needs their schema, to tell a change within one variant of a union, which
// keeps the other knobs, from a change to another variant, which does not.

/** `undefined` where the schema says nothing. */
type Schema = z.$ZodType | undefined;

/**
 * `change`, with the knobs that it leaves out taken from the first of `bases`. Where that has `null`, or another
 * variant of a union, they come from the next that has the same variant. In a record `null` removes an entry, and a
 * change that `isWhole` gains no entries.
 */
export function overlayKnobs(schema: Schema, bases: readonly unknown[], change: unknown, isWhole = false): unknown {
  if (!isRecord(change)) return change === undefined ? bases[0] : change;
  const records = bases.filter(isRecord);
  for (const [index, base] of records.entries()) {
    const form = formOfBoth(schema, base, change);
    if (form === false) continue;
    const isKeyed = defOf(form)?.type === "record";
    const knobs = new Map(isKeyed && isWhole ? [] : Object.entries(base));
    for (const [key, value] of Object.entries(change)) {
      if (value === undefined) continue;
      const part = partOf(form, key);
      if (isKeyed && value === null && !fits(part, null) && knobs.delete(key)) continue;
      const inner = records.slice(index).map((each) => own(each, key));
      knobs.set(key, overlayKnobs(part, inner, value, isWhole));
    }
    return Object.fromEntries(knobs);
  }
  return change;
}

/** What is left of `written`, which is a part of the knobs `current`, without the variants that `change` replaces. */
export function withoutReplacedVariants(schema: Schema, current: unknown, change: unknown, written: unknown): unknown {
  if (!isRecord(current) || !isRecord(change) || !isRecord(written)) return written;
  const form = formOfBoth(schema, current, change);
  if (form === false) return undefined;
  return Object.fromEntries(
    Object.entries(written).map(([key, value]) => [
      key,
      withoutReplacedVariants(partOf(form, key), own(current, key), own(change, key), value),
    ]),
  );
}

/** The schema of `base`, inside any wrapper or union. `false` if `change` is of another variant. */
function formOfBoth(schema: Schema, base: Data, change: Data): Schema | false {
  const def = defOf(schema);
  if (def === undefined) return undefined;
  if ("innerType" in def) return formOfBoth(def.innerType, base, change);
  if (def.type === "lazy") return formOfBoth(def.getter(), base, change);
  if (def.type === "pipe") return formOfBoth(defOf(def.in)?.type === "transform" ? def.out : def.in, base, change);
  if (def.type !== "union") return schema;

  const { discriminator } = def as Partial<z.$ZodDiscriminatedUnionDef>;
  if (discriminator !== undefined) {
    const variantOf = (tag: unknown): Schema =>
      def.options.find((option) => option._zod.propValues?.[discriminator]?.has(tag as string));
    const [variant, tag] = [variantOf(base[discriminator]), change[discriminator]];
    return (tag === undefined || variantOf(tag) === variant) && formOfBoth(variant, base, change);
  }
  // In a union without a tag,
  // a change means another variant if it is valid by itself but not when merged into this one.
  const variant = def.options.find((option) => fits(option, base));
  const isOther = !fits(variant, overlayKnobs(variant, [base], change)) && fits(schema, change);
  return !isOther && formOfBoth(variant, base, change);
}

function partOf(form: Schema, key: string): Schema {
  const def = defOf(form);
  if (def?.type === "object") return own(def.shape, key) ?? def.catchall;
  return def?.type === "record" ? def.valueType : undefined;
}

function defOf(schema: Schema): z.$ZodTypes["_zod"]["def"] | undefined {
  return (schema as z.$ZodTypes | undefined)?._zod.def;
}

function fits(schema: Schema, value: unknown): boolean {
  const result = schema && safeParse(schema, value);
  return result?.success === true && keepsEveryKey(result.data, value);
}

/** A plain `z.object` takes any key, and drops those that it does not know. */
function keepsEveryKey(parsed: unknown, given: unknown): boolean {
  if (!isRecord(parsed) || !isRecord(given)) return parsed !== undefined || given === undefined;
  return Object.entries(given).every(([key, value]) => keepsEveryKey(own(parsed, key), value));
}
