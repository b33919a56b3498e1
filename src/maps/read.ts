import { type GameMap, parseMap } from "../index.js";
import { fileText } from "../kernel/json.js";
import { MAP_FILE } from "./fault.js";
import { looksLikeMovingAi, readMovingAi } from "./movingai.js";
import { checkOptions, type ReadMapOptions } from "./options.js";

/** Reads a map file, and tells its format by its content. */
export function readMap(text: string, options: ReadMapOptions = {}): GameMap {
  checkOptions(options);
  const content = fileText(text, MAP_FILE, "invalidMap");
  if (looksLikeMovingAi(content)) return readMovingAi(content, options);
  return parseMap(content, { legend: options.legend, rooms: options.rooms });
}
