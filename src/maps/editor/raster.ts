import { groundDistance } from "../../grid/position.js";
import type { Region } from "../../index.js";
import type { Size } from "../cells.js";
import { boundsOf, boxShape, centreOf, type Point, type Shape } from "./shape.js";

/** A closed outline in tiles. It covers each tile whose middle lies inside it. */
export type Outline = readonly Point[];

const TILE: Size = { width: 1, height: 1 };

/** A shape in pixels as outlines in tiles. What is thinner than a tile is widened to one, or it could cover none. */
export function outlinesOf(shape: Shape, cell: Size): Outline[] {
  const points = shape.points.map(({ x, y }) => ({ x: x / cell.width, y: y / cell.height }));
  const { x, y, width, height } = boundsOf(points);
  if (width <= 1 && height <= 1) return [tileAround(centreOf(points))];
  if (shape.kind === "line") {
    const strokes = points.slice(1).map((point, index) => stroke(points[index], point));
    return [...strokes, ...points.map(tileAround)];
  }
  if (shape.kind === "box") return [widened(points)];
  return [width < 1 || height < 1 ? widened(boxShape(x, y, { width, height }).points) : points];
}

function widened(box: Outline): Outline {
  const [a, b, c, d] =
    groundDistance(box[0], box[1]) >= groundDistance(box[1], box[2]) ? box : [box[1], box[2], box[3], box[0]];
  // A turned box is a slanted one where tiles are not square, and is then thinner than its short side is long.
  const area = Math.abs((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x));
  return area >= groundDistance(a, b) ? box : stroke(centreOf([a, d]), centreOf([b, c]));
}

/** A band one tile wide along a segment. */
function stroke(from: Point, to: Point): Outline {
  const length = groundDistance(from, to);
  if (length < 1) return tileAround(centreOf([from, to]));
  const side = { x: (from.y - to.y) / length / 2, y: (to.x - from.x) / length / 2 };
  const beside = ({ x, y }: Point, sign: number): Point => ({ x: x + sign * side.x, y: y + sign * side.y });
  return [beside(from, 1), beside(to, 1), beside(to, -1), beside(from, -1)];
}

function tileAround({ x, y }: Point): Outline {
  return boxShape(Math.floor(x), Math.floor(y), TILE).points;
}

/** The tiles that the outlines may cover. */
export function regionOf(outlines: readonly Outline[]): Region {
  const { x, y, width, height } = boundsOf(outlines.flat());
  const [left, top] = [Math.round(x), Math.round(y)];
  return { x: left, y: top, width: Math.round(x + width) - left, height: Math.round(y + height) - top };
}

/** The runs of tiles that an outline covers in a row, each as its first column and the one after its last. */
export function runsInRow(outline: Outline, row: number): [number, number][] {
  const middle = row + 0.5;
  const crossings: number[] = [];
  outline.forEach((from, index) => {
    const to = outline[(index + 1) % outline.length];
    if (from.y < middle !== to.y < middle) {
      crossings.push(Math.round(from.x + ((middle - from.y) * (to.x - from.x)) / (to.y - from.y)));
    }
  });
  crossings.sort((a, b) => a - b);
  return Array.from({ length: crossings.length / 2 }, (_, run) => [crossings[2 * run], crossings[2 * run + 1]]);
}
