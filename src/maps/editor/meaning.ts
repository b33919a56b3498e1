import type { Terrain } from "../../index.js";
import { show, suggest } from "../../kernel/text.js";
import { attempt, invalidMap, listNames, within } from "../fault.js";
import type { EditorTile, ReadMapOptions } from "../options.js";
import { strongestOf, TERRAIN_PRECEDENCE } from "./canvas.js";
import { isOpen, isRoom, lineageOf, markerRoleOf, plainMarkerRoleOf, terrainsOf } from "./conventions.js";
import type { EditorMap, Labels, Layer, TileLayer } from "./model.js";

/** What a tile or an object puts on the map. */
export interface Meaning {
  readonly terrain?: Terrain;
  readonly marker?: string;
}

/** What a layer means for the things on it. */
export interface LayerRule {
  /** The option `wallLayer` names this layer. */
  readonly allWall: boolean;
  /** The terrain that a thing's own labels give it. */
  readonly ownTerrain: (labels: Labels) => Terrain | undefined;
  /** The terrain of a thing whose labels give it none. */
  readonly layerTerrain: Terrain | undefined;
  /** The marker for an object without a name or class. */
  readonly layerMarker: string | undefined;
  readonly holdsRooms: boolean;
}

export function pathOf(layer: Layer): string {
  return [...layer.groups, layer].map(({ name }) => name).join("/");
}

export function layerRules(map: EditorMap, { wallLayer = [] }: ReadMapOptions): (layer: Layer) => LayerRule {
  const wallLayers = new Set([wallLayer].flat().flatMap((name) => layersNamed(name, map)));
  const counts = (terrain: Terrain): boolean => terrain !== "wall" || wallLayers.size === 0;
  const claimsOf = (labels: Labels): Terrain[] => terrainsOf(labels).filter(counts);
  return (layer) => {
    // "Floor" is what designers call the art under everything, walls and pits included, so it decides nothing.
    const claims = lineageOf(layer).map((labels) => claimsOf(labels).filter((terrain) => terrain !== "floor"));
    return {
      allWall: wallLayers.has(layer),
      ownTerrain: (labels) => strongestOf(claimsOf(labels)),
      layerTerrain: claims.map(strongestOf).find((terrain) => terrain !== undefined),
      layerMarker: plainMarkerRoleOf(layer),
      holdsRooms: isRoom(layer),
    };
  };
}

/** The layers with this name or path, or in a group with it. Letter case counts only where it tells layers apart. */
function layersNamed(wanted: string, { layers, place }: EditorMap): Layer[] {
  const namesOf = (layer: Layer): string[] => [pathOf(layer), layer.name, ...layer.groups.map(({ name }) => name)];
  const exact = layers.filter((layer) => namesOf(layer).includes(wanted));
  if (exact.length > 0) return exact;
  const lowerCase = wanted.toLowerCase();
  const loose = layers.filter((layer) => namesOf(layer).some((name) => name.toLowerCase() === lowerCase));
  if (loose.length > 0) return loose;
  throw invalidMap(place, `wallLayer: no layer is named ${show(wanted)}. ${listNames("layers", layers.map(pathOf))}`);
}

export function openedIf(terrain: Terrain | undefined, labels: Labels): Terrain | undefined {
  return terrain === "closedDoor" && isOpen(labels) ? "openDoor" : terrain;
}

export function meaningOfTile(value: number, layer: TileLayer, rule: LayerRule, options: ReadMapOptions): Meaning {
  // The tile does not matter here, so its tileset need not be at hand.
  if (rule.allWall && options.terrainOf === undefined) return { terrain: "wall" };
  const tile = { layer: layer.name, ...layer.describe(value) };
  const chosen = askCaller(tile, layer, options);
  if (rule.allWall) return { terrain: chosen ?? "wall" };
  if (layer.generated) return { terrain: chosen };
  const marker = markerRoleOf(tile);
  const conventional = marker === undefined ? (rule.ownTerrain(tile) ?? rule.layerTerrain) : "floor";
  return { terrain: chosen ?? openedIf(conventional, tile), marker };
}

function askCaller(tile: EditorTile, layer: TileLayer, { terrainOf }: ReadMapOptions): Terrain | undefined {
  if (terrainOf === undefined) return undefined;
  const place = within(layer.place, "tile", tile.id);
  const terrain = attempt(
    () => terrainOf(tile),
    place,
    (reason) => `terrainOf failed (${reason}).`,
  );
  if (terrain === undefined || TERRAIN_PRECEDENCE.includes(terrain)) return terrain;
  const mend = suggest(typeof terrain === "string" ? terrain : "", TERRAIN_PRECEDENCE);
  throw invalidMap(place, `terrainOf gave ${show(terrain)}. ${mend} Or return undefined for no opinion.`);
}
