import { isRecord, parseJson } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import type { EditorMap } from "../editor/model.js";
import { pathFrom, type Reading, readExternal } from "../external.js";
import { checkPart, invalidMap, listNames, MAP_FILE, type Place, within } from "../fault.js";
import type { ReadMapOptions } from "../options.js";
import { indexDefinitions } from "./definitions.js";
import { readLayer } from "./layers.js";
import { type LdtkLevel, type LdtkProject, layerSchema, levelSchema, projectSchema } from "./schema.js";

interface ListedLevel {
  readonly level: LdtkLevel;
  /** `World/Level`, or the level's name in a project without worlds. */
  readonly path: string;
}

/** Reads one level of a project, or a level file by itself, which lacks the names of its IntGrid values. */
export function readLdtk(file: unknown, reading: Reading): EditorMap {
  const isLevelFile = isRecord(file) && Object.hasOwn(file, "layerInstances");
  const project = checkPart(projectSchema, isLevelFile ? { levels: [file] } : file, MAP_FILE);
  const { level: listed, path } = chooseLevel(levelsOf(project), reading.options.level);
  const place = within(MAP_FILE, "level", path);
  const level = withLayers(listed, place, reading);
  const layers = (level.layerInstances ?? []).map((entry, index) =>
    checkPart(layerSchema, entry, `${place}: layerInstances[${index}]`),
  );
  if (layers.length === 0) throw invalidMap(place, "the level has no layers. Add an IntGrid layer in LDtk.");
  const [{ __gridSize, __cWid, __cHei }] = layers;
  const gridSize = project.defaultGridSize ?? __gridSize;
  const definitions = indexDefinitions(project.defs, isLevelFile);
  return {
    place,
    size: { width: level.pxWid ?? __cWid * __gridSize, height: level.pxHei ?? __cHei * __gridSize },
    cell: { width: gridSize, height: gridSize },
    layers: layers.map((layer) => readLayer(layer, definitions, place, reading.spend)),
  };
}

function levelsOf({ levels, worlds }: LdtkProject): ListedLevel[] {
  return [
    ...levels.map((level) => ({ level, path: level.identifier })),
    ...worlds.flatMap((world) =>
      world.levels.map((level) => ({ level, path: `${world.identifier}/${level.identifier}` })),
    ),
  ];
}

function chooseLevel(levels: readonly ListedLevel[], option: ReadMapOptions["level"]): ListedLevel {
  const [wanted, ...others] = [option].flat();
  if (others.length > 0)
    throw invalidMap(MAP_FILE, `level: got ${show(option)}. An LDtk map is one level, so name one.`);
  const matches = levels.filter(
    ({ level, path }, index) => wanted === undefined || [index, path, level.identifier, level.iid].includes(wanted),
  );
  if (matches.length === 1) return matches[0];
  const list = listNames(
    "levels",
    (matches.length > 0 ? matches : levels).map(({ path }) => path),
  );
  if (wanted === undefined) {
    throw invalidMap(MAP_FILE, `the project has ${levels.length} levels. Choose one with the option level. ${list}`);
  }
  throw invalidMap(MAP_FILE, `level: ${show(wanted)} matches ${matches.length || "no"} levels. ${list}`);
}

function withLayers(level: LdtkLevel, levelPlace: Place, reading: Reading): LdtkLevel {
  if (level.layerInstances || !level.externalRelPath) return level;
  const path = pathFrom("", level.externalRelPath);
  const place = within(levelPlace, "file", path);
  return checkPart(levelSchema, parseJson(readExternal(path, place, reading), place, "invalidMap"), place);
}
