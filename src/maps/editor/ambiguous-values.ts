import { contains } from "../../grid/region.js";
import { show } from "../../kernel/text.js";
import { RECORD_BYTES } from "../budget.js";
import type { Reading } from "../external.js";
import { invalidMap, MOST_NAMES_LISTED } from "../fault.js";
import type { ReadMapOptions } from "../options.js";
import { type Canvas, rankOf, terrainOn } from "./canvas.js";
import { hasWalls, type Layout } from "./layout.js";
import { type Meaning, meaningOfTile } from "./meaning.js";
import type { TileLayer } from "./model.js";
import { type SurveyedLayer, tilesUnder } from "./tiles.js";

type Entry = readonly [value: number, meaning: Meaning];

const isNamedByLayer = ([, { source }]: Entry): boolean => source === "layer";

/**
 * Throws if a layer's name would give one terrain to values that the designer meant to differ. On a layer of art, all
 * tiles may well be walls. But a designer defines a second IntGrid value, or gives classes to the tiles of a collision
 * layer, in order to tell things apart, so `ladder` on a layer called "Walls" need not be a wall.
 */
export function checkValuesAreClear(surveyed: SurveyedLayer, reading: Reading): void {
  const { layer, rule, meanings } = surveyed;
  const isIntGrid = layer.definedValues !== undefined;
  if (!(isIntGrid || rule.holdsCollisions) || ![...meanings].some(isNamedByLayer)) return;
  // Values that only other levels use count too, so that one tileLegend reads the whole project.
  const unused = (layer.definedValues?.() ?? []).filter((value) => !meanings.has(value));
  reading.spend(unused.length * RECORD_BYTES, layer.place);
  const entries = [...meanings, ...unused.map((value): Entry => [value, meaningOfTile(value, layer, rule, reading)])];
  const alike = entries.filter(([, { terrain }]) => terrain === rule.layerTerrain);
  const kindOf = ([value]: Entry): unknown => (isIntGrid ? value : layer.describe(value).name);
  const doubtful = alike.filter((entry) => isNamedByLayer(entry) && kindOf(entry) !== undefined);
  if (doubtful.length === 0 || new Set(alike.map(kindOf)).size === 1) return;
  throw valuesInDoubt(surveyed, doubtful, doubtful.length < alike.length);
}

/** Throws if no floor is left, since a layer that is called "Walls" then probably holds the ground as well. */
export function checkValuesLeaveFloor(layers: readonly SurveyedLayer[], { ranks }: Canvas): void {
  if (ranks.some((rank) => rank < rankOf("wall"))) return;
  for (const surveyed of layers) {
    const doubtful = [...surveyed.meanings].filter(isNamedByLayer);
    if (doubtful.length > 1) throw valuesInDoubt(surveyed, doubtful, false);
  }
}

/**
 * Throws if a tile that may be a wall lies on open ground. A collision layer settles the question, and so do the options
 * that speak for every tile.
 */
export function checkNoWallIsMissed(
  { tile, tileLayers, objectLayers }: Layout,
  canvas: Canvas,
  { wallLayer, terrainOf, defaultTerrain }: ReadMapOptions,
): void {
  if ((wallLayer ?? terrainOf ?? defaultTerrain) !== undefined) return;
  if ([...tileLayers, ...objectLayers].some((each) => each.rule.holdsCollisions && hasWalls(each))) return;
  for (const { layer, meanings, eachTile } of tileLayers) {
    if (![...meanings.values()].some(({ signOfWall }) => signOfWall)) continue;
    const missed = new Set<number>();
    eachTile((column, row, value) => {
      if (meanings.get(value)?.signOfWall === undefined) return;
      const { x, y } = tilesUnder({ x: column, y: row, width: 1, height: 1 }, layer, tile);
      if (!contains(canvas, x, y)) return;
      if (rankOf(terrainOn(canvas, x - canvas.x, y - canvas.y) ?? "floor") < rankOf("wall")) missed.add(value);
    });
    if (missed.size > 0) throw wallsInDoubt(layer, meanings, [...missed]);
  }
}

/** The suggested entry covers the first missed tile and those like it. */
function wallsInDoubt(layer: TileLayer, meanings: SurveyedLayer["meanings"], missed: readonly number[]): Error {
  const sign = meanings.get(missed[0])?.signOfWall;
  const { tileset, hasCollisionShapes } = layer.describe(missed[0]);
  const alike = missed.filter((value) => meanings.get(value)?.signOfWall === sign).map(layer.describe);
  const ids = alike.flatMap((tile) => (tile.tileset === tileset ? [tile.id] : [])).sort((a, b) => a - b);
  const listed = ids.slice(0, MOST_NAMES_LISTED).join(", ");
  const fields = hasCollisionShapes ? "hasCollisionShapes: true" : `tileset: ${show(tileset)}, id: [${listed}]`;
  const fault = `tiles of ${show(tileset)} have ${sign}, and nothing says whether they are walls: ${listed}.`;
  const fix = `If they are, add { ${fields}, terrain: "wall" } to the option tileLegend. If not, put "floor" there for "wall".`;
  return invalidMap(layer.place, `${fault} ${fix}`);
}

/** `isAccountedFor` says that some other value is already what the layer is named for. */
function valuesInDoubt({ layer, rule }: SurveyedLayer, doubtful: readonly Entry[], isAccountedFor: boolean): Error {
  const tiles = doubtful.map(([value]) => layer.describe(value)).sort((a, b) => a.id - b.id);
  const listed = tiles.slice(0, MOST_NAMES_LISTED);
  const field = listed.every(({ name }) => name !== undefined) ? "name" : "id";
  const keys = [...new Set(listed.map((tile) => show(tile[field])))];
  const entryOf = (some: readonly string[], terrain: unknown): string[] =>
    some.length === 0
      ? []
      : [`{ layer: ${show(layer.name)}, ${field}: [${some.join(", ")}], terrain: ${show(terrain)} }`];
  const split = isAccountedFor ? 0 : 1;
  const legend = [...entryOf(keys.slice(0, split), rule.layerTerrain), ...entryOf(keys.slice(split), "floor")];

  const names = listed.map(({ id, name }) => (name === undefined ? id : `${id} ${show(name)}`)).join(", ");
  const more = tiles.length > listed.length ? ` and ${tiles.length - listed.length} more` : "";
  const what = layer.definedValues === undefined ? "tiles" : "values";
  const fault = `its name would make ${show(rule.layerTerrain)} of ${what} that may be something else: ${names}${more}.`;
  const fix = `Say what each is with the option tileLegend, such as [${legend.join(", ")}].`;
  const hint = layer.lacksNames ? " Or read the project (.ldtk), which has the names that a level file lacks." : "";
  return invalidMap(layer.place, `${fault} ${fix}${hint}`);
}
