import * as Plot from "@observablehq/plot";
import type { Curves, Differences, Histogram } from "../chart.js";

const FLAME = "#ffb454";
const TEXT = "#ece7dd";
const FAINT = "#a39fb0";
/** Okabe and Ito's hues, which colour-blind readers can tell apart, lightened for a dark page. */
const SERIES = [FLAME, "#6cc3f5", "#4fd1a5", "#e58fc2", "#f0e442", "#ff7a45", "#9d9cff", "#d8d8d8"];

const style = { color: FAINT, fontSize: "12px", overflow: "visible" };
const withUnit = (unit: string) => (value: number) =>
  `${Number(value.toPrecision(6)).toLocaleString("en-US", { maximumFractionDigits: 6 })}${unit}`;

export function drawHistogram({ bars, mean, unit }: Histogram, width: number): Element {
  const values = bars.map(({ from }) => from);
  const isExact = bars.every(({ from, to }) => from === to);
  const gaps = values.slice(1).map((value, index) => value - values[index]);
  const span = values[values.length - 1] - values[0];
  // Bars of single values are as wide as the values are close, within reason.
  const half = !isExact
    ? 0
    : gaps.length === 0
      ? 0.25
      : Math.min(span / 8, Math.max(span / 80, 0.45 * Math.min(...gaps)));
  const isFew = isExact && bars.length <= 6 && gaps.every((gap) => gap >= span / 6);
  return Plot.plot({
    width,
    height: 150,
    marginTop: 12,
    marginLeft: 40,
    marginRight: 12,
    style,
    x: {
      label: null,
      ticks: isFew ? values : 3,
      tickFormat: (value: number) =>
        withUnit(unit)(isFew && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value),
      ...(span === 0 && { domain: [mean - 1, mean + 1] }),
    },
    y: { label: null, ticks: 3, tickFormat: withUnit("%"), tickSize: 0, grid: true },
    marks: [
      Plot.rectY(bars, {
        x1: (bar) => bar.from - half,
        x2: (bar) => bar.to + half,
        y: "share",
        fill: FLAME,
        fillOpacity: 0.85,
        insetLeft: 0.5,
        insetRight: 0.5,
      }),
      Plot.ruleY([0]),
      Plot.ruleX([mean], { stroke: TEXT, strokeDasharray: "3 3" }),
    ],
  });
}

export function drawCurves(
  { points, xLabel, unit, stepped, target, height, hasLegend }: Curves,
  width: number,
): Element[] {
  const names = [...new Set(points.map(({ series }) => series))];
  const xs = [...new Set(points.map(({ x }) => x))];
  const isOrdinal = typeof xs[0] === "string";
  const curve = stepped ? "step-after" : "linear";
  const ordered = isOrdinal ? points : points.toSorted((a, b) => Number(a.x) - Number(b.x));
  const label = withUnit(unit);
  const plot = Plot.plot({
    width,
    height,
    marginTop: 12,
    marginLeft: 52,
    marginBottom: 42,
    style,
    x: {
      label: xLabel,
      labelAnchor: "center",
      labelArrow: "none",
      ...(isOrdinal
        ? { type: "point", domain: xs }
        : {
            ticks: !stepped && target === undefined && xs.length <= width / 50 ? xs : width / 90,
            tickFormat: withUnit(""),
          }),
    },
    y: {
      label: null,
      ticks: height / 55,
      tickFormat: label,
      tickSize: 0,
      grid: true,
      nice: true,
      ...(stepped && { domain: [0, 100] }),
    },
    color: { domain: names, range: SERIES },
    marks: [
      isOrdinal || xs.length === 1
        ? Plot.ruleX(ordered, { x: "x", y1: "low", y2: "high", stroke: "series", strokeWidth: 10, strokeOpacity: 0.3 })
        : [
            Plot.areaY(ordered, {
              x: "x",
              y1: "low",
              y2: "high",
              z: "series",
              fill: "series",
              fillOpacity: 0.16,
              curve,
            }),
            Plot.lineY(ordered, { x: "x", y: "mean", stroke: "series", strokeWidth: 2, curve }),
          ],
      !stepped
        ? Plot.dot(ordered, {
            x: "x",
            y: "mean",
            fill: "series",
            r: 3.5,
            title: (point) => `${point.x}: ${label(point.mean)}`,
          })
        : null,
      target === undefined ? null : Plot.ruleY([target], { stroke: TEXT, strokeDasharray: "4 4" }),
    ],
  });
  return hasLegend && names.length > 1 ? [legend(names), plot] : [plot];
}

function legend(names: readonly string[]): Element {
  const list = document.createElement("div");
  list.className = "legend";
  for (const [index, name] of names.entries()) {
    const entry = list.appendChild(document.createElement("span"));
    entry.appendChild(document.createElement("i")).style.background = SERIES[index % SERIES.length];
    entry.append(name);
  }
  return list;
}

export function drawDifferences({ rows, unit }: Differences, width: number): Element {
  const reach = Math.max(...rows.flatMap(({ low, high }) => [Math.abs(low), Math.abs(high)])) || 1;
  const y = (_: unknown, index: number): number => index;
  // The baseline has the first colour in the survival chart, so each variant has the same one in both.
  const color = (_: unknown, index: number): string => SERIES[(index + 1) % SERIES.length];
  return Plot.plot({
    width,
    height: 40 + 40 * rows.length,
    marginTop: 8,
    marginLeft: 16,
    marginRight: 16,
    style,
    x: { label: null, domain: [-reach, reach], nice: true, ticks: 4, tickFormat: withUnit(unit), grid: true },
    y: { axis: null, domain: [rows.length - 0.6, -0.7] },
    color: { type: "identity" },
    marks: [
      Plot.ruleX([0], { stroke: TEXT }),
      Plot.ruleY(rows, { y, x1: "low", x2: "high", stroke: color, strokeWidth: 4, strokeLinecap: "round" }),
      Plot.dot(rows, { y, x: "mean", fill: color, r: 5 }),
      Plot.text(rows, {
        y,
        text: "name",
        frameAnchor: "left",
        dy: -14,
        fill: color,
        stroke: "#1b1a24",
        lineWidth: width / 14,
        textOverflow: "ellipsis-start",
      }),
    ],
  });
}
