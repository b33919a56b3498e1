import * as z from "zod";
import { boundsOf, formsOf, type JsonSchema, tidy, unitOf } from "../../kernel/json-schema.js";
import { optionsSchemaOf } from "../bots/define.js";
import type { Steering } from "../play/line-up.js";
import type { Prepared } from "../play/prepare.js";

/** One option of one bot, for all the players who have that bot. */
export interface BotOption {
  readonly name: string;
  /** One, unless only some of several players have the bot. */
  readonly paths: readonly string[];
  /** The one in force comes first. */
  readonly values: readonly unknown[];
}

export function optionsJsonSchema({ think }: Steering): JsonSchema | undefined {
  const schema = optionsSchemaOf(think);
  return schema && z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
}

/** The enums, switches and bounded numbers among the options of the players' bots. A range gives `steps` values. */
export function botOptionsOf({ bots }: Prepared, steps: number): BotOption[] {
  return [...new Set(bots.map(({ name }) => name))].flatMap((botName) => {
    const places = [...bots.keys()].filter((index) => bots[index].name === botName);
    const entries = places.length === bots.length && bots.length > 1 ? ["*"] : places;
    const bot = bots[places[0]];
    const root = optionsJsonSchema(bot) ?? {};
    return Object.entries(root.properties ?? {}).flatMap(([name, part]) => {
      const forms = formsOf(root, part);
      const inForce = Object.hasOwn(bot.options, name) ? bot.options[name] : (part as JsonSchema).default;
      const values = [
        ...new Set([...(inForce === undefined ? [] : [inForce]), ...forms.flatMap((form) => valuesOf(form, steps))]),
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

/** The changes that give each option the value at that place. */
export function changesOfOptions(options: readonly BotOption[], values: readonly unknown[]): Record<string, unknown> {
  return Object.fromEntries(options.flatMap(({ paths }, index) => paths.map((path) => [path, values[index]])));
}

/** Every combination of the options' values, beginning with those in force. */
export function combinationsOf(options: readonly BotOption[]): unknown[][] {
  return options.reduce<unknown[][]>(
    (all, { values }) => all.flatMap((some) => values.map((value) => [...some, value])),
    [[]],
  );
}

export function countCombinations(options: readonly BotOption[]): number {
  return options.reduce((product, { values }) => product * values.length, 1);
}
