import { isRecord } from "../../kernel/json.js";
import { RECORD_BYTES } from "../budget.js";
import type { Size } from "../cells.js";
import type { EditorObject } from "../editor/model.js";
import { boxShape, centreOf, ellipseShape, type Point, placement, type Shape, standingSpot } from "../editor/shape.js";
import { once, pathFrom, type Reading } from "../external.js";
import { checkPart, MAP_FILE, type Place, within } from "../fault.js";
import { objectSchema, type TiledObject, templateSchema } from "./schema.js";
import { type FindTile, type LoadTileset, readTiledFile, TILE_ID_BITS, type Tileset, tileFinder } from "./tilesets.js";

/** An object with the tilesets that its `gid` counts in: a template has its own. */
interface Source {
  readonly object: TiledObject;
  readonly findTile: FindTile;
}

export interface ObjectContext {
  readonly reading: Reading;
  readonly cell: Size;
  readonly isometric: boolean;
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
    const { tile, tileset } = globalId === 0 ? { tile: undefined, tileset: undefined } : findTile(globalId);
    const { shape, spot } = tileset === undefined ? figureOf(object) : spriteOf(object, tileset, context);
    const properties = { ...tile?.properties, ...object.properties };
    // A template lets a few bytes stand for a large object, so each copy counts at its full size.
    context.reading.spend((shape.points.length + Object.keys(properties).length) * RECORD_BYTES, place);
    const toMap = placement({ x: offset.x + (object.x ?? 0), y: offset.y + (object.y ?? 0) }, object.rotation ?? 0);
    return {
      place,
      name: object.name,
      className: object.type || object.class || tile?.name,
      properties,
      shape: { kind: shape.kind, points: shape.points.map(toMap) },
      spot: toMap(spot),
    };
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

/** In the object's own coordinates. */
type Geometry = Pick<EditorObject, "shape" | "spot">;

function figureOf(object: TiledObject): Geometry {
  const shape = shapeOf(object);
  return { shape, spot: centreOf(shape.points) };
}

function shapeOf({ polygon, polyline, ellipse, width = 0, height = 0 }: TiledObject): Shape {
  if (polygon !== undefined) return { kind: "polygon", points: polygon };
  if (polyline !== undefined) return { kind: "line", points: polyline };
  return ellipse ? ellipseShape({ width, height }) : boxShape(0, 0, { width, height });
}

function spriteOf(object: TiledObject, { tileSize, pivot }: Tileset, { cell, isometric }: ObjectContext): Geometry {
  if (isometric) {
    // The picture stands upright on the lowest corner of its tile, and its size is not measured along the grid.
    const shape = boxShape(-cell.width, -cell.height, cell);
    return { shape, spot: centreOf(shape.points) };
  }
  const width = object.width || tileSize.width || cell.width;
  const height = object.height || tileSize.height || cell.height;
  return {
    shape: boxShape(-pivot.x * width, -pivot.y * height, { width, height }),
    spot: standingSpot(pivot, { width, height }, cell),
  };
}
