import type { GameMap, Position, Region } from "../../../index.js";

// Sizes are in CSS pixels.
const LARGEST_TILE = 44;
/** A map that needs smaller tiles than this to fit is followed, at the next size. */
const SMALLEST_FITTED_TILE = 7;
const FOLLOWING_TILE = 22;
/** Each tile in view is painted in every frame, so zooming out ends here. */
const SMALLEST_TILE = 4;
const ZOOM_STEP = 1.5;
const TALLEST = 560;
const SHORTEST = 300;

export interface Camera {
  readonly width: number;
  readonly height: number;
  readonly tile: number;
  /** The place in the world, in tiles, that is at the top left corner. */
  readonly left: number;
  readonly top: number;
  /** The tiles in view. Without a map, they go on for ever. */
  readonly region: Region;
  readonly showsAll: boolean;
  readonly canZoomIn: boolean;
  readonly canZoomOut: boolean;
}

/** Enough for each floor of a film, so that the page does not jump from one to the next. */
export function screenHeight(maps: readonly (GameMap | null)[], width: number): number {
  const wanted = maps.map((map) => {
    const tile = map === null ? 0 : Math.min(LARGEST_TILE, width / map.width);
    return map === null || tile < SMALLEST_FITTED_TILE ? width : tile * map.height;
  });
  const tallest = Math.min(TALLEST, 0.6 * innerHeight);
  return Math.round(Math.max(Math.min(SHORTEST, 0.6 * width), Math.min(tallest, Math.max(...wanted))));
}

/** `zoom` is the number of steps in from the size that suits the map. */
export function cameraOn(map: GameMap | null, focus: Position, zoom: number, width: number, height: number): Camera {
  const fitting = map === null ? 0 : Math.min(width / map.width, height / map.height, LARGEST_TILE);
  const smallest = Math.max(SMALLEST_TILE, fitting);
  const usual = fitting >= SMALLEST_FITTED_TILE ? fitting : FOLLOWING_TILE;
  const tile = Math.min(LARGEST_TILE, Math.max(smallest, usual * ZOOM_STEP ** zoom));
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
  const region = { x, y, width: right - x, height: bottom - y };
  return {
    width,
    height,
    tile,
    left,
    top,
    region,
    showsAll: tile <= fitting,
    canZoomIn: tile < LARGEST_TILE,
    canZoomOut: tile > smallest,
  };
}
