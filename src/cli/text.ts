import { printable } from "../kernel/text.js";
import type { Changes } from "../sim/index.js";
import { keysOf } from "../sim/loading/changes.js";
import { basisOf, presentationOf, type QuestionResult } from "../sim/report/presentations.js";
import { tableLines } from "./output.js";
import { watchingCommand } from "./reproduce.js";

/** What was asked about, as it was typed. */
export interface Asked {
  readonly file: string;
  readonly changes?: Changes;
}

/** An answer for the terminal. */
export function linesOf(result: QuestionResult, metric: string, asked: Asked): string[] {
  const presentation = presentationOf(result);
  const tables = presentation.isEmpty(result) ? [] : presentation.tables(result, metric);
  const lines = presentation.lines?.(result, (changes, seed) =>
    watchingCommand(asked.file, merged(asked.changes, changes), seed),
  );
  return [
    printable(`${result.scenario}: ${basisOf(result)}`),
    ...tables.flatMap((table) => ["", ...tableLines(table)]),
    ...(lines ?? []),
    ...(presentation.headline ? ["", printable(presentation.headline(result))] : []),
  ];
}

/** The command refuses a change that a later one undoes, so those are left out. */
function merged(earlier: Changes = {}, later: Changes): Changes {
  const covers = (outer: string, inner: string): boolean =>
    keysOf(outer).every((key, index) => key === "*" || key === keysOf(inner)[index]);
  const kept = Object.entries(earlier).filter(([path]) => !Object.keys(later).some((other) => covers(other, path)));
  return { ...Object.fromEntries(kept), ...later };
}
