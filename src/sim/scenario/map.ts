import { dirname, resolve } from "node:path";
import { createGame, type GameMap, WardlightError } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { printable, show } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import { readMap } from "../../maps/index.js";
import { readText } from "../system/files.js";
import { within } from "./faults.js";
import { mapSourceSchema } from "./schema.js";

/** No drawing has a letter without a legend, and a legend needs the long form. */
const FILE_NAME = /^[^\n]*[a-z][^\n]*\.[a-z]+$|^\d+\.[a-z]+$/i;

/** The map that a scenario's `map` field names, draws or already is. Files are relative to `directory`. */
export function readScenarioMap(field: unknown, directory: string): GameMap {
  return within(["map"], () => {
    if (isRecord(field) && "rows" in field) {
      return createGame({ seed: 0, map: field as unknown as GameMap, players: [] }).map as GameMap;
    }
    const { file, text = "", ...options } = check(mapSourceSchema, longForm(field), "map");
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
  });
}

function longForm(field: unknown): unknown {
  if (isRecord(field)) return field;
  if (Array.isArray(field)) return { text: field };
  if (typeof field === "string") return FILE_NAME.test(field) ? { file: field } : { text: field };
  const mend = 'Name a file, or draw the map under "map: |" (without the bar, YAML reads a row of # as a comment).';
  throw new WardlightError("invalidScenario", `got ${show(field)}. ${mend}`);
}
