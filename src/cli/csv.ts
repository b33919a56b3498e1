import { printable } from "../kernel/text.js";
import type { Measurement } from "../sim/index.js";
import type { Result } from "../sim/report/tables.js";

type Cell = string | number | boolean | null;

const FIGURES = [
  "metric",
  "runs",
  "mean",
  "low",
  "high",
  "p5",
  "p25",
  "p50",
  "p75",
  "p95",
  "min",
  "minSeed",
  "max",
  "maxSeed",
];

/** One row for each metric of each variant, point or trial. */
export function csvOf(result: Result): string {
  return rowsOf(result)
    .map((row) => row.map(quote).join())
    .join("\n");
}

function rowsOf(result: Result): Cell[][] {
  const { runs } = result;
  switch (result.question) {
    case "simulate":
      return [FIGURES, ...figures([], result, runs)];
    case "compare":
      return [
        ["variant", ...FIGURES, "difference", "differenceLow", "differenceHigh"],
        ...figures(["baseline"], result.baseline, runs, () => ["", "", ""]),
        ...result.variants.flatMap((variant) =>
          figures([variant.name === "baseline" ? "baseline (variant)" : variant.name], variant, runs, (name) => {
            const { mean, low, high } = variant.differences[name];
            return [mean, low, high];
          }),
        ),
      ];
    case "sweep":
      return [
        [...result.knobs, ...FIGURES],
        ...result.points.flatMap((point) =>
          figures(
            result.knobs.map((knob) => point.values[knob]),
            point,
            runs,
          ),
        ),
      ];
    case "tune": {
      const { goal, trials, confirmation } = result;
      return [
        [goal.knob, "seeds", ...FIGURES],
        ...trials.flatMap((trial) => figures([trial.value, "search"], trial, trial.runs)),
        ...(confirmation ? figures([confirmation.value, "fresh"], confirmation, confirmation.runs) : []),
      ];
    }
  }
}

function figures(
  labels: Cell[],
  { metrics }: Measurement,
  runs: number,
  more: (metric: string) => Cell[] = () => [],
): Cell[][] {
  return Object.entries(metrics).map(([name, { mean, low, high, quantiles, min, max }]) => [
    ...labels,
    ...[name, runs, mean, low, high],
    ...Object.values(quantiles),
    ...[min.value, min.seed, max.value, max.seed],
    ...more(name),
  ]);
}

function quote(cell: Cell): string {
  if (typeof cell !== "string") return typeof cell === "number" && !Number.isFinite(cell) ? "" : String(cell);
  // A spreadsheet would run text that begins like a formula.
  const text = printable(cell).replace(/^(?=\s*[=+\-@])/, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
