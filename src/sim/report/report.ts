import * as z from "zod";
import { check } from "../../kernel/validate.js";
import { expectMetric } from "../experiment/options.js";
import { type Changes, describeChanges } from "../loading/changes.js";
import { preparedOf } from "../loading/parse.js";
import { renderDocument } from "../pages/document.js";
import { html, type Markup, multiline } from "../pages/html.js";
import { DEFAULT_TIMEOUT_MS } from "../play/play.js";
import { leadingMetric } from "../play/prepare.js";
import type { Scenario } from "../scenario/scenario.js";
import { installedVersion } from "../system/installation.js";
import { WATCH_STYLE } from "../watch/style.js";
import { WATCH_SCRIPT } from "../watch/watch.js";
import { section } from "./blocks.js";
import type { ReportContext } from "./presentation.js";
import {
  asShown,
  basisOf,
  metricOf,
  PRESENTATIONS,
  presentationOf,
  type QuestionResult,
  restored,
} from "./presentations.js";
import type { EmbeddedRuns, ReplayContext } from "./runs.js";
import { REPORT_STYLE } from "./style.js";
import { coverageSection, tableParts } from "./tables.js";

/** The options of `renderReport`. */
export interface ReportOptions {
  /**
   * The metric to show first. The default is the question's own metric, or else `"won"` if the scenario has it, or else
   * `"survived"`.
   */
  readonly metric?: string;
  /** The changes that `changeScenario` made. They are listed at the top, since the description may not reflect them. */
  readonly changes?: Changes;
  /** The message of the error that ended the question, for a report of the runs that had finished. */
  readonly error?: string;
  /** A command line that gives the same figures again. It is shown at the end of the page. */
  readonly command?: string;
}

const optionsSchema = z.strictObject({
  metric: z.string().optional(),
  changes: z.record(z.string(), z.unknown()).default({}),
  error: z.string().optional(),
  command: z.string().optional(),
});
const resultSchema = z.object({ question: z.enum(Object.keys(PRESENTATIONS)) });

/**
 * Renders the answer to a question as one HTML page that needs no network. The page has a map of light and deaths if
 * the question was asked with `heatMap`. The extreme runs, or the runs of the findings, are played again here so that
 * the page can show them.
 *
 * @example
 * writeFileSync("report.html", renderReport(scenario, await simulate(scenario, { heatMap: true })));
 */
export function renderReport(scenario: Scenario, result: QuestionResult, options: ReportOptions = {}): string {
  return reportOf(scenario, result, options, { timeoutMs: DEFAULT_TIMEOUT_MS });
}

/** `renderReport` for the command line, which also supplies its timeout and the commands to suggest. */
export function reportOf(
  scenario: Scenario,
  given: QuestionResult,
  options: ReportOptions,
  replayContext: ReplayContext,
): string {
  const prepared = preparedOf(scenario);
  const { name } = prepared.scenario;
  check(resultSchema, given, "renderReport: result");
  check(presentationOf(given).required ?? resultSchema, given, "renderReport: result");
  const result = restored(given);
  const {
    metric = metricOf(result) ?? leadingMetric(prepared),
    changes,
    error,
    command,
  } = check(optionsSchema, options, "renderReport");
  expectMetric(prepared, metric, "renderReport", "metric");
  const embeddedRuns: EmbeddedRuns = { ...replayContext, base: prepared, runs: new Map() };
  const main = html`<header>
<p class="kicker">Wardlight · ${result.question}</p>
<h1>${name}</h1>
${introduction(prepared.scenario, changes)}
<p class="note">${basisOf(result)}</p>
</header>
${result.interrupted || error !== undefined ? interruption(error) : undefined}
${result.warnings?.map((warning) => html`<p class="verdict warning">Warning: ${warning}</p>`)}
${sectionsOf(asShown(result, metric), { scenario: prepared.scenario, metric, embeddedRuns })}
${command === undefined ? undefined : reproduction(command, result)}`;
  const data = [...embeddedRuns.runs.values()].flatMap((run) => run?.data ?? []);
  return renderDocument({
    title: `${name}: ${result.question}`,
    styles: [WATCH_STYLE, REPORT_STYLE],
    main,
    data,
    scripts: ["report-page.js", ...(data.length > 0 ? [WATCH_SCRIPT] : [])],
  });
}

/** The body of a report, which begins with the headline. */
function sectionsOf(result: QuestionResult, report: ReportContext): Markup[] {
  const presentation = presentationOf(result);
  const verdict = (words: string): Markup => html`<p class="verdict">${words}</p>`;
  if (presentation.isEmpty(result)) return [verdict("Too few runs finished to show anything.")];
  const tables = presentation.tables(result, report.metric).flatMap(tableParts);
  const note = "Rates have Wilson's interval and other means Student's, both widened where a metric is rare or skewed.";
  return [
    ...(presentation.headline ? [verdict(presentation.headline(result))] : []),
    ...presentation.sections(result, report),
    ...(tables.length === 0 ? [] : [section("All figures", [note], html`${tables}`)]),
    ...coverageSection(result.actions),
  ];
}

function introduction({ description }: Scenario, changes: Changes): Markup {
  const { name: _, description: ownWords, ...ofTheGame } = changes;
  const listed = Object.entries(ofTheGame).map(
    ([path, value]) => html` <code>${describeChanges({ [path]: value })}</code>`,
  );
  const words = description?.replace(/\s+/g, " ");
  if (listed.length === 0) return html`<p>${words}</p>`;
  const isOutdated = words !== undefined && ownWords === undefined;
  return html`<p class="changes">Changed:${listed}</p><p>${isOutdated ? `Without the changes: ${words}` : words}</p>`;
}

function interruption(error: string | undefined): Markup {
  const cause = error === undefined ? "The question was interrupted." : "An error ended the question.";
  const message = error === undefined ? undefined : html`<samp>${multiline(error)}</samp>`;
  return html`<p class="verdict stopped">${cause} This report has only the runs that had finished.${message}</p>`;
}

function reproduction(command: string, result: QuestionResult): Markup {
  const note = [
    `Run this in the folder where the question was asked, with wardlight ${installedVersion()} installed.`,
    presentationOf(result).isAdaptive && result.interrupted
      ? "It begins the same search again, from its first trial."
      : "It gives the same figures on any number of threads or machines.",
    command.includes(" '")
      ? "On Windows, paste it into Git Bash: PowerShell and Command Prompt read its quotes differently."
      : "On Windows, paste it as it is into PowerShell or Command Prompt.",
  ];
  return section("Reproduce it", note, html`<pre>${multiline(command)}</pre>`);
}
