import * as z from "zod";
import { isRecord, parseJson } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { check, faultsError } from "../../kernel/validate.js";
import { isCustomType } from "../../moves/player-actions.js";
import { LIBRARY_VERBS } from "./options.js";
import { FORMAT, FORMAT_VERSION, MOST_MOVES, type Policy } from "./policy.js";
import { isSense } from "./senses.js";

// Checks, reads and writes a stored policy.

const MOST_RULES = 256;
const MOST_CONDITIONS = 4;
const LARGEST_WEIGHT = 1e9;

function named(isValid: (name: string) => boolean, fix: string): z.ZodString {
  return z
    .string()
    .max(512)
    .refine(isValid, { error: ({ input }) => `got ${show(input)}. ${fix}` });
}

const verb = named(
  (name) => LIBRARY_VERBS.includes(name) || isCustomType(name),
  `Use an action of the ruleset, or one of ${LIBRARY_VERBS.join(", ")}.`,
);
const sense = named(isSense, 'Use a sense such as "hp", "holds.key", "distance.monsters" or "custom.gold".');
const input = z.record(z.string(), z.json()).optional();
const point = z.strictObject({ x: z.number(), y: z.number() }).optional();
const condition = z
  .strictObject({ sense, atLeast: z.number().optional(), atMost: z.number().optional() })
  .refine(({ atLeast, atMost }) => (atLeast ?? atMost) !== undefined, "it tests nothing. Add atLeast or atMost.");
const move = z
  .strictObject({ do: verb, input, by: point, to: point })
  .refine(({ by, to }) => by === undefined || to === undefined, "it has both by and to. Keep one.");
const rule = z.strictObject({
  do: verb,
  input,
  per: sense.optional(),
  when: z.array(condition).max(MOST_CONDITIONS).optional(),
  weight: z.number().min(-LARGEST_WEIGHT).max(LARGEST_WEIGHT),
});

const policySchema: z.ZodType<Policy> = z.strictObject({
  format: z.literal(FORMAT),
  formatVersion: z.literal(FORMAT_VERSION),
  ruleset: z.string().nullable(),
  mapSize: z.strictObject({ width: z.int().min(1), height: z.int().min(1) }).optional(),
  moves: z.array(move).max(MOST_MOVES).optional(),
  rules: z.array(rule).max(MOST_RULES),
});

/** Opens a policy, given as text or already parsed. `subject` is what an error calls it. */
export function readPolicy(textOrObject: unknown, subject: string): Policy {
  const stored = typeof textOrObject === "string" ? parseJson(textOrObject, subject, "invalidInput") : textOrObject;
  const fault = (key: string, message: string): Error =>
    faultsError("invalidInput", subject, [{ path: [key], message }]);
  const { format, formatVersion } = isRecord(stored) ? stored : ({} as Record<string, unknown>);
  if (format !== FORMAT)
    throw fault("format", `got ${show(format)}, so this is no policy. Make one with "wardlight learn --save FILE".`);
  if (typeof formatVersion === "number" && formatVersion > FORMAT_VERSION)
    throw fault(
      "formatVersion",
      `got ${formatVersion}, and this release reads version ${FORMAT_VERSION}. Update wardlight.`,
    );
  return check(policySchema, stored, subject);
}

/** A policy as JSON with one rule on each line, so that it is easy to read and edit. */
export function savePolicy(policy: Policy): string {
  const textOf = (value: unknown): string =>
    Array.isArray(value) && value.length > 0
      ? `[\n${value.map((entry) => `    ${JSON.stringify(entry)}`).join(",\n")}\n  ]`
      : JSON.stringify(value);
  const fields = Object.entries(readPolicy(policy, "savePolicy")).filter(([, value]) => value !== undefined);
  return `{\n${fields.map(([key, value]) => `  "${key}": ${textOf(value)}`).join(",\n")}\n}\n`;
}
