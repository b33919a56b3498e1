import type { GameMap, Position, Region } from "../../../index.js";

// Sizes are in CSS pixels.
const LARGEST_TILE = 44;
/** A map that needs smaller tiles than this to fit is followed, at the next size. */
const SMALLEST_TILE = 7;
const FOLLOWING_TILE = 22;
const TALLEST = 560;
const SHORTEST = 300;

export interface Camera {
  readonly tile: number;
  /** The place in the world, in tiles, that is at the top left corner. */
  readonly left: number;
  readonly top: number;
  /** The tiles in view. Without a map, they go on for ever. */
  readonly region: Region;
}

/** The same for a whole film, so that the page does not jump at another floor. */
export function screenHeight(map: GameMap | null, width: number): number {
  const wanted = map === null ? 0.6 * width : (width * map.height) / map.width;
  return Math.round(Math.max(Math.min(SHORTEST, 0.6 * width), Math.min(TALLEST, 0.7 * innerHeight, wanted)));
}

export function cameraOn(map: GameMap | null, focus: Position, width: number, height: number): Camera {
  const fitting = map === null ? 0 : Math.min(width / map.width, height / map.height, LARGEST_TILE);
  const tile = fitting >= SMALLEST_TILE ? fitting : FOLLOWING_TILE;
  const [across, down] = [width / tile, height / tile];
  const startOf = (centre: number, shown: number, size: number | undefined): number => {
    if (size === undefined) return centre - shown / 2;
    return (shown >= size ? (size - shown) / 2 : Math.min(size - shown, Math.max(0, centre + 0.5 - shown / 2))) - 0.5;
  };
  const [left, top] = [startOf(focus.x, across, map?.width), startOf(focus.y, down, map?.height)];
  const clip = (value: number, size: number | undefined): number =>
    size === undefined ? value : Math.min(size, Math.max(0, value));
  const [x, y] = [clip(Math.floor(left), map?.width), clip(Math.floor(top), map?.height)];
  const [right, bottom] = [
    clip(Math.ceil(left + across) + 1, map?.width),
    clip(Math.ceil(top + down) + 1, map?.height),
  ];
  return { tile, left, top, region: { x, y, width: right - x, height: bottom - y } };
}
