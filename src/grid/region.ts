import { limits } from "../kernel/limits.js";
import { wholeBetween } from "../kernel/scalars.js";

/** A rectangle of tiles; (x, y) is its top left tile. */
export interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const corner = wholeBetween(-1e9, 1e9);
const side = wholeBetween(0, limits.mapSideTiles);

export const regionShape = { x: corner, y: corner, width: side, height: side };

export function contains(region: Region, x: number, y: number): boolean {
  return x >= region.x && y >= region.y && x < region.x + region.width && y < region.y + region.height;
}

export function area(region: Region): number {
  return region.width * region.height;
}

export function squareAround(x: number, y: number, reach: number): Region {
  return { x: x - reach, y: y - reach, width: 2 * reach + 1, height: 2 * reach + 1 };
}

export function grow(region: Region, tiles: number): Region {
  return {
    x: region.x - tiles,
    y: region.y - tiles,
    width: region.width + 2 * tiles,
    height: region.height + 2 * tiles,
  };
}

/** The tiles in both regions: its area is 0 when there are none. */
export function overlap(a: Region, b: Region): Region {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  const height = Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y);
  return { x, y, width, height };
}

/** The smallest region that holds both. */
export function enclose(a: Region, b: Region): Region {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  const height = Math.max(a.y + a.height, b.y + b.height) - y;
  return { x, y, width, height };
}
