import * as z from "zod";
import { isRecord } from "../../kernel/json.js";
import { numberBetween, oneOf, wholeBetween } from "../../kernel/scalars.js";
import { show } from "../../kernel/text.js";
import { longList } from "../cells.js";
import { invalidMap, type Place } from "../fault.js";

const FARTHEST = 1e9;

const pixels = numberBetween(-FARTHEST, FARTHEST);
const extent = numberBetween(0, FARTHEST);
const cellCount = wholeBetween(0, FARTHEST);
const cellPosition = wholeBetween(-FARTHEST, FARTHEST);
const tileSide = wholeBetween(1, FARTHEST);
const tileId = wholeBetween(0, 0xffffffff);

/** Before Tiled 1.2 a list like this was an object, with the names as its keys. */
function listOrOldRecord(toItem: (key: string, value: unknown) => unknown): (input: unknown) => unknown {
  return (input) => (isRecord(input) ? Object.entries(input).map(([key, value]) => toItem(key, value)) : input);
}

const properties = z
  .preprocess(
    listOrOldRecord((name, value) => ({ name, value })),
    z.array(z.object({ name: z.string(), value: z.unknown().optional() })).default([]),
  )
  .transform((list) => Object.fromEntries(list.map(({ name, value }) => [name, value])));

/** Tiled 1.9 wrote `class` where the versions before and after it write `type`. */
const classFields = { type: z.string().optional(), class: z.string().optional(), properties };

export const mapSchema = z.object({
  orientation: z.string().default("orthogonal"),
  infinite: z.boolean().default(false),
  width: cellCount.default(0),
  height: cellCount.default(0),
  tilewidth: tileSide,
  tileheight: tileSide,
  tilesets: longList.default([]),
  layers: longList,
});

export const layerSchema = z.object({
  type: z.enum(["tilelayer", "objectgroup", "imagelayer", "group"]),
  name: z.string().default(""),
  class: z.string().optional(),
  properties,
  offsetx: pixels.default(0),
  offsety: pixels.default(0),
  layers: longList.default([]),
  objects: longList.default([]),
});

const data = oneOf([z.string(), longList], "text, or a list of tile ids");

export const tileLayerSchema = z.object({
  width: cellCount.optional(),
  height: cellCount.optional(),
  encoding: z.enum(["", "csv", "base64"]).default(""),
  compression: z.enum(["", "zlib", "gzip", "zstd"]).default(""),
  data: data.optional(),
  chunks: longList.optional(),
});

export const chunkSchema = z.object({ x: cellPosition, y: cellPosition, width: cellCount, height: cellCount, data });

const points = z.array(z.object({ x: pixels, y: pixels })).min(1);

/** Nothing has a default here, as what an object leaves out comes from its template. */
export const objectSchema = z.object({
  name: z.string().optional(),
  ...classFields,
  template: z.string().optional(),
  gid: tileId.optional(),
  x: pixels.optional(),
  y: pixels.optional(),
  width: extent.optional(),
  height: extent.optional(),
  rotation: z.number().optional(),
  ellipse: z.boolean().optional(),
  text: z.unknown().optional(),
  polygon: points.optional(),
  polyline: points.optional(),
});

export const templateSchema = z.object({ object: objectSchema, tileset: z.unknown().optional() });

export const tilesetReferenceSchema = z.object({ firstgid: tileId.min(1), source: z.string().optional() });

export const tilesetSchema = z.object({
  name: z.string().default(""),
  tilewidth: extent.optional(),
  tileheight: extent.optional(),
  objectalignment: z.string().default("unspecified"),
  tiles: z.preprocess(
    listOrOldRecord((id, tile) => (isRecord(tile) ? { ...tile, id: Number(id) } : tile)),
    z
      .array(z.object({ id: tileId, ...classFields, objectgroup: z.object({ objects: longList }).nullish() }))
      .default([]),
  ),
  tileproperties: z.preprocess(
    listOrOldRecord((id, properties) => ({ id: Number(id), properties })),
    z.array(z.object({ id: tileId, properties })).default([]),
  ),
});

export type TiledMap = z.output<typeof mapSchema>;
export type TiledTileLayer = z.output<typeof tileLayerSchema>;
export type TiledChunk = z.output<typeof chunkSchema>;
export type TiledObject = z.output<typeof objectSchema>;

/** The three kinds of file look alike from outside, and are easily passed for one another. */
export function checkFileType(file: unknown, expected: "map" | "tileset" | "template", place: Place): void {
  if (isRecord(file) && file.type !== undefined && file.type !== expected) {
    throw invalidMap(place, `the file's type is ${show(file.type)}. Use a Tiled ${expected}.`);
  }
}
