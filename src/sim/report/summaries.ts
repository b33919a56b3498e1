import { describeChanges } from "../loading/changes.js";
import type { Audit } from "../questions/audit/audit.js";
import type { Ranking } from "../questions/rank/rank.js";
import type { Search } from "../questions/search.js";
import { formatAmount, formatCount, formatCounted, formatEstimate } from "../words/format.js";

// An answer in a sentence or two, for the terminal and the report alike.

export function rankingSummary({ knobs, skipped, metric, baseline, margin }: Ranking): string {
  const count = (wanted: string): string => formatCount(knobs.filter(({ verdict }) => verdict === wanted).length);
  const verdicts = `${count("matters")} matters, ${count("unclear")} unclear, ${count("negligible")} negligible (within ${formatAmount(metric, baseline, margin)}), ${count("inert")} inert`;
  const start = Number.isFinite(baseline.low) ? `As it is, ${metric} is ${formatEstimate(metric, baseline)}. ` : "";
  return `${start}Verdicts on ${formatCounted(knobs.length, "knob")}: ${verdicts}.${skipped.length > 0 ? ` Skipped: ${formatCount(skipped.length)}.` : ""}`;
}

export function searchSummary({ best, runnersUp, tied, candidates, runs }: Search): string {
  if (runs === 0) return `The search ended before it could measure its leader, ${describeChanges(best.values)}.`;
  const found = `Of ${formatCounted(candidates, "combination")}, the first did best in the search.`;
  if (runnersUp.length === 0) return found;
  return `${found} ${formatCounted(runs, "fresh seed")} ${tied ? "do not put it surely" : "put it surely"} ahead of the next ${runnersUp.length === 1 ? "one" : "two"}.`;
}

export function auditSummary({ findings, unclear, bestPlay, metric, interrupted }: Audit): string {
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
