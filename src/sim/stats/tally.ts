import { type Estimate, pairedRateInterval, rateInterval, USUAL_ALPHA } from "./intervals.js";
import {
  addToMoments,
  emptyMoments,
  estimateConstant,
  estimateMean,
  hasSpread,
  type Limits,
  type Moments,
  meanOf,
  NO_LIMITS,
} from "./mean.js";
import {
  addToSketch,
  emptySketch,
  type HistogramBar,
  histogramOf,
  type Quantiles,
  quantilesOf,
  type Sketch,
} from "./sketch.js";

/** A run's value, and the seed that plays it again. */
export interface ExtremeRun {
  readonly value: number;
  readonly seed: string;
}

/** One metric over many runs. */
export interface MetricSummary extends Estimate {
  /**
   * Whether the metric is a rate. A rate lies between 0 and 1, so its interval is sound even if every run gave the same
   * value.
   */
  readonly isRate: boolean;
  readonly quantiles: Quantiles;
  readonly min: ExtremeRun;
  readonly max: ExtremeRun;
  readonly histogram: readonly HistogramBar[];
}

/** What is known of a metric before any run. */
export interface Traits extends Limits {
  readonly isRate?: boolean;
}

/** One metric's runs so far, and their differences from a baseline on the same seeds. Its size is bounded. */
export interface Tally {
  readonly traits: Traits;
  readonly baselineLimits: Limits;
  readonly moments: Moments;
  readonly sketch: Sketch;
  readonly differences: Moments;
  gains: number;
  losses: number;
  onlyBooleans: boolean;
  min: ExtremeRun;
  max: ExtremeRun;
}

export function emptyTally(traits: Traits = NO_LIMITS, baselineLimits: Limits = traits): Tally {
  return {
    traits,
    baselineLimits,
    moments: emptyMoments(),
    sketch: emptySketch(),
    differences: emptyMoments(),
    gains: 0,
    losses: 0,
    onlyBooleans: true,
    min: { value: Number.POSITIVE_INFINITY, seed: "" },
    max: { value: Number.NEGATIVE_INFINITY, seed: "" },
  };
}

export function addToTally(tally: Tally, seed: string, given: number | boolean, baseline: number | boolean): void {
  const value = Number(given);
  const difference = value - Number(baseline);
  addToMoments(tally.moments, value);
  addToSketch(tally.sketch, value);
  addToMoments(tally.differences, difference);
  if (difference > 0) tally.gains += difference;
  else tally.losses -= difference;
  tally.onlyBooleans &&= typeof given === "boolean" && typeof baseline === "boolean";
  if (value < tally.min.value) tally.min = { value, seed };
  if (value > tally.max.value) tally.max = { value, seed };
}

export function isRate({ traits, onlyBooleans }: Tally): boolean {
  return traits.isRate ?? onlyBooleans;
}

export function estimateOf(tally: Tally): Estimate {
  return estimateAt(tally, USUAL_ALPHA);
}

export function differenceOf(tally: Tally): Estimate {
  return differenceAt(tally, USUAL_ALPHA);
}

export function estimateAt(tally: Tally, alpha: number): Estimate {
  const { moments, traits } = tally;
  if (isRate(tally)) return rateInterval(meanOf(moments), moments.count, alpha);
  const estimate = hasSpread(moments.least, moments.most) ? estimateMean : estimateConstant;
  const { mean, low, high } = estimate(moments, traits, alpha);
  return { mean, low: Math.max(traits.least, low), high: Math.min(traits.most, high) };
}

export function differenceAt(tally: Tally, alpha: number): Estimate {
  const { gains, losses, differences, moments, traits, baselineLimits } = tally;
  if (isRate(tally)) return pairedRateInterval(gains, losses, differences.count, alpha);
  const limits = {
    least: traits.least - baselineLimits.most,
    most: traits.most - baselineLimits.least,
    // A run that the change did affect would differ by about as much as runs differ from each other.
    assumedDeviation: hasSpread(moments.least, moments.most)
      ? moments.most - moments.least
      : Math.max(traits.assumedDeviation, baselineLimits.assumedDeviation),
  };
  const size = Math.max(-moments.least, moments.most, -differences.least, differences.most);
  const estimate = hasSpread(differences.least, differences.most, size) ? estimateMean : estimateConstant;
  return estimate(differences, limits, alpha);
}

export function summarize(tally: Tally): MetricSummary {
  const { sketch, min, max } = tally;
  return {
    ...estimateOf(tally),
    isRate: isRate(tally),
    quantiles: quantilesOf(sketch, min.value),
    min,
    max,
    histogram: histogramOf(sketch),
  };
}
