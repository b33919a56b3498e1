import { checkMapSize } from "../../kernel/limits.js";
import { CELL_BYTES, RECORD_BYTES, type Spend } from "../budget.js";
import { cellsOfList, type Size } from "../cells.js";
import type { EachTile, EditorObject, Layer, Properties, Tile, TileLayer } from "../editor/model.js";
import { boxShape, type Point, standingSpot } from "../editor/shape.js";
import { checkPart, invalidMap, type Place, within } from "../fault.js";
import type { Definitions, EntityDefinition } from "./definitions.js";
import {
  entitySchema,
  type LdtkEntity,
  type LdtkLayer,
  oldIntGridCellSchema,
  pointsSchema,
  tileSchema,
} from "./schema.js";

type TileContent = Pick<TileLayer, "unpack" | "describe" | "definedValues" | "lacksNames" | "pictureOf">;

/** Where a layer's cells lie, in pixels, and where in the file its faults are. */
interface Frame {
  readonly cell: Size;
  readonly offset: Point;
  readonly place: Place;
}

export function readLayer(layer: LdtkLayer, definitions: Definitions, levelPlace: Place, spend: Spend): Layer {
  const place = within(levelPlace, "layer", layer.__identifier);
  const heading = { name: layer.__identifier, properties: {}, groups: [], place };
  const cell = { width: layer.__gridSize, height: layer.__gridSize };
  const offset = { x: layer.__pxTotalOffsetX ?? layer.pxOffsetX, y: layer.__pxTotalOffsetY ?? layer.pxOffsetY };
  spend(layer.entityInstances.length * RECORD_BYTES, place);
  if (layer.__type === "Entities") {
    return { ...heading, kind: "objects", objects: readEntities(layer, definitions, { cell, offset, place }) };
  }
  const content =
    layer.__type === "IntGrid" ? readIntGrid(layer, definitions, place, spend) : readTiles(layer, definitions, place);
  return { ...heading, kind: "tiles", cell, offset, generated: layer.__type === "AutoLayer", ...content };
}

function flags(names: Iterable<string>): Properties {
  return Object.fromEntries([...names].map((name) => [name, true]));
}

function readIntGrid(layer: LdtkLayer, definitions: Definitions, place: Place, spend: Spend): TileContent {
  const size = { width: layer.__cWid, height: layer.__cHei };
  checkMapSize(size.width, size.height, place);
  spend(size.width * size.height * CELL_BYTES, place);
  const values = definitions.intGridValues.get(layer.layerDefUid);
  const describe = (id: number): Tile => {
    const { name, group } = values?.get(id) ?? {};
    return { id, name, properties: flags(group ? [group] : []), hasCollisionShapes: false };
  };
  const unpack = (): EachTile => {
    const { intGridCsv, intGrid } = layer;
    const isOld = intGrid && !intGridCsv?.length;
    const cells = isOld ? cellsOfOldIntGrid(intGrid, size, place) : cellsOfList(intGridCsv ?? [], size, place);
    return (visit) => {
      cells.forEach((value, index) => {
        if (value !== 0) visit(index % size.width, Math.floor(index / size.width), value);
      });
    };
  };
  return { describe, unpack, definedValues: () => [...(values?.keys() ?? [])], lacksNames: definitions.areMissing };
}

/** The older `intGrid` lists only the cells that are filled, and counts their values from 0. */
function cellsOfOldIntGrid(listed: readonly unknown[], { width, height }: Size, layerPlace: Place): Uint32Array {
  const cells = new Uint32Array(width * height);
  listed.forEach((entry, index) => {
    const place = `${layerPlace}: intGrid[${index}]`;
    const { coordId, v } = checkPart(oldIntGridCellSchema, entry, place);
    if (coordId >= cells.length) {
      throw invalidMap(place, `coordId ${coordId} is outside the ${width}×${height} layer. Save the level again.`);
    }
    cells[coordId] = v + 1;
  });
  return cells;
}

function readTiles(layer: LdtkLayer, definitions: Definitions, place: Place): TileContent {
  const tileset = definitions.tilesets.get(layer.__tilesetDefUid);
  const describe = (id: number): Tile => {
    const properties = flags(tileset?.tagsOfTile.get(id) ?? []);
    return { id, tileset: tileset?.name, properties, hasCollisionShapes: false };
  };
  const unpack = (): EachTile => {
    const field = layer.__type === "Tiles" ? "gridTiles" : "autoLayerTiles";
    const tiles = layer[field].map((entry, index) => checkPart(tileSchema, entry, `${place}: ${field}[${index}]`));
    return (visit) => {
      for (const { px, t } of tiles) {
        visit(Math.round(px[0] / layer.__gridSize), Math.round(px[1] / layer.__gridSize), t);
      }
    };
  };
  const side = tileset?.tileSide ?? layer.__gridSize;
  const { x, y } = definitions.tilePivots.get(layer.layerDefUid) ?? { x: 0, y: 0 };
  const overhang = side - layer.__gridSize;
  const picture = { x: -x * overhang, y: -y * overhang, width: side, height: side };
  return { describe, unpack, pictureOf: () => picture };
}

function readEntities(layer: LdtkLayer, definitions: Definitions, { cell, offset, place }: Frame): EditorObject[] {
  return layer.entityInstances.map((entry, index) => {
    const entity = checkPart(entitySchema, entry, `${place}: entityInstances[${index}]`);
    // Older files keep an entity's size and pivot in its definition alone.
    const definition = definitions.entities.get(entity.defUid);
    const size = {
      width: entity.width ?? definition?.width ?? cell.width,
      height: entity.height ?? definition?.height ?? cell.height,
    };
    const [pivotX, pivotY] = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
    const [x, y] = [offset.x + entity.px[0], offset.y + entity.px[1]];
    const spot = standingSpot({ x: pivotX, y: pivotY }, size, cell);
    const fields = Object.fromEntries(entity.fieldInstances.map((field) => [field.__identifier, field.__value]));
    const entityPlace = `${within(place, "entity", entity.__identifier)} at pixel (${x}, ${y})`;
    const start = { x: x + spot.x, y: y + spot.y };
    return {
      place: entityPlace,
      className: entity.__identifier,
      properties: { ...flags(entity.__tags), ...fields },
      hasTypedText: true,
      shape: boxShape(x - pivotX * size.width, y - pivotY * size.height, size),
      spot: start,
      route: routeOf(entity, definition, start, { cell, offset, place: entityPlace }),
    };
  });
}

/** LDtk has no lines, but draws a list of points as one that starts at its entity, unless it is told to draw them apart. */
function routeOf(
  { fieldInstances }: LdtkEntity,
  definition: EntityDefinition | undefined,
  start: Point,
  { cell, offset, place }: Frame,
): Point[] | undefined {
  for (const { __identifier: name, __type: type, __value: value } of fieldInstances) {
    const mode = definition?.displayModes.get(name);
    if (type !== "Array<Point>" || mode === "Points" || mode === "PointStar") continue;
    const corners = checkPart(pointsSchema, value, within(place, "field", name)).flatMap((point) =>
      point ? { x: offset.x + (point.cx + 0.5) * cell.width, y: offset.y + (point.cy + 0.5) * cell.height } : [],
    );
    if (corners.length > 0) return [start, ...corners];
  }
  return undefined;
}
