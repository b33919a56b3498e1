import type { Terrain } from "../../index.js";
import { show } from "../../kernel/text.js";
import { invalidMap, listNames } from "../fault.js";
import type { TileLegendEntry } from "../options.js";
import type { EditorMap, Layer, Tile, TileLayer } from "./model.js";

// Which layers and tiles a user's options mean: a layer by its name or path, and a tile by an entry of `tileLegend`.

export function pathOf(lineage: readonly { readonly name: string }[]): string {
  return lineage.map(({ name }) => name).join("/");
}

function layerPathOf(layer: Layer): string {
  return pathOf([...layer.groups, layer]);
}

export function listLayers({ layers }: EditorMap): string {
  return listNames("layers", layers.map(layerPathOf));
}

/** The layers that an option names. */
export function layersNamed(names: string | readonly string[], map: EditorMap, option: string): Set<Layer> {
  return new Set([names].flat().flatMap((name) => layersCalled(name, map, option)));
}

/** The layers with this name or path, or in a group with it. Letter case counts only where it tells layers apart. */
function layersCalled(wanted: string, map: EditorMap, option: string): Layer[] {
  const namesOf = (layer: Layer): string[] => [layerPathOf(layer), layer.name, ...layer.groups.map(({ name }) => name)];
  const exact = map.layers.filter((layer) => namesOf(layer).includes(wanted));
  if (exact.length > 0) return exact;
  const lowerCase = wanted.toLowerCase();
  const loose = map.layers.filter((layer) => namesOf(layer).some((name) => name.toLowerCase() === lowerCase));
  if (loose.length > 0) return loose;
  throw invalidMap(map.place, `${option}: no layer is named ${show(wanted)}. ${listLayers(map)}`);
}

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
