import { configSchema } from "wardlight";
import * as z from "zod";
import type { Scene } from "../scenes/scene.js";

/** A number in the config, as its schema describes it. */
export interface Knob {
  /** Its path, with dots. */
  readonly name: string;
  readonly description: string;
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

type Schema = z.core.JSONSchema.JSONSchema;

const STOCK_KNOBS = knobsIn(z.toJSONSchema(configSchema, { io: "input" }), []);

/** The library's knobs, and those of the scene's ruleset. */
export function knobsOf({ rules: { knobsSchema } }: Scene): Knob[] {
  const custom = knobsSchema ? knobsIn(z.toJSONSchema(knobsSchema, { io: "input" }), ["custom"]) : [];
  return [...STOCK_KNOBS, ...custom];
}

function knobsIn(outer: Schema, path: readonly string[]): Knob[] {
  // A knob that may be null is `anyOf` its real type and null.
  const schema: Schema = { ...outer, ...outer.anyOf?.[0] };
  if (schema.type === "number" || schema.type === "integer") return [knobOf(schema, path)];
  return Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => knobsIn(inner as Schema, [...path, key]));
}

/** The schema allows a day's hunt and a 10 km crucifix. A slider is of more use if it spans three times the default. */
function knobOf(
  { type, minimum = 0, maximum = 1, default: usual, description = "" }: Schema,
  path: readonly string[],
): Knob {
  const max = Math.min(maximum, Math.max(1, 3 * Number(usual) || 100));
  // Steps count from the minimum, so tens from 1 would miss every round number.
  const step = Math.min(10 ** Math.floor(Math.log10(max / 30)), minimum ? 1 : max);
  return { name: path.join("."), description, min: minimum, max, step: type === "integer" ? Math.max(1, step) : step };
}
