import type { GameMap, Position } from "wardlight";

/** Below this the figures are too small to read, so the camera scrolls instead of shrinking them. */
const LEAST_TILE_PIXELS = 22;
/** Around the map, so that a flame or a marker on its edge is not cut off. */
const MARGIN_TILES = 0.25;

/** How the map lies on the canvas, in CSS pixels. */
export interface Camera {
  readonly tilePixels: number;
  /** The centre of tile (0, 0). */
  readonly left: number;
  readonly top: number;
}

/** Centres the whole map if it fits, and otherwise follows `focus`. */
export function aimCamera(map: GameMap, width: number, height: number, focus: Position): Camera {
  const [columns, rows] = [map.width + 2 * MARGIN_TILES, map.height + 2 * MARGIN_TILES];
  const first = MARGIN_TILES + 0.5;
  const tilePixels = Math.max(LEAST_TILE_PIXELS, Math.min(width / columns, height / rows));
  const offset = (pixels: number, tiles: number, centre: number): number => {
    const spare = pixels - tiles * tilePixels;
    const edge = spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, pixels / 2 - (centre + first) * tilePixels));
    return edge + first * tilePixels;
  };
  return { tilePixels, left: offset(width, columns, focus.x), top: offset(height, rows, focus.y) };
}

/** Half of what a finger needs. */
export const ARROW_PIXELS = 22;

export function pointOf({ tilePixels, left, top }: Camera, { x, y }: Position): Position {
  return { x: left + x * tilePixels, y: top + y * tilePixels };
}

/** Where the arrow to a tile goes, at the canvas's edge. There is none while the tile is on the canvas. */
export function arrowTo(camera: Camera, width: number, height: number, tile: Position): Position | undefined {
  const { x, y } = pointOf(camera, tile);
  const within = (value: number, size: number, edge: number): number => Math.max(edge, Math.min(value, size - edge));
  const half = camera.tilePixels / 2;
  if (within(x, width, half) === x && within(y, height, half) === y) return undefined;
  return { x: within(x, width, ARROW_PIXELS), y: within(y, height, ARROW_PIXELS) };
}

export function tileUnder({ tilePixels, left, top }: Camera, x: number, y: number): Position {
  return { x: Math.round((x - left) / tilePixels), y: Math.round((y - top) / tilePixels) };
}
