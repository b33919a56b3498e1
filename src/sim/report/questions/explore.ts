import * as z from "zod";
import { printable } from "../../../kernel/text.js";
import type { ExplorationFinding, ExplorationKind } from "../../explore/explorer.js";
import { html, type Markup } from "../../pages/html.js";
import type { Exploration } from "../../questions/explore.js";
import { formatCounted, formatTally } from "../../words/format.js";
import { listSection, numbered } from "../blocks.js";
import type { Presentation, ReportContext } from "../presentation.js";
import { type EmbeddedRuns, replayButton } from "../runs.js";

const TITLES: Readonly<Record<ExplorationKind, (subject: string) => string>> = {
  crash: (source) => `A crash in ${source}`,
  endlessGain: (path) => `An endless gain of ${path}`,
  deadEnd: (type) => `A dead end after ${type}`,
  blindWin: () => "A blind win",
};

export const explore: Presentation<Exploration> = {
  required: z.object({ findings: z.array(z.unknown()), actions: z.object({}) }),
  isAdaptive: true,
  basis: ({ steps }) => `${formatCounted(steps, "move")} tried`,
  isEmpty: ({ steps }) => steps === 0,
  headline,
  tables: () => [],
  listsActions: () => true,
  lines: ({ findings, shortestWin }) => [
    ...findings.flatMap((finding) => ["", ...findingLines(finding)]),
    ...(shortestWin ? ["", "The shortest win that was found", ...numbered(shortestWin.moves)] : []),
  ],
  rows: ({ findings }) => [
    ["kind", "subject", "certainty", "message", "moves"],
    ...findings.map(({ kind, subject, certainty, message, moves }) => [
      kind,
      subject,
      certainty,
      message,
      moves.join("; "),
    ]),
  ],
  sections,
};

function headline({ findings, shortestWin, metric, interrupted }: Exploration): string {
  const confirmed = findings.filter(({ certainty }) => certainty === "confirmed").length;
  const tally = formatTally([
    [confirmed, "flaw is confirmed", "flaws are confirmed"],
    [findings.length - confirmed, "flaw is suspected", "flaws are suspected"],
  ]);
  const win = shortestWin
    ? `The shortest win, by ${metric}, has ${formatCounted(shortestWin.moves.length, "move")}.`
    : `No win, by ${metric}, was reached, so dead ends and blind wins may have been missed.`;
  return `${tally || "No flaw was found"}${interrupted ? " so far" : ""}. ${win}`;
}

function titleOf({ kind, subject, certainty }: ExplorationFinding): string {
  return `${TITLES[kind](subject)}${certainty === "suspected" ? " (suspected)" : ""}`;
}

/** A finding as lines for the terminal. */
export function findingLines(finding: ExplorationFinding): string[] {
  return [printable(titleOf(finding)), ...numbered(finding.moves), `  ${printable(finding.message)}`];
}

function sections({ findings, shortestWin }: Exploration, { embeddedRuns }: ReportContext): Markup[] {
  const title = "The shortest win";
  const win =
    shortestWin &&
    html`<li class="finding run"><div>${movesList(shortestWin.moves)}</div>${replayButton(embeddedRuns, shortestWin.replay, title)}</li>`;
  return [
    ...listSection(
      "Findings",
      "No move can be left out. A suspected gain takes game time, and may be meant; the search after a suspected dead end was not exhaustive.",
      findings.map((finding) => findingItem(embeddedRuns, finding)),
    ),
    ...listSection(
      title,
      "The explorer tries again where a player could not, so this may rest on luck.",
      win ? [win] : [],
    ),
  ];
}

/** A finding as an entry in a report's list. */
export function findingItem(embeddedRuns: EmbeddedRuns, finding: ExplorationFinding): Markup {
  const { certainty, message, moves, replay } = finding;
  const title = titleOf(finding);
  const tone = certainty === "confirmed" ? "found" : "unclear";
  return html`<li class="finding ${tone}"><div><p><b>${title}</b>${message}</p>${movesList(moves)}</div>${replayButton(embeddedRuns, replay, title, { caption: message })}</li>`;
}

function movesList(moves: readonly string[]): Markup {
  return html`<ol>${moves.map((move) => html`<li>${move}</li>`)}</ol>`;
}
