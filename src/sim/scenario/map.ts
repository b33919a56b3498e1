import { dirname, resolve } from "node:path";
import * as z from "zod";
import { createGame, type Fault, type GameMap, type Marker, WardlightError } from "../../index.js";
import { isRecord, own, sameJson } from "../../kernel/json.js";
import { openStream, rollFraction } from "../../kernel/random.js";
import { printable, show, suggest } from "../../kernel/text.js";
import { check, faultsError } from "../../kernel/validate.js";
import { readMap } from "../../maps/index.js";
import { readText, resolvePath } from "../system/files.js";
import { callWithin } from "../system/watchdog.js";
import { messageOf, within, wrongReturn } from "./faults.js";
import type { ScenarioModule } from "./module.js";
import type { MapChoice, Scenario } from "./scenario.js";
import { mapChoicesSchema, mapSourceSchema } from "./schema/map.js";

const SAMPLE_SEED = "0";
const SAMPLE_TIMEOUT_MS = 10_000;

/** Tells a file's name from a drawing. Only a drawing with a legend has letters, and that needs the long form. */
const FILE_NAME = /^[^\n]*[a-z][^\n]*\.[a-z]+$|^\d+\.[a-z]+$/i;

const anyChoicesSchema = mapChoicesSchema(z.unknown());
const readChoicesSchema = z
  .array(
    z.strictObject({
      name: z.string(),
      map: z.unknown(),
      generate: z.string().optional(),
      markers: anyChoicesSchema.shape.markers,
    }),
  )
  .min(1);

export type ScenarioMaps = Pick<Scenario, "map" | "mapChoices">;

interface MapContext {
  /** The folder that paths are relative to. */
  readonly directory: string;
  readonly module: ScenarioModule;
}

/** Reads a scenario's `map` field, which may be a file's name, a drawing, a generator, a `oneOf` or a finished map. */
export function readScenarioMaps(
  { map: field, mapChoices }: Readonly<Record<string, unknown>>,
  context: MapContext,
): ScenarioMaps {
  if (isRecord(field) && "oneOf" in field) {
    const { oneOf, markers = [] } = within(["map"], () => check(anyChoicesSchema, field, "map"));
    const choices = oneOf.map((each, index) => readChoice(each, ["map", "oneOf", index], markers, context));
    return drawnFrom(choices);
  }
  const choice = readChoice(field, ["map"], [], context);
  if (choice.generate !== undefined) return drawnFrom([choice]);
  return mapChoices === undefined ? { map: choice.map } : withChoicesRead(choice.map, mapChoices);
}

const checkedChoices = new WeakSet<object>();

function drawnFrom(choices: readonly MapChoice[]): ScenarioMaps {
  checkedChoices.add(Object.freeze(choices));
  return { map: choices[0].map, mapChoices: choices };
}

/** Takes the `mapChoices` of a scenario that was parsed before. They are dropped if `map` has been replaced since. */
function withChoicesRead(map: GameMap, given: unknown): ScenarioMaps {
  const choices = checkedChoices.has(given as object)
    ? (given as readonly MapChoice[])
    : within(["mapChoices"], () =>
        check(readChoicesSchema, given, "mapChoices").map((each) => ({ ...each, map: checkedMap(each.map) })),
      );
  const [{ map: first }] = choices;
  return first === map || sameJson(first, map) ? drawnFrom(choices) : { map };
}

function readChoice(
  field: unknown,
  path: Fault["path"],
  moreMarkers: readonly Marker[],
  { directory, module }: MapContext,
): MapChoice {
  return within(path, (): MapChoice => {
    const name = path.join(".");
    if (isRecord(field) && "rows" in field) return { name, map: withMarkers(checkedMap(field), moreMarkers) };
    const { generate, markers: ownMarkers = [], ...source } = check(mapSourceSchema, longForm(field), "map");
    const markers = [...ownMarkers, ...moreMarkers];
    if (generate !== undefined)
      return { name: generate, map: withMarkers(sampleOf(module, generate), markers), generate, markers };
    return { name: source.file ?? name, map: withMarkers(readSource(source, directory), markers) };
  });
}

function readSource(
  { file, text = "", ...options }: Omit<z.output<typeof mapSourceSchema>, "generate" | "markers">,
  directory: string,
): GameMap {
  const read = (content: string, folder: string): GameMap =>
    readMap(content, { ...options, resolve: (path) => readText(resolve(folder, path), "invalidMap") });
  if (file === undefined) return read(typeof text === "string" ? text : text.join("\n"), directory);

  const path = resolvePath(directory, file);
  const content = readText(path, "invalidMap");
  try {
    return read(content, dirname(path));
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    throw new WardlightError(error.code, `${printable(file)}: ${error.message}`);
  }
}

/** Expands the short forms of `map` to `{ file }` or `{ text }`. */
function longForm(field: unknown): unknown {
  if (isRecord(field)) return field;
  if (Array.isArray(field)) return { text: field };
  if (typeof field === "string") return FILE_NAME.test(field) ? { file: field } : { text: field };
  const fix = 'Name a file, or draw the map under "map: |" (without the bar, YAML reads a row of # as a comment).';
  throw new WardlightError("invalidScenario", `got ${show(field)}. ${fix}`);
}

/** Has the core check a map. Returns a frozen copy, or the map itself if the core has checked it before. */
export function checkedMap(map: unknown): GameMap {
  return createGame({ seed: 0, map: map as GameMap, players: [] }).map as GameMap;
}

export function withMarkers(map: GameMap, markers: readonly Marker[]): GameMap {
  if (markers.length === 0) return map;
  // The new markers are checked alone first, so that a fault has its index in the scenario's own list.
  checkedMap({ ...map, markers });
  return checkedMap({ ...map, markers: [...map.markers, ...markers] });
}

/** The map that one of a module's generators makes for a seed. */
export function generateMap({ maps }: ScenarioModule, name: string, seed: string): GameMap {
  const generate = own(maps ?? {}, name);
  if (generate === undefined) {
    const fix = maps === undefined ? 'Export it from the module, among its "maps".' : suggest(name, Object.keys(maps));
    throw generatorFault(`got ${show(name)}, which is not a function that makes a map. ${fix}`);
  }
  const roller = { random: openStream(seed, "generated map", 0) };
  try {
    const made: unknown = generate(() => rollFraction(roller));
    if (isRecord(made) && "rows" in made) return checkedMap(made);
    throw wrongReturn(made, "Return a map from parseMap or createMap.");
  } catch (error) {
    throw generatorFault(`${show(name)} failed: ${messageOf(error)}`);
  }
}

/** Generates one map, on which the scenario can be checked before any run. */
function sampleOf(module: ScenarioModule, name: string): GameMap {
  const sample = callWithin(SAMPLE_TIMEOUT_MS, () => generateMap(module, name, SAMPLE_SEED));
  if (sample !== undefined) return sample;
  throw generatorFault(`${show(name)} had not returned after ${SAMPLE_TIMEOUT_MS} ms. Look for an endless loop.`);
}

function generatorFault(message: string): WardlightError {
  return faultsError("invalidScenario", "map", [{ path: ["generate"], message }]);
}
