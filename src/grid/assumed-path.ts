import { sameJson } from "../kernel/json.js";
import { type Grid, gridFor } from "./grid.js";
import { type KnownTerrain, largestMapOf } from "./known-terrain.js";
import { type Path, shortestPath } from "./path.js";
import type { Position } from "./position.js";
import { contains, enclose, grow, overlap, type Region, squareAround } from "./region.js";
import { TERRAIN } from "./terrain.js";
import { cheapestPath } from "./weighted.js";

/** How far a search looks past the known tiles and its two ends. One tile gets round any wall; the rest is for costs. */
const MARGIN_TILES = 16;

/** The grid of the last search on each terrain. Its tile (0, 0) is the corner of `region`. */
const grids = new WeakMap<KnownTerrain, { readonly region: Region; readonly grid: Grid }>();

/** The best path between two tiles if all that is unknown is floor. */
export function assumedPath(
  known: KnownTerrain,
  from: Position,
  to: Position,
  extraCost?: (tile: Position) => number,
): Path | null {
  const map = largestMapOf(known);
  if (!contains(map, from.x, from.y) || !contains(map, to.x, to.y)) return null;
  const ends = enclose(squareAround(from.x, from.y, 0), squareAround(to.x, to.y, 0));
  const region = overlap(grow(enclose(known, ends), MARGIN_TILES), map);
  const grid = gridOver(known, region);
  const onGrid = ({ x, y }: Position): Position => ({ x: x - region.x, y: y - region.y });
  const onMap = ({ x, y }: Position): Position => ({ x: x + region.x, y: y + region.y });
  const path = extraCost
    ? cheapestPath(
        () => grid,
        onGrid(from),
        onGrid(to),
        (tile) => extraCost(onMap(tile)),
      )
    : shortestPath(grid, onGrid(from), onGrid(to));
  return path && { tiles: path.tiles.map(onMap), cost: path.cost };
}

function gridOver(known: KnownTerrain, region: Region): Grid {
  const last = grids.get(known);
  if (last !== undefined && sameJson(last.region, region)) return last.grid;
  const { x, y, width, height } = region;
  const rows = Array.from({ length: height }, (_, down) => assumedRow(known, x, y + down, width));
  const grid = gridFor({ width, height, rows, markers: [], rooms: [] }, []);
  grids.set(known, { region, grid });
  return grid;
}

/** `width` tiles from (x, y) eastwards, which take in all that is known of that row. */
function assumedRow(known: KnownTerrain, x: number, y: number, width: number): string {
  const { symbol: floor } = TERRAIN.floor;
  const [left, symbols] = known.terrain[y - known.y] ?? [x, ""];
  return (floor.repeat(Math.max(0, left - x)) + symbols.replaceAll(" ", floor)).padEnd(width, floor);
}
