import * as z from "zod";
import type { Data } from "../../index.js";
import { isRecord, own, parseJson } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { check, faultsError } from "../../kernel/validate.js";
import { isCustomType } from "../../moves/player-actions.js";
import { THING_GROUPS } from "./knowledge.js";
import { isSense } from "./senses.js";

/** How a learned bot plays. Plain JSON. */
export interface Policy {
  readonly format: "wardlight-policy";
  readonly formatVersion: 1;
  /** The name of the ruleset that it plays, or `null` for the stock game. */
  readonly ruleset: string | null;
  /** By priority. Each thought does all that applies, but follows only the first rule that needs the player's feet. */
  readonly rules: readonly PolicyRule[];
}

/** One move, and when to make it. A thing is named by its group, alone or with its name: `"monsters"`, `"markers.exit"`. */
export interface PolicyRule {
  /** One of the library's moves, or the type of one of the ruleset's actions. */
  readonly do: string;
  /** The thing to walk to first. */
  readonly at?: string;
  /** The thing to strike, pick up, flee, avoid or aim an action at, from where the player is. */
  readonly aim?: string;
  /** What is used or dropped. */
  readonly item?: string;
  /** Of an action's choices, only those with these fields. */
  readonly input?: Data;
  /** Of an action's choices, only the one for which this sense is lowest, or highest. */
  readonly lowest?: string;
  readonly highest?: string;
  /** How long a detour it is worth to avoid the thing. */
  readonly tiles?: number;
  /** The most times that it is done on one floor, at each place. */
  readonly times?: number;
  /** All must hold. */
  readonly when?: readonly PolicyCondition[];
  /** Once begun, it goes on whatever `when` says: until it is refused, or one of these holds. */
  readonly until?: readonly PolicyCondition[];
}

/** A test of one number that the player can tell, such as `"hp"` or `"custom.gold"`. */
export interface PolicyCondition {
  readonly sense: string;
  readonly atLeast?: number;
  readonly atMost?: number;
}

/** With all their choices, that is still fewer actions than one thought may send. */
export const MOST_RULES = 24;
const MOST_CONDITIONS = 4;
const FORMAT = "wardlight-policy";
const FORMAT_VERSION = 1;

/** The library's moves, each with the fields of which it needs one. */
const NEEDS: Readonly<Record<string, readonly (keyof PolicyRule)[]>> = {
  go: ["at"],
  wait: [],
  flee: ["aim"],
  explore: [],
  avoid: ["aim"],
  sneak: [],
  strike: ["at", "aim"],
  pickUp: ["at", "aim"],
  drop: ["item"],
  use: ["item"],
  light: [],
  douse: [],
};

const OBJECTS: Readonly<Record<string, string>> = { strike: "monsters", pickUp: "items" };

function named(isValid: (name: string) => boolean, fix: string): z.ZodString {
  return z
    .string()
    .max(512)
    .refine(isValid, { error: ({ input }) => `got ${show(input)}. ${fix}` });
}

const thing = named(
  (name) => THING_GROUPS.includes(name.split(".")[0]),
  `Begin with one of ${THING_GROUPS.join(", ")}.`,
);
const sense = named(isSense, 'Use a sense such as "hp", "holds.key", "distance.monsters" or "custom.gold".');
const conditions = z
  .array(
    z
      .strictObject({ sense, atLeast: z.number().optional(), atMost: z.number().optional() })
      .refine(({ atLeast, atMost }) => (atLeast ?? atMost) !== undefined, "it tests nothing. Add atLeast or atMost."),
  )
  .max(MOST_CONDITIONS);

const rule = z
  .strictObject({
    do: named(
      (verb) => Object.hasOwn(NEEDS, verb) || isCustomType(verb),
      `Use an action of the ruleset, or one of ${Object.keys(NEEDS).join(", ")}.`,
    ),
    at: thing.optional(),
    aim: thing.optional(),
    item: z.string().optional(),
    input: z.record(z.string(), z.json()).optional(),
    lowest: sense.optional(),
    highest: sense.optional(),
    tiles: z.number().min(0).optional(),
    times: z.int().min(1).optional(),
    when: conditions.optional(),
    until: conditions.optional(),
  })
  .superRefine((given, context) => {
    const needed = own(NEEDS, given.do) ?? [];
    if (needed.length > 0 && needed.every((key) => given[key] === undefined))
      context.addIssue({ code: "custom", message: `${show(given.do)} needs ${needed.join(" or ")}. Add it.` });
    const group = own(OBJECTS, given.do);
    if (group && [given.at, given.aim].some((name) => name !== undefined && name.split(".")[0] !== group))
      context.addIssue({ code: "custom", message: `${show(given.do)} is only for ${group}. Name one of those.` });
  });

const policySchema: z.ZodType<Policy> = z.strictObject({
  format: z.literal(FORMAT),
  formatVersion: z.literal(FORMAT_VERSION),
  ruleset: z.string().nullable(),
  rules: z.array(rule).max(MOST_RULES),
});

export function policyOf(ruleset: string | undefined, rules: readonly PolicyRule[]): Policy {
  return { format: FORMAT, formatVersion: FORMAT_VERSION, ruleset: ruleset ?? null, rules };
}

/** Opens a policy, as text or parsed. `subject` is what an error calls it. */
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

/** A policy as JSON with one rule a line, to be read and edited. */
export function savePolicy(policy: Policy): string {
  const { rules, ...head } = readPolicy(policy, "savePolicy");
  const lines = rules.map((each) => `\n    ${JSON.stringify(each)}`);
  return `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "rules": [${lines.join(",")}\n  ]\n}\n`;
}
