import * as fc from "fast-check";
import * as z from "zod";
import type { NumberRange } from "../index.js";
import { isRecord } from "../kernel/json.js";
import { boundsOf, formsOf, type JsonSchema, partFor, tidy, unitOf } from "../kernel/json-schema.js";
import { type Knob, numbersIn } from "./knobs.js";
import type { Rules } from "./rules.js";

/** How far a number goes from its one bound, or from 0, if twice its default is no further. */
const LEAST_REACH = 10;

/** The numbers, switches and choices among a ruleset's own knobs, each over all that its schema allows. */
export function customKnobsOf(rules: Rules): Knob[] {
  if (rules.knobsSchema === undefined) return [];
  const root = z.toJSONSchema(rules.knobsSchema, { io: "input", unrepresentable: "any" });

  function* knobsUnder(path: readonly string[], given: unknown, usual: unknown): Generator<Knob> {
    for (const form of formsOf(root, given)) {
      if (isRecord(usual) && form.type === "object") {
        for (const [key, value] of Object.entries(usual)) yield* knobsUnder([...path, key], partFor(form, key), value);
      }
      const values = valuesOf(form, usual);
      if (values !== undefined) yield { path, values };
    }
  }

  return [...knobsUnder(["custom"], root, rules.parseConfig().custom)];
}

function valuesOf(schema: JsonSchema, usual: unknown): fc.Arbitrary<unknown> | undefined {
  if (schema.enum !== undefined) return fc.constantFrom(...schema.enum);
  if (schema.const !== undefined) return fc.constant(schema.const);
  if (schema.type === "null") return fc.constant(null);
  if (schema.type === "boolean") return fc.boolean();
  if (schema.type !== "number" && schema.type !== "integer") return undefined;
  const { min, max } = rangeOf(schema, typeof usual === "number" ? usual : 0);
  const unit = unitOf(schema);
  if (unit === undefined) return numbersIn({ min, max }, false);
  const units = { min: Math.ceil(tidy(min / unit)) + 0, max: Math.floor(tidy(max / unit)) };
  return units.min > units.max ? undefined : numbersIn(units, true).map((count) => tidy(count * unit));
}

/** An end that the schema excludes is left in, since the schema itself judges each config. */
function rangeOf(schema: JsonSchema, usual: number): NumberRange {
  const declared = boundsOf(schema);
  const min = declared.min ?? Math.min(0, 2 * Math.min(usual, declared.max ?? usual));
  return { min, max: declared.max ?? Math.max(0, 2 * usual, min + LEAST_REACH) };
}
