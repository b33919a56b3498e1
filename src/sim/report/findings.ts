import { describeChanges } from "../loading/changes.js";
import { html, type Markup } from "../pages/html.js";
import type { Audit } from "../questions/audit/audit.js";
import type { Outcome } from "../questions/audit/checks.js";
import type { Finding } from "../questions/audit/judge.js";
import { breakable, section } from "./blocks.js";
import { type EmbeddedRuns, watchButton } from "./runs.js";
import { auditSummary } from "./summaries.js";

export function auditSections(embeddedRuns: EmbeddedRuns, result: Audit): Markup[] {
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
    html`<p class="verdict">${auditSummary(result)}</p>`,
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
  const how = [`seed ${seed}`, describeChanges(changes)].filter(Boolean).join(", ");
  return html`<li class="finding ${outcome}"><p><b>${label}</b>${message}<code>${breakable(how)}</code></p>${watchButton(embeddedRuns, changes, seed, label)}</li>`;
}
