import * as Plot from "@observablehq/plot";
import { nameElement } from "../../pages/dom.js";
import { type CurvePoint, type Curves, isUnbounded } from "../chart-data.js";
import { axes, type XAxis } from "./axes.js";
import { colorOf, DOTTED, meanMarks } from "./series.js";
import { type Domain, domainOf, labelled, roughly, roundTicks, thinned, ticksAt, widened } from "./ticks.js";

/** Marks that are closer together than this would hide their line. */
const PIXELS_A_MARK = 9;

export function drawCurves(chart: Curves, width: number): Element[] {
  const { xLabel, unit, seriesCount, stops = [], evenly, stepped, target, isSmall } = chart;
  const points = chart.points
    .map((point) => (evenly ? { ...point, x: stops.indexOf(point.x) } : point))
    .sort((a, b) => a.x - b.x);
  const domain: Domain = stepped
    ? [0, 100]
    : widened(domainOf([target, ...points.flatMap(({ mean, low, high }) => [mean, low, high])]));
  const lines = Array.from({ length: seriesCount }, (_, place) => points.filter(({ series }) => series === place));
  const marked = stepped
    ? lines.map((line) => line[line.length - 1])
    : points.filter((point) => isUnbounded(point) || stops.length * PIXELS_A_MARK < width);
  const height = isSmall ? 150 : Math.round(Math.min(320, Math.max(220, 0.38 * width)));
  const plot = Plot.plot({
    ...axes(width, height, xAxisOf(chart, domainOf(points.map(({ x }) => x))), { domain, unit }),
    marks: [
      lines.map((line) => intervalMarks(line, chart, domain)),
      lines.map((line, series) =>
        Plot.lineY(line, {
          x: "x",
          y: "mean",
          stroke: colorOf(series, seriesCount),
          strokeWidth: line.some(isUnbounded) ? 1 : 2,
          curve: stepped ? "step-after" : "linear",
        }),
      ),
      target === undefined
        ? null
        : Plot.ruleY([target], { stroke: "var(--text)", strokeDasharray: "5 4", ariaDescription: "target" }),
      meanMarks(marked, seriesCount, {
        x: "x",
        y: "mean",
        r: isSmall ? 2.75 : 3.5,
        title: ({ mean }) => roughly(mean, unit),
      }),
    ],
  });
  return [plot, nameElement("axis-title", xLabel)];
}

function xAxisOf({ stops, evenly, stepped, points }: Curves, domain: Domain): XAxis {
  if (stops === undefined) {
    const leastStep = !stepped && points.every(({ x }) => Number.isInteger(x)) ? 1 : 0;
    return { domain, ticksFor: (ruler) => roundTicks(domain, "", ruler, leastStep) };
  }
  if (!evenly) return { domain, ticksFor: (ruler) => ticksAt(stops, domain, "", ruler) };
  // Evenly spaced stops may differ by many powers of ten, so each label chooses its own notation.
  const ticks = stops.map((stop, place) => ({ value: place, label: labelled([stop], "")[0].label }));
  return { domain, ticksFor: (ruler) => thinned(ticks, domain, ruler) };
}

/** Neighbouring points with bounded intervals are joined by a band. A point without such a neighbour gets a bar. */
function intervalMarks(line: readonly CurvePoint[], { seriesCount, stepped }: Curves, domain: Domain): Plot.Markish {
  const color = colorOf(line[0].series, seriesCount);
  const isBounded = (index: number): boolean => index in line && !isUnbounded(line[index]);
  const alone = line.filter((_, index) => isBounded(index) && !isBounded(index - 1) && !isBounded(index + 1));
  const ends = { x: "x", y1: "low", y2: "high" };
  return [
    line.length > 1
      ? Plot.areaY(line, {
          ...ends,
          fill: color,
          // Overlapping bands add up, so each is fainter when there are many.
          fillOpacity: Math.min(0.18, 0.6 / seriesCount),
          curve: stepped ? "step-after" : "linear",
        })
      : null,
    Plot.ruleX(alone, { ...ends, stroke: color, strokeWidth: 3, strokeOpacity: 0.7 }),
    Plot.ruleX(line.filter(isUnbounded), {
      x: "x",
      y1: ({ low }) => low ?? domain[0],
      y2: ({ high }) => high ?? domain[1],
      stroke: color,
      ...DOTTED,
    }),
  ];
}
