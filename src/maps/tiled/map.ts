import type { Region } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { checkMapSize } from "../../kernel/limits.js";
import { show } from "../../kernel/text.js";
import { CELL_BYTES, RECORD_BYTES } from "../budget.js";
import {
  bytesOfLabels,
  type EachTile,
  type EditorMap,
  type Layer,
  type LayerHeading,
  type Tile,
} from "../editor/model.js";
import type { Point } from "../editor/shape.js";
import type { Reading } from "../external.js";
import { checkPart, invalidMap, MAP_FILE, type Place, within } from "../fault.js";
import { decodeChunk } from "./decode.js";
import { gridOf, pictureInCell } from "./geometry.js";
import { type ObjectContext, readObjects, templateLoader } from "./objects.js";
import {
  checkFileType,
  chunkSchema,
  layerSchema,
  mapSchema,
  type TiledChunk,
  type TiledMap,
  type TiledTileLayer,
  tileLayerSchema,
} from "./schema.js";
import { DIAGONAL_FLIP_BIT, TILE_ID_BITS, tileFinder, tilesetLoader } from "./tilesets.js";

interface Context extends ObjectContext {
  readonly map: TiledMap;
  readonly hasExternalTilesets: boolean;
}

/** What a group hands down to its layers. Visibility is not among it: a hidden layer counts like any other. */
interface Parent {
  readonly place: Place;
  readonly groups: LayerHeading["groups"];
  readonly offset: Point;
}

/** Reads a map in the shape of Tiled's JSON. */
export function readTiled(file: unknown, reading: Reading): EditorMap {
  checkFileType(file, "map", MAP_FILE);
  const map = checkPart(mapSchema, file, MAP_FILE);
  checkGrid(map);
  const grid = gridOf(map);
  const { cell } = grid;
  const loadTileset = tilesetLoader(reading);
  const findTile = tileFinder(map.tilesets, "", MAP_FILE, loadTileset);
  const hasExternalTilesets = map.tilesets.some((entry) => isRecord(entry) && entry.source !== undefined);
  const loadTemplate = templateLoader(reading, loadTileset);
  const context = { map, reading, grid, findTile, loadTemplate, hasExternalTilesets };
  return {
    place: MAP_FILE,
    size: map.infinite ? undefined : { width: map.width * cell.width, height: map.height * cell.height },
    cell,
    screenCell: grid.screenCell,
    layers: readLayers(map.layers, { place: MAP_FILE, groups: [], offset: { x: 0, y: 0 } }, context),
  };
}

function checkGrid({ orientation, infinite, width, height }: TiledMap): void {
  if (orientation !== "orthogonal" && orientation !== "isometric") {
    const fix = "Use an orthogonal or isometric map: the rules need a grid of squares.";
    throw invalidMap(MAP_FILE, `the map's orientation is ${show(orientation)}. ${fix}`);
  }
  if (infinite) return;
  if (width * height === 0) throw invalidMap(MAP_FILE, `the map is ${width}×${height}. Give it a width and a height.`);
  checkMapSize(width, height, MAP_FILE);
}

function readLayers(listed: readonly unknown[], parent: Parent, context: Context): Layer[] {
  return listed.flatMap((entry, index): Layer[] => {
    const given = isRecord(entry) ? entry.name : undefined;
    const place =
      typeof given === "string" ? within(parent.place, "layer", given) : `${parent.place}: layers[${index}]`;
    const layer = checkPart(layerSchema, entry, place);
    const labels = { name: layer.name, className: layer.class, properties: layer.properties };
    const heading = { ...labels, place, groups: parent.groups };
    for (const level of [...parent.groups, labels]) {
      context.reading.spend(RECORD_BYTES + bytesOfLabels(level), place);
    }
    // An isometric offset lifts the picture off the ground, and does not move it along the grid.
    const offset = context.grid.isometric
      ? parent.offset
      : { x: parent.offset.x + layer.offsetx, y: parent.offset.y + layer.offsety };
    switch (layer.type) {
      case "group":
        return readLayers(layer.layers, { place, groups: [...parent.groups, { ...labels, index }], offset }, context);
      case "objectgroup":
        return [{ ...heading, kind: "objects", objects: readObjects(layer.objects, offset, place, context) }];
      case "tilelayer":
        return [readTileLayer(checkPart(tileLayerSchema, entry, place), heading, offset, context)];
      default:
        return [];
    }
  });
}

function readTileLayer(layer: TiledTileLayer, heading: LayerHeading, offset: Point, context: Context): Layer {
  const chunks = chunksOf(layer, context.map, heading.place);
  for (const { chunk, place } of chunks) {
    checkMapSize(chunk.width, chunk.height, place);
    context.reading.spend(chunk.width * chunk.height * CELL_BYTES, place);
  }
  const unpack = (): EachTile => {
    const decoded = chunks.map(({ chunk, place }) => ({ ...chunk, cells: decodeChunk(chunk, layer, place) }));
    return (visit) => {
      for (const { x, y, width, cells } of decoded) {
        for (let index = 0; index < cells.length; index++) {
          const globalId = cells[index] & TILE_ID_BITS;
          const isTurned = (cells[index] & DIAGONAL_FLIP_BIT) !== 0;
          if (globalId !== 0) visit(x + (index % width), y + Math.floor(index / width), globalId, isTurned);
        }
      }
    };
  };
  const describe = (globalId: number): Tile => context.findTile(globalId).tile;
  const { grid, findTile, hasExternalTilesets } = context;
  const pictureOf = (globalId: number, isTurned: boolean): Region =>
    pictureInCell(findTile(globalId).picture, isTurned, grid.cell);
  // An isometric picture stands upright, so its size says nothing of the ground that it covers.
  const pictures = grid.isometric ? {} : { pictureOf, hasExternalTilesets };
  return { ...heading, kind: "tiles", cell: grid.cell, offset, generated: false, unpack, describe, ...pictures };
}

/** A layer of a finite map is one chunk. */
function chunksOf(layer: TiledTileLayer, map: TiledMap, place: Place): { chunk: TiledChunk; place: Place }[] {
  const { chunks, data, width = map.width, height = map.height } = layer;
  if (chunks !== undefined) {
    return chunks.map((entry, index) => {
      const chunkPlace = `${place}: chunks[${index}]`;
      return { chunk: checkPart(chunkSchema, entry, chunkPlace), place: chunkPlace };
    });
  }
  const isEmpty = (typeof data === "string" ? data.trim() : (data ?? [])).length === 0;
  return isEmpty && map.infinite ? [] : [{ chunk: { x: 0, y: 0, width, height, data: data ?? [] }, place }];
}
