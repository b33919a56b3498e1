import { printable } from "../kernel/text.js";
import { coverageTable } from "../sim/report/coverage.js";
import { basisOf, presentationOf, type QuestionResult } from "../sim/report/presentations.js";
import type { TuningCommand, WatchingCommand } from "../sim/report/runs.js";
import { asShown } from "../sim/report/shown.js";
import { tableLines } from "./output.js";

/** An answer for the terminal. */
export function linesOf(
  result: QuestionResult,
  metric: string,
  watchingCommand: WatchingCommand,
  tuningCommand?: TuningCommand,
): string[] {
  const presentation = presentationOf(result);
  const coverage = presentation.listsActions?.(result) ? [coverageTable(result.actions)] : [];
  const tables = presentation.isEmpty(result)
    ? []
    : [...presentation.tables(asShown(result, metric), metric), ...coverage];
  return [
    printable(`${result.scenario}: ${basisOf(result)}`),
    ...tables.flatMap((table) => ["", ...tableLines(table)]),
    ...(presentation.lines?.(result, watchingCommand, tuningCommand) ?? []),
    ...(presentation.headline ? ["", printable(presentation.headline(result))] : []),
  ];
}
