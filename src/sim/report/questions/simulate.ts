import { isCustomType } from "../../../moves/player-actions.js";
import type { Simulation } from "../../questions/simulate.js";
import { formatCounted, formatInterval, formatValue } from "../../words/format.js";
import { mapSection } from "../map.js";
import { distributions, metricCards, survivalSection } from "../measurement.js";
import type { Presentation } from "../presentation.js";
import { METRIC_COLUMNS, metricRows } from "../rows.js";
import { extremeRuns } from "../runs.js";
import { type Table, withSpreadNote } from "../tables.js";

export const simulate: Presentation<Simulation> = {
  isAdaptive: false,
  basis: ({ runs }) => formatCounted(runs, "run"),
  isEmpty: ({ runs }) => runs === 0,
  tables: (result) => [summaryTable(result)],
  listsActions: ({ actions }) => Object.keys(actions).some(isCustomType),
  rows: (result) => [METRIC_COLUMNS, ...metricRows([], result, result.runs)],
  sections: (result, { scenario, metric, embeddedRuns }) => [
    metricCards(result, metric),
    ...survivalSection([result]),
    ...mapSection(scenario, result.heatMap),
    ...distributions(result, result.runs),
    ...extremeRuns(embeddedRuns, [{ ...result, changes: {} }], metric),
  ],
};

function summaryTable({ metrics, runs }: Pick<Simulation, "metrics" | "runs">): Table {
  return {
    head: ["metric", "mean", "95% interval", "p5", "median", "p95", "min (seed)", "max (seed)"],
    rows: Object.entries(metrics).map(([name, summary]) => {
      const value = (figure: number): string => formatValue(name, summary, figure);
      const { mean, quantiles, min, max } = summary;
      return [
        name,
        value(mean),
        withSpreadNote(formatInterval(name, summary), summary, runs),
        ...[quantiles.p5, quantiles.p50, quantiles.p95].map(value),
        ...[min, max].map((run) => `${value(run.value)} (${run.seed})`),
      ];
    }),
  };
}
