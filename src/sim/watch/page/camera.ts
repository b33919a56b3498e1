import type { GameMap, Position, Region } from "../../../index.js";

// Sizes are in CSS pixels.
const LARGEST_TILE = 44;
/** If a map would need smaller tiles than this to fit, the camera follows a player at `FOLLOWING_TILE` instead. */
const SMALLEST_FITTED_TILE = 7;
const FOLLOWING_TILE = 22;
/** Every tile in view is painted in every frame, so zooming out stops at this size. */
const SMALLEST_TILE = 4;
const ZOOM_STEP = 1.5;
const TALLEST = 560;
const SHORTEST = 300;

export interface Camera {
  readonly width: number;
  readonly height: number;
  readonly tile: number;
  /** `left` and `top` are the world position of the top left corner, in tiles. */
  readonly left: number;
  readonly top: number;
  /** The tiles in view. In a game without a map, the region is not clipped. */
  readonly region: Region;
  readonly showsAll: boolean;
  readonly canZoomIn: boolean;
  readonly canZoomOut: boolean;
}

/** One height that suits every floor of the run, so that the page does not jump when the floor changes. */
export function screenHeight(maps: readonly (GameMap | null)[], width: number): number {
  const wanted = maps.map((map) => {
    const tile = map === null ? 0 : Math.min(LARGEST_TILE, width / map.width);
    return map === null || tile < SMALLEST_FITTED_TILE ? width : tile * map.height;
  });
  const tallest = Math.min(TALLEST, 0.6 * innerHeight);
  return Math.round(Math.max(Math.min(SHORTEST, 0.6 * width), Math.min(tallest, Math.max(...wanted))));
}

/** `zoom` counts steps from the size that suits the map: positive is in, and negative is out. */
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
