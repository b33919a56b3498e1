import * as Plot from "@observablehq/plot";
import type { Histogram } from "../chart-data.js";
import { axes } from "./axes.js";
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
    ...axes(width, HEIGHT, { domain, ticksFor }, { domain: widened([0, tallest]), unit: "%" }),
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

/** Whether a value is a whole number that is short enough to be its own label. */
function isCount(value: number): boolean {
  return Number.isInteger(value) && Math.abs(value) < 10_000;
}

/** Half the width of a bar for a single value. It follows the narrowest gap between the values, within limits. */
function halfWidth(values: readonly number[]): number {
  const span = values[values.length - 1] - values[0];
  const narrowestGap = Math.min(...values.slice(1).map((value, index) => value - values[index]));
  return Math.min(span / 8, Math.max(span / 80, 0.45 * narrowestGap));
}
