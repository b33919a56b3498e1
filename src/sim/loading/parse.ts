import * as z from "zod";
import { type Fault, WardlightError } from "../../index.js";
import { cloneJson, deepFreeze, isRecord } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { check, findFaults, unknownKey } from "../../kernel/validate.js";
import { type Prepared, prepareScenario } from "../play/prepare.js";
import { scenarioError } from "../scenario/faults.js";
import { readScenarioMaps } from "../scenario/map.js";
import { moduleOf } from "../scenario/module.js";
import type { Rules } from "../scenario/rules.js";
import type { Scenario } from "../scenario/scenario.js";
import { scenarioFileSchema } from "../scenario/schema.js";
import { resolvePath } from "../system/files.js";
import { gameOf } from "./games.js";

/** The options of `parseScenario`. */
export interface ParseScenarioOptions {
  /** The folder that the scenario's map file and module are relative to. The working directory by default. */
  readonly directory?: string;
}

// These are checked separately. The map and the module may be given as objects, and the config depends on the ruleset.
const checkedLater = z.unknown().optional();
const fieldsSchema = scenarioFileSchema.extend({
  map: checkedLater,
  mapChoices: checkedLater,
  module: checkedLater,
  config: checkedLater,
});
const optionsSchema = z.strictObject({ directory: z.string().default(".") });

const preparedScenarios = new WeakMap<Scenario, Prepared>();

/**
 * Checks a scenario that is given as an object, and reads its map. The error lists every fault with its fix.
 *
 * @example
 * const scenario = parseScenario({ map: "#@...>#", players: [{ bot: "sneaker" }], monsters: [{ kind: "goblin" }] });
 */
export function parseScenario(input: unknown, options: ParseScenarioOptions = {}): Scenario {
  const { directory } = check(optionsSchema, options, "parseScenario: options");
  if (preparedScenarios.has(input as Scenario)) return input as Scenario;
  if (!isRecord(input) || input instanceof Promise) {
    const found = input instanceof Promise ? "a promise" : show(input);
    const fix = "Use an object with a map and players. For a file, await loadScenario(path).";
    throw scenarioError([{ path: [], message: `got ${found}. ${fix}` }]);
  }
  // A YAML key whose entries are all commented out has the value null.
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
  const faults = findFaults(fieldsSchema, given);
  // A file of another version gets only this fault, since its other fields may be right for that version.
  const wrongVersion = faults.find(({ path }) => path[0] === "formatVersion");
  if (wrongVersion) throw scenarioError([wrongVersion]);

  const module = typeof given.module === "string" ? resolvePath(directory, given.module) : given.module;
  const loaded = collectingFaults(faults, () => moduleOf(module));
  if (loaded) faults.push(...configFaults(gameOf(loaded).rules, given.config));
  const maps = collectingFaults(faults, () => readScenarioMaps(given, { directory, module: loaded ?? {} }));
  if (maps === undefined || faults.length > 0) throw scenarioError(faults);

  const { $schema, module: _module, map: _map, mapChoices: _choices, ...fields } = fieldsSchema.parse(given);
  const scenario: Scenario = Object.freeze({
    ...deepFreeze({
      ...(fields as Omit<Scenario, "map" | "config">),
      name: fields.name ?? "scenario",
      config: cloneJson(given.config ?? {}),
    }),
    ...maps,
    ...(module !== undefined && { module: module as Scenario["module"] }),
  });
  preparedScenarios.set(scenario, prepareScenario(scenario, gameOf(loaded ?? {})));
  return scenario;
}

/** Calls `read`, and adds the faults that it throws to `faults`, so that all faults are reported at once. */
function collectingFaults<Value>(faults: Fault[], read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof WardlightError) || error.faults.length === 0) throw error;
    faults.push(...error.faults);
    return undefined;
  }
}

/** The faults that the rules find in a scenario's `config`. */
function configFaults(rules: Rules, config: unknown): Fault[] {
  try {
    rules.parseConfig(config);
    return [];
  } catch (error) {
    if (!(error instanceof WardlightError) || error.faults.length === 0) throw error;
    return error.faults.map(({ path, message }) => ({
      path: ["config", ...path],
      message: (path.length === 1 && isRecord(config) && unknownConfigKey(rules, config, String(path[0]))) || message,
    }));
  }
}

/** Explains an unknown key at the top of a config. The core's own message knows nothing of modules or rulesets. */
function unknownConfigKey(rules: Rules, config: Record<string, unknown>, key: string): string | undefined {
  const defaults = rules.parseConfig();
  if (Object.hasOwn(defaults, key)) return undefined;
  if (key === "custom") return 'these are the knobs of a ruleset. Export one as "ruleset" from the scenario\'s module.';
  if (Object.hasOwn(defaults.custom ?? {}, key)) return `this knob is the ruleset's. Write ${show(`custom.${key}`)}.`;
  return unknownKey(key, config[key], Object.keys(defaults));
}

/** What all runs of a scenario share. A scenario that did not come from `parseScenario` is checked first. */
export function preparedOf(scenario: Scenario): Prepared {
  return preparedScenarios.get(parseScenario(scenario)) as Prepared;
}
