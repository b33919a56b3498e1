import { show } from "../../kernel/text.js";
import { invalidMap, listNames } from "../fault.js";
import type { EditorMap, Layer } from "./model.js";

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
