import { isRecord } from "../../kernel/json.js";
import { RECORD_BYTES } from "../budget.js";
import { bytesOfLabels, type EditorObject } from "../editor/model.js";
import type { Point } from "../editor/shape.js";
import { once, pathFrom, type Reading } from "../external.js";
import { checkPart, MAP_FILE, type Place, within } from "../fault.js";
import { figureOf, type Grid, spriteOf } from "./geometry.js";
import { objectSchema, type TiledObject, templateSchema } from "./schema.js";
import { type FindTile, type LoadTileset, readTiledFile, TILE_ID_BITS, tileFinder } from "./tilesets.js";

/** An object with the tilesets that its `gid` counts in: a template has its own. */
interface Source {
  readonly object: TiledObject;
  readonly findTile: FindTile;
}

export interface ObjectContext {
  readonly reading: Reading;
  readonly grid: Grid;
  readonly findTile: FindTile;
  readonly loadTemplate: (path: string) => Source;
}

export function templateLoader(reading: Reading, loadTileset: LoadTileset): (path: string) => Source {
  return once((path) => {
    const place = within(MAP_FILE, "template", path);
    const { object, tileset } = checkPart(templateSchema, readTiledFile(path, "template", place, reading), place);
    return { object, findTile: tileFinder(tileset === undefined ? [] : [tileset], path, place, loadTileset) };
  });
}

export function readObjects(
  listed: readonly unknown[],
  offset: Point,
  layerPlace: Place,
  context: ObjectContext,
): EditorObject[] {
  return listed.flatMap((entry, index) => {
    const id = isRecord(entry) ? entry.id : undefined;
    const place = typeof id === "number" ? within(layerPlace, "object", id) : `${layerPlace}: objects[${index}]`;
    const { object, findTile } = withTemplate(checkPart(objectSchema, entry, place), context);
    // Text is a note to the designer.
    if (object.text !== undefined) return [];
    const globalId = (object.gid ?? 0) & TILE_ID_BITS;
    const { tile, picture } = globalId === 0 ? { tile: undefined, picture: undefined } : findTile(globalId);
    const origin = { x: offset.x + (object.x ?? 0), y: offset.y + (object.y ?? 0) };
    const { shape, spot, route } =
      picture === undefined ? figureOf(object, origin, context.grid) : spriteOf(object, picture, origin, context.grid);
    const labels = {
      name: object.name,
      className: object.type || object.class || tile?.name,
      properties: { ...tile?.properties, ...object.properties },
    };
    // A template lets a few bytes stand for a large object, so each copy counts at its full size.
    context.reading.spend(shape.points.length * RECORD_BYTES + bytesOfLabels(labels), place);
    return { ...labels, place, shape, spot, route };
  });
}

function withTemplate(object: TiledObject, { findTile, loadTemplate }: ObjectContext): Source {
  if (!object.template) return { object, findTile };
  const template = loadTemplate(pathFrom("", object.template));
  const overrides = Object.entries(object).filter(([, value]) => value !== undefined && value !== "");
  return {
    object: {
      ...template.object,
      ...Object.fromEntries(overrides),
      type: object.type || object.class || template.object.type,
      properties: { ...template.object.properties, ...object.properties },
    },
    findTile: object.gid === undefined ? template.findTile : findTile,
  };
}
