import { describeChanges } from "../../loading/changes.js";
import { html, type Markup } from "../../pages/html.js";
import type { Audit } from "../../questions/audit/audit.js";
import type { Outcome } from "../../questions/audit/checks.js";
import type { Finding } from "../../questions/audit/judge.js";
import { formatCounted, formatEstimate } from "../../words/format.js";
import { section } from "../blocks.js";
import type { Presentation, ReportContext } from "../presentation.js";
import { estimateCells } from "../rows.js";
import { type EmbeddedRuns, runItem } from "../runs.js";

export const audit: Presentation<Audit> = {
  decidesAsItGoes: true,
  basis: ({ runsPlayed }) => `${formatCounted(runsPlayed, "run")} in all`,
  isEmpty: ({ runsPlayed }) => runsPlayed === 0,
  headline,
  tables: () => [],
  lines: ({ findings, unclear, cleared }, watchingCommand) => {
    const told = (heading: string, lines: readonly string[]): string[] =>
      lines.length === 0 ? [] : ["", heading, ...lines];
    const sentence = ({ kind, message }: Finding): string => `  ${kind}: ${message}`;
    return [
      ...told(
        "Findings",
        findings.flatMap((each) => [sentence(each), `    ${watchingCommand(each.changes, each.seed)}`]),
      ),
      ...told("Undecided", unclear.map(sentence)),
      ...told("Cleared", cleared.map(sentence)),
    ];
  },
  rows: ({ findings, unclear, cleared }) => [
    ["outcome", "kind", "subject", "effect", "effectLow", "effectHigh", "seed", "changes", "message"],
    ...Object.entries({ found: findings, unclear, cleared }).flatMap(([outcome, checks]) =>
      checks.map(({ kind, subject, effect, seed, changes, message }) => [
        outcome,
        kind,
        subject,
        ...estimateCells(effect),
        seed,
        describeChanges(changes),
        message,
      ]),
    ),
  ],
  sections,
};

function headline({ findings, unclear, bestPlay, metric, interrupted }: Audit): string {
  const count =
    findings.length === 0
      ? `No flaw was found${interrupted ? " so far" : ""}`
      : `${formatCounted(findings.length, "flaw")} ${findings.length === 1 ? "was" : "were"} found`;
  const open =
    unclear.length === 0
      ? ""
      : `, and ${formatCounted(unclear.length, "check")} ${unclear.length === 1 ? "is" : "are"} undecided`;
  const isMeasured =
    Number.isFinite(bestPlay.low) && findings[0]?.kind !== "tooEasy" && findings[0]?.kind !== "tooHard";
  const opening = findings[0]?.kind === "safeSpot" ? "Camping aside, the" : "The";
  const best = ` ${opening} best play is ${bestPlay.description}: ${metric} is ${formatEstimate(metric, { ...bestPlay, isRate: true })}.`;
  return `${count}${open}.${isMeasured ? best : ""}`;
}

function sections(result: Audit, { embeddedRuns }: ReportContext): Markup[] {
  const list = (title: string, note: string, outcome: Outcome, findings: readonly Finding[]): Markup[] =>
    findings.length === 0
      ? []
      : [
          section(
            title,
            [note],
            html`<ul class="findings">${findings.map((each) => item(embeddedRuns, each, outcome))}</ul>`,
          ),
        ];
  return [
    ...list(
      "Findings",
      "Each interval allows for the number of checks. A run is one example, and the figure is the evidence.",
      "found",
      result.findings,
    ),
    ...list(
      "Undecided",
      "The runs show neither that these are flaws nor that they are not. More runs may.",
      "unclear",
      result.unclear,
    ),
    ...list("Cleared", "The scenario surely passes these checks.", "cleared", result.cleared),
  ];
}

function item(
  embeddedRuns: EmbeddedRuns,
  { kind, subject, message, seed, changes }: Finding,
  outcome: Outcome,
): Markup {
  const label = `${kind}: ${subject}`;
  if (outcome === "cleared") return html`<li class="finding cleared"><p><b>${label}</b>${message}</p></li>`;
  const spotlight = { caption: message, subject };
  return runItem(embeddedRuns, { changes, seed, title: label, spotlight }, outcome, html`<b>${label}</b>${message}`);
}
