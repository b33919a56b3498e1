import * as Plot from "@observablehq/plot";
import { element, nameElement } from "../../pages/dom.js";
import { type Intervals, isUnbounded } from "../chart-data.js";
import { axes, heightFor } from "./axes.js";
import { colorOf, DOTTED, meanMarks } from "./series.js";
import { type Domain, domainOf, roughly, roundTicks, widened } from "./ticks.js";

const BAND_PITCH = 12;
const ROW_PADDING = 14;
/** A taller chart is split into blocks, each with its own axis, since an SVG cannot break across sheets of paper. */
const TALLEST_BLOCK = 440;

interface Row {
  readonly label: HTMLElement;
  readonly height: number;
  readonly bands: Intervals["rows"][number]["bands"];
}

/** The rows' names are HTML, so that the browser wraps them. Each row's bars are then placed by its measured height. */
export function drawIntervals(chart: Intervals, holder: HTMLElement): Element[] {
  const labels = chart.rows.map(({ name, bands }) => {
    const label = element("div", "", nameElement("", name));
    label.style.minHeight = `${ROW_PADDING + BAND_PITCH * bands.length}px`;
    return label;
  });
  const [column, rest] = [element("div", "names", ...labels), element("div", "")];
  holder.replaceChildren(element("div", "intervals", column, rest));
  const rows = labels.map((label, index) => ({ label, height: label.offsetHeight, bands: chart.rows[index].bands }));
  const [namesWidth, barsWidth] = [column, rest].map((each) => each.getBoundingClientRect().width);

  const domain = domainFor(chart);
  return blocksOf(rows).map((block) => {
    for (const { label, height } of block) label.style.height = `${height}px`;
    const names = element("div", "names", ...block.map(({ label }) => label));
    names.style.width = `${namesWidth}px`;
    return element("div", "intervals", names, drawBars(chart, block, domain, Math.floor(barsWidth)));
  });
}

function domainFor({ rows, aroundZero, hasBars }: Intervals): Domain {
  const values = rows.flatMap(({ bands }) => bands.flatMap(({ mean, low, high }) => [mean, low ?? mean, high ?? mean]));
  const reach = 1.1 * (Math.max(...values.map(Math.abs)) || 1);
  // Bars mostly point one way, and would leave half of a symmetric axis empty.
  if (hasBars) return [Math.min(0, ...values) - reach / 10, Math.max(0, ...values) + reach / 10];
  return aroundZero ? [-reach, reach] : widened(domainOf(values));
}

function blocksOf(rows: readonly Row[]): Row[][] {
  const blocks: Row[][] = [];
  let room = 0;
  for (const row of rows) {
    if (row.height > room) {
      blocks.push([]);
      room = TALLEST_BLOCK;
    }
    blocks[blocks.length - 1].push(row);
    room -= row.height;
  }
  return blocks;
}

function drawBars(chart: Intervals, rows: readonly Row[], domain: Domain, width: number): Element {
  const { unit, seriesCount, aroundZero, hasBars } = chart;
  const edges = [0];
  for (const [index, { height }] of rows.entries()) edges.push(edges[index] + height);
  const bands = rows.flatMap(({ bands, height }, index) => {
    const top = edges[index] + (height - (bands.length - 1) * BAND_PITCH) / 2;
    return bands.map((band, place) => ({ ...band, y: top + place * BAND_PITCH }));
  });
  const bounded = bands.filter((band) => !isUnbounded(band));
  const stroke = ({ series }: { series: number }): string => colorOf(series, seriesCount);
  return Plot.plot({
    ...axes(width, heightFor(edges[rows.length]), {
      domain,
      ticksFor: (ruler) => roundTicks(domain, unit, ruler),
      grid: true,
    }),
    marks: [
      bands.length > rows.length ? Plot.ruleY(edges.slice(1, -1), { strokeOpacity: 0.3 }) : null,
      hasBars
        ? Plot.ruleY(bands, {
            y: "y",
            x1: 0,
            x2: "mean",
            stroke,
            strokeWidth: 15,
            strokeOpacity: 0.35,
            ariaDescription: "bars",
          })
        : null,
      aroundZero ? Plot.ruleX([0], { stroke: "var(--text)" }) : null,
      Plot.ruleY(bounded, {
        y: "y",
        x1: "low",
        x2: "high",
        stroke,
        strokeWidth: hasBars ? 2 : 3,
        strokeOpacity: hasBars ? 1 : 0.7,
      }),
      Plot.ruleY(bands.filter(isUnbounded), {
        y: "y",
        x1: ({ low }) => low ?? domain[0],
        x2: ({ high }) => high ?? domain[1],
        stroke,
        ...DOTTED,
      }),
      meanMarks(bands, seriesCount, { x: "mean", y: "y", r: 4, title: ({ mean }) => roughly(mean, unit) }),
    ],
  });
}
