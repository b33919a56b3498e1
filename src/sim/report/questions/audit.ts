import { printable } from "../../../kernel/text.js";
import type { ExplorationFinding } from "../../explore/explorer.js";
import { describeChanges } from "../../loading/changes.js";
import { html, type Markup, multiline } from "../../pages/html.js";
import type { Audit } from "../../questions/audit/audit.js";
import type { SkippedCheck } from "../../questions/audit/checklist.js";
import type { FindingKind } from "../../questions/audit/checks.js";
import type { Finding } from "../../questions/audit/judge.js";
import type { Worth } from "../../questions/audit/worth.js";
import type { Estimate } from "../../stats/intervals.js";
import type { Spotlight } from "../../watch/log.js";
import { formatAmount, formatCounted, formatDifference, formatEstimate, formatTally } from "../../words/format.js";
import { figure, legend, listSection, section } from "../blocks.js";
import { effectIntervals } from "../charts.js";
import type { Presentation, ReportContext } from "../presentation.js";
import { estimateCells } from "../rows.js";
import { runItem, type TuneCommand, type WatchCommand } from "../runs.js";
import type { Table } from "../tables.js";
import { findingItem, findingLines } from "./explore.js";

const RATE = { isRate: true };
/** A verdict's index chooses its series colour, so the order matters. */
const VERDICTS = ["unclear", "negligible", "helps", "harms", "replaceable"] as const;
type Verdict = (typeof VERDICTS)[number];

/** Each heading is a question, since it also stands over checks that are undecided or skipped. */
const QUESTIONS: Readonly<Record<FindingKind, (subject: string) => string>> = {
  tooEasy: () => "Is it too easy?",
  tooHard: () => "Is it too hard?",
  safeSpot: () => "Is there a safe spot?",
  dominantItem: (item) => `Does ${item} dominate?`,
  uselessItem: (item) => `Is ${item} of use?`,
  uselessAction: (type) => `Is the action ${type} of use?`,
  skillGap: (bot) => `Does the bot ${bot} play well?`,
  crash: () => "Can it crash?",
  endlessGain: () => "Is there an endless gain?",
  deadEnd: () => "Is there a dead end?",
  blindWin: () => "Can it be won blind?",
};

const THINGS: Readonly<Record<Worth["kind"], (subject: string) => string>> = {
  pick: (value) => value,
  action: (type) => `${type} (action)`,
  monsters: (kind) => `${kind} (monsters)`,
  torches: () => "the monsters' torches",
};

export const audit: Presentation<Audit> = {
  defaults: { worth: [], skipped: [] },
  isAdaptive: true,
  basis: ({ runsPlayed }) => `${formatCounted(runsPlayed, "run")} in all`,
  isEmpty: ({ runsPlayed }) => runsPlayed === 0,
  headline: (result) => `${tally(result)}${bestPlayOf(result)}`,
  tables: (result) => [worthTable(result)].filter(({ rows }) => rows.length > 0),
  lines,
  rows: ({ findings, unclear, cleared, skipped, worth }) => [
    ["outcome", "kind", "subject", "effect", "effectLow", "effectHigh", "seed", "changes", "message"],
    ...Object.entries({ found: findings, unclear, cleared }).flatMap(([outcome, checks]) =>
      checks.map(({ kind, subject, effect, seed, changes, message, moves }) => [
        ...[outcome, kind, subject, ...estimateCells(effect)],
        ...[seed, describeChanges(changes), moves ? `${message} The moves: ${moves.join("; ")}.` : message],
      ]),
    ),
    ...skipped.map(({ kind, subject, reason }) => ["skipped", kind, subject, "", "", "", "", "", reason]),
    ...worth.map(({ kind, subject, effect }) => ["worth", kind, subject, ...estimateCells(effect), "", "", ""]),
  ],
  sections: (result, report) => [...worthSection(result), ...checkSections(result, report)],
};

function tally({ findings, unclear, skipped, interrupted }: Audit): string {
  const open = formatTally([
    [unclear.length, "check is undecided", "checks are undecided"],
    [skipped.length, "check was skipped", "checks were skipped"],
  ]);
  const found = formatCounted(findings.length, "flaw was found", "flaws were found");
  const stopped = interrupted ? " before the interruption" : "";
  if (findings.length > 0) return `${found}${stopped}${open && `; ${open}`}.`;
  return open || interrupted ? `No finding${stopped}${open && `, but ${open}`}.` : "No flaw was found.";
}

/** Says nothing if the game is too easy or too hard, since that finding already describes the best play. */
function bestPlayOf({ findings, bestPlay, metric }: Audit): string {
  const has = (wanted: FindingKind): boolean => findings.some(({ kind }) => kind === wanted);
  if (!Number.isFinite(bestPlay.low) || has("tooEasy") || has("tooHard")) return "";
  const opening = has("safeSpot") ? "Camping aside, the" : "The";
  return ` ${opening} best play is ${bestPlay.description}: ${metric} is ${formatEstimate(metric, { ...bestPlay, ...RATE })}.`;
}

/** Everything that the audit weighed, the most helpful first. */
function thingsOf({ worth, margin }: Audit): { name: string; effect: Estimate; verdict: Verdict }[] {
  return worth
    .toSorted((a, b) => b.effect.mean - a.effect.mean)
    .map((thing) => ({
      name: THINGS[thing.kind](thing.subject),
      effect: thing.effect,
      verdict: verdictOf(thing, margin),
    }));
}

function verdictOf({ kind, effect: { low, high } }: Worth, margin: number): Verdict {
  // In a well balanced pick, removing one value costs little, since another value takes its slot.
  if (kind === "pick" && high < margin) return "replaceable";
  if (-margin < low && high < margin) return "negligible";
  return low > 0 ? "helps" : high < 0 ? "harms" : "unclear";
}

function worthTable(result: Audit): Table {
  const { metric } = result;
  return {
    head: ["thing", `what it adds to ${metric}`, "verdict"],
    rows: thingsOf(result).map(({ name, effect, verdict }) => [name, formatDifference(metric, RATE, effect), verdict]),
  };
}

function worthSection(result: Audit): Markup[] {
  const { metric, margin } = result;
  const rows = thingsOf(result).map((thing) => ({ ...thing, series: VERDICTS.indexOf(thing.verdict) }));
  if (rows.length === 0) return [];
  const chart = { ...effectIntervals(rows, metric, RATE, VERDICTS.length), hasBars: true };
  const note = [
    `A bar is how many points of ${metric} the best play loses without the thing, and its line is the 95% interval.`,
    `A thing helps or harms the player if that keeps clear of 0, and is negligible if it stays within ${formatAmount(metric, RATE, margin)}.`,
    rows.some(({ verdict }) => verdict === "replaceable") &&
      "A value of a pick is replaceable if another does about as well in its slot. Its check below says whether it has a use.",
  ];
  return [section("What each thing is worth", note, html`${legend(VERDICTS)}${figure(chart)}`)];
}

function isExplored(finding: Finding): finding is Finding & ExplorationFinding {
  return finding.replay !== undefined;
}

function questionOf({ kind, subject }: Finding | SkippedCheck): string {
  return QUESTIONS[kind](subject);
}

/** Groups the skipped checks, since one reason, such as that the game is too easy, may hold for dozens of them. */
function byReason(skipped: readonly SkippedCheck[]): { questions: string; reason: string }[] {
  return [...new Set(skipped.map(({ reason }) => reason))].map((reason) => ({
    questions: skipped
      .filter((check) => check.reason === reason)
      .map(questionOf)
      .join(" "),
    reason,
  }));
}

/** A finding about an item or an action opens its run where that first matters. Any other opens near the run's end. */
function spotlightOf({ kind, subject, message }: Finding): Spotlight {
  const isOfThing = kind === "dominantItem" || kind === "uselessItem" || kind === "uselessAction";
  // If two picks share a value, the subject is `path=value`, and only the value appears in the log.
  return { caption: message, subject: isOfThing ? subject.replace(/^[^=]*=/, "") : undefined };
}

/** A `tune` command for a game that is too easy or too hard. Its target is measured with the play of that finding. */
function tuningOf({ findings, metric }: Audit, tuneCommand?: TuneCommand): string | undefined {
  const finding = findings.find(({ kind }) => kind === "tooEasy" || kind === "tooHard");
  return finding && tuneCommand?.(metric, finding.changes);
}

function tuningSection(command: string | undefined): Markup[] {
  const note = "This looks for values of the knobs that give fair odds. The ranges and the target are a first guess.";
  return command === undefined ? [] : [section("To mend the odds", [note], html`<pre>${multiline(command)}</pre>`)];
}

function lines(result: Audit, watchCommand: WatchCommand, tuneCommand?: TuneCommand): string[] {
  const { findings, unclear, cleared, skipped } = result;
  const indented = (heading: string, sentences: readonly string[]): string[] =>
    sentences.length === 0 ? [] : ["", heading, ...sentences.map((sentence) => `  ${sentence}`)];
  const messageOf = ({ message }: Finding): string => message;
  return [
    ...indented(
      "Findings",
      findings.flatMap((finding) =>
        isExplored(finding)
          ? findingLines(finding)
          : [finding.message, `  ${watchCommand(finding.changes, finding.seed)}`],
      ),
    ),
    ...indented("To mend the odds, try", [tuningOf(result, tuneCommand) ?? []].flat()),
    ...indented(
      "Undecided",
      unclear.flatMap((finding) => (isExplored(finding) ? findingLines(finding) : finding.message)),
    ),
    ...indented(
      "Skipped",
      byReason(skipped).flatMap(({ questions, reason }) => [questions, `  ${reason}`].map(printable)),
    ),
    ...indented("Cleared", cleared.map(messageOf)),
  ];
}

function checkSections(result: Audit, { embeddedRuns }: ReportContext): Markup[] {
  const { findings, unclear, cleared, skipped } = result;
  const withRun = (finding: Finding, tone: string): Markup => {
    if (isExplored(finding)) return findingItem(embeddedRuns, finding);
    const { message, changes, seed } = finding;
    const run = { changes, seed, title: questionOf(finding), spotlight: spotlightOf(finding) };
    return runItem(embeddedRuns, run, tone, html`<b>${run.title}</b>${message}`);
  };
  return [
    ...listSection(
      "Findings",
      "Each interval allows for the number of checks. A run is one example, and the figure is the evidence.",
      findings.map((finding) => withRun(finding, "found")),
    ),
    ...tuningSection(tuningOf(result, embeddedRuns.tuneCommand)),
    ...listSection(
      "Undecided",
      "The runs show neither that these are flaws nor that they are not. More runs may.",
      unclear.map((finding) => withRun(finding, "unclear")),
    ),
    ...listSection(
      "Skipped",
      "These checks could not have failed or were cut short, so they show nothing.",
      byReason(skipped).map(
        ({ questions, reason }) => html`<li class="finding skipped"><p><b>${questions}</b>${reason}</p></li>`,
      ),
    ),
    ...listSection(
      "Cleared",
      "The scenario surely passes these checks.",
      cleared.map(({ message }) => html`<li class="finding cleared"><p>${message}</p></li>`),
    ),
  ];
}
