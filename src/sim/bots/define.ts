import * as z from "zod";
import type { Ruleset } from "../../index.js";
import { deepFreeze, isRecord } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import type { Bot, BotContext, BotDecision, BotOptions, BotView } from "./bot.js";

/** What `defineBot` takes. */
export interface BotDefinition<Options extends z.core.$ZodObject, Memory, Of extends Ruleset | undefined = undefined> {
  /** The schema of the options that a scenario may set. `search` and `audit` try its enums, booleans and ranges. */
  readonly options?: Options;
  /** The ruleset that the bot plays. It is used only to type the view and the actions. */
  readonly ruleset?: Of;
  readonly think: (
    view: BotView<Of>,
    memory: Memory | undefined,
    random: () => number,
    context: BotContext<z.output<Options>, Of>,
  ) => BotDecision<Memory, Of>;
}

/** A bot whose options are checked, and can be searched. */
export interface DefinedBot<Memory = unknown, Of extends Ruleset | undefined = undefined> extends Bot<Memory, Of> {
  readonly optionsSchema: z.core.$ZodObject;
}

const definitionSchema = z.strictObject({
  options: z
    .custom<z.core.$ZodObject>(isObjectSchema, {
      error: ({ input }) => `got ${show(input)}. Use z.object({ … }) of zod 4.`,
    })
    .optional(),
  ruleset: z.unknown().optional(),
  think: z.custom<BotDefinition<z.core.$ZodObject, unknown>["think"]>((value) => typeof value === "function", {
    error: ({ input }) => `got ${show(input)}. Use a function.`,
  }),
});

/**
 * Makes a bot with options. `think` gets them checked, with their defaults filled in.
 *
 * @example
 * const runner = defineBot({
 *   options: z.object({ stride: z._default(z.int().check(z.gte(1), z.lte(4)), 2) }),
 *   think: ({ self: { position } }, memory, _random, { options }) => ({
 *     actions: [{ type: "movePlayer", to: { x: position.x + options.stride, y: position.y } }],
 *     memory,
 *   }),
 * });
 */
export function defineBot<Options extends z.core.$ZodObject, Memory, Of extends Ruleset | undefined = undefined>(
  definition: BotDefinition<Options, Memory, Of>,
): DefinedBot<Memory, Of>;
export function defineBot(definition: unknown): DefinedBot {
  const { options: optionsSchema = z.object({}), think } = check(definitionSchema, definition, "defineBot");
  const parsed = new WeakMap<BotOptions, BotOptions>();
  const bot = (view: BotView, memory: unknown, random: () => number, context: BotContext): BotDecision => {
    const options = parsed.get(context.options) ?? deepFreeze(check(optionsSchema, context.options, "bot options"));
    parsed.set(context.options, options);
    const { objective, progress, team, leaveAtMs, map, choices, refusals } = context;
    return think(view, memory, random, { options, objective, progress, team, leaveAtMs, map, choices, refusals });
  };
  return Object.assign(bot, { optionsSchema });
}

/**
 * The options schema of a bot from `defineBot`, or `undefined` for a plain function. The bot may come from another copy
 * of Wardlight, so it is recognised by its shape.
 */
export function optionsSchemaOf(bot: object): z.core.$ZodObject | undefined {
  return "optionsSchema" in bot && isObjectSchema(bot.optionsSchema) ? bot.optionsSchema : undefined;
}

function isObjectSchema(value: unknown): value is z.core.$ZodObject {
  return isRecord(value) && value instanceof z.core.$ZodObject;
}
