import type { Estimate } from "../stats/intervals.js";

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

interface Traits {
  readonly isRate: boolean;
}

/** A double holds few more digits than these add. */
const MOST_EXTRA_DIGITS = 12;

function digits(value: number, { factor, symbol }: Unit, extra: number): string {
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const scaled = value * factor;
  const size = Math.abs(scaled);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return scaled.toExponential((size < 1 ? 1 : 2) + extra);
  if (size > 0 && size < (symbol === "" ? 0.01 : 0.05)) return scaled.toPrecision(2 + extra);
  const decimals = (size >= 10_000 ? 0 : symbol === "" && size < 100 ? 2 : 1) + extra;
  const text = scaled.toFixed(decimals);
  // Only what is all may read as 100%.
  if (symbol === "%" && size < 100 && Math.abs(Number(text)) === 100 && extra < MOST_EXTRA_DIGITS)
    return digits(value, { factor, symbol }, extra + 1);
  return size < 10_000 ? text : text.replace(/\d+/, (whole) => formatCount(Number(whole)));
}

/** Writes figures with the fewest digits at which those of `apart` that differ also read differently. */
function digitsApart(unit: Unit, apart: readonly number[]): (value: number) => string {
  // What differs only by rounding would bring out every digit for nothing.
  const values = [...new Set(apart.map((value) => Number(value.toPrecision(14))))];
  let extra = 0;
  const write = (value: number): string => digits(value, unit, extra);
  while (extra < MOST_EXTRA_DIGITS && new Set(values.map(write)).size < values.length) extra++;
  return write;
}

/** As `formatValue`, for a sentence that sets the figures of `apart` against each other. */
export function formatterFor(metric: string, traits: Traits, apart: readonly number[]): (value: number) => string {
  const unit = unitOf(metric, traits);
  const write = digitsApart(unit, apart);
  return (value) => write(value) + (Number.isFinite(value) ? unit.symbol : "");
}

export function formatValue(metric: string, traits: Traits, value: number): string {
  return formatterFor(metric, traits, [])(value);
}

/** `beside` are other figures of the same sentence, which an end must not be mistaken for. */
export function formatInterval(metric: string, summary: Estimate & Traits, beside: readonly number[] = []): string {
  const { low, high } = summary;
  const write = formatterFor(metric, summary, [low, high, ...beside]);
  return `${write(low)} to ${write(high)}`;
}

export function formatEstimate(metric: string, summary: Estimate & Traits, beside: readonly number[] = []): string {
  const write = formatterFor(metric, summary, [summary.low, summary.high, ...beside]);
  return `${write(summary.mean)} (${formatInterval(metric, summary, beside)})`;
}

/** With signs, and in points where the metric is in percent. */
export function formatDifference(metric: string, traits: Traits, { mean, low, high }: Estimate): string {
  const unit = unitOf(metric, traits);
  const write = digitsApart(unit, [low, high]);
  const signed = (value: number): string => (value > 0 ? "+" : "") + write(value);
  return `${signed(mean)}${unit.symbol === "%" ? " points" : unit.symbol} (${signed(low)} to ${signed(high)})`;
}

/** The size of a difference: in points where the metric is in percent. */
export function formatAmount(metric: string, traits: Traits, amount: number): string {
  return formatValue(metric, traits, amount).replace("%", " points");
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

export function directionOf({ low, high }: Estimate): "higher" | "lower" | "unclear" {
  return low > 0 ? "higher" : high < 0 ? "lower" : "unclear";
}

/** Minutes and seconds, such as 4:07.5. */
export function formatClock(ms: number): string {
  const tenths = Math.floor(ms / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** `many` is for words that take more than an s: `formatCounted(2, "flaw was", "flaws were")`. */
export function formatCounted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Such as "1 matters, 2 are unclear and 3 are inert". What counts 0 is left out. */
export function formatTally(counts: readonly (readonly [count: number, one: string, many: string])[]): string {
  const parts = counts.filter(([count]) => count > 0).map((each) => formatCounted(...each));
  return [parts.slice(0, -1).join(", "), ...parts.slice(-1)].filter(Boolean).join(" and ");
}

/** A knob's value without the tail of a third: 1.667. JSON and CSV have it exactly. */
export function formatKnob(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatKnob).join(", ")}]`;
  if (typeof value === "object") return JSON.stringify(value);
  return typeof value === "number" && !Number.isInteger(value) ? String(Number(value.toPrecision(4))) : String(value);
}
