/**
 * Shadowcasting as bit masks, for small radii.
 *
 * The edges of the tiles cut a sector of the view into thin wedges, one bit each. Walking outwards, an opaque tile
 * clears the bits that it covers, and a tile is in view while any of its bits remain. The result is that of
 * `scanField`.
 */

/** Up to this radius the wedges of an eighth of the view fit one 32-bit word. */
export const LARGEST_TABLE_RADIUS = 10;
/** Up to this one those of a quarter do, and fewer tiles lie on the borders that two sectors must both visit. */
const LARGEST_QUADRANT_RADIUS = 7;

export interface SectorTile {
  readonly dx: number;
  readonly dy: number;
  /** The wedges that touch the tile. If it is opaque, any of them shows it. */
  readonly cover: number;
  /** The wedges that touch its centre. If it is clear, only these show it. */
  readonly centre: number;
  /** The wedges that it ends if it is opaque. */
  readonly shadow: number;
  /** A tile on the border of two sectors casts its shadow in both, and belongs to one. */
  readonly belongs: boolean;
}

/** The x and y of one step in depth. A step along a row is a quarter turn from it. */
const HEADINGS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

const tables: (readonly (readonly SectorTile[])[])[] = [];

/** For each sector, its tiles nearer than `radius`, nearest row first. The origin is in none. */
export function sectorTable(radius: number): readonly (readonly SectorTile[])[] {
  const spans =
    radius <= LARGEST_QUADRANT_RADIUS
      ? [[-1, 1]]
      : [
          [-1, 0],
          [0, 1],
        ];
  tables[radius] ??= HEADINGS.flatMap((heading) => spans.map(([from, to]) => buildSector(radius, heading, from, to)));
  return tables[radius];
}

/** The sector between two slopes, each -1, 0 or 1. */
function buildSector(
  radius: number,
  [aheadX, aheadY]: readonly number[],
  fromSlope: number,
  toSlope: number,
): SectorTile[] {
  // Division rounds correctly, so equal fractions give equal numbers and these slopes compare exactly.
  const edgeAfter = (depth: number, column: number): number => (2 * column + 1) / (2 * depth);
  // Nothing lies behind the last row, so its edges need no wedges.
  const castsShadow = (depth: number): boolean => depth < radius - 1;
  const edges = new Set([fromSlope, toSlope]);
  const places: [depth: number, column: number][] = [];
  for (let depth = 1; depth < radius; depth++) {
    for (let column = fromSlope * depth; column <= toSlope * depth; column++) {
      if (castsShadow(depth) && column < toSlope * depth) edges.add(edgeAfter(depth, column));
      if (depth * depth + column * column < radius * radius) places.push([depth, column]);
    }
  }
  const slopes = [...edges].sort((a, b) => a - b);
  // The last wedge takes all the spare bits, so that a sector in full shadow is 0 and its walk can stop.
  const bitsOf = (wedge: number): number => (wedge === slopes.length - 2 ? -1 : 1) << wedge;
  const wedgesWhere = (holds: (start: number, end: number) => boolean): number =>
    slopes.slice(1).reduce((mask, end, wedge) => (holds(slopes[wedge], end) ? mask | bitsOf(wedge) : mask), 0);

  return places.map(([depth, column]) => {
    const cover = wedgesWhere((start, end) => end > edgeAfter(depth, column - 1) && start < edgeAfter(depth, column));
    return {
      dx: (depth * aheadX - column * aheadY) | 0,
      dy: (depth * aheadY + column * aheadX) | 0,
      cover,
      centre: wedgesWhere((start, end) => start <= column / depth && column / depth <= end),
      shadow: castsShadow(depth) ? cover : 0,
      belongs: column !== toSlope * depth,
    };
  });
}
