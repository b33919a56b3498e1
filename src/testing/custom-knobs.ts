import * as fc from "fast-check";
import * as z from "zod";
import { isRecord, own } from "../kernel/json.js";
import { type Knob, numbersIn, type Schema } from "./knobs.js";
import type { Span } from "./options.js";
import type { Rules } from "./rules.js";

/** How far a number goes from its one bound, or from 0, if twice its default is no further. */
const LEAST_REACH = 10;

/** The numbers, switches and choices among a ruleset's own knobs, each over all that its schema allows. */
export function customKnobsOf(rules: Rules): Knob[] {
  if (rules.knobsSchema === undefined) return [];
  const root = z.toJSONSchema(rules.knobsSchema, { io: "input", unrepresentable: "any" });

  function* knobsUnder(path: readonly string[], given: unknown, usual: unknown): Generator<Knob> {
    for (const form of formsOf(given)) {
      if (isRecord(usual) && form.type === "object") {
        for (const [key, value] of Object.entries(usual))
          yield* knobsUnder([...path, key], own(form.properties ?? {}, key) ?? form.additionalProperties, value);
      }
      const values = valuesOf(form, usual);
      if (values !== undefined) yield { path, values };
    }
  }

  /** The alternatives of a union, each with one type. */
  function formsOf(given: unknown): Schema[] {
    if (!isRecord(given)) return [];
    const { $ref, ...schema } = given as Schema;
    if ($ref !== undefined) return formsOf({ ...($ref === "#" ? root : root.$defs?.[$ref.split("/")[2]]), ...schema });
    const forms = schema.anyOf ?? schema.oneOf;
    return forms?.flatMap(formsOf) ?? [schema.type].flat().map((type) => ({ ...schema, type }));
  }

  return [...knobsUnder(["custom"], root, rules.parseConfig().custom)];
}

function valuesOf(schema: Schema, usual: unknown): fc.Arbitrary<unknown> | undefined {
  if (schema.enum !== undefined) return fc.constantFrom(...schema.enum);
  if (schema.const !== undefined) return fc.constant(schema.const);
  if (schema.type === "null") return fc.constant(null);
  if (schema.type === "boolean") return fc.boolean();
  if (schema.type !== "number" && schema.type !== "integer") return undefined;
  const { min, max } = spanOf(schema, typeof usual === "number" ? usual : 0);
  const unit = schema.multipleOf ?? (schema.type === "integer" ? 1 : undefined);
  if (unit === undefined) return numbersIn({ min, max }, false);
  const units = { min: Math.ceil(rounded(min / unit)) + 0, max: Math.floor(rounded(max / unit)) };
  return units.min > units.max ? undefined : numbersIn(units, true).map((count) => rounded(count * unit));
}

/** An end that the schema excludes is left in, since the schema itself judges each config. */
function spanOf(schema: Schema, usual: number): Span {
  // zod gives every integer the bounds of the safe ones.
  const declared = (...bounds: unknown[]): number | undefined =>
    bounds.find((bound): bound is number => typeof bound === "number" && Math.abs(bound) < Number.MAX_SAFE_INTEGER);
  const most = declared(schema.exclusiveMaximum, schema.maximum);
  const lowest = Math.min(usual, most ?? usual);
  const min = declared(schema.exclusiveMinimum, schema.minimum) ?? Math.min(0, 2 * lowest);
  return { min, max: most ?? Math.max(0, 2 * usual, min + LEAST_REACH) };
}

/** Without the noise of binary fractions, by which 0.3 is less than three tenths. */
function rounded(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(12));
}
