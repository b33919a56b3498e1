// What the report hands to the script in its page: figures already in the units shown, and nothing of the game.

/** An end that the runs do not bound is `null`. */
export interface Band {
  readonly mean: number;
  readonly low: number | null;
  readonly high: number | null;
}

export interface Histogram {
  readonly type: "histogram";
  readonly unit: string;
  readonly mean: number;
  /** `share` is in percent of the runs. */
  readonly bars: readonly { readonly from: number; readonly to: number; readonly share: number }[];
}

export interface CurvePoint extends Band {
  /** Its place among the series, whose names need not differ. */
  readonly series: number;
  readonly x: number;
}

export interface Curves {
  readonly type: "curves";
  readonly xLabel: string;
  readonly unit: string;
  readonly seriesCount: number;
  readonly points: readonly CurvePoint[];
  /** The values of x that deserve a label, in order. */
  readonly stops?: readonly number[];
  /** Whether the stops stand at equal distances, whatever their values. */
  readonly evenly?: boolean;
  /** Whether a value holds until the next point, as survival does. */
  readonly stepped?: boolean;
  readonly target?: number;
  readonly isSmall?: boolean;
}

/** Named rows, each with an interval for some of the series. */
export interface Intervals {
  readonly type: "intervals";
  readonly unit: string;
  readonly seriesCount: number;
  readonly rows: readonly { readonly name: string; readonly bands: readonly (Band & { readonly series: number })[] }[];
  /** Whether they are differences, to be read against 0. */
  readonly aroundZero?: boolean;
  /** Whether each mean is also drawn as a bar from 0. */
  readonly hasBars?: boolean;
}

export interface Legend {
  readonly type: "legend";
  readonly title?: string;
  readonly names: readonly string[];
}

export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** Stands in a plan's rows for a square of several tiles, of which some are wall. */
export const PARTLY_WALL = "%";

/** Every place and size is in tiles. */
export interface FloorPlan {
  readonly type: "floorPlan";
  /** As in a map's rows, but with one character for each square of `squareTiles` a side. */
  readonly rows: readonly string[];
  readonly squareTiles: number;
  /** `light` and `deaths` are row by row, in cells of `cellTiles` a side. */
  readonly cellTiles: number;
  readonly cellsAcross: number;
  readonly light: readonly number[];
  readonly deaths: readonly number[];
  readonly starts: readonly Spot[];
  readonly exits: readonly Spot[];
}

export type Chart = Histogram | Curves | Intervals | Legend | FloorPlan;
