import * as Plot from "@observablehq/plot";
import type { Intervals } from "../chart.js";
import { element, nameElement } from "./dom.js";
import { frame, heightFor } from "./frame.js";
import { colorOf, DOTTED, isEndless, meanMarks } from "./series.js";
import { type Domain, domainOf, roughly, roundTicks, widened } from "./ticks.js";

const BAND_PITCH = 12;
const ROW_PADDING = 14;

/** The names are text of the page, so the browser wraps them whole, and the bars go wherever they came to stand. */
export function drawIntervals({ rows, unit, seriesCount, aroundZero }: Intervals, holder: HTMLElement): Element[] {
  const names = rows.map(({ name, bands }) => {
    const label = element("div", "", nameElement("", name));
    label.style.minHeight = `${ROW_PADDING + BAND_PITCH * bands.length}px`;
    return label;
  });
  const [column, bars] = [element("div", "names", ...names), element("div", "")];
  const layout = element("div", "intervals", column, bars);
  holder.replaceChildren(layout);

  const bands = rows.flatMap((row, index) => {
    const middle = names[index].offsetTop + names[index].offsetHeight / 2;
    return row.bands.map((band, place) => ({ ...band, y: middle + (place - (row.bands.length - 1) / 2) * BAND_PITCH }));
  });
  const values = bands.flatMap(({ mean, low, high }) => [mean, low ?? mean, high ?? mean]);
  const reach = Math.max(...values.map(Math.abs)) || 1;
  const domain: Domain = aroundZero ? [-1.1 * reach, 1.1 * reach] : widened(domainOf(values));
  const stroke = ({ series }: { series: number }): string => colorOf(series, seriesCount);
  const borders = names.slice(1).map(({ offsetTop }) => offsetTop);
  bars.append(
    Plot.plot({
      ...frame(bars.clientWidth, heightFor(column.offsetHeight), {
        domain,
        ticksFor: (ruler) => roundTicks(domain, unit, ruler),
        grid: true,
      }),
      marks: [
        bands.length > rows.length ? Plot.ruleY(borders, { strokeOpacity: 0.3 }) : null,
        aroundZero ? Plot.ruleX([0], { stroke: "var(--text)" }) : null,
        Plot.ruleY(
          bands.filter((band) => !isEndless(band)),
          { y: "y", x1: "low", x2: "high", stroke, strokeWidth: 3, strokeOpacity: 0.7 },
        ),
        Plot.ruleY(bands.filter(isEndless), {
          y: "y",
          x1: ({ low }) => low ?? domain[0],
          x2: ({ high }) => high ?? domain[1],
          stroke,
          ...DOTTED,
        }),
        meanMarks(bands, seriesCount, {
          x: "mean",
          y: "y",
          r: 4,
          title: ({ mean }) => roughly(mean, unit),
        }),
      ],
    }),
  );
  return [layout];
}
