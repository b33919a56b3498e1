import type { Chart } from "../chart.js";
import { drawFloorPlan } from "./floor-plan.js";
import { drawCurves, drawDifferences, drawHistogram } from "./plots.js";

// The script of a report. The build bundles it with its chart library, so that no user installs that.

function draw(chart: Chart, width: number): Element[] {
  switch (chart.type) {
    case "histogram":
      return [drawHistogram(chart, width)];
    case "curves":
      return drawCurves(chart, width);
    case "differences":
      return [drawDifferences(chart, width)];
    case "floorPlan":
      return [drawFloorPlan(chart, width)];
  }
}

function drawAll(): void {
  for (const holder of document.querySelectorAll<HTMLElement>("[data-chart]")) {
    holder.replaceChildren(...draw(JSON.parse(holder.dataset.chart as string), holder.clientWidth));
  }
}

drawAll();
addEventListener("resize", drawAll);
