import { dirname, resolve } from "node:path";
import * as z from "zod";
import { type Fault, type GameMap, type Marker, WardlightError } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { printable, show } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import { readMap } from "../../maps/index.js";
import { readText } from "../system/files.js";
import { within } from "./faults.js";
import { checkedMap, sampleOf, withMarkers } from "./generated-map.js";
import type { ScenarioModule } from "./module.js";
import type { MapChoice, Scenario } from "./scenario.js";
import { mapChoicesSchema, mapSourceSchema } from "./schema/map.js";

/** No drawing has a letter without a legend, and a legend needs the long form. */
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

interface Surroundings {
  /** What files are relative to. */
  readonly directory: string;
  readonly module: ScenarioModule;
}

/** The maps that a scenario's `map` field names, draws or already is. */
export function readScenarioMaps(
  { map: field, mapChoices }: Readonly<Record<string, unknown>>,
  surroundings: Surroundings,
): ScenarioMaps {
  if (isRecord(field) && "oneOf" in field) {
    const { oneOf, markers = [] } = within(["map"], () => check(anyChoicesSchema, field, "map"));
    const choices = oneOf.map((each, index) => readChoice(each, ["map", "oneOf", index], markers, surroundings));
    return drawnFrom(choices);
  }
  const choice = readChoice(field, ["map"], [], surroundings);
  if (choice.generate !== undefined) return drawnFrom([choice]);
  return mapChoices === undefined ? { map: choice.map } : withChoicesRead(choice.map, mapChoices);
}

const checkedChoices = new WeakSet<object>();

function drawnFrom(choices: readonly MapChoice[]): ScenarioMaps {
  checkedChoices.add(Object.freeze(choices));
  return { map: choices[0].map, mapChoices: choices };
}

/** For a scenario that has been parsed before. If its `map` has been replaced since, the old choices go. */
function withChoicesRead(map: GameMap, given: unknown): ScenarioMaps {
  const choices = checkedChoices.has(given as object)
    ? (given as readonly MapChoice[])
    : within(["mapChoices"], () =>
        check(readChoicesSchema, given, "mapChoices").map((each) => ({ ...each, map: checkedMap(each.map) })),
      );
  const [{ map: first }] = choices;
  return first === map || JSON.stringify(first) === JSON.stringify(map) ? drawnFrom(choices) : { map };
}

function readChoice(
  field: unknown,
  path: Fault["path"],
  moreMarkers: readonly Marker[],
  { directory, module }: Surroundings,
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

  // A scenario written on Windows must open elsewhere too.
  const path = resolve(directory, file.replaceAll("\\", "/"));
  const content = readText(path, "invalidMap");
  try {
    return read(content, dirname(path));
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    throw new WardlightError(error.code, `${printable(file)}: ${error.message}`);
  }
}

function longForm(field: unknown): unknown {
  if (isRecord(field)) return field;
  if (Array.isArray(field)) return { text: field };
  if (typeof field === "string") return FILE_NAME.test(field) ? { file: field } : { text: field };
  const fix = 'Name a file, or draw the map under "map: |" (without the bar, YAML reads a row of # as a comment).';
  throw new WardlightError("invalidScenario", `got ${show(field)}. ${fix}`);
}
