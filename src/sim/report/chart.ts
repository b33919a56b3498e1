// What the report hands to the script in its page: figures already in the units shown, and nothing of the game.

export interface Band {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

export interface Histogram {
  readonly type: "histogram";
  readonly unit: string;
  readonly mean: number;
  /** `share` is in percent of the runs. */
  readonly bars: readonly { readonly from: number; readonly to: number; readonly share: number }[];
}

export interface CurvePoint extends Band {
  readonly series: string;
  readonly x: number | string;
}

export interface Curves {
  readonly type: "curves";
  readonly xLabel: string;
  readonly unit: string;
  readonly points: readonly CurvePoint[];
  /** Whether a value holds until the next point, as survival does. */
  readonly stepped?: boolean;
  readonly target?: number;
  readonly height: number;
  readonly hasLegend: boolean;
}

export interface Differences {
  readonly type: "differences";
  readonly unit: string;
  readonly rows: readonly (Band & { readonly name: string })[];
}

export interface FloorPlan {
  readonly type: "floorPlan";
  /** One character a cell, as in a map's rows. */
  readonly rows: readonly string[];
  readonly light: readonly number[];
  readonly deaths: readonly number[];
  readonly signs: readonly { readonly label: string; readonly x: number; readonly y: number }[];
}

export type Chart = Histogram | Curves | Differences | FloorPlan;
