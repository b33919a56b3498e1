import * as z from "zod";
import { boundsOf, formsOf, type JsonSchema, tidy, unitOf } from "../../kernel/json-schema.js";
import { optionsSchemaOf } from "../bots/define.js";
import type { BotSetup } from "../play/line-up.js";
import type { Prepared } from "../play/prepare.js";
import { cartesianProduct } from "./grid.js";

/** One option of one bot, for all the players who have that bot. */
export interface BotOption {
  readonly name: string;
  /** The paths that set the option. There is one, unless only some of the players have the bot. */
  readonly paths: readonly string[];
  /** The values to try. The scenario's current value comes first. */
  readonly values: readonly unknown[];
}

const jsonSchemas = new WeakMap<z.core.$ZodType, JsonSchema>();

export function jsonSchemaOf(schema: z.core.$ZodType): JsonSchema {
  const root = jsonSchemas.get(schema) ?? z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  jsonSchemas.set(schema, root);
  return root;
}

export function optionsJsonSchema({ think }: BotSetup): JsonSchema | undefined {
  const schema = optionsSchemaOf(think);
  return schema && jsonSchemaOf(schema);
}

/** Lists the bots' options that are enums, booleans or bounded numbers. A range is sampled at `steps` values. */
export function botOptionsOf({ bots }: Prepared, steps: number): BotOption[] {
  return [...new Set(bots.map(({ name }) => name))].flatMap((botName) => {
    const players = [...bots.keys()].filter((index) => bots[index].name === botName);
    const entries = players.length === bots.length && bots.length > 1 ? ["*"] : players;
    const bot = bots[players[0]];
    const root = optionsJsonSchema(bot) ?? {};
    return Object.entries(root.properties ?? {}).flatMap(([name, part]) => {
      const forms = formsOf(root, part);
      const current = Object.hasOwn(bot.options, name) ? bot.options[name] : (part as JsonSchema).default;
      const values = [
        ...new Set([...(current === undefined ? [] : [current]), ...forms.flatMap((form) => valuesOf(form, steps))]),
      ];
      return values.length < 2
        ? []
        : { name, paths: entries.map((entry) => `players.${entry}.bot.options.${name}`), values };
    });
  });
}

function valuesOf(form: JsonSchema, steps: number): unknown[] {
  if (form.enum !== undefined) return form.enum;
  if (form.const !== undefined) return [form.const];
  if (form.type === "boolean") return [false, true];
  if (form.type === "null") return [null];
  const { min, max } = boundsOf(form);
  if (min === undefined || max === undefined) return [];
  const unit = unitOf(form);
  const isAllowed = (value: number): boolean =>
    value >= min && value <= max && value !== form.exclusiveMinimum && value !== form.exclusiveMaximum;
  return Array.from({ length: steps }, (_, step) => min + ((max - min) * step) / (steps - 1))
    .map((value) => tidy(unit === undefined ? value : Math.round(value / unit) * unit) + 0)
    .filter(isAllowed);
}

/** The changes that set each option to the value with the same index. */
export function changesOfOptions(options: readonly BotOption[], values: readonly unknown[]): Record<string, unknown> {
  return Object.fromEntries(options.flatMap(({ paths }, index) => paths.map((path) => [path, values[index]])));
}

/** Every combination of the options' values, beginning with the current ones. */
export function combinationsOf(options: readonly BotOption[]): unknown[][] {
  return cartesianProduct(options.map(({ values }) => values));
}

export function countCombinations(options: readonly BotOption[]): number {
  return options.reduce((product, { values }) => product * values.length, 1);
}
