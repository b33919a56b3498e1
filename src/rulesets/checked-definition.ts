import * as z from "zod/mini";
import { $ZodObject } from "zod/v4/core";
import { optionalFlag } from "../actions/inputs.js";
import { actionTypes } from "../game/action.js";
import { rulesetIdShape } from "../game/state-schema.js";
import { eventTypes } from "../game/who-knows.js";
import { type Data, recordSchema } from "../kernel/data.js";
import { expecting, functionSchema, nameSchema } from "../kernel/scalars.js";
import { check, keysOf } from "../kernel/validate.js";
import type { RulesetId } from "../model/state.js";

/** Any function of a ruleset. What it returns is checked each time. */
export type Hook = (context: object, subject?: unknown) => unknown;

export interface CheckedOwnAction {
  readonly input: z.core.$ZodObject;
  readonly byPlayers?: boolean;
  readonly oncePerTurn?: boolean;
  readonly apply: Hook;
  readonly choices?: Hook;
}

/** A definition with what was left out filled in. */
export interface CheckedDefinition extends RulesetId {
  readonly config: Data;
  readonly knobs: z.core.$ZodObject;
  readonly data: z.core.$ZodObject;
  readonly actions: Readonly<Record<string, CheckedOwnAction>>;
  readonly instead: Readonly<Record<string, Hook>>;
  readonly on: Readonly<Record<string, Hook>>;
  readonly onFloor?: Hook;
  readonly onTick?: Hook;
  readonly onTurn?: Hook;
  readonly view?: Hook;
  readonly migrate?: Hook;
}

export function checkDefinition(definition: unknown): CheckedDefinition {
  const hook = z.optional(functionSchema<Hook>());
  const hooksFor = (types: string[]): z.ZodMiniType =>
    z._default(z.strictObject(Object.fromEntries(types.map((type) => [type, hook]))), {});
  const objectSchema = (fallback: z.ZodMiniType): z.ZodMiniType =>
    z._default(
      z.custom((schema) => schema instanceof $ZodObject, expecting("z.object({ … }) from zod 4 or zod/mini")),
      () => fallback,
    );
  const name = nameSchema.check(
    z.regex(/^[^/]*$/, "holds a slash, which joins the names in an action's type. Remove it."),
  );
  const action = z.strictObject({
    input: objectSchema(z.strictObject({})).check(
      z.refine(
        (schema) => !keysOf(schema).some((key) => ["type", "playerId", "paced"].includes(key)),
        "defines type, playerId or paced, which are the library's to fill in. Give the key another name, such as targetId.",
      ),
    ),
    byPlayers: optionalFlag,
    oncePerTurn: optionalFlag,
    apply: functionSchema(),
    choices: hook,
  });
  const schema = z.strictObject({
    name,
    version: z._default(rulesetIdShape.version, 1),
    config: z._default(recordSchema, {}),
    knobs: objectSchema(z.strictObject({})),
    data: objectSchema(z.looseObject({})),
    actions: z._default(z.record(name, action), {}),
    instead: hooksFor(actionTypes().filter((type) => type !== "advance")),
    on: hooksFor(eventTypes()),
    onFloor: hook,
    onTick: hook,
    onTurn: hook,
    view: hook,
    migrate: hook,
  });
  return check(schema, definition, "defineRuleset") as CheckedDefinition;
}
