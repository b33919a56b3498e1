import * as Plot from "@observablehq/plot";
import type { Histogram } from "../chart.js";
import { frame } from "./frame.js";
import { domainOf, type Ruler, roundTicks, type Tick, ticksAt, widened } from "./ticks.js";

const HEIGHT = 140;

export function drawHistogram({ bars, mean, unit }: Histogram, width: number): Element[] {
  const values = bars.map(({ from }) => from);
  const isExact = bars.every(({ from, to }) => from === to);
  const half = isExact ? halfWidth(values) : 0;
  const domain = domainOf(bars.flatMap(({ from, to }) => [from - half, to + half]));
  const ticksFor = (ruler: Ruler): Tick[] =>
    isExact && values.every(isCount) ? ticksAt(values, domain, unit, ruler) : roundTicks(domain, unit, ruler);
  const tallest = Math.max(...bars.map(({ share }) => share));
  const plot = Plot.plot({
    ...frame(width, HEIGHT, { domain, ticksFor }, { domain: widened([0, tallest]), unit: "%" }),
    marks: [
      Plot.rectY(bars, {
        x1: ({ from }) => from - half,
        x2: ({ to }) => to + half,
        y: "share",
        fill: "var(--series-0)",
        fillOpacity: 0.85,
        insetLeft: 0.5,
        insetRight: 0.5,
      }),
      Plot.ruleY([0]),
      Plot.ruleX([mean], { stroke: "var(--text)", strokeDasharray: "3 3" }),
    ],
  });
  return [plot];
}

/** Short enough to be a label as it is. */
function isCount(value: number): boolean {
  return Number.isInteger(value) && Math.abs(value) < 10_000;
}

/** Bars of single values are as wide as the values are close, within reason. */
function halfWidth(values: readonly number[]): number {
  const span = values[values.length - 1] - values[0];
  const narrowestGap = Math.min(...values.slice(1).map((value, index) => value - values[index]));
  return Math.min(span / 8, Math.max(span / 80, 0.45 * narrowestGap));
}
