import type * as Plot from "@observablehq/plot";
import type { Context2D } from "../../pages/dom.js";
import { type Domain, type Ruler, roundTicks, type Tick } from "./ticks.js";

// The axes and margins of a chart, sized by measuring its labels in the reader's own font.

const FONT = { fontSize: "12px", fontFamily: "system-ui, sans-serif" };
const LABEL_GAP = 18;
const LINE_PITCH = 26;
const MARGIN_TOP = 10;
const MARGIN_BOTTOM = 24;
/** Keeps a mark at the end of an axis from being clipped. */
const LEAST_MARGIN = 10;

const ctx = document.createElement("canvas").getContext("2d") as Context2D;
ctx.font = `${FONT.fontSize} ${FONT.fontFamily}`;

/** Charts use tabular figures, in which every digit is as wide as a zero. */
function widthOf(label: string): number {
  return Math.ceil(ctx.measureText(label.replace(/\d/g, "0")).width);
}

export interface XAxis {
  readonly domain: Domain;
  readonly ticksFor: (ruler: Ruler) => Tick[];
  readonly grid?: boolean;
}

interface YAxis {
  readonly domain: Domain;
  readonly unit: string;
}

/** The size, margins and axes of a plot. Without a `y` axis, a mark's y is in pixels from the top. */
export function axes(width: number, height: number, x: XAxis, y?: YAxis): Plot.PlotOptions {
  const yRuler = { pixels: height - MARGIN_TOP - MARGIN_BOTTOM, roomFor: () => LINE_PITCH };
  const yTicks = y ? roundTicks(y.domain, y.unit, yRuler) : [];
  let marginLeft = Math.max(0, ...yTicks.map(({ label }) => widthOf(label))) + LEAST_MARGIN;
  let marginRight = LEAST_MARGIN;
  let xTicks: Tick[] = [];
  // Labels at the ends need wider margins, which leave less room for labels. Margins only grow, so a few passes do.
  for (let pass = 0; pass < 4; pass++) {
    const pixels = width - marginLeft - marginRight;
    xTicks = x.ticksFor({ pixels, roomFor: (label) => widthOf(label) + LABEL_GAP });
    const [low, high] = x.domain;
    for (const { value, label } of xTicks) {
      const share = (value - low) / (high - low);
      marginLeft = Math.max(marginLeft, widthOf(label) / 2 - share * pixels + 1);
      marginRight = Math.max(marginRight, widthOf(label) / 2 - (1 - share) * pixels + 1);
    }
  }
  return {
    width,
    height,
    marginTop: y ? MARGIN_TOP : 0,
    marginBottom: MARGIN_BOTTOM,
    marginLeft,
    marginRight,
    style: { ...FONT, color: "var(--faint)", overflow: "visible" },
    x: { ...axis(x.domain, xTicks), grid: x.grid },
    y: y ? { ...axis(y.domain, yTicks), tickSize: 0, tickPadding: 9, grid: true } : { type: "identity", axis: null },
    color: { type: "identity" },
    symbol: { type: "identity" },
  };
}

/** The height of a chart that has no y axis, and whose marks take up `pixels`. */
export function heightFor(pixels: number): number {
  return pixels + MARGIN_BOTTOM;
}

function axis(domain: Domain, ticks: readonly Tick[]): Plot.ScaleOptions {
  return {
    type: "linear",
    domain,
    label: null,
    ticks: ticks.map(({ value }) => value),
    tickFormat: (_, index) => ticks[index].label,
  };
}
