import * as Plot from "@observablehq/plot";
import { element, nameElement } from "../../pages/dom.js";
import { type Band, isUnbounded, type Legend } from "../chart-data.js";

// Series differ in colour, and also in the shape of their marks, for grey print and for colour-blind readers.

/** The style sheet has this many colours, in a shade for the screen and one for paper. */
const NAMED_COLORS = 8;
const SHAPES: readonly Plot.SymbolName[] = ["circle", "square", "triangle", "diamond", "star", "cross", "wye"];

/** With more series than named colours, the hues are spread from violet to red, so that neighbours look related. */
export function colorOf(series: number, seriesCount: number): string {
  if (seriesCount <= NAMED_COLORS) return `var(--series-${series})`;
  const hue = 320 - (300 * series) / (seriesCount - 1);
  return `oklch(var(--${series % 2 === 0 ? "lighter" : "darker"}) 0.15 ${hue.toFixed(2)})`;
}

export const DOTTED = { strokeWidth: 1.5, strokeDasharray: "1 4", strokeLinecap: "round" } as const;

/** A mark for each mean, which is hollow if the interval is unbounded. */
export function meanMarks(
  bands: readonly (Band & { readonly series: number })[],
  seriesCount: number,
  options: Plot.DotOptions,
): Plot.Markish {
  return Plot.dot(bands, {
    r: 3.5,
    symbol: ({ series }: { series: number }) => SHAPES[series % SHAPES.length],
    stroke: ({ series }) => colorOf(series, seriesCount),
    fill: (band) => (isUnbounded(band) ? "var(--panel)" : colorOf(band.series, seriesCount)),
    strokeWidth: 1.2,
    ...options,
  });
}

/** The swatches are SVG, since a printer leaves out CSS backgrounds. */
export function drawLegend({ title, names }: Legend): Element[] {
  const entries = names.map((name, series) => {
    const swatch = Plot.plot({
      width: 26,
      height: 14,
      margin: 0,
      axis: null,
      x: { domain: [-1, 1] },
      y: { domain: [-1, 1] },
      color: { type: "identity" },
      symbol: { type: "identity" },
      marks: [
        Plot.ruleY([0], { stroke: colorOf(series, names.length), strokeWidth: 2 }),
        meanMarks([{ series, mean: 0, low: 0, high: 0 }], names.length, { x: "mean", y: "mean" }),
      ],
    });
    return element("span", "entry", swatch, nameElement("", name));
  });
  return [element("div", "legend", ...(title === undefined ? [] : [nameElement("title", title)]), ...entries)];
}
