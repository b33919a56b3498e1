import { element } from "../../pages/dom.js";
import type { Chart } from "../chart-data.js";
import { drawCurves } from "./curves.js";
import { drawFloorPlan } from "./floor-plan.js";
import { drawHistogram } from "./histogram.js";
import { drawIntervals } from "./intervals.js";
import { drawLegend } from "./series.js";

// The script of a report. The build bundles it with Observable Plot, so users need not install that library.

function draw(chart: Chart, holder: HTMLElement, width: number): Element[] {
  switch (chart.type) {
    case "histogram":
      return drawHistogram(chart, width);
    case "curves":
      return drawCurves(chart, width);
    case "intervals":
      return drawIntervals(chart, holder);
    case "legend":
      return drawLegend(chart);
    case "floorPlan":
      return drawFloorPlan(chart, width);
  }
}

const drawnWidths = new Map<HTMLElement, number>();

/** Redraws only the charts whose width has changed, since a phone fires `resize` whenever its address bar moves. */
function drawAll(): void {
  // All widths are read before any chart is drawn, so that the browser lays out the page only once.
  const holders = [...document.querySelectorAll<HTMLElement>("[data-chart]")];
  for (const [holder, width] of holders.map((each) => [each, each.clientWidth] as const)) {
    if (width === 0 || drawnWidths.get(holder) === width) continue;
    drawnWidths.set(holder, width);
    holder.replaceChildren(...draw(JSON.parse(holder.dataset.chart as string), holder, width));
  }
}

let folded: HTMLDetailsElement[] = [];

/**
 * No script runs once the browser has laid out the page for printing, so the page takes the paper's width beforehand.
 */
function setPaper(isPaper: boolean): void {
  document.body.classList.toggle("paper", isPaper);
  // A closed `<details>` would not be printed.
  if (isPaper) folded = [...document.querySelectorAll<HTMLDetailsElement>("main details:not([open])"), ...folded];
  for (const list of folded) list.open = isPaper;
  if (!isPaper) folded = [];
  drawAll();
}

/** Without this, a browser may break a command's line between the two hyphens of an option. */
function keepOptionsWhole(command: Element): void {
  const parts = (command.textContent ?? "").split(/(?<= )(--[a-z-]{1,20})/);
  command.replaceChildren(...parts.map((part, index) => (index % 2 === 0 ? part : element("span", "option", part))));
}

/** An open run fills the screen like a page of its own, so it gets an entry in the history, and Back closes it. */
function closeRunsOnBack(): void {
  for (const button of document.querySelectorAll("[data-watch]"))
    button.addEventListener("click", () => history.state === "run" || history.pushState("run", ""));
  addEventListener("popstate", () => document.querySelector("dialog")?.close());
  // A dialog's `close` event does not bubble, so it has to be captured.
  addEventListener("close", () => history.state === "run" && history.back(), { capture: true });
}

closeRunsOnBack();
for (const command of document.querySelectorAll("pre, .command")) keepOptionsWhole(command);
drawAll();
// The first charts can bring a scroll bar, which narrows the page without a resize.
drawAll();
addEventListener("resize", drawAll);
addEventListener("beforeprint", () => setPaper(true));
addEventListener("afterprint", () => setPaper(false));
