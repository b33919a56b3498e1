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
import { withPolicies } from "./policies.js";

/** The options of `parseScenario`. */
export interface ParseScenarioOptions {
  /** The folder that the scenario's map file, module and policies are relative to. The working directory by default. */
  readonly directory?: string;
}

// The map and the module may also be the thing itself, and the config is for the module's rules to judge.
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
  // The fields of another version are no faults of the file's.
  const wrongVersion = faults.find(({ path }) => path[0] === "formatVersion");
  if (wrongVersion) throw scenarioError([wrongVersion]);

  const module = typeof given.module === "string" ? resolvePath(directory, given.module) : given.module;
  const loaded = noting(faults, () => moduleOf(module));
  if (loaded) faults.push(...configFaults(gameOf(loaded).rules, given.config));
  const maps = noting(faults, () => readScenarioMaps(given, { directory, module: loaded ?? {} }));
  if (maps === undefined || faults.length > 0) throw scenarioError(faults);

  const { $schema, module: _module, map: _map, mapChoices: _choices, ...fields } = fieldsSchema.parse(given);
  const scenario: Scenario = Object.freeze({
    ...deepFreeze({
      ...(fields as Omit<Scenario, "map" | "config">),
      name: fields.name ?? "scenario",
      players: withPolicies(fields.players as Scenario["players"], loaded ?? {}, directory),
      config: cloneJson(given.config ?? {}),
    }),
    ...maps,
    ...(module !== undefined && { module: module as Scenario["module"] }),
  });
  preparedScenarios.set(scenario, prepareScenario(scenario, gameOf(loaded ?? {})));
  return scenario;
}

/** Adds what `read` objects to to `faults`, so that they are all reported at once. */
function noting<Value>(faults: Fault[], read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof WardlightError) || error.faults.length === 0) throw error;
    faults.push(...error.faults);
    return undefined;
  }
}

/** What the rules object to in a scenario's `config`. */
function configFaults(rules: Rules, config: unknown): Fault[] {
  try {
    rules.parseConfig(config);
    return [];
  } catch (error) {
    if (!(error instanceof WardlightError) || error.faults.length === 0) throw error;
    return error.faults.map(({ path, message }) => ({
      path: ["config", ...path],
      message: (path.length === 1 && isRecord(config) && strayKey(rules, config, String(path[0]))) || message,
    }));
  }
}

/** The core's fix for a key at the top of a config knows neither of modules nor of a ruleset's knobs. */
function strayKey(rules: Rules, config: Record<string, unknown>, key: string): string | undefined {
  const usual = rules.parseConfig();
  if (Object.hasOwn(usual, key)) return undefined;
  if (key === "custom") return 'these are the knobs of a ruleset. Export one as "ruleset" from the scenario\'s module.';
  if (Object.hasOwn(usual.custom ?? {}, key)) return `this knob is the ruleset's. Write ${show(`custom.${key}`)}.`;
  return unknownKey(key, config[key], Object.keys(usual));
}

/** What all runs of a scenario share. One that was built by hand is checked first. */
export function preparedOf(scenario: Scenario): Prepared {
  return preparedScenarios.get(parseScenario(scenario)) as Prepared;
}
