import { parseJson } from "../../kernel/json.js";
import type { Size } from "../cells.js";
import type { Tile } from "../editor/model.js";
import type { Point } from "../editor/shape.js";
import { once, pathFrom, type Reading, readExternal } from "../external.js";
import { checkPart, MAP_FILE, type Place, within } from "../fault.js";
import { checkFileType, tilesetReferenceSchema, tilesetSchema } from "./schema.js";
import { parseTmx } from "./tmx.js";

/** The four bits above these flip or turn the tile's art. */
export const TILE_ID_BITS = 0x0fffffff;

export interface Tileset {
  readonly tileAt: (id: number) => Tile;
  readonly tileSize: Partial<Size>;
  /** Where in a tile object its position lies, from 0 to 1 on each axis. */
  readonly pivot: Point;
}

/** Finds a global tile id, which has no flags, among the tilesets of one file. */
export type FindTile = (globalId: number) => { readonly tile: Tile; readonly tileset: Tileset };

export type LoadTileset = (path: string) => Tileset;

const BOTTOM_LEFT: Point = { x: 0, y: 1 };

/** Stands in where a map lists no tileset for a tile, as generated maps may not. */
const NO_TILESET: Tileset = {
  tileAt: (id) => ({ id, properties: {}, hasCollisionShapes: false }),
  tileSize: {},
  pivot: BOTTOM_LEFT,
};

/** A tileset or template, in either format whatever the map's is. */
export function readTiledFile(path: string, type: "tileset" | "template", place: Place, reading: Reading): unknown {
  const text = readExternal(path, place, reading);
  const file = /^\s*</.test(text) ? parseTmx(text, place, reading.spend) : parseJson(text, place, "invalidMap");
  checkFileType(file, type, place);
  return file;
}

export function tilesetLoader(reading: Reading): LoadTileset {
  return once((path) => {
    const place = within(MAP_FILE, "tileset", path);
    return readTileset(readTiledFile(path, "tileset", place, reading), place);
  });
}

/** `from` is the path of the file that lists the tilesets. An external one is loaded when a tile first needs it. */
export function tileFinder(listed: readonly unknown[], from: string, place: Place, load: LoadTileset): FindTile {
  const entries = listed
    .map((entry, index) => {
      const entryPlace = `${place}: tilesets[${index}]`;
      const { firstgid, source } = checkPart(tilesetReferenceSchema, entry, entryPlace);
      return { firstgid, content: source === undefined ? readTileset(entry, entryPlace) : pathFrom(from, source) };
    })
    .sort((a, b) => b.firstgid - a.firstgid);
  return (globalId) => {
    const { firstgid = 1, content = NO_TILESET } = entries.find((entry) => entry.firstgid <= globalId) ?? {};
    const tileset = typeof content === "string" ? load(content) : content;
    return { tile: tileset.tileAt(globalId - firstgid), tileset };
  };
}

function readTileset(file: unknown, place: Place): Tileset {
  const { name, tiles, tileproperties, tilewidth, tileheight, objectalignment } = checkPart(tilesetSchema, file, place);
  const tilesById = new Map(tiles.map((tile) => [tile.id, tile]));
  const oldPropertiesById = new Map(tileproperties.map(({ id, properties }) => [id, properties]));
  const tileAt = (id: number): Tile => {
    const tile = tilesById.get(id);
    return {
      id,
      tileset: name,
      name: tile?.type || tile?.class || undefined,
      properties: { ...oldPropertiesById.get(id), ...tile?.properties },
      hasCollisionShapes: (tile?.objectgroup?.objects.length ?? 0) > 0,
    };
  };
  return { tileAt, tileSize: { width: tilewidth, height: tileheight }, pivot: pivotOf(objectalignment) };
}

function pivotOf(alignment: string): Point {
  if (alignment === "unspecified") return BOTTOM_LEFT;
  const between = (start: string, end: string): number => {
    if (alignment.includes(start)) return 0;
    return alignment.includes(end) ? 1 : 0.5;
  };
  return { x: between("left", "right"), y: between("top", "bottom") };
}
