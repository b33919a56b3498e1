import { area, overlap } from "../../grid/region.js";
import { createMap, type GameMap, type Region, type Room } from "../../index.js";
import type { Reading } from "../external.js";
import { invalidMap } from "../fault.js";
import { checkNoWallIsMissed, checkValuesAreClear, checkValuesLeaveFloor } from "./ambiguous-values.js";
import { createCanvas, rankOf, terrainOn } from "./canvas.js";
import { withoutDuplicateWalls } from "./duplicate-walls.js";
import { onChosenFloor } from "./floors.js";
import { withFootprints } from "./footprints.js";
import { type Layout, layOut, outside } from "./layout.js";
import { placeMarkers } from "./markers.js";
import { layerRules } from "./meaning.js";
import type { EditorMap } from "./model.js";
import { type Feature, paintFeature } from "./objects.js";
import { listLayers } from "./selectors.js";
import { givesTerrain, paintLayer, surveyLayer } from "./tiles.js";

/** Gives what was drawn in an editor its meaning, by the options and the conventions. */
export function buildMap(map: EditorMap, reading: Reading): GameMap {
  const { options, spend } = reading;
  const ruleOf = layerRules(map, options);
  const surveyed = map.layers.flatMap((layer) =>
    layer.kind === "tiles" ? [surveyLayer(layer, ruleOf(layer), reading)] : [],
  );
  const objects = map.layers.flatMap((layer) => (layer.kind === "objects" ? [{ layer, rule: ruleOf(layer) }] : []));
  const everything = layOut(map, withFootprints(surveyed, reading), objects);
  const layout = withoutDuplicateWalls(onChosenFloor(everything, reading), spend);
  const { tile, bounds, tileLayers, objectLayers } = layout;
  for (const layer of tileLayers) checkValuesAreClear(layer, reading);

  const canvas = createCanvas(bounds);
  const tileMarkers = tileLayers.filter(givesTerrain).flatMap((layer) => paintLayer(canvas, layer, tile, spend));
  const features = objectLayers.flatMap((layer) => layer.features);
  for (const feature of features) paintFeature(canvas, feature, spend);
  if (options.defaultTerrain === undefined && !canvas.ranks.includes(rankOf("wall"))) throw noWalls(map, tileLayers);
  checkValuesLeaveFloor(tileLayers, canvas);
  checkNoWallIsMissed(layout, canvas, options);

  const unpainted = options.defaultTerrain ?? "floor";
  const markers = placeMarkers([...tileMarkers, ...features], canvas, unpainted);
  const rooms = withDrawnRooms(options.rooms ?? [], features, bounds);
  const details = { markers, rooms, tileSize: map.screenCell ?? tile };
  return createMap(bounds.width, bounds.height, (x, y) => terrainOn(canvas, x, y) ?? unpainted, details);
}

/** Suggests only options that are plain data, as a scenario file takes no others. */
function noWalls(map: EditorMap, tileLayers: Layout["tileLayers"]): Error {
  // A legend that left out the tiles with collision shapes would only lead to the next error.
  const hasShapes = tileLayers.some(({ layer, meanings }) =>
    [...meanings].some(([value, { signOfWall }]) => signOfWall && layer.describe(value).hasCollisionShapes),
  );
  const legend = `[{ id: [0, 1], terrain: "wall" }${hasShapes ? ', { hasCollisionShapes: true, terrain: "wall" }' : ""}]`;
  const fix =
    'Draw them on a layer named "walls" or "collision", or name their layer with the option wallLayer, or their tiles' +
    ` with tileLegend, such as ${legend}. If the map is meant to be open, set defaultTerrain: "floor".`;
  return invalidMap(map.place, `found no walls. ${fix} ${listLayers(map)}`);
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
  const drawn = features.flatMap(({ room, region, place, isNameless }) => {
    if (room === undefined) return [];
    const inside = overlap(region, bounds);
    if (area(inside) === 0 && isNameless) return [];
    if (area(inside) === 0) throw invalidMap(place, `the room is ${outside(bounds)}`);
    return [{ ...room, id: freeId(room.id), ...inside, x: inside.x - bounds.x, y: inside.y - bounds.y }];
  });
  return [...given, ...drawn];
}
