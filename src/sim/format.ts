import type { Estimate } from "./stats/intervals.js";

// Figures for people, in the terminal and in the report. JSON and CSV keep the plain numbers.

export interface Unit {
  readonly factor: number;
  readonly symbol: "%" | " s" | "";
}

/** A rate or a share shows as a percentage, and a metric whose name ends in `Ms` in seconds. */
export function unitOf(metric: string, { isRate }: { readonly isRate: boolean }): Unit {
  if (isRate || metric === "shareInLight") return { factor: 100, symbol: "%" };
  return metric.endsWith("Ms") ? { factor: 0.001, symbol: " s" } : { factor: 1, symbol: "" };
}

function digits(value: number, { factor, symbol }: Unit): string {
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const scaled = value * factor;
  const size = Math.abs(scaled);
  if (symbol === "" && size > 0 && size < 0.01) return scaled.toPrecision(2);
  return scaled.toFixed(symbol === "" && size < 100 ? 2 : 1);
}

export function formatValue(metric: string, traits: { readonly isRate: boolean }, value: number): string {
  const unit = unitOf(metric, traits);
  return digits(value, unit) + unit.symbol;
}

export function formatInterval(metric: string, summary: Estimate & { readonly isRate: boolean }): string {
  return `${formatValue(metric, summary, summary.low)} to ${formatValue(metric, summary, summary.high)}`;
}

export function formatEstimate(metric: string, summary: Estimate & { readonly isRate: boolean }): string {
  return `${formatValue(metric, summary, summary.mean)} (${formatInterval(metric, summary)})`;
}

/** With signs, and in points where the metric is in percent. */
export function formatDifference(
  metric: string,
  traits: { readonly isRate: boolean },
  { mean, low, high }: Estimate,
): string {
  const unit = unitOf(metric, traits);
  const signed = (value: number): string => (value > 0 ? "+" : "") + digits(value, unit);
  return `${signed(mean)}${unit.symbol === "%" ? " points" : unit.symbol} (${signed(low)} to ${signed(high)})`;
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

export function directionOf({ low, high }: Estimate): "higher" | "lower" | "unclear" {
  return low > 0 ? "higher" : high < 0 ? "lower" : "unclear";
}
