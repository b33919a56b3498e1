import * as z from "zod/mini";
import { type Data, dataSchema } from "../kernel/data.js";
import { type Fault, WardlightError } from "../kernel/errors.js";
import { deepFreeze, isRecord, own } from "../kernel/json.js";
import { show, suggest } from "../kernel/text.js";
import { check, faultsError, findFaults } from "../kernel/validate.js";
import type { Config, ConfigInput } from "./config.js";
import { huntKnobs, protectionKnobs, sanityKnobs } from "./knobs/hunt.js";
import { entityKnobs, monsterKnobs } from "./knobs/kinds.js";
import { lightingKnobs, noiseKnobs, paceKnobs, playerKnobs, torchKnobs, worldKnobs } from "./knobs/world.js";
import { mergeConfig } from "./merge-config.js";

const knobsSchema: z.ZodMiniType<Config> = z.strictObject({
  world: worldKnobs,
  lighting: lightingKnobs,
  torches: torchKnobs,
  noise: noiseKnobs,
  players: playerKnobs,
  pace: paceKnobs,
  monsters: monsterKnobs,
  protection: protectionKnobs,
  hunt: huntKnobs,
  sanity: sanityKnobs,
  entities: entityKnobs,
});

const checkedConfigs = new WeakSet<Config>();

function seal(config: Config): Config {
  checkedConfigs.add(deepFreeze(config));
  return config;
}

/** The config of a game that is given none. */
export const defaultConfig: Config = seal(knobsSchema.parse({}));

/**
 * The schema behind `parseConfig`, in Zod Mini, which nests in a schema of either flavour. For editors and sliders,
 * `z.toJSONSchema(configSchema, { io: "input" })` gives each knob's range, default and description.
 */
export const configSchema = z.pipe(
  z.transform((input: unknown, context) => {
    const { merged, faults } = mergeConfig(defaultConfig, input);
    // Finding the faults here reports them all at once and in our own words, whichever locale zod has loaded.
    for (const { path, message } of [...faults, ...findKnobFaults(merged)]) {
      context.issues.push({ code: "custom", input, path: [...path], message });
    }
    return merged;
  }),
  knobsSchema,
) as z.ZodMiniType<Config, ConfigInput | undefined>;

/**
 * Lays any part of a config over the defaults. The error lists the faults, each with its path and its fix.
 *
 * @example
 * const config = parseConfig({
 *   protection: { crucifix: { charges: 3 } },
 *   monsters: { hobgoblin: { extends: "goblin", hp: 12 } },
 * });
 */
export function parseConfig(input?: unknown): Config {
  return parseConfigOver(defaultConfig, input);
}

export function parseConfigOver(defaults: Config, input: unknown): Config {
  if (input === undefined) return defaults;
  const config = input as Config;
  return checkedConfigs.has(config) && config.custom === undefined ? config : amendConfig(defaults, input);
}

/** The config of any game. Without the ruleset at hand, its knobs need only be JSON. */
export function parseAnyConfigOver(defaults: Config, input: unknown): Config {
  if (checkedConfigs.has(input as Config)) return input as Config;
  if (!isRecord(input) || input.custom === undefined) return parseConfigOver(defaults, input);
  const { custom, ...stock } = input;
  return withCustom(parseConfigOver(defaults, stock), check(dataSchema, custom, "config: custom", "invalidConfig"));
}

export function withCustom(stock: Config, custom: Data): Config {
  return seal({ ...stock, custom });
}

export function amendConfig(base: Config, input: unknown): Config {
  if (isRecord(input) && input.custom !== undefined) {
    const message = "these knobs belong to a ruleset, and this game has none. Use the ruleset's own functions.";
    throw faultsError("invalidConfig", "config", [{ path: ["custom"], message }]);
  }
  const { merged, faults } = mergeConfig(base, input);
  const result = knobsSchema.safeParse(merged);
  if (result.success && faults.length === 0) return seal(result.data);
  throw faultsError("invalidConfig", "config", [...faults, ...findKnobFaults(merged)]);
}

/** Checks what can be known of a change without the config that it will be laid over: keys, types and ranges. */
export function checkConfigChange(input: unknown): void {
  const issues = knobsSchema.safeParse(input).error?.issues ?? [];
  if (issues.some((issue) => issue.code !== "custom"))
    throw faultsError("invalidConfig", "config", findKnobFaults(input));
}

function findKnobFaults(knobs: unknown): Fault[] {
  return findFaults(knobsSchema, knobs).map(pointToSharedKnob);
}

/**
 * Rewords the fault of a knob that was set on one kind but is shared by all,
 * where suggesting a like name would mislead.
 */
function pointToSharedKnob(fault: Fault): Fault {
  const { path } = fault;
  const [family, , knob] = path;
  const group = family === "monsters" ? "torches" : family === "entities" && "hunt";
  if (!group || path.length !== 3 || !Object.hasOwn(defaultConfig[group], knob)) return fault;
  return { path, message: `unknown key, as this knob is the same for every kind. Did you mean "${group}.${knob}"?` };
}

/** The kind that a caller named, or an error that suggests the nearest. */
export function kindNamed<Kind>(kinds: Readonly<Record<string, Kind>>, name: string, subject: string): Kind {
  const kind = own(kinds, name);
  if (kind !== undefined) return kind;
  const message = `got ${show(name)}, which is not a kind in this config. ${suggest(name, Object.keys(kinds))}`;
  throw new WardlightError("unknownKind", `${subject}: kind: ${message}`, [{ path: ["kind"], message }]);
}
