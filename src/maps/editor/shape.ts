import type { Region } from "../../index.js";
import type { Size } from "../cells.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A box has its four corners in order, and may be turned or have no area. */
export interface Shape {
  readonly kind: "box" | "polygon" | "line";
  readonly points: readonly Point[];
}

const ELLIPSE_CORNERS = 36;
const SERIES_TERMS = 20;

export function boxShape(x: number, y: number, { width, height }: Size): Shape {
  const [right, bottom] = [x + width, y + height];
  const points = [
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
  ];
  return { kind: "box", points };
}

export function ellipseShape({ width, height }: Size): Shape {
  const points = Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const { x, y } = direction((360 * corner) / ELLIPSE_CORNERS);
    return { x: (width * (1 + x)) / 2, y: (height * (1 + y)) / 2 };
  });
  return { kind: "polygon", points };
}

/** A rectangle whose two shorter sides are half circles. */
export function capsuleShape({ width, height }: Size): Shape {
  const radius = Math.min(width, height) / 2;
  const cornersInQuarter = ELLIPSE_CORNERS / 4;
  const [left, right, top, bottom] = [radius, width - radius, radius, height - radius];
  const centres = [
    { x: right, y: bottom },
    { x: left, y: bottom },
    { x: left, y: top },
    { x: right, y: top },
  ];
  const points = centres.flatMap((centre, quarter) =>
    Array.from({ length: cornersInQuarter + 1 }, (_, corner) => {
      const { x, y } = direction(90 * (quarter + corner / cornersInQuarter));
      return { x: centre.x + radius * x, y: centre.y + radius * y };
    }),
  );
  return { kind: "polygon", points };
}

/** From an object's own coordinates to the map's: turned clockwise about its origin, then moved there. */
export function placement(origin: Point, degrees: number): (point: Point) => Point {
  const { x: cos, y: sin } = direction(degrees);
  return ({ x, y }) => ({ x: origin.x + x * cos - y * sin, y: origin.y + x * sin + y * cos });
}

/** Cosine and sine by their series, since engines differ in the last bits of their own. Quarter turns are exact. */
function direction(degrees: number): Point {
  const turn = ((degrees % 360) + 360) % 360;
  const radians = ((turn % 90) * Math.PI) / 180;
  let sum = { x: 1, y: 0 };
  let term = sum;
  for (let power = 1; power <= SERIES_TERMS && radians !== 0; power++) {
    term = { x: (-term.y * radians) / power, y: (term.x * radians) / power };
    sum = { x: sum.x + term.x, y: sum.y + term.y };
  }
  for (let quarters = Math.floor(turn / 90); quarters > 0; quarters--) sum = { x: -sum.y, y: sum.x };
  return sum;
}

/**
 * The middle of the cell in which a sprite stands, from its anchor. `pivot` says where in the sprite the anchor is,
 * from 0 to 1 on each axis. So a tall figure that is anchored at its feet stands on the tile of its feet.
 */
export function standingSpot(pivot: Point, sprite: Size, cell: Size): Point {
  return {
    x: (0.5 - pivot.x) * Math.min(sprite.width, cell.width),
    y: (0.5 - pivot.y) * Math.min(sprite.height, cell.height),
  };
}

export function boundsOf(points: readonly Point[]): Region {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function centreOf(points: readonly Point[]): Point {
  const { x, y, width, height } = boundsOf(points);
  return { x: x + width / 2, y: y + height / 2 };
}
