import { enclose } from "../../grid/region.js";
import type { Region } from "../../index.js";
import { checkMapSize } from "../../kernel/limits.js";
import type { Size } from "../cells.js";
import { invalidMap } from "../fault.js";
import type { LayerRule } from "./meaning.js";
import type { EditorMap, ObjectLayer } from "./model.js";
import { type Feature, featuresOf } from "./objects.js";
import { givesTerrain, type SurveyedLayer, tilesUnder } from "./tiles.js";

export interface FeatureLayer {
  readonly layer: ObjectLayer;
  readonly rule: LayerRule;
  readonly features: readonly Feature[];
}

/** The layers of a map, measured against one grid. */
export interface Layout {
  readonly map: EditorMap;
  /** In pixels. */
  readonly tile: Size;
  /** In tiles, in the editor's coordinates. */
  readonly bounds: Region;
  readonly tileLayers: readonly SurveyedLayer[];
  readonly objectLayers: readonly FeatureLayer[];
}

export function layOut(
  map: EditorMap,
  tileLayers: readonly SurveyedLayer[],
  objects: readonly Omit<FeatureLayer, "features">[],
): Layout {
  const tile = finestCell(tileLayers) ?? map.cell;
  const objectLayers = objects.map(({ layer, rule }) => ({ layer, rule, features: featuresOf(layer, rule, tile) }));
  const bounds =
    map.size === undefined ? drawnBounds([...tileLayers, ...objectLayers], tile) : gridOver(map.size, tile);
  if (bounds === undefined) throw invalidMap(map.place, "the map is infinite and empty. Draw at least one tile.");
  checkMapSize(bounds.width, bounds.height, map.place);
  return { map, tile, bounds, tileLayers, objectLayers };
}

export function finestCell(layers: readonly SurveyedLayer[]): Size | undefined {
  const cells = layers.filter(givesTerrain).map(({ layer }) => layer.cell);
  return cells.sort((a, b) => a.width - b.width)[0];
}

function gridOver(size: Size, tile: Size): Region {
  return { x: 0, y: 0, width: Math.ceil(size.width / tile.width), height: Math.ceil(size.height / tile.height) };
}

/**
 * The rectangle round all that is drawn.
 * It goes by tiles and not by chunks, whose size is only a setting of the editor.
 */
export function drawnBounds(layers: readonly (SurveyedLayer | FeatureLayer)[], tile: Size): Region | undefined {
  const regions = layers.flatMap((each) => {
    if ("features" in each) return each.features.flatMap(groundOf);
    return each.drawn === undefined ? [] : [tilesUnder(each.drawn, each.layer, tile)];
  });
  return regions.length === 0 ? undefined : regions.reduce(enclose);
}

function groundOf({ region, position, terrain, room, mayBeStray }: Feature): Region[] {
  if (terrain !== undefined || room !== undefined) return [region];
  return mayBeStray ? [] : [{ ...position, width: 1, height: 1 }];
}

export function hasWalls(each: SurveyedLayer | FeatureLayer): boolean {
  const meanings = "features" in each ? each.features : [...each.meanings.values()];
  return meanings.some(({ terrain }) => terrain === "wall");
}

export function outside({ width, height }: Size): string {
  return `outside the ${width}×${height} map. Move it inside.`;
}
