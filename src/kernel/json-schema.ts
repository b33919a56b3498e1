import type * as z from "zod/v4/core";
import { isRecord, own } from "./json.js";

// Reading the JSON Schema that zod writes of a user's knobs or options.

export type JsonSchema = z.JSONSchema.JSONSchema;

/** The alternatives that a part of `root` allows, each with one type. */
export function formsOf(root: JsonSchema, part: unknown): JsonSchema[] {
  if (!isRecord(part)) return [];
  const { $ref, ...schema } = part as JsonSchema;
  if ($ref !== undefined)
    return formsOf(root, { ...($ref === "#" ? root : root.$defs?.[$ref.split("/")[2]]), ...schema });
  const forms = schema.anyOf ?? schema.oneOf;
  return forms?.flatMap((form) => formsOf(root, form)) ?? [schema.type].flat().map((type) => ({ ...schema, type }));
}

/** The part for one key of an object, or for a member of a list. */
export function partFor(form: JsonSchema, key: string): unknown {
  if (form.type === "array") return form.prefixItems?.[Number(key)] ?? form.items;
  return own(form.properties ?? {}, key) ?? form.additionalProperties;
}

/** The bounds that a number's author declared, with an end that is excluded left in. */
export function boundsOf(form: JsonSchema): { readonly min?: number; readonly max?: number } {
  // zod gives every integer the bounds of the safe ones.
  const declared = (...bounds: unknown[]): number | undefined =>
    bounds.find((bound): bound is number => typeof bound === "number" && Math.abs(bound) < Number.MAX_SAFE_INTEGER);
  return { min: declared(form.exclusiveMinimum, form.minimum), max: declared(form.exclusiveMaximum, form.maximum) };
}

/** What a number must be a multiple of, if anything. */
export function unitOf(form: JsonSchema): number | undefined {
  return form.multipleOf ?? (form.type === "integer" ? 1 : undefined);
}

/** Without the noise of binary fractions: it makes 0.1 + 0.2 the 0.3 that was meant. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(12));
}
