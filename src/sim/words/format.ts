import type { Estimate } from "../stats/intervals.js";

// Formats figures for the terminal and for reports. JSON and CSV keep the plain numbers.

export interface MetricTraits {
  readonly isRate: boolean;
}

interface Unit {
  readonly factor: number;
  readonly symbol: "%" | " s" | "";
}

/** A rate or a share shows as a percentage, and a metric whose name ends in `Ms` in seconds. */
export function unitOf(metric: string, { isRate }: MetricTraits): Unit {
  if (isRate || metric === "shareInLight") return { factor: 100, symbol: "%" };
  return metric.endsWith("Ms") ? { factor: 0.001, symbol: " s" } : { factor: 1, symbol: "" };
}

/** A double has about 15 significant digits, so more extra digits than these would be noise. */
const MOST_EXTRA_DIGITS = 12;

function digits(value: number, { factor, symbol }: Unit, extra: number): string {
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const scaled = value * factor;
  const size = Math.abs(scaled);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return scaled.toExponential((size < 1 ? 1 : 2) + extra);
  if (size > 0 && size < (symbol === "" ? 0.01 : 0.05)) return scaled.toPrecision(2 + extra);
  const decimals = (size >= 10_000 ? 0 : symbol === "" && size < 100 ? 2 : 1) + extra;
  const text = scaled.toFixed(decimals);
  // A share that is just short of 100% gets more digits, so that it is not rounded up to 100%.
  if (symbol === "%" && size < 100 && Math.abs(Number(text)) === 100 && extra < MOST_EXTRA_DIGITS)
    return digits(value, { factor, symbol }, extra + 1);
  return size < 10_000 ? text : text.replace(/\d+/, (whole) => formatCount(Number(whole)));
}

/** A formatter with just enough digits for the different values in `apart` to look different. */
function digitsApart(unit: Unit, apart: readonly number[]): (value: number) => string {
  // Values that differ only by floating-point error count as equal, or they would call for every digit.
  const values = [...new Set(apart.map((value) => Number(value.toPrecision(14))))];
  let extra = 0;
  const write = (value: number): string => digits(value, unit, extra);
  while (extra < MOST_EXTRA_DIGITS && new Set(values.map(write)).size < values.length) extra++;
  return write;
}

/** Like `formatValue`, but with enough digits to tell the values in `apart` from each other. */
export function formatterFor(
  metric: string,
  traits: MetricTraits,
  apart: readonly number[],
): (value: number) => string {
  const unit = unitOf(metric, traits);
  const write = digitsApart(unit, apart);
  return (value) => write(value) + (Number.isFinite(value) ? unit.symbol : "");
}

export function formatValue(metric: string, traits: MetricTraits, value: number): string {
  return formatterFor(metric, traits, [])(value);
}

/** `beside` holds other figures of the same sentence. The ends get enough digits to look different from them. */
export function formatInterval(
  metric: string,
  summary: Estimate & MetricTraits,
  beside: readonly number[] = [],
): string {
  const { low, high } = summary;
  const write = formatterFor(metric, summary, [low, high, ...beside]);
  return `${write(low)} to ${write(high)}`;
}

export function formatEstimate(
  metric: string,
  summary: Estimate & MetricTraits,
  beside: readonly number[] = [],
): string {
  const write = formatterFor(metric, summary, [summary.low, summary.high, ...beside]);
  return `${write(summary.mean)} (${formatInterval(metric, summary, beside)})`;
}

/** A difference with its interval and signs. A difference of percentages is given in points. */
export function formatDifference(metric: string, traits: MetricTraits, { mean, low, high }: Estimate): string {
  const unit = unitOf(metric, traits);
  const write = digitsApart(unit, [low, high]);
  const signed = (value: number): string => (value > 0 ? "+" : "") + write(value);
  return `${signed(mean)}${unit.symbol === "%" ? " points" : unit.symbol} (${signed(low)} to ${signed(high)})`;
}

/** The size of a difference, without a sign. A difference of percentages is given in points. */
export function formatAmount(metric: string, traits: MetricTraits, amount: number): string {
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

/** A count with its noun. Give `many` if the plural is more than an added s: "flaw was", "flaws were". */
export function formatCounted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Joins counts, as in "1 matters, 2 are unclear and 3 are inert". A count of 0 is left out. */
export function formatTally(counts: readonly (readonly [count: number, one: string, many: string])[]): string {
  const parts = counts.filter(([count]) => count > 0).map((each) => formatCounted(...each));
  return [parts.slice(0, -1).join(", "), ...parts.slice(-1)].filter(Boolean).join(" and ");
}

/** A knob's value, with fractions rounded to four digits, such as 1.667. JSON and CSV have the exact value. */
export function formatKnob(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatKnob).join(", ")}]`;
  if (typeof value === "object") return JSON.stringify(value);
  return typeof value === "number" && !Number.isInteger(value) ? String(Number(value.toPrecision(4))) : String(value);
}
