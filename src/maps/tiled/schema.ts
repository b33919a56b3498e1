import * as z from "zod/mini";
import { listOf } from "../../kernel/collections.js";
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

/** Each item of a list property is written with its type, as `{ type, value }`. */
function withBareItems(value: unknown): unknown {
  if (Array.isArray(value))
    return value.map((item) => withBareItems(isRecord(item) && "type" in item && "value" in item ? item.value : item));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, withBareItems(member)]));
}

const properties = z.pipe(
  z.pipe(
    z.transform(listOrOldRecord((name, value) => ({ name, value }))),
    z._default(listOf(z.object({ name: z.string(), value: z.optional(z.unknown()) })), []),
  ),
  z.transform((list) => Object.fromEntries(list.map(({ name, value }) => [name, withBareItems(value)]))),
);

/** Tiled 1.9 wrote `class` where the versions before and after it write `type`. */
const classFields = { type: z.optional(z.string()), class: z.optional(z.string()), properties };

export const mapSchema = z.object({
  orientation: z._default(z.string(), "orthogonal"),
  infinite: z._default(z.boolean(), false),
  width: z._default(cellCount, 0),
  height: z._default(cellCount, 0),
  tilewidth: tileSide,
  tileheight: tileSide,
  tilesets: z._default(longList, []),
  layers: longList,
});

export const layerSchema = z.object({
  type: z.enum(["tilelayer", "objectgroup", "imagelayer", "group"]),
  name: z._default(z.string(), ""),
  class: z.optional(z.string()),
  properties,
  offsetx: z._default(pixels, 0),
  offsety: z._default(pixels, 0),
  layers: z._default(longList, []),
  objects: z._default(longList, []),
});

const data = oneOf([z.string(), longList], "text, or a list of tile ids");

export const tileLayerSchema = z.object({
  width: z.optional(cellCount),
  height: z.optional(cellCount),
  encoding: z._default(z.enum(["", "csv", "base64"]), ""),
  compression: z._default(z.enum(["", "zlib", "gzip", "zstd"]), ""),
  data: z.optional(data),
  chunks: z.optional(longList),
});

export const chunkSchema = z.object({ x: cellPosition, y: cellPosition, width: cellCount, height: cellCount, data });

const points = listOf(z.object({ x: pixels, y: pixels })).check(z.minLength(1));

/** Nothing has a default here, as what an object leaves out comes from its template. */
export const objectSchema = z.object({
  name: z.optional(z.string()),
  ...classFields,
  template: z.optional(z.string()),
  gid: z.optional(tileId),
  x: z.optional(pixels),
  y: z.optional(pixels),
  width: z.optional(extent),
  height: z.optional(extent),
  rotation: z.optional(z.number()),
  ellipse: z.optional(z.boolean()),
  capsule: z.optional(z.boolean()),
  text: z.optional(z.unknown()),
  polygon: z.optional(points),
  polyline: z.optional(points),
});

export const templateSchema = z.object({ object: objectSchema, tileset: z.optional(z.unknown()) });

export const tilesetReferenceSchema = z.object({ firstgid: tileId.check(z.gte(1)), source: z.optional(z.string()) });

/** A size under a pixel is none: generated files write 0 or -1 for one that they do not know. */
const imageSide = z.optional(
  z.pipe(
    pixels,
    z.transform((side) => (side < 1 ? undefined : side)),
  ),
);

const tileSchema = z.object({
  id: tileId,
  ...classFields,
  objectgroup: z.nullish(z.object({ objects: longList })),
  width: imageSide,
  height: imageSide,
  imagewidth: imageSide,
  imageheight: imageSide,
});

export const tilesetSchema = z.object({
  name: z._default(z.string(), ""),
  tilewidth: imageSide,
  tileheight: imageSide,
  tileoffset: z.pipe(
    z.transform((offset) => offset ?? {}),
    z.object({ x: z._default(pixels, 0), y: z._default(pixels, 0) }),
  ),
  tilerendersize: z.optional(z.string()),
  objectalignment: z._default(z.string(), "unspecified"),
  tiles: z.pipe(
    z.transform(listOrOldRecord((id, tile) => (isRecord(tile) ? { ...tile, id: Number(id) } : tile))),
    z._default(listOf(tileSchema), []),
  ),
  tileproperties: z.pipe(
    z.transform(listOrOldRecord((id, properties) => ({ id: Number(id), properties }))),
    z._default(listOf(z.object({ id: tileId, properties })), []),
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
