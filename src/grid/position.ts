import * as z from "zod/mini";
import { isRecord } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { numberBetween } from "../kernel/scalars.js";
import { withFastPath } from "../kernel/validate.js";

/** A place, in tiles. Tile centres are whole numbers; `z` is height, and 0 when absent. */
export interface Position {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** A way and how far, in tiles. */
export interface Offset {
  readonly x: number;
  readonly y: number;
}

/** Lets an edge count as inside, although in floating point 4.4 − 1.4 is a little more than 3. */
export const TOLERANCE = 1e-9;

/** Keeps every squared distance finite and every tile number within 32 bits. */
const FARTHEST_COORDINATE = 1e9;
const coordinate = numberBetween(-FARTHEST_COORDINATE, FARTHEST_COORDINATE);

export const positionShape = { x: coordinate, y: coordinate, z: z.optional(coordinate) };

/** Not strict, so that an engine's own vector type can be passed as it is. */
export const positionSchema: z.ZodMiniType<Position> = withFastPath(
  z
    .object(positionShape)
    .check(z.overwrite((position) => (position.z === undefined ? { x: position.x, y: position.y } : position))),
  flatPositionOf,
);

/** Not strict, for the same reason. */
export const offsetSchema: z.ZodMiniType<Offset> = z.object({ x: coordinate, y: coordinate });

/** A copy of a sound position without a height, with -0 as 0. Nothing for any other value. */
export function flatPositionOf(input: unknown): Position | undefined {
  if (!isRecord(input)) return undefined;
  const { x, y } = input;
  return isCoordinate(x) && isCoordinate(y) && input.z === undefined ? { x: x + 0, y: y + 0 } : undefined;
}

function isCoordinate(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= FARTHEST_COORDINATE;
}

export function tileNumber(coordinate: number): number {
  return Math.floor(coordinate + 0.5);
}

export function tileOf(position: Position): Position {
  return { x: tileNumber(position.x), y: tileNumber(position.y) };
}

export function sameTile(a: Position, b: Position): boolean {
  return tileNumber(a.x) === tileNumber(b.x) && tileNumber(a.y) === tileNumber(b.y);
}

export function samePosition(a: Position, b: Position): boolean {
  return a.x === b.x && a.y === b.y && (a.z ?? 0) === (b.z ?? 0);
}

/** The point (x, y) at the height of `level`. */
export function atHeightOf(level: Position, x: number, y: number): Position {
  return level.z === undefined ? { x, y } : { x, y, z: level.z };
}

/** In an endless world, a walk ends where positions do. */
export function shifted(from: Position, by: Offset): Position {
  const clamp = (value: number): number => Math.max(-FARTHEST_COORDINATE, Math.min(FARTHEST_COORDINATE, value));
  return atHeightOf(from, clamp(from.x + by.x), clamp(from.y + by.y));
}

/** The point that lies this fraction of the way from one to the other. */
export function between(from: Position, to: Position, fraction: number): Position {
  const x = from.x + (to.x - from.x) * fraction;
  const y = from.y + (to.y - from.y) * fraction;
  if (from.z === undefined && to.z === undefined) return { x, y };
  return { x, y, z: (from.z ?? 0) + ((to.z ?? 0) - (from.z ?? 0)) * fraction };
}

/** The king's moves between the tiles of two positions. */
export function chebyshev(a: Position, b: Position): number {
  return Math.max(Math.abs(tileNumber(a.x) - tileNumber(b.x)), Math.abs(tileNumber(a.y) - tileNumber(b.y)));
}

/** The distance in x and y alone, in tiles. */
export function groundDistance(a: Position, b: Position): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** The distance in three dimensions, in tiles. */
export function distance(a: Position, b: Position): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const dz = (a.z ?? 0) - (b.z ?? 0);
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}

/** One number for a tile of any map, to key a `Map` by. */
export function tileKey({ x, y }: Position): number {
  return y * limits.mapSideTiles + x;
}
