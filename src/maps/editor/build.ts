import { createMap, type GameMap, type Marker, type Region, type Room } from "../../index.js";
import { checkMapSize } from "../../kernel/limits.js";
import { nameSchema } from "../../kernel/scalars.js";
import type { Size } from "../cells.js";
import type { Reading } from "../external.js";
import { checkPart, invalidMap, type Place } from "../fault.js";
import { createCanvas, rankOf, terrainOn } from "./canvas.js";
import { listLayers } from "./layer-names.js";
import { layerRules } from "./meaning.js";
import type { EditorMap } from "./model.js";
import { type Feature, featuresOf, paintFeature } from "./objects.js";
import { boundsOf } from "./shape.js";
import { paintLayer, type SurveyedLayer, surveyLayer, tilesUnder } from "./tiles.js";

/** Gives what was drawn in an editor its meaning, by the options and the conventions. */
export function buildMap(map: EditorMap, reading: Reading): GameMap {
  const { options, spend } = reading;
  const ruleOf = layerRules(map, options);
  const surveyed = map.layers.flatMap((layer) =>
    layer.kind === "tiles" ? [surveyLayer(layer, ruleOf(layer), reading)] : [],
  );
  const terrainLayers = surveyed.filter(({ givesTerrain }) => givesTerrain);
  const tile = finestCell(terrainLayers) ?? map.cell;
  const features = map.layers.flatMap((layer) =>
    layer.kind === "objects" ? featuresOf(layer, ruleOf(layer), tile) : [],
  );

  const bounds =
    map.size === undefined ? drawnBounds(surveyed, features, tile, map.place) : fixedBounds(map.size, tile);
  checkMapSize(bounds.width, bounds.height, map.place);
  const canvas = createCanvas(bounds);
  const tileMarkers = terrainLayers.flatMap((layer) => paintLayer(canvas, layer, tile, reading));
  for (const feature of features) paintFeature(canvas, feature, spend);
  if (options.defaultTerrain === undefined && !canvas.ranks.includes(rankOf("wall"))) throw noWalls(map);

  const markers = [
    ...tileMarkers.flatMap((marker) => placeMarker(marker, bounds, map.place)),
    ...features.flatMap(({ marker: name, position, place }) =>
      name === undefined ? [] : placeMarker({ name, position }, bounds, place),
    ),
  ];
  const rooms = withDrawnRooms(options.rooms ?? [], features, bounds);
  const unpainted = options.defaultTerrain ?? "floor";
  return createMap(bounds.width, bounds.height, (x, y) => terrainOn(canvas, x, y) ?? unpainted, { markers, rooms });
}

function finestCell(layers: readonly SurveyedLayer[]): Size | undefined {
  return layers.map(({ layer }) => layer.cell).sort((a, b) => a.width - b.width)[0];
}

function fixedBounds(size: Size, tile: Size): Region {
  return { x: 0, y: 0, width: Math.ceil(size.width / tile.width), height: Math.ceil(size.height / tile.height) };
}

/** By the tiles and not by their chunks, whose size is only a setting for how the file is saved. */
function drawnBounds(layers: readonly SurveyedLayer[], features: readonly Feature[], tile: Size, place: Place): Region {
  const regions = [
    ...layers.flatMap(({ drawn, layer }) => (drawn === undefined ? [] : [tilesUnder(drawn, layer, tile)])),
    ...features.map(({ region, position, terrain, room }) =>
      terrain === undefined && room === undefined ? { ...position, width: 1, height: 1 } : region,
    ),
  ];
  if (regions.length === 0) throw invalidMap(place, "the map is infinite and empty. Draw at least one tile.");
  return boundsOf(regions.flatMap((region) => [region, { x: region.x + region.width, y: region.y + region.height }]));
}

/** Suggests only options that are plain data, as a scenario file takes no others. */
function noWalls(map: EditorMap): Error {
  const fix =
    'Draw them on a layer named "walls" or "collision", or name their layer with the option wallLayer, or their tiles' +
    ' with tileLegend, such as [{ id: [0, 1], terrain: "wall" }]. If the map is meant to be open, set defaultTerrain: "floor".';
  return invalidMap(map.place, `found no walls. ${fix} ${listLayers(map)}`);
}

/** Designers park spare objects beside a map, so only a start or an exit that is lost there is a fault. */
function placeMarker({ name, position }: Marker, bounds: Region, place: Place): Marker[] {
  const [x, y] = [position.x - bounds.x, position.y - bounds.y];
  if (x >= 0 && y >= 0 && x < bounds.width && y < bounds.height) {
    return [{ name: checkPart(nameSchema, name, `${place}: name`), position: { x, y } }];
  }
  if (name !== "player" && name !== "exit") return [];
  throw invalidMap(place, `the ${name} at tile (${x}, ${y}) is ${outside(bounds)}`);
}

function outside({ width, height }: Size): string {
  return `outside the ${width}×${height} map. Move it inside.`;
}

/** Editors allow one name twice and a map does not, so the second "cell" becomes "cell-2". */
function withDrawnRooms(given: readonly Room[], features: readonly Feature[], bounds: Region): Room[] {
  const taken = new Set(given.map((room) => room?.id));
  const counts = new Map<string, number>();
  const freeId = (name: string | undefined): string => {
    const stem = name ?? "room";
    let id = name;
    while (id === undefined || taken.has(id)) {
      const count = (counts.get(stem) ?? (name === undefined ? 0 : 1)) + 1;
      counts.set(stem, count);
      id = `${stem}-${count}`;
    }
    taken.add(id);
    return id;
  };
  const drawn = features.flatMap(({ room, region, place }) =>
    room === undefined ? [] : [{ ...room, id: freeId(room.id), ...clip(region, bounds, place) }],
  );
  return [...given, ...drawn];
}

function clip(region: Region, bounds: Region, place: Place): Region {
  const [x, y] = [Math.max(0, region.x - bounds.x), Math.max(0, region.y - bounds.y)];
  const width = Math.min(bounds.width, region.x + region.width - bounds.x) - x;
  const height = Math.min(bounds.height, region.y + region.height - bounds.y) - y;
  if (width <= 0 || height <= 0) throw invalidMap(place, `the room is ${outside(bounds)}`);
  return { x, y, width, height };
}
