import { printable } from "../kernel/text.js";
import type { Estimate, Measurement } from "../sim/index.js";
import { describeChanges } from "../sim/loading/changes.js";
import { oneLine } from "../sim/loading/yaml.js";
import type { QuestionResult } from "../sim/report/tables.js";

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

/** One row for each metric of each variant, point, trial or finalist, or for each knob or check. */
export function csvOf(result: QuestionResult): string {
  return rowsOf(result).map(csvLine).join("\n");
}

export function csvLine(cells: readonly Cell[]): string {
  return cells.map(quote).join();
}

function rowsOf(result: QuestionResult): Cell[][] {
  const { runs } = result;
  switch (result.question) {
    case "simulate":
      return [FIGURES, ...figures([], result, runs)];
    case "compare":
      return [
        ["variant", ...FIGURES, "difference", "differenceLow", "differenceHigh"],
        ...figures(["baseline"], result.baseline, runs, () => ["", "", ""]),
        ...result.variants.flatMap((variant) =>
          figures([variant.name === "baseline" ? "baseline (variant)" : variant.name], variant, runs, (name) =>
            endsOf(variant.differences[name]),
          ),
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
    case "rank":
      return [
        ["path", "from", "to", "metric", "runs", "effect", "effectLow", "effectHigh", "verdict"],
        ...result.knobs.map(({ path, from, to, effect, verdict, runs }) => [
          path,
          from,
          to,
          result.metric,
          runs,
          ...endsOf(effect),
          verdict,
        ]),
        ...result.skipped.map(({ path, reason }) => [path, "", "", result.metric, 0, "", "", "", `skipped: ${reason}`]),
      ];
    case "search": {
      const paths = Object.keys(result.best.values);
      return [
        ["place", ...paths, ...FIGURES],
        ...[result.best, ...result.runnersUp].flatMap((entry, index) =>
          figures([index + 1, ...paths.map((path) => cellOf(entry.values[path]))], entry, runs),
        ),
      ];
    }
    case "audit":
      return [
        ["outcome", "kind", "subject", "effect", "effectLow", "effectHigh", "seed", "changes", "message"],
        ...Object.entries({ found: result.findings, unclear: result.unclear, cleared: result.cleared }).flatMap(
          ([outcome, findings]) =>
            findings.map(({ kind, subject, effect, seed, changes, message }) => [
              outcome,
              kind,
              subject,
              ...endsOf(effect),
              seed,
              describeChanges(changes),
              message,
            ]),
        ),
      ];
  }
}

function endsOf({ mean, low, high }: Estimate): Cell[] {
  return [mean, low, high];
}

function cellOf(value: unknown): Cell {
  return typeof value === "object" && value !== null ? oneLine(value) : (value as Cell);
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
