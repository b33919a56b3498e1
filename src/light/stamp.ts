// Shadowcasting as bit masks, for small round lights.
//
// The edges of the tiles cut a quarter of the view into thin wedges, one bit each. Walking outwards, an opaque tile
// clears the bits that it covers, and a tile is in view while any of its bits remain. The result is that of
// `castShadows`, which takes a quarter longer over rows as short as these.

import { cellOf, type Grid } from "../grid/grid.js";
import { CLEAR } from "../grid/terrain.js";
import { type Canvas, paintTile, tileIndex } from "./canvas.js";
import type { Shine } from "./sources.js";

/** Up to this radius the wedges of a quarter of the view fit one word. */
export const LARGEST_STAMP_RADIUS = 7;

/** Tiles are chained objects because V8 reads a field in one instruction, and an element of a typed array in ten. */
interface StampTile {
  readonly dx: number;
  readonly dy: number;
  /** The wedges that touch it. */
  readonly cover: number;
  /** The wedges that it ends if it is opaque. */
  readonly shadow: number;
  /** The wedges that show it. Both are 0 where another quarter paints it. */
  readonly seenIfClear: number;
  readonly seenIfOpaque: number;
  readonly next: StampTile | null;
  cellOffset: number;
  tileOffset: number;
  given: number;
}

/** All lights of one radius share a stamp. Its tiles' last three fields hold for this light, grid and canvas. */
interface Stamp {
  readonly quarters: readonly StampTile[];
  falloff?: Int32Array;
  stride?: number;
  width?: number;
}

const stamps: Stamp[] = [];

export function stampLight(
  canvas: Canvas,
  grid: Grid,
  { x, y, beam }: Shine,
  falloff: Int32Array,
): void {
  const { onMap, brightness, pixels } = canvas;
  const { cells } = grid;
  const quarters = inkedStamp(beam.radius, falloff, grid.stride, canvas.region.width);
  // `| 0` tells V8 once that a number is an integer, where it would else check that for each tile.
  const originCell = cellOf(grid, x, y) | 0;
  const originTile = tileIndex(canvas, x, y) | 0;
  const left = onMap.x - x;
  const top = onMap.y - y;
  const right = left + onMap.width;
  const bottom = top + onMap.height;
  const clipped = Math.min(1 - left, 1 - top, right, bottom) < beam.radius;
  const clear = CLEAR | 0;

  for (let quarter = 0; quarter < 4; quarter++) {
    let tile: StampTile | null = quarters[quarter];
    for (let open = tile.cover; tile !== null && open !== 0; tile = tile.next) {
      // Nothing past the grid's ring of wall has an open wedge, so no read below leaves the grid.
      if ((open & tile.cover) === 0) continue;
      // All bits or none, since a branch on walls is one that the processor cannot guess.
      const opaque = ((cells[(originCell + tile.cellOffset) | 0] & clear) - 1) >> 31;
      const seen = open & (tile.seenIfClear | (tile.seenIfOpaque & opaque));
      open &= ~(tile.shadow & opaque);
      if (seen === 0 || (clipped && (tile.dx < left || tile.dx >= right || tile.dy < top || tile.dy >= bottom)))
        continue;
      paintTile(brightness, pixels, (originTile + tile.tileOffset) | 0, tile.given);
    }
  }
}

function inkedStamp(radius: number, falloff: Int32Array, stride: number, width: number): readonly StampTile[] {
  stamps[radius] ??= { quarters: cutQuarters(radius) };
  const stamp = stamps[radius];
  if (stamp.falloff !== falloff || stamp.stride !== stride || stamp.width !== width) {
    // The lab's timeout can stop the loop halfway, and the stamp must then fit no grid.
    stamp.stride = 0;
    for (let tile of stamp.quarters as readonly (StampTile | null)[]) {
      for (; tile !== null; tile = tile.next) {
        const { dx, dy } = tile;
        tile.cellOffset = dy * stride + dx;
        tile.tileOffset = dy * width + dx;
        tile.given = falloff[dx * dx + dy * dy];
      }
    }
    stamp.falloff = falloff;
    stamp.width = width;
    stamp.stride = stride;
  }
  return stamp.quarters;
}

/** For each quarter of the view, its tiles nearer than `radius`: the light's own, and then row by row. */
function cutQuarters(radius: number): StampTile[] {
  // Division rounds correctly, so equal fractions give equal numbers and these slopes compare exactly.
  const edges = new Set([-1, 1]);
  const places: [depth: number, along: number][] = [];
  for (let depth = 0; depth < radius; depth++) {
    for (let along = 0 - depth; along <= depth; along++) {
      // Nothing lies behind the last row, so its edges need no wedges.
      if (depth < radius - 1 && along < depth) edges.add((along + 0.5) / depth);
      if (depth * depth + along * along < radius * radius) places.push([depth, along]);
    }
  }
  const slopes = [...edges].sort((a, b) => a - b);
  const wedgesBetween = (from: number, to: number): number =>
    slopes.reduce((mask, start, wedge) => (start < to && slopes[wedge + 1] > from ? mask | (1 << wedge) : mask), 0);

  return [1, 0, -1, 0].map((aheadX, quarter) => {
    const aheadY = [0, 1, 0, -1][quarter];
    return places.reduceRight<StampTile | null>((next, [depth, along]) => {
      const around = (reach: number): number => wedgesBetween((along - reach) / depth, (along + reach) / depth);
      const cover = around(0.5);
      const belongs = depth === 0 ? quarter === 0 : along < depth;
      return {
        dx: (depth * aheadX - along * aheadY) | 0,
        dy: (depth * aheadY + along * aheadX) | 0,
        cover,
        shadow: depth > 0 && depth < radius - 1 ? cover : 0,
        seenIfClear: belongs ? around(1e-9) : 0,
        seenIfOpaque: belongs ? cover : 0,
        next,
        cellOffset: 0,
        tileOffset: 0,
        given: 0,
      };
    }, null) as StampTile;
  });
}
