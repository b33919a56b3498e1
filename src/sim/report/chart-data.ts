// The data that a report passes to the script in its page. Figures are already in the units that are shown, so the
// script needs to know nothing of games or metrics.

/** A mean with its interval. An unbounded end is `null`, since JSON has no infinity. */
export interface Band {
  readonly mean: number;
  readonly low: number | null;
  readonly high: number | null;
}

export function isUnbounded({ low, high }: Band): boolean {
  return low === null || high === null;
}

export interface Histogram {
  readonly type: "histogram";
  readonly unit: string;
  readonly mean: number;
  /** `share` is in percent of the runs. */
  readonly bars: readonly { readonly from: number; readonly to: number; readonly share: number }[];
}

export interface CurvePoint extends Band {
  /** The index of its series. A name would not do, since two series may share one. */
  readonly series: number;
  readonly x: number;
}

export interface Curves {
  readonly type: "curves";
  readonly xLabel: string;
  readonly unit: string;
  readonly seriesCount: number;
  readonly points: readonly CurvePoint[];
  /** The values of x to label, in rising order. */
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
  /** Whether the values are differences, in which case the chart has a line at 0. */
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

/** The symbol in a floor plan's rows for a square of several tiles, some of which are walls. */
export const PARTLY_WALL = "%";

/** All positions and sizes are in tiles. */
export interface FloorPlan {
  readonly type: "floorPlan";
  /** As in a map's rows, but with one character for each square of `squareTiles` a side. */
  readonly rows: readonly string[];
  readonly squareTiles: number;
  /** `light` and `deaths` have one entry for each square cell of this many tiles a side, row by row. */
  readonly cellTiles: number;
  readonly cellsAcross: number;
  readonly light: readonly number[];
  readonly deaths: readonly number[];
  readonly starts: readonly Spot[];
  readonly exits: readonly Spot[];
}

export type Chart = Histogram | Curves | Intervals | Legend | FloorPlan;
