import type { Region } from "../../index.js";
import type { Size } from "../cells.js";
import type { EditorObject } from "../editor/model.js";
import {
  boxShape,
  capsuleShape,
  centreOf,
  ellipseShape,
  type Point,
  placement,
  type Shape,
  standingSpot,
} from "../editor/shape.js";
import type { TiledMap, TiledObject } from "./schema.js";
import type { Picture } from "./tilesets.js";

export interface Grid {
  readonly isometric: boolean;
  /** A tile in the pixels that positions and shapes are given in. An isometric map counts both axes in tile heights. */
  readonly cell: Size;
  /** A tile on the screen, which is where pictures are measured and where objects turn. */
  readonly screenCell: Size;
}

type Geometry = Pick<EditorObject, "shape" | "spot" | "route">;

const ZERO: Point = { x: 0, y: 0 };
const BOTTOM: Point = { x: 0.5, y: 1 };
const BOTTOM_LEFT: Point = { x: 0, y: 1 };

export function gridOf({ orientation, tilewidth, tileheight: height }: TiledMap): Grid {
  const isometric = orientation === "isometric";
  return {
    isometric,
    cell: { width: isometric ? height : tilewidth, height },
    screenCell: { width: tilewidth, height },
  };
}

/** Where a tile of a tile layer is drawn, from the top left of its cell: the two share their bottom left corner. */
export function pictureInCell(picture: Picture, isTurned: boolean, cell: Size): Region {
  if (picture.fitsCell) return { ...ZERO, ...cell };
  const { width = cell.width, height = cell.height, offset } = picture;
  const size = isTurned ? { width: height, height: width } : { width, height };
  return { x: offset.x, y: offset.y + cell.height - size.height, ...size };
}

/** Where an object without a tile lies on the map. */
export function figureOf(object: TiledObject, origin: Point, grid: Grid): Geometry {
  const { rotation = 0 } = object;
  const { kind, points } = shapeOf(object, grid.cell);
  const toMap =
    grid.isometric && rotation !== 0 ? turnOnScreen(origin, rotation, grid.screenCell) : placement(origin, rotation);
  const corners = points.map(toMap);
  const route = (object.polygon ?? object.polyline) && corners;
  return { shape: { kind, points: corners }, spot: toMap(centreOf(points)), route };
}

function shapeOf({ polygon, polyline, ellipse, capsule, width = 0, height = 0 }: TiledObject, cell: Size): Shape {
  if (polygon !== undefined) return { kind: "polygon", points: polygon };
  if (polyline !== undefined) return { kind: "line", points: polyline };
  if (ellipse) return ellipseShape({ width, height });
  // A thin capsule is taken as its box, which is widened to a tile and so leaves no gap in a slanted wall.
  const isThick = width >= cell.width && height >= cell.height;
  return capsule && isThick ? capsuleShape({ width, height }) : boxShape(0, 0, { width, height });
}

/** Where a tile object lies on the map. A flip mirrors its picture in place, and so moves nothing. */
export function spriteOf(object: TiledObject, picture: Picture, origin: Point, grid: Grid): Geometry {
  const { isometric, cell, screenCell } = grid;
  const { rotation = 0 } = object;
  const { pivot = isometric ? BOTTOM : BOTTOM_LEFT, offset } = picture;
  const width = object.width || picture.width || screenCell.width;
  const height = object.height || picture.height || screenCell.height;
  // The tileset's offset is stretched with the picture.
  const left = offset.x * (width / (picture.width || width)) - pivot.x * width;
  const top = offset.y * (height / (picture.height || height)) - pivot.y * height;
  const anchored = standingSpot(pivot, { width, height }, screenCell);
  const spot = {
    x: keptUnder(anchored.x, left, width, screenCell.width),
    y: keptUnder(anchored.y, top, height, screenCell.height),
  };
  if (!isometric) {
    const toMap = placement(origin, rotation);
    return {
      shape: { kind: "box", points: boxShape(left, top, { width, height }).points.map(toMap) },
      spot: toMap(spot),
    };
  }
  // The picture stands upright, so its size says nothing of the ground that it covers.
  const { x, y } = fromScreen(placement(ZERO, rotation)(spot), origin, screenCell);
  return { shape: boxShape(x - cell.width / 2, y - cell.height / 2, cell), spot: { x, y } };
}

/**
 * Moves the middle of a cell along one axis, just until the cell is under the picture. The offset of a large picture
 * mostly serves to set its foot on the anchor's tile, and must not take the object off that tile.
 */
function keptUnder(middle: number, pictureStart: number, pictureLength: number, cellLength: number): number {
  const margin = Math.min(pictureLength, cellLength) / 2;
  return Math.min(Math.max(middle, pictureStart + margin), pictureStart + pictureLength - margin);
}

/** Like `placement`, on an isometric map. */
function turnOnScreen(origin: Point, degrees: number, screenCell: Size): (point: Point) => Point {
  const turn = placement(ZERO, degrees);
  const aspect = screenCell.width / screenCell.height;
  return ({ x, y }) => fromScreen(turn({ x: ((x - y) * aspect) / 2, y: (x + y) / 2 }), origin, screenCell);
}

/** The point of an isometric map that is so far from `origin` on the screen. */
function fromScreen({ x, y }: Point, origin: Point, { width, height }: Size): Point {
  const across = (x * height) / width;
  return { x: origin.x + y + across, y: origin.y + y - across };
}
