import { printable } from "../kernel/text.js";
import type { Audit, Changes, Finding } from "../sim/index.js";
import { keysOf } from "../sim/loading/changes.js";
import { auditSummary, rankingSummary, searchSummary } from "../sim/report/summaries.js";
import { basisOf, type QuestionResult, tablesOf } from "../sim/report/tables.js";
import { tableLines } from "./output.js";
import { watchingCommand } from "./reproduce.js";

/** What was asked about, as it was typed. */
export interface Asked {
  readonly file: string;
  readonly changes?: Changes;
}

/** An answer for the terminal. */
export function linesOf(result: QuestionResult, metric: string, asked: Asked): string[] {
  const tables = tablesOf(result, metric).flatMap((table) => ["", ...tableLines(table)]);
  return [printable(`${result.scenario}: ${basisOf(result)}`), ...tables, ...conclusionOf(result, asked)];
}

function conclusionOf(result: QuestionResult, asked: Asked): string[] {
  if (result.question === "tune") return ["", result.message];
  if (result.question === "rank") return ["", printable(rankingSummary(result))];
  if (result.question === "search") return ["", printable(searchSummary(result))];
  return result.question === "audit" ? auditLines(result, asked) : [];
}

function auditLines(result: Audit, asked: Asked): string[] {
  const told = (heading: string, findings: readonly Finding[], lines: (finding: Finding) => string[]): string[] =>
    findings.length === 0 ? [] : ["", heading, ...findings.flatMap(lines)];
  const sentence = ({ kind, message }: Finding): string[] => [`  ${kind}: ${message}`];
  return [
    ...told("Findings", result.findings, (finding) => [
      ...sentence(finding),
      `    ${watchingCommand(asked.file, merged(asked.changes, finding.changes), finding.seed)}`,
    ]),
    ...told("Undecided", result.unclear, sentence),
    ...told("Cleared", result.cleared, sentence),
    "",
    printable(auditSummary(result)),
  ];
}

/** The command refuses a change that a later one undoes, so those are left out. */
function merged(earlier: Changes = {}, later: Changes): Changes {
  const covers = (outer: string, inner: string): boolean =>
    keysOf(outer).every((key, index) => key === "*" || key === keysOf(inner)[index]);
  const kept = Object.entries(earlier).filter(([path]) => !Object.keys(later).some((other) => covers(other, path)));
  return { ...Object.fromEntries(kept), ...later };
}
