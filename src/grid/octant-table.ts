/**
 * Shadowcasting as bit masks, for small radii.
 *
 * The edges of the tiles cut an octant into thin wedges, one bit each. Walking outwards, an opaque tile clears the
 * bits that it covers, and a tile is in view while any of its bits remain. The result is that of `scanField`.
 */

/** Tiles nearer than 9 cut an octant into exactly 32 wedges: one 32-bit word. */
export const LARGEST_TABLE_RADIUS = 9;

/** A table holds these numbers for each tile of the octant, nearest row first. */
export const DEPTH = 0;
export const COLUMN = 1;
/** The wedges that the tile covers. */
export const COVER = 2;
/** The wedges that touch the tile's centre. */
export const CENTRE = 3;
export const ENTRY_SIZE = 4;

const tables: Int32Array[] = [];

/** The tiles with 0 ≤ column ≤ depth, depth ≥ 1 and a distance below `radius`. */
export function octantTable(radius: number): Int32Array {
  tables[radius] ??= buildTable(radius);
  return tables[radius];
}

function buildTable(radius: number): Int32Array {
  // Division rounds correctly, so equal fractions give equal numbers and these slopes compare exactly.
  const edgeSlope = (depth: number, column: number): number => (2 * column + 1) / (2 * depth);
  const edges = new Set([0, 1]);
  for (let depth = 1; depth < radius; depth++) {
    for (let column = 0; column < depth; column++) edges.add(edgeSlope(depth, column));
  }
  const slopes = [...edges].sort((a, b) => a - b);
  const wedgesWhere = (holds: (start: number, end: number) => boolean): number =>
    slopes.slice(1).reduce((mask, end, bit) => (holds(slopes[bit], end) ? mask | (1 << bit) : mask), 0);

  const entries: number[] = [];
  for (let depth = 1; depth < radius; depth++) {
    for (let column = 0; column <= depth && depth * depth + column * column < radius * radius; column++) {
      const cover = wedgesWhere(
        (start, end) => start >= edgeSlope(depth, column - 1) && end <= edgeSlope(depth, column),
      );
      const centre = wedgesWhere((start, end) => start <= column / depth && column / depth <= end);
      entries.push(depth, column, cover, centre);
    }
  }
  return Int32Array.from(entries);
}
