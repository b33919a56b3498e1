/**
 * Shadowcasting as bit masks, for small radii.
 *
 * The edges of the tiles cut an octant into thin wedges, one bit each. Walking outwards, an opaque tile clears the
 * bits that it covers, and a tile is in view while any of its bits remain. The result is that of `scanField`.
 */

/** Tiles nearer than 9 cut an octant into exactly 32 wedges: one 32-bit word. */
export const LARGEST_TABLE_RADIUS = 9;

export interface OctantTile {
  readonly dx: number;
  readonly dy: number;
  /** The wedges that the tile covers. If it is opaque, any of them shows it. */
  readonly cover: number;
  /** The wedges that touch its centre. If it is clear, only these show it. */
  readonly centre: number;
  /** A tile on the edge of two octants casts its shadow in both, and belongs to one. */
  readonly belongs: boolean;
}

/** The x and y of one step in depth, then of one step in column. Neighbours in this list share an edge. */
const OCTANTS = [
  [1, 0, 0, 1],
  [0, 1, 1, 0],
  [0, 1, -1, 0],
  [-1, 0, 0, 1],
  [-1, 0, 0, -1],
  [0, -1, -1, 0],
  [0, -1, 1, 0],
  [1, 0, 0, -1],
] as const;

const tables: (readonly (readonly OctantTile[])[])[] = [];

/** For each octant, its tiles nearer than `radius`, nearest row first. The origin is in none. */
export function octantTable(radius: number): readonly (readonly OctantTile[])[] {
  tables[radius] ??= buildTable(radius);
  return tables[radius];
}

function buildTable(radius: number): OctantTile[][] {
  // Division rounds correctly, so equal fractions give equal numbers and these slopes compare exactly.
  const edgeSlope = (depth: number, column: number): number => (2 * column + 1) / (2 * depth);
  const edges = new Set([0, 1]);
  const places: [depth: number, column: number][] = [];
  for (let depth = 1; depth < radius; depth++) {
    for (let column = 0; column <= depth; column++) {
      if (column < depth) edges.add(edgeSlope(depth, column));
      if (depth * depth + column * column < radius * radius) places.push([depth, column]);
    }
  }
  const slopes = [...edges].sort((a, b) => a - b);
  const wedgesWhere = (holds: (start: number, end: number) => boolean): number =>
    slopes.slice(1).reduce((mask, end, bit) => (holds(slopes[bit], end) ? mask | (1 << bit) : mask), 0);

  return OCTANTS.map(([depthX, depthY, columnX, columnY], octant) =>
    places.map(([depth, column]) => ({
      dx: (depth * depthX + column * columnX) | 0,
      dy: (depth * depthY + column * columnY) | 0,
      cover: wedgesWhere((start, end) => start >= edgeSlope(depth, column - 1) && end <= edgeSlope(depth, column)),
      centre: wedgesWhere((start, end) => start <= column / depth && column / depth <= end),
      belongs: column !== (octant % 2 === 0 ? depth : 0),
    })),
  );
}
