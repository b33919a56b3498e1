import { type GameMap, parseMap } from "../index.js";
import { fileText, isRecord, parseJson } from "../kernel/json.js";
import { createBudget } from "./budget.js";
import { buildMap } from "./editor/build.js";
import type { EditorMap } from "./editor/model.js";
import type { Reading } from "./external.js";
import { invalidMap, MAP_FILE } from "./fault.js";
import { readLdtk } from "./ldtk/project.js";
import { looksLikeMovingAi, readMovingAi } from "./movingai.js";
import { checkOptions, type ReadMapOptions } from "./options.js";
import { readTiled } from "./tiled/map.js";
import { parseTmx } from "./tiled/tmx.js";

// A legend may give `<` or `{` a meaning, so one character is not enough to rule out a drawing.
const XML_START = /^\s*<(?:\?xml|!--|!doctype|(?:map|tileset|template|html)\b)/i;
const JSON_START = /^\s*\{\s*(?:"|\}\s*$|$)/;

/**
 * Reads a map file, and tells its format by its content: ASCII, MovingAI, Tiled (TMX or JSON) or LDtk.
 *
 * @example
 * const map = readMap(readFileSync("maps/crypt.tmx", "utf8"), {
 *   resolve: (path) => readFileSync(join("maps", path), "utf8"),
 * });
 */
export function readMap(text: string, options: ReadMapOptions = {}): GameMap {
  checkOptions(options);
  const content = fileText(text, MAP_FILE, "invalidMap");
  const reading = { options, spend: createBudget() };
  if (XML_START.test(content)) return buildMap(readTiled(parseTmx(content, MAP_FILE, reading.spend), reading), reading);
  if (JSON_START.test(content)) return buildMap(readJson(content, reading), reading);
  if (looksLikeMovingAi(content)) return readMovingAi(content, options);
  return parseMap(content, { legend: options.legend, rooms: options.rooms });
}

function readJson(text: string, reading: Reading): EditorMap {
  const file = parseJson(text, MAP_FILE, "invalidMap");
  const hasAny = (...keys: string[]): boolean => isRecord(file) && keys.some((key) => Object.hasOwn(file, key));
  if (hasAny("levels", "worlds", "layerInstances")) return readLdtk(file, reading);
  if (hasAny("layers", "tilewidth", "object")) return readTiled(file, reading);
  throw invalidMap(
    MAP_FILE,
    'the JSON has neither the "layers" of a Tiled map nor the "levels" of an LDtk project. Pass one of those files.',
  );
}
