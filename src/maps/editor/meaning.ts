import type { Terrain } from "../../index.js";
import { show, suggest } from "../../kernel/text.js";
import type { Reading } from "../external.js";
import { attempt, invalidMap, type Place, within } from "../fault.js";
import type { EditorTile, ReadMapOptions } from "../options.js";
import { strongestOf, TERRAIN_PRECEDENCE } from "./canvas.js";
import {
  blocksOf,
  hasFlag,
  isRoom,
  lineageOf,
  markerRoleOf,
  namesCollisions,
  plainMarkerRoleOf,
  terrainsOf,
} from "./conventions.js";
import {
  bytesOfLabels,
  type EditorMap,
  type Labels,
  type Layer,
  type Properties,
  propertyOf,
  type TileLayer,
  withMembers,
} from "./model.js";
import { layersNamed, type TileLegend, tileLegendOf } from "./selectors.js";

/** What a tile or an object puts on the map. */
export interface Meaning {
  readonly terrain?: Terrain;
  readonly marker?: string;
  /** The marker's data. */
  readonly properties?: Properties;
  /** Where a tile's terrain came from, if not from the tile's own labels. */
  readonly source?: "option" | "layer";
  /** The tile or its layer says that it stops a body, and not only that it is a wall. */
  readonly blocks?: boolean;
  /** What a tile without terrain has that suggests a wall, in words for an error. */
  readonly signOfWall?: string;
}

/** What a layer means for the things on it. */
export interface LayerRule {
  /** The option `wallLayer` names this layer. */
  readonly allWall: boolean;
  readonly legend: TileLegend;
  /** The option of that name. */
  readonly lockedDoors: boolean;
  /** The terrain that a thing's own labels give it. */
  readonly ownTerrain: (labels: Labels, place: Place) => Terrain | undefined;
  /** The terrain of a thing whose labels give it none. */
  readonly layerTerrain: Terrain | undefined;
  /** The marker for an object without a name or class. */
  readonly layerMarker: string | undefined;
  readonly holdsRooms: boolean;
  readonly holdsCollisions: boolean;
  /** It says that the things on it stop a body. */
  readonly blocks: boolean;
}

export function layerRules(map: EditorMap, options: ReadMapOptions): (layer: Layer) => LayerRule {
  const wallLayers = layersNamed(options.wallLayer ?? [], map, "wallLayer");
  const legend = tileLegendOf(options.tileLegend ?? [], map);
  const { lockedDoors = true } = options;
  const counts = (terrain: Terrain): boolean => terrain !== "wall" || wallLayers.size === 0;
  const claimsOf = (labels: Labels, place: Place): Terrain[] => terrainsOf(labels, place).filter(counts);
  return (layer) => {
    const allWall = wallLayers.has(layer);
    // "Floor" is what designers call the art under everything, walls and pits included, so it decides nothing.
    const claims = (allWall ? [] : lineageOf(layer)).map((labels) =>
      claimsOf(labels, layer.place).filter((terrain) => terrain !== "floor"),
    );
    return {
      allWall,
      legend,
      lockedDoors,
      ownTerrain: (labels, place) => strongestOf(claimsOf(labels, place)),
      layerTerrain: claims.map(strongestOf).find((terrain) => terrain !== undefined),
      layerMarker: plainMarkerRoleOf(layer),
      holdsRooms: isRoom(layer),
      holdsCollisions: lineageOf(layer).some(namesCollisions),
      blocks: lineageOf(layer).some(blocksOf),
    };
  };
}

/** A thing that says that it does not collide is no wall, whatever its layer is called. */
export function inheritedTerrain(labels: Labels, { layerTerrain }: LayerRule): Terrain | undefined {
  return layerTerrain === "wall" && blocksOf(labels) === false ? undefined : layerTerrain;
}

/** A closed door may have a property that says otherwise, and the options may take the locks off. */
export function withDoorFlags(
  terrain: Terrain | undefined,
  labels: Labels,
  { lockedDoors }: LayerRule,
): Terrain | undefined {
  if (terrain === "lockedDoor" && !lockedDoors) return "closedDoor";
  if (terrain !== "closedDoor") return terrain;
  if (hasFlag(labels, "open")) return "openDoor";
  return lockedDoors && hasFlag(labels, "locked") ? "lockedDoor" : terrain;
}

/** Whether the options give terrain tile by tile. */
function mapsTiles({ terrainOf, tileLegend = [] }: ReadMapOptions): boolean {
  return terrainOf !== undefined || tileLegend.length > 0;
}

export function meaningOfTile(value: number, layer: TileLayer, rule: LayerRule, { options, spend }: Reading): Meaning {
  // The tile does not matter here, so its tileset need not be at hand.
  if (rule.allWall && !mapsTiles(options)) return { terrain: "wall", source: "option" };
  const tile = { layer: layer.name, ...layer.describe(value) };
  const place = within(layer.place, "tile", tile.id);
  spend(bytesOfLabels(tile), place);
  const chosen = askCaller(tile, place, options) ?? rule.legend(tile, layer);
  if (rule.allWall) return { terrain: chosen ?? "wall", source: "option" };
  if (layer.generated) return { terrain: chosen, source: "option" };
  const marker = markerRoleOf(tile);
  const { properties } = tile;
  if (chosen !== undefined) return { terrain: chosen, marker, properties, source: "option" };
  if (marker !== undefined) return { terrain: "floor", marker, properties };
  const own = rule.ownTerrain(tile, place);
  const terrain = withDoorFlags(own ?? inheritedTerrain(tile, rule), tile, rule);
  const source = own === undefined && terrain !== undefined ? "layer" : undefined;
  const signOfWall = terrain === undefined ? signOfWallOn(tile) : undefined;
  return { terrain, source, blocks: rule.blocks || blocksOf(tile), signOfWall };
}

/** A collision shape may be a wall's or a rug's, and the names of an enum's numbers are not in the map file. */
function signOfWallOn(tile: EditorTile): string | undefined {
  if (blocksOf(tile) === false) return undefined;
  if (tile.hasCollisionShapes) return "collision shapes";
  const stated = propertyOf(withMembers(tile.properties), "terrain");
  return typeof stated === "number" ? "a number as their terrain" : undefined;
}

function askCaller(tile: EditorTile, place: Place, { terrainOf }: ReadMapOptions): Terrain | undefined {
  if (terrainOf === undefined) return undefined;
  const terrain = attempt(
    () => terrainOf(tile),
    place,
    (reason) => `terrainOf failed (${reason}).`,
  );
  if (terrain === undefined || TERRAIN_PRECEDENCE.includes(terrain)) return terrain;
  const fix = suggest(terrain, TERRAIN_PRECEDENCE);
  throw invalidMap(place, `terrainOf gave ${show(terrain)}. ${fix} Or return undefined for no opinion.`);
}
