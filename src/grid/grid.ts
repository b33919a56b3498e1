import type { GameMap } from "./map.js";
import { type Position, tileNumber } from "./position.js";
import { GLOWING, PASSABLE, TERRAIN, TERRAINS, type Terrain } from "./terrain.js";

/** A tile whose terrain is no longer what the map shows. */
export interface TerrainChange {
  readonly x: number;
  readonly y: number;
  readonly terrain: Terrain;
}

/**
 * A map compiled to one byte of traits a tile. A ring of wall surrounds it, so a search that stops at walls needs
 * no bounds checks.
 */
export interface Grid {
  readonly map: GameMap;
  readonly cells: Uint8Array;
  readonly stride: number;
  changes: readonly TerrainChange[];
  glowingTiles: number;
  /**
   * A version number for which tiles are passable, unique among all grids.
   * A cached search is valid while it stays the same.
   */
  layout: number;
}

const TRAITS_OF_CHARACTER = new Uint8Array(128);
for (const terrain of TERRAINS) TRAITS_OF_CHARACTER[TERRAIN[terrain].symbol.charCodeAt(0)] = TERRAIN[terrain].traits;

const grids = new WeakMap<GameMap, Grid>();
let layoutsSeen = 0;

/**
 * The grid of `map` with `changes` applied. Each map has one grid, patched to fit whoever asks, so a door costs the
 * same on any size of map. Do not hold it across a call to a host's code, which may ask for another state's.
 */
export function gridFor(map: GameMap, changes: readonly TerrainChange[]): Grid {
  let grid = grids.get(map);
  if (grid === undefined) {
    grid = compile(map);
    grids.set(map, grid);
  }
  if (grid.changes !== changes) patch(grid, changes);
  return grid;
}

/**
 * Makes one change to the terrain. `edit` puts it into the list of changes, and this puts it into the grid. `gridFor`
 * alone would miss an edit in place, since it compares lists by identity.
 */
export function editGrid(
  map: GameMap,
  changes: readonly TerrainChange[],
  { x, y, terrain }: TerrainChange,
  edit: () => readonly TerrainChange[],
): void {
  const grid = gridFor(map, changes);
  grid.changes = edit();
  write(grid, x, y, TERRAIN[terrain].traits);
}

export function cellOf(grid: Grid, x: number, y: number): number {
  return (y + 1) * grid.stride + x + 1;
}

export function isInside(grid: Grid, x: number, y: number): boolean {
  return x >= 0 && y >= 0 && x < grid.map.width && y < grid.map.height;
}

/** Whether the tile has any of `traits`. Outside the map is wall, which has none. */
export function tileIs(grid: Grid, x: number, y: number, traits: number): boolean {
  return isInside(grid, x, y) && (grid.cells[cellOf(grid, x, y)] & traits) !== 0;
}

export function positionIs(grid: Grid, position: Position, traits: number): boolean {
  return tileIs(grid, tileNumber(position.x), tileNumber(position.y), traits);
}

export function drawnTraits(map: GameMap, x: number, y: number): number {
  return TRAITS_OF_CHARACTER[map.rows[y].charCodeAt(x)];
}

function compile(map: GameMap): Grid {
  const stride = map.width + 2;
  const cells = new Uint8Array(stride * (map.height + 2));
  const grid: Grid = { map, cells, stride, changes: [], glowingTiles: 0, layout: ++layoutsSeen };
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) {
      const traits = drawnTraits(map, x, y);
      cells[cellOf(grid, x, y)] = traits;
      if (traits & GLOWING) grid.glowingTiles++;
    }
  }
  return grid;
}

function patch(grid: Grid, changes: readonly TerrainChange[]): void {
  // Related states share the start of the list, so only the ends differ.
  let shared = 0;
  while (shared < changes.length && changes[shared] === grid.changes[shared]) shared++;
  for (const { x, y } of grid.changes.slice(shared)) {
    // A draft's list may hold tombstones, which lie outside the map.
    if (isInside(grid, x, y)) write(grid, x, y, drawnTraits(grid.map, x, y));
  }
  for (const { x, y, terrain } of changes.slice(shared)) write(grid, x, y, TERRAIN[terrain].traits);
  grid.changes = changes;
}

function write(grid: Grid, x: number, y: number, traits: number): void {
  const cell = cellOf(grid, x, y);
  const flipped = grid.cells[cell] ^ traits;
  if (flipped & PASSABLE) grid.layout = ++layoutsSeen;
  if (flipped & GLOWING) grid.glowingTiles += traits & GLOWING ? 1 : -1;
  grid.cells[cell] = traits;
}
