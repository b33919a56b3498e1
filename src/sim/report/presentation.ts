import type * as z from "zod";
import type { Markup } from "../pages/html.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Cell } from "./rows.js";
import type { EmbeddedRuns, TuningCommand, WatchingCommand } from "./runs.js";
import type { Table } from "./tables.js";

/** How the answer to one question is shown: in the terminal, as CSV and in a report. All strings are plain text. */
export interface Presentation<Result> {
  /** What a result that was stored as JSON must have, if an error without it would be obscure. */
  readonly required?: z.ZodType;
  /** For the fields that a result of an earlier release lacks. */
  readonly defaults?: Partial<Result>;
  /** Such a question has no count of runs that would repeat it as far as an interruption. */
  readonly decidesAsItGoes: boolean;
  /** What the answer rests on, such as "200 runs at each point". */
  basis(result: Result): string;
  /** Whether too few runs finished for any table or section, which are then not asked for. */
  isEmpty(result: Result): boolean;
  /** The answer in a sentence or two. It opens a report, and is the terminal's last line. */
  headline?(result: Result): string;
  /** For the terminal, and for the end of a report. `metric` is the one that leads. */
  tables(result: Result, metric: string): Table[];
  /** Whether the terminal has the table of the actions that were sent. Every report has it. */
  listsActions?(result: Result): boolean;
  /** What the terminal tells between the tables and the headline. */
  lines?(result: Result, watchingCommand: WatchingCommand, tuningCommand?: TuningCommand): string[];
  /** The rows of the CSV, its heading first. */
  rows(result: Result): Cell[][];
  /** What a report has between the headline and the tables, the runs to watch among it. */
  sections(result: Result, report: ReportContext): Markup[];
}

export interface ReportContext {
  /** The one that the question was asked of. */
  readonly scenario: Scenario;
  /** The one that leads. */
  readonly metric: string;
  readonly embeddedRuns: EmbeddedRuns;
}
