import { computeLightMap, type GameMap, type GameState, type Position } from "../../index.js";

/** Light is sampled in the first runs only: a whole light map is costly, and its mean settles early. */
export const LIGHT_SAMPLED_RUNS = 50;
const LIGHT_SAMPLE_MS = 5000;
const MOST_CELLS_A_SIDE = 256;

/** Where the map is lit and where players die. The lists go row by row, in square cells of `cellTiles` tiles a side. */
export interface HeatMap {
  readonly width: number;
  readonly height: number;
  /** This is 1, unless the map is more than 256 tiles a side. */
  readonly cellTiles: number;
  /**
   * Each cell's mean brightness, 0 to 255, sampled every 5 s of the first 50 runs. Walls count only in a cell that has
   * nothing else.
   */
  readonly light: readonly number[];
  /** The deaths in each cell, over all runs. */
  readonly deaths: readonly number[];
  /**
   * Present if a ruleset left the scenario's map: how many runs did, and the deaths on other floors, which `deaths`
   * omits.
   */
  readonly otherFloors?: { readonly runs: number; readonly deaths: number };
}

/** The sums are whole numbers, so that they come out the same however the runs were split among workers. */
export interface LightSums {
  samples: number;
  readonly totals: number[];
}

type Cells = Pick<HeatMap, "width" | "height" | "cellTiles">;

export function cellsOf(map: GameMap): Cells {
  const cellTiles = Math.ceil(Math.max(map.width, map.height) / MOST_CELLS_A_SIDE);
  return { width: Math.ceil(map.width / cellTiles), height: Math.ceil(map.height / cellTiles), cellTiles };
}

export function zeroPerCell({ width, height }: Cells): number[] {
  return new Array(width * height).fill(0);
}

export function cellUnder({ width, cellTiles }: Cells, { x, y }: Position): number {
  return Math.floor(Math.round(y) / cellTiles) * width + Math.floor(Math.round(x) / cellTiles);
}

/** Returns an observer for the states of one run, which adds a sample of the light to `sums` whenever one is due. */
export function lightSampler({ width, height, cellTiles }: Cells, sums: LightSums): (state: GameState) => void {
  let dueMs = 0;
  return (state) => {
    if (state.timeMs < dueMs) return;
    dueMs = state.timeMs + LIGHT_SAMPLE_MS;
    const { brightness } = computeLightMap(state);
    sums.samples++;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        sums.totals[y * width + x] += cellLight(state.map as GameMap, brightness, { x, y }, cellTiles);
    }
  };
}

/** Walls are left out, since in a maze they would darken every corridor. */
function cellLight(
  { width, height, rows }: GameMap,
  brightness: ArrayLike<number>,
  cell: Position,
  side: number,
): number {
  const [left, top] = [cell.x * side, cell.y * side];
  let [total, open] = [0, 0];
  for (let y = top; y < Math.min(height, top + side); y++) {
    for (let x = left; x < Math.min(width, left + side); x++) {
      if (rows[y][x] === "#") continue;
      total += brightness[y * width + x];
      open++;
    }
  }
  return open === 0 ? brightness[top * width + left] : Math.round(total / open);
}

export function addLightSums(sums: LightSums, more: LightSums): void {
  sums.samples += more.samples;
  for (const [cell, total] of more.totals.entries()) sums.totals[cell] += total;
}

export function meanLight({ samples, totals }: LightSums): number[] {
  return totals.map((total) => Math.round(total / Math.max(1, samples)));
}
