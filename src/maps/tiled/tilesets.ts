import { bisect } from "../../kernel/bisect.js";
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

/** Swaps the width and the height of the art, as a quarter turn does. */
export const DIAGONAL_FLIP_BIT = 0x20000000;

/** How a tile is drawn. The size is its image's, as far as the tileset tells it. */
export interface Picture extends Partial<Size> {
  /** Where in the picture the object's position lies, from 0 to 1 on each axis. By default the orientation says. */
  readonly pivot?: Point;
  readonly offset: Point;
  /** On a tile layer it is scaled to its cell. */
  readonly fitsCell?: boolean;
}

interface FoundTile {
  readonly tile: Tile;
  readonly picture: Picture;
}

/** Finds a tile by its id in the tileset. */
type Tileset = (id: number) => FoundTile;

/** Finds a global tile id, which has no flags, among the tilesets of one file. */
export type FindTile = (globalId: number) => FoundTile;

export type LoadTileset = (path: string) => Tileset;

/** Stands in where a map lists no tileset for a tile, as generated maps may not. */
const NO_TILESET: Tileset = (id) => ({
  tile: { id, properties: {}, hasCollisionShapes: false },
  picture: { offset: { x: 0, y: 0 } },
});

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
    const first = bisect(entries.length, (index) => entries[index].firstgid > globalId);
    const { firstgid = 1, content = NO_TILESET } = entries[first] ?? {};
    const tileset = typeof content === "string" ? load(content) : content;
    return tileset(globalId - firstgid);
  };
}

function readTileset(file: unknown, place: Place): Tileset {
  const tileset = checkPart(tilesetSchema, file, place);
  const tilesById = new Map(tileset.tiles.map((tile) => [tile.id, tile]));
  const oldPropertiesById = new Map(tileset.tileproperties.map(({ id, properties }) => [id, properties]));
  const pivot = pivotOf(tileset.objectalignment);
  return (id) => {
    const tile = tilesById.get(id);
    return {
      tile: {
        id,
        tileset: tileset.name,
        name: tile?.type || tile?.class || undefined,
        properties: { ...oldPropertiesById.get(id), ...tile?.properties },
        hasCollisionShapes: (tile?.objectgroup?.objects.length ?? 0) > 0,
      },
      picture: {
        // In a collection of images each tile has a size of its own, and may be only a part of its image.
        width: tile?.width || tile?.imagewidth || tileset.tilewidth,
        height: tile?.height || tile?.imageheight || tileset.tileheight,
        pivot,
        offset: tileset.tileoffset,
        fitsCell: tileset.tilerendersize === "grid",
      },
    };
  };
}

function pivotOf(alignment: string): Point | undefined {
  if (alignment === "unspecified") return undefined;
  const between = (start: string, end: string): number => {
    if (alignment.includes(start)) return 0;
    return alignment.includes(end) ? 1 : 0.5;
  };
  return { x: between("left", "right"), y: between("top", "bottom") };
}
