import * as fc from "fast-check";
import * as z from "zod";
import { type Config, type ConfigInput, configSchema, type NumberRange } from "../index.js";
import { isRecord, own, sameJson } from "../kernel/json.js";
import { type JsonSchema, tidy } from "../kernel/json-schema.js";

// The knobs are read from the config's own schema, so a new one is varied from the day that it is added.

export interface Knob {
  readonly path: readonly string[];
  readonly values: fc.Arbitrary<unknown>;
}

/** Every knob of the library that can vary, with values around its usual one. Each top-level section has a list. */
export function knobsBySection({ custom: _ofTheRuleset, ...stock }: Config): Knob[][] {
  const { properties = {} } = z.toJSONSchema(configSchema, { io: "input" });
  return Object.entries(stock).map(([section, usual]) => [
    ...knobsUnder([section], properties[section] as JsonSchema, usual),
  ]);
}

function* knobsUnder(path: readonly string[], schema: JsonSchema, usual: unknown): Generator<Knob> {
  const { anyOf, properties = {}, additionalProperties, enum: choices, type } = schema;
  if (anyOf !== undefined) {
    if (usual === null) return;
    yield { path, values: fc.constant(null) };
    yield* knobsUnder(path, anyOf[0], usual);
  } else if (isRecord(usual)) {
    for (const [key, value] of Object.entries(usual))
      yield* knobsUnder([...path, key], (own(properties, key) ?? additionalProperties) as JsonSchema, value);
  } else if (choices !== undefined) {
    yield { path, values: fc.constantFrom(...choices) };
  } else if (typeof usual === "boolean") {
    yield { path, values: fc.constant(!usual) };
  } else if (typeof usual === "number") {
    yield { path, values: numbersIn(rangeAround(usual, path, schema), type === "integer") };
  }
}

function rangeAround(
  usual: number,
  path: readonly string[],
  { type, minimum = 0, maximum = usual }: JsonSchema,
): NumberRange {
  if (maximum <= 1) return { min: minimum, max: maximum };
  // A tick or a turn of one millisecond is legal, but would make every game a hundred times slower to play.
  const min = path[0] === "world" ? Math.max(minimum, type === "integer" ? Math.ceil(usual / 4) : usual / 4) : minimum;
  return { min, max: Math.min(maximum, 2 * usual || 10) };
}

const FRACTION_STEPS = 1000;

/** Evenly spread, where `fc.double` would give mostly tiny numbers, and with both ends often. */
export function numbersIn({ min, max }: NumberRange, whole: boolean): fc.Arbitrary<number> {
  const rounded = (value: number): number => Math.min(max, Math.max(min, tidy(value)));
  const spread = whole
    ? fc.integer({ min, max })
    : fc.nat(FRACTION_STEPS).map((steps) => rounded(min + ((max - min) * steps) / FRACTION_STEPS));
  return fc.oneof({ arbitrary: spread, weight: 3 }, { arbitrary: fc.constantFrom(min, max), weight: 1 });
}

/** A copy of `knobs` with one more set. */
export function withKnob(knobs: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const group = isRecord(knobs) ? knobs : {};
  return { ...group, [key]: withKnob(own(group, key), rest, value) };
}

/** Whether `knobs` sets the knob at `path`, a knob under it, or the whole group that it is in. */
export function touches(knobs: unknown, [key, ...rest]: readonly string[]): boolean {
  if (knobs === undefined) return false;
  return key === undefined || !isRecord(knobs) || touches(own(knobs, key), rest);
}

/** The part of `config` that differs from `usual`, or nothing. A range comes whole, so it fits over any config. */
export function changedKnobs(config: Config, usual: Config): ConfigInput | undefined {
  return changesIn(config, usual) as ConfigInput | undefined;
}

function changesIn(value: unknown, usual: unknown): unknown {
  if (!isRecord(value) || !isRecord(usual) || "min" in usual) return sameJson(value, usual) ? undefined : value;
  const changes = Object.entries(value)
    .map(([key, child]) => [key, Object.hasOwn(usual, key) ? changesIn(child, usual[key]) : child])
    .filter(([, change]) => change !== undefined);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}
