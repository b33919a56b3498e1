import * as z from "zod/mini";
import { numberBetween } from "../kernel/scalars.js";

/** A direction in the plane: any `{ x, y }` but (0, 0). Its length means nothing. */
export interface Facing {
  readonly x: number;
  readonly y: number;
}

export const EAST: Facing = { x: 1, y: 0 };
export const FULL_CIRCLE_DEGREES = 360;

const component = numberBetween(-Number.MAX_VALUE, Number.MAX_VALUE);

/** Not strict, so that an engine's own vector type can be passed as it is. */
export const facingSchema: z.ZodMiniType<Facing> = z
  .object({ x: component, y: component })
  .check(z.refine(({ x, y }) => x !== 0 || y !== 0, "(0, 0) is no direction. Use one such as { x: 1, y: 0 }."));

/** The directions within half of `degrees` of `facing`. */
export interface Cone {
  readonly degrees: number;
  readonly facing: Facing;
  /** `facing`, with a length of 1. */
  readonly unitX: number;
  readonly unitY: number;
  readonly edge: Edge;
}

/** The angle between a cone's middle and its edge. */
interface Edge {
  readonly degrees: number;
  readonly cosine: number;
  readonly sine: number;
}

/** Keeps a tile on the very edge inside, whichever way its cosine was rounded. */
const EDGE_SLACK = 1e-12;

/** The last edge is cached: a game's cones mostly have one width, and a cosine takes as long as lighting ten tiles. */
let lastEdge: Edge | undefined;

export function coneOf(degrees: number, facing: Facing = EAST): Cone {
  // It is scaled first, since squaring a tiny or huge vector would underflow or overflow.
  const scale = Math.max(Math.abs(facing.x), Math.abs(facing.y));
  const x = facing.x / scale;
  const y = facing.y / scale;
  const length = Math.sqrt(x * x + y * y);
  if (lastEdge?.degrees !== degrees / 2) lastEdge = edgeOf(degrees / 2);
  return { degrees, facing, unitX: x / length, unitY: y / length, edge: lastEdge };
}

function edgeOf(degrees: number): Edge {
  const cosine = cosineOf((degrees * Math.PI) / 180) - EDGE_SLACK;
  return { degrees, cosine, sine: Math.sqrt(1 - cosine * cosine) };
}

/** For an offset from the cone's tip. The tip itself is inside. */
export function isInCone({ unitX, unitY, edge }: Cone, dx: number, dy: number): boolean {
  return dx * unitX + dy * unitY >= edge.cosine * Math.sqrt(dx * dx + dy * dy);
}

/**
 * The slope at which a cone ends within one quarter of the view, on the `side` -1 or 1. The quarter lies west or east
 * if `isColumn`, and else north or south, by `sign`. If the cone misses the quarter, its two slopes are in the wrong
 * order or both outside -1 to 1.
 */
export function slopeOfEdge({ unitX, unitY, edge }: Cone, sign: number, isColumn: boolean, side: number): number {
  const { cosine, sine } = edge;
  const ahead = sign * (isColumn ? unitX : unitY);
  const aside = side * (isColumn ? unitY : unitX);
  if (ahead + aside >= cosine * Math.SQRT2) return side;
  // The cone leaves out this side's diagonal, so it can only be in the quarter if its edge is.
  const depth = ahead * cosine - aside * sine;
  const along = aside * cosine + ahead * sine;
  return side * (Math.abs(along) < 2 * depth ? along / depth : -2);
}

/** Taylor's series, good to 15 digits up to π. Engines disagree on `Math.cos`, and agree on these four operations. */
function cosineOf(radians: number): number {
  let sum = 1;
  for (let power = 30; power > 0; power -= 2) sum = 1 - (sum * radians * radians) / (power * (power - 1));
  return sum;
}
