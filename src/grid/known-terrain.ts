import * as z from "zod/mini";
import { listOf } from "../kernel/collections.js";
import type { Fault } from "../kernel/errors.js";
import { limits } from "../kernel/limits.js";
import { wholeBetween } from "../kernel/scalars.js";
import type { Position } from "./position.js";
import { contains, type Region } from "./region.js";
import { TERRAIN, TERRAIN_OF_SYMBOL, type Terrain } from "./terrain.js";

/** The tiles of a map that someone has seen. Its rectangle is the smallest that holds them all. */
export interface KnownTerrain extends Region {
  /** For each row of the rectangle, the x of its first known tile, and the map's characters from there. A space is unknown. */
  readonly terrain: readonly (readonly [x: number, symbols: string])[];
  /** Absent until the map's east edge has been seen from beside it. */
  readonly mapWidth?: number;
  /** The same for its south edge. */
  readonly mapHeight?: number;
}

type Row = KnownTerrain["terrain"][number];

interface Tile {
  readonly position: Position;
  readonly terrain: Terrain;
}

const UNKNOWN = " ";
const BLANK_ROW: Row = Object.freeze([0, ""] as const);

export const NO_TERRAIN: KnownTerrain = { x: 0, y: 0, width: 0, height: 0, terrain: Object.freeze([]) };

const length = wholeBetween(0, limits.mapSideTiles);
const symbolsSchema = z
  .string()
  .check(z.regex(/^[#.,+'=_* ]*$/, "has a character that is not a space or one of #.,+'=_*."));

export const knownTerrainShape = {
  x: length,
  y: length,
  width: length,
  height: length,
  terrain: listOf(z.tuple([length, symbolsSchema]), limits.mapSideTiles),
  mapWidth: z.optional(length),
  mapHeight: z.optional(length),
};

/** The parts that do not fit the rectangle. */
export function* misfitsOf(known: KnownTerrain): Generator<Fault> {
  const { x, y, width, height, terrain } = known;
  const map = largestMapOf(known);
  if (x + width > map.width || y + height > map.height)
    yield { path: [], message: `its tiles reach past the edge of a ${map.width}×${map.height} map.` };
  if (terrain.length !== height)
    yield { path: ["terrain"], message: `got ${terrain.length} rows, and the height is ${height}.` };
  for (const [index, [left, symbols]] of terrain.entries()) {
    if (symbols !== "" && (left < x || left + symbols.length > x + width))
      yield { path: ["terrain", index], message: `reaches outside the columns ${x} to ${x + width - 1}.` };
  }
}

/** All that the map may cover. Every map starts at (0, 0). */
export function largestMapOf({ mapWidth, mapHeight }: KnownTerrain): Region {
  return { x: 0, y: 0, width: mapWidth ?? limits.mapSideTiles, height: mapHeight ?? limits.mapSideTiles };
}

export function knownTerrainAt(known: KnownTerrain, x: number, y: number): Terrain | null {
  if (!contains(known, x, y)) return null;
  const row = known.terrain[y - known.y];
  return TERRAIN_OF_SYMBOL.get(row[1].charAt(x - row[0])) ?? null;
}

/** The terrain to plan by: an unknown tile is floor, unless it is surely off the map. */
export function assumedTerrain(known: KnownTerrain): (x: number, y: number) => Terrain {
  const map = largestMapOf(known);
  return (x, y) => knownTerrainAt(known, x, y) ?? (contains(map, x, y) ? "floor" : "wall");
}

/** With the tiles, which come row by row, that are seen from the tile `eye`. The same object if nothing is new. */
export function withTiles(known: KnownTerrain, tiles: readonly Tile[], eye: Position): KnownTerrain {
  if (tiles.length === 0) return known;
  const changed = new Map<number, Row>();
  for (let first = 0, end = 0; first < tiles.length; first = end) {
    const { y } = tiles[first].position;
    const row = y < known.y || y >= known.y + known.height ? BLANK_ROW : known.terrain[y - known.y];
    let isNew = false;
    for (; end < tiles.length && tiles[end].position.y === y; end++)
      isNew ||= row[1].charAt(tiles[end].position.x - row[0]) !== TERRAIN[tiles[end].terrain].symbol;
    if (isNew) changed.set(y, rowWith(row, tiles, first, end));
  }
  const { x, y, width, height, terrain } = changed.size === 0 ? known : withRows(known, changed);
  // The tiles beside an eye are always seen, so where they are missing the map ends.
  const mapWidth = eye.x + 1 === x + width || known.mapWidth === x + width ? x + width : undefined;
  const mapHeight = eye.y + 1 === y + height || known.mapHeight === y + height ? y + height : undefined;
  if (changed.size === 0 && mapWidth === known.mapWidth && mapHeight === known.mapHeight) return known;
  return { x, y, width, height, terrain, mapWidth, mapHeight };
}

/** The row with `tiles` from `first` up to, but not including, `end`. */
function rowWith([oldLeft, oldSymbols]: Row, tiles: readonly Tile[], first: number, end: number): Row {
  const start = tiles[first].position.x;
  let next = start;
  let stretch = "";
  for (let index = first; index < end; index++, next++) {
    const { position, terrain } = tiles[index];
    for (; next < position.x; next++) stretch += oldSymbols.charAt(next - oldLeft) || UNKNOWN;
    stretch += TERRAIN[terrain].symbol;
  }
  if (oldSymbols === "") return Object.freeze([start, stretch] as const);
  const left = Math.min(oldLeft, start);
  const padded = UNKNOWN.repeat(oldLeft - left) + oldSymbols;
  const before = padded.slice(0, start - left).padEnd(start - left, UNKNOWN);
  return Object.freeze([left, before + stretch + padded.slice(next - left)] as const);
}

function withRows(known: KnownTerrain, changed: ReadonlyMap<number, Row>): KnownTerrain {
  const isFirst = known.height === 0;
  let [left, top] = isFirst ? [limits.mapSideTiles, limits.mapSideTiles] : [known.x, known.y];
  let right = known.x + known.width;
  for (const [y, [x, symbols]] of changed) {
    left = Math.min(left, x);
    right = Math.max(right, x + symbols.length);
    top = Math.min(top, y);
  }
  // Spreading is the one way in which V8 copies a frozen list quickly.
  const kept = [...known.terrain];
  const terrain = isFirst || top === known.y ? kept : new Array<Row>(known.y - top).fill(BLANK_ROW).concat(kept);
  for (const [y, row] of changed) {
    while (terrain.length < y - top) terrain.push(BLANK_ROW);
    terrain[y - top] = row;
  }
  return { x: left, y: top, width: right - left, height: terrain.length, terrain: Object.freeze(terrain) };
}
