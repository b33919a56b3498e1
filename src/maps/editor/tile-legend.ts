import type { Terrain } from "../../index.js";
import type { TileLegendEntry } from "../options.js";
import { layersNamed } from "./layer-names.js";
import type { EditorMap, Tile, TileLayer } from "./model.js";

/** The terrain of the first entry that a tile fits. */
export type TileLegend = (tile: Tile, layer: TileLayer) => Terrain | undefined;

export function tileLegendOf(entries: readonly TileLegendEntry[], map: EditorMap): TileLegend {
  const tests = entries.map((entry, index) => testOf(entry, map, `tileLegend[${index}].layer`));
  return (tile, layer) => entries.find((_, index) => tests[index](tile, layer))?.terrain;
}

function testOf(entry: TileLegendEntry, map: EditorMap, option: string): (tile: Tile, layer: TileLayer) => boolean {
  const layers = entry.layer === undefined ? undefined : layersNamed(entry.layer, map, option);
  const ids = entry.id === undefined ? undefined : new Set([entry.id].flat());
  const [fitsTileset, fitsName] = [nameTest(entry.tileset), nameTest(entry.name)];
  // An id that is meant for an IntGrid value must not also hit the art that rules paint over it.
  const reachesArt = entry.layer !== undefined || entry.tileset !== undefined;
  return (tile, layer) =>
    (reachesArt || !layer.generated) &&
    (layers?.has(layer) ?? true) &&
    (ids?.has(tile.id) ?? true) &&
    fitsTileset(tile.tileset) &&
    fitsName(tile.name) &&
    (entry.hasCollisionShapes ?? tile.hasCollisionShapes) === tile.hasCollisionShapes;
}

function nameTest(wanted: string | readonly string[] | undefined): (name: string | undefined) => boolean {
  if (wanted === undefined) return () => true;
  const names = new Set([wanted].flat().map((name) => name.toLowerCase()));
  return (name) => name !== undefined && names.has(name.toLowerCase());
}
