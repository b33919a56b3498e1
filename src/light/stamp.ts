import { cellOf, type Grid } from "../grid/grid.js";
import { contains } from "../grid/region.js";
import { STEP_X, STEP_Y } from "../grid/steps.js";
import { CLEAR } from "../grid/terrain.js";
import { type Canvas, paintTile, tileIndex } from "./canvas.js";
import type { PointLight } from "./sources.js";

// Shadowcasting as bit masks, for small round lights.
//
// The edges of the tiles cut a sector of the view into thin wedges, one bit each. Walking outwards, an opaque tile
// clears the bits that it covers, and a tile is in view while any of its bits remain. The result is that of
// `castShadows`, which takes a quarter longer over rows as short as these.

/** Up to this radius the wedges of an eighth of the view fit one 32-bit word. */
export const LARGEST_STAMP_RADIUS = 10;
/** Up to this radius the wedges of a whole quarter fit. Fewer sectors share fewer tiles, and so are quicker. */
const LARGEST_QUARTERED_RADIUS = 7;

/** The tiles form a linked list, because V8 reads a field in one instruction and an element of a typed array in ten. */
interface StampTile {
  readonly dx: number;
  readonly dy: number;
  /** The wedges that touch it. */
  readonly cover: number;
  /** The wedges that it closes if it is opaque. */
  readonly shadow: number;
  /** The tile is in view if one of these wedges is open. Both are 0 for a tile that another sector paints. */
  readonly seenIfClear: number;
  readonly seenIfOpaque: number;
  readonly next: StampTile | null;
  cellOffset: number;
  tileOffset: number;
  given: number;
}

/**
 * The tiles that a light of one radius can reach. All such lights share it, so its tiles' last three fields are worked
 * out again whenever the falloff, the grid's stride or the canvas's width differs from the last use.
 */
interface Stamp {
  /**
   * The first tile of each sector: the light's own, which all the sector's wedges touch. The others follow row by row.
   */
  readonly sectors: readonly StampTile[];
  falloff?: Int32Array;
  stride?: number;
  width?: number;
}

const stamps: Stamp[] = [];

export function stampLight(canvas: Canvas, grid: Grid, { x, y, beam }: PointLight, falloff: Int32Array): void {
  const { onMap, brightness, pixels } = canvas;
  const { cells } = grid;
  const sectors = preparedStamp(beam.radius, falloff, grid.stride, canvas.region.width);
  // `| 0` tells V8 once that a number is an integer, where it would else check that for each tile.
  const originCell = cellOf(grid, x, y) | 0;
  const originTile = tileIndex(canvas, x, y) | 0;
  const left = onMap.x - x;
  const top = onMap.y - y;
  const right = left + onMap.width;
  const bottom = top + onMap.height;
  const clipped = Math.min(1 - left, 1 - top, right, bottom) < beam.radius;
  const clear = CLEAR | 0;

  if (contains(onMap, x, y)) paintTile(brightness, pixels, originTile, falloff[0]);
  for (let sector = 0; sector < sectors.length; sector++) {
    const origin = sectors[sector];
    for (let open = origin.cover, tile = origin.next; tile !== null && open !== 0; tile = tile.next) {
      // Nothing past the grid's ring of wall has an open wedge, so no read below leaves the grid.
      if ((open & tile.cover) === 0) continue;
      // -1 for an opaque tile and 0 for a clear one.
      // A mask avoids a branch on walls, which the processor cannot predict.
      const opaque = ((cells[(originCell + tile.cellOffset) | 0] & clear) - 1) >> 31;
      const seen = open & (tile.seenIfClear | (tile.seenIfOpaque & opaque));
      open &= ~(tile.shadow & opaque);
      if (seen === 0 || (clipped && (tile.dx < left || tile.dx >= right || tile.dy < top || tile.dy >= bottom)))
        continue;
      paintTile(brightness, pixels, (originTile + tile.tileOffset) | 0, tile.given);
    }
  }
}

function preparedStamp(radius: number, falloff: Int32Array, stride: number, width: number): readonly StampTile[] {
  stamps[radius] ??= {
    sectors:
      radius <= LARGEST_QUARTERED_RADIUS
        ? cutSectors(radius, -1, 1)
        : [...cutSectors(radius, -1, 0), ...cutSectors(radius, 0, 1)],
  };
  const stamp = stamps[radius];
  if (stamp.falloff !== falloff || stamp.stride !== stride || stamp.width !== width) {
    // A timeout can stop this loop halfway. No grid has a stride of 0, so the next use would then start again.
    stamp.stride = 0;
    for (let tile of stamp.sectors as readonly (StampTile | null)[]) {
      for (; tile !== null; tile = tile.next) {
        const { dx, dy } = tile;
        tile.cellOffset = (dy * stride + dx) | 0;
        tile.tileOffset = (dy * width + dx) | 0;
        tile.given = falloff[dx * dx + dy * dy];
      }
    }
    stamp.falloff = falloff;
    stamp.width = width;
    stamp.stride = stride;
  }
  return stamp.sectors;
}

/** The sector between two slopes, each -1, 0 or 1, turned in each of the four directions. */
function cutSectors(radius: number, fromSlope: number, toSlope: number): StampTile[] {
  // Nothing lies behind the last row, so its edges need no wedges.
  const castsShadow = (depth: number): boolean => depth > 0 && depth < radius - 1;
  // Division rounds correctly, so equal fractions give equal numbers and these slopes compare exactly.
  const edges = new Set([fromSlope, toSlope]);
  const places: [depth: number, along: number][] = [];
  for (let depth = 0; depth < radius; depth++) {
    for (let along = fromSlope * depth; along <= toSlope * depth; along++) {
      if (castsShadow(depth) && along < toSlope * depth) edges.add((along + 0.5) / depth);
      if (depth * depth + along * along < radius * radius) places.push([depth, along]);
    }
  }
  const slopes = [...edges].sort((a, b) => a - b);

  return [0, 1, 2, 3].map(
    (direction) =>
      places.reduceRight<StampTile | null>((next, [depth, along]) => {
        /** The wedges that pass within `reach` of the tile's centre. At depth 0 that is all of them. */
        const wedgesWithin = (reach: number): number =>
          slopes.reduce(
            (mask, start, wedge) =>
              start < (along + reach) / depth && slopes[wedge + 1] > (along - reach) / depth
                ? mask | (1 << wedge)
                : mask,
            0,
          );
        const cover = wedgesWithin(0.5);
        // A tile that sectors share casts its shadow in each, and is painted by one.
        const belongs = along < toSlope * depth;
        return {
          dx: (depth * STEP_X[direction] - along * STEP_Y[direction]) | 0,
          dy: (depth * STEP_Y[direction] + along * STEP_X[direction]) | 0,
          cover,
          shadow: castsShadow(depth) ? cover : 0,
          seenIfClear: belongs ? wedgesWithin(1e-9) : 0,
          seenIfOpaque: belongs ? cover : 0,
          next,
          cellOffset: 0,
          tileOffset: 0,
          given: 0,
        };
      }, null) as StampTile,
  );
}
