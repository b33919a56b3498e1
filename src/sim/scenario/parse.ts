import { resolve } from "node:path";
import * as z from "zod";
import { WardlightError } from "../../index.js";
import { deepFreeze, isRecord } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { check, findFaults } from "../../kernel/validate.js";
import { type Stage, setStage } from "../play/stage.js";
import { scenarioError } from "./faults.js";
import { readScenarioMap } from "./map.js";
import type { Scenario } from "./scenario.js";
import { scenarioFileSchema } from "./schema.js";

export interface ParseScenarioOptions {
  /** The folder that the scenario's map file and module are relative to. The working directory by default. */
  readonly directory?: string;
}

// These two may also be the thing itself, and are checked where they are read.
const fieldsSchema = scenarioFileSchema.extend({ map: z.unknown().optional(), module: z.unknown().optional() });
const optionsSchema = z.strictObject({ directory: z.string().default(".") });

const stages = new WeakMap<Scenario, Stage>();

/**
 * Checks a scenario that is given as an object, and reads its map. The error lists every fault with its mend.
 *
 * @example
 * const scenario = parseScenario({ map: "#@...>#", players: [{ bot: "sneaker" }], monsters: [{ kind: "goblin" }] });
 */
export function parseScenario(input: unknown, options: ParseScenarioOptions = {}): Scenario {
  const { directory } = check(optionsSchema, options, "parseScenario: options");
  if (stages.has(input as Scenario)) return input as Scenario;
  if (!isRecord(input) || input instanceof Promise) {
    const found = input instanceof Promise ? "a promise" : show(input);
    const mend = "Use an object with a map and players. For a file, await loadScenario(path).";
    throw scenarioError([{ path: [], message: `got ${found}. ${mend}` }]);
  }
  // A YAML key whose entries are all commented out has the value null.
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
  const faults = findFaults(fieldsSchema, given);
  // The fields of another version are no faults of the file's.
  const wrongVersion = faults.find(({ path }) => path[0] === "formatVersion");
  if (wrongVersion) throw scenarioError([wrongVersion]);

  let map: Scenario["map"] | undefined;
  try {
    map = readScenarioMap(given.map, directory);
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    faults.push(...error.faults);
  }
  if (map === undefined || faults.length > 0) throw scenarioError(faults);

  const { $schema, module, map: _, ...fields } = fieldsSchema.parse(given);
  const scenario: Scenario = Object.freeze({
    ...deepFreeze({
      ...fields,
      name: fields.name ?? "scenario",
      config: JSON.parse(JSON.stringify(given.config ?? {})),
    }),
    map,
    ...(module !== undefined && {
      module: typeof module === "string" ? modulePath(module, directory) : (module as object),
    }),
  });
  stages.set(scenario, setStage(scenario));
  return scenario;
}

export function modulePath(field: string, directory: string): string {
  return resolve(directory, field.replaceAll("\\", "/"));
}

/** What all runs of a scenario share. One that was built by hand is checked first. */
export function stageOf(scenario: Scenario): Stage {
  return stages.get(parseScenario(scenario)) as Stage;
}
