import * as fc from "fast-check";
import * as z from "zod";
import { type Config, type ConfigInput, configSchema, type NumberRange } from "../index.js";
import { isRecord, own, sameJson } from "../kernel/json.js";
import { boundsOf, formsOf, type JsonSchema, partFor, tidy, unitOf } from "../kernel/json-schema.js";
import type { RulesetOrStock } from "./ruleset.js";

// Finds the knobs that can vary. They are read from the config's schema, so a new knob is varied without a change here.

export interface Knob {
  readonly path: readonly string[];
  readonly values: fc.Arbitrary<unknown>;
}

/** The library's knobs that can vary, in one list for each top-level section, with values around this config's. */
export function knobsBySection({ custom: _rulesetKnobs, ...libraryKnobs }: Config): Knob[][] {
  const { properties = {} } = z.toJSONSchema(configSchema, { io: "input" });
  return Object.entries(libraryKnobs).map(([section, base]) => [
    ...knobsUnder([section], properties[section] as JsonSchema, base),
  ]);
}

function* knobsUnder(path: readonly string[], schema: JsonSchema, base: unknown): Generator<Knob> {
  const { anyOf, properties = {}, additionalProperties, enum: choices, type } = schema;
  if (anyOf !== undefined) {
    if (base === null) return;
    yield { path, values: fc.constant(null) };
    yield* knobsUnder(path, anyOf[0], base);
  } else if (isRecord(base)) {
    for (const [key, value] of Object.entries(base))
      yield* knobsUnder([...path, key], (own(properties, key) ?? additionalProperties) as JsonSchema, value);
  } else if (choices !== undefined) {
    yield { path, values: fc.constantFrom(...choices) };
  } else if (typeof base === "boolean") {
    yield { path, values: fc.constant(!base) };
  } else if (typeof base === "number") {
    yield { path, values: numbersIn(rangeAround(base, path, schema), type === "integer") };
  }
}

function rangeAround(
  base: number,
  path: readonly string[],
  { type, minimum = 0, maximum = base }: JsonSchema,
): NumberRange {
  if (maximum <= 1) return { min: minimum, max: maximum };
  // A tick or a turn of one millisecond is legal, but would make every game a hundred times slower to play.
  const min = path[0] === "world" ? Math.max(minimum, type === "integer" ? Math.ceil(base / 4) : base / 4) : minimum;
  return { min, max: Math.min(maximum, 2 * base || 10) };
}

const FRACTION_STEPS = 1000;

/** Numbers that are spread evenly over the range and often hit its ends. `fc.double` would give mostly tiny numbers. */
export function numbersIn({ min, max }: NumberRange, whole: boolean): fc.Arbitrary<number> {
  const rounded = (value: number): number => Math.min(max, Math.max(min, tidy(value)));
  const spread = whole
    ? fc.integer({ min, max })
    : fc.nat(FRACTION_STEPS).map((steps) => rounded(min + ((max - min) * steps) / FRACTION_STEPS));
  return fc.oneof({ arbitrary: spread, weight: 3 }, { arbitrary: fc.constantFrom(min, max), weight: 1 });
}

/** A copy of `knobs` in which the knob at this path has this value. */
export function withKnob(knobs: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const group = isRecord(knobs) ? knobs : {};
  return { ...group, [key]: withKnob(own(group, key), rest, value) };
}

/** Whether `knobs` sets the knob at `path`, a knob under it, or the whole group that it is in. */
export function setsKnob(knobs: unknown, [key, ...rest]: readonly string[]): boolean {
  if (knobs === undefined) return false;
  return key === undefined || !isRecord(knobs) || setsKnob(own(knobs, key), rest);
}

/**
 * The part of `config` that differs from `base`, or `undefined` if none does. A range always has both of its ends, so
 * that the result is valid on top of any config.
 */
export function changedKnobs(config: Config, base: Config): ConfigInput | undefined {
  return changesIn(config, base) as ConfigInput | undefined;
}

function changesIn(value: unknown, base: unknown): unknown {
  if (!isRecord(value) || !isRecord(base) || "min" in base) return sameJson(value, base) ? undefined : value;
  const changes = Object.entries(value)
    .map(([key, child]) => [key, Object.hasOwn(base, key) ? changesIn(child, base[key]) : child])
    .filter(([, change]) => change !== undefined);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/** A ruleset's number without an upper bound varies over a range that is at least this wide. */
const LEAST_SPAN = 10;

/** The numbers, booleans and enums among a ruleset's own knobs, each with all the values that its schema allows. */
export function customKnobsOf(rules: RulesetOrStock): Knob[] {
  if (rules.knobsSchema === undefined) return [];
  const root = z.toJSONSchema(rules.knobsSchema, { io: "input", unrepresentable: "any" });

  function* customKnobsUnder(path: readonly string[], given: unknown, base: unknown): Generator<Knob> {
    for (const form of formsOf(root, given)) {
      if (isRecord(base) && form.type === "object") {
        for (const [key, value] of Object.entries(base))
          yield* customKnobsUnder([...path, key], partFor(form, key), value);
      }
      const values = customValuesOf(form, base);
      if (values !== undefined) yield { path, values };
    }
  }

  return [...customKnobsUnder(["custom"], root, rules.parseConfig().custom)];
}

function customValuesOf(schema: JsonSchema, base: unknown): fc.Arbitrary<unknown> | undefined {
  if (schema.enum !== undefined) return fc.constantFrom(...schema.enum);
  if (schema.const !== undefined) return fc.constant(schema.const);
  if (schema.type === "null") return fc.constant(null);
  if (schema.type === "boolean") return fc.boolean();
  if (schema.type !== "number" && schema.type !== "integer") return undefined;
  const { min, max } = customRangeOf(schema, typeof base === "number" ? base : 0);
  const unit = unitOf(schema);
  if (unit === undefined) return numbersIn({ min, max }, false);
  const units = { min: Math.ceil(tidy(min / unit)) + 0, max: Math.floor(tidy(max / unit)) };
  return units.min > units.max ? undefined : numbersIn(units, true).map((count) => tidy(count * unit));
}

/** An exclusive bound is treated as inclusive, because every generated config is checked against the schema later. */
function customRangeOf(schema: JsonSchema, base: number): NumberRange {
  const declared = boundsOf(schema);
  const min = declared.min ?? Math.min(0, 2 * Math.min(base, declared.max ?? base));
  return { min, max: declared.max ?? Math.max(0, 2 * base, min + LEAST_SPAN) };
}
