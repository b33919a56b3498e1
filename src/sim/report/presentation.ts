import type * as z from "zod";
import type { Markup } from "../pages/html.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Cell } from "./rows.js";
import type { EmbeddedRuns, TuneCommand, WatchCommand } from "./runs.js";
import type { Table } from "./tables.js";

/** How the answer to one question is shown: in the terminal, as CSV and in a report. All strings are plain text. */
export interface Presentation<Result> {
  /** The fields that a result stored as JSON must have. List those whose absence would cause an obscure error. */
  readonly required?: z.ZodType;
  /** Values for the fields that a stored result may lack. */
  readonly defaults?: Partial<Result>;
  /**
   * Whether the question chooses its next runs from the results so far. If it does, no `--runs` can reproduce an
   * interrupted answer.
   */
  readonly isAdaptive: boolean;
  /** What the answer rests on, such as "200 runs at each point". */
  basis(result: Result): string;
  /** Whether too few runs finished to show anything. If so, `tables` and `sections` are not called. */
  isEmpty(result: Result): boolean;
  /** The answer in a sentence or two. It opens a report, and is the terminal's last line. */
  headline?(result: Result): string;
  /** The tables for the terminal and for the end of a report. `metric` is the metric to show first. */
  tables(result: Result, metric: string): Table[];
  /** Whether the terminal shows the table of the actions that were sent. A report always shows it. */
  listsActions?(result: Result): boolean;
  /** What the terminal prints between the tables and the headline. */
  lines?(result: Result, watchCommand: WatchCommand, tuneCommand?: TuneCommand): string[];
  /** The rows of the CSV, its heading first. */
  rows(result: Result): Cell[][];
  /** What a report shows between the headline and the tables, including the runs to watch. */
  sections(result: Result, report: ReportContext): Markup[];
}

export interface ReportContext {
  /** The scenario that the question was asked about. */
  readonly scenario: Scenario;
  /** The metric to show first. */
  readonly metric: string;
  readonly embeddedRuns: EmbeddedRuns;
}
