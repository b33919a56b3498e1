import type { Replay } from "../../index.js";
import { unlessItThrows } from "../../kernel/errors.js";
import { variantOf } from "../experiment/experiment.js";
import type { Measurement } from "../experiment/totals.js";
import { type Changes, describeChanges } from "../loading/changes.js";
import { html, type Markup, multiline } from "../pages/html.js";
import type { Prepared } from "../play/prepare.js";
import type { Spotlight } from "../watch/log.js";
import type { Recording } from "../watch/recording.js";
import { embedded, recordingOfReplay, recordingOfRun } from "../watch/watch.js";
import { formatValue } from "../words/format.js";
import { breakable, section } from "./blocks.js";

/**
 * The command that writes a run's watch page. `changes` are those that the question made, on top of the user's `--set`.
 */
export type WatchCommand = (changes: Changes, seed: string) => string;

/** A `tune` command that aims at fair odds under these `changes`, or `undefined` if no knob looks promising. */
export type TuneCommand = (metric: string, changes: Changes) => string | undefined;

/** Commands that a reader may run next. A report made in code has none, since its scenario need not be a file. */
export interface NextCommands {
  readonly watchCommand?: WatchCommand;
  readonly tuneCommand?: TuneCommand;
}

/** What is needed to play a run again: a timeout for the report itself, and commands for its reader. */
export interface ReplayContext extends NextCommands {
  readonly timeoutMs: number;
}

/** The recordings that a report holds, each stored once. A run that could not be played again is `undefined`. */
export interface EmbeddedRuns extends ReplayContext {
  readonly base: Prepared;
  readonly runs: Map<string, { readonly id: string; readonly data: Markup } | undefined>;
}

/** A measurement, with the changes that it was made under. */
interface VariantMeasurement extends Measurement {
  readonly name?: string;
  readonly changes: Changes;
}

interface ShownRun {
  readonly changes: Changes;
  readonly seed: string;
  /** The heading over the run once it is opened. */
  readonly title: string;
  readonly spotlight?: Spotlight;
}

const MOST_VARIANTS_SHOWN = 3;

/** A list entry for a run: `words`, then how to play the run again, then the button that opens it. */
export function runItem(embeddedRuns: EmbeddedRuns, run: ShownRun, tone: string, words: Markup): Markup {
  const { changes, seed } = run;
  const command = embeddedRuns.watchCommand?.(changes, seed);
  const how =
    command === undefined
      ? html`<code>${breakable([`seed ${seed}`, describeChanges(changes)].filter(Boolean).join(", "))}</code>`
      : html`<code class="command">${multiline(command)}</code>`;
  return html`<li class="finding ${tone}"><p>${words}${how}</p>${watchButton(embeddedRuns, run)}</li>`;
}

function watchButton(embeddedRuns: EmbeddedRuns, run: ShownRun): Markup | undefined {
  const { changes, seed, title, spotlight } = run;
  const { base, timeoutMs } = embeddedRuns;
  return buttonFor(embeddedRuns, JSON.stringify(run), () =>
    recordingOfRun(variantOf(base, changes).prepared, seed, timeoutMs, `${title} (seed ${seed})`, spotlight),
  );
}

/** The button that opens a replay, for a run that no bot would play again. */
export function replayButton(
  embeddedRuns: EmbeddedRuns,
  replay: Replay,
  title: string,
  spotlight?: Spotlight,
): Markup | undefined {
  return buttonFor(embeddedRuns, title, () => recordingOfReplay(embeddedRuns.base.rules, replay, title, spotlight));
}

/** A run that cannot be played again gets no button, so that it does not fail the whole report. */
function buttonFor({ runs }: EmbeddedRuns, key: string, record: () => Recording): Markup | undefined {
  if (!runs.has(key)) {
    const id = `run-${runs.size}`;
    const data = unlessItThrows(() => embedded(id, record()));
    runs.set(key, data && { id, data });
  }
  const held = runs.get(key);
  return held && html`<button type="button" data-watch="${held.id}">Watch the run</button>`;
}

/**
 * The runs with the lowest and the highest `metric`. If all runs agree on that metric, `timeAliveMs` is used instead.
 */
export function extremeRuns(
  embeddedRuns: EmbeddedRuns,
  measurements: readonly VariantMeasurement[],
  metric: string,
): Markup[] {
  const items = measurements.slice(0, MOST_VARIANTS_SHOWN).flatMap(({ name, changes, metrics }) => {
    const shown = [metric, "timeAliveMs"].find((each) => metrics[each].min.value !== metrics[each].max.value);
    const summary = metrics[shown ?? metric];
    const ends =
      shown === undefined
        ? [["A run with", summary.min] as const]
        : [["The lowest", summary.min] as const, ["The highest", summary.max] as const];
    return ends.map(([words, { value, seed }]) => {
      const title =
        summary.isRate && Number.isInteger(value)
          ? `A run with ${shown ?? metric}: ${value === 1 ? "yes" : "no"}`
          : `${words} ${shown ?? metric}: ${formatValue(shown ?? metric, summary, value)}`;
      const label = name === undefined ? undefined : html`<b>${name}</b>`;
      return runItem(embeddedRuns, { changes, seed, title }, "run", html`${label}${title}`);
    });
  });
  const note = [
    "The first run that reached each extreme.",
    measurements.length > MOST_VARIANTS_SHOWN && `Of the first ${MOST_VARIANTS_SHOWN} only.`,
  ];
  return [section("Runs to watch", note, html`<ul class="findings">${items}</ul>`)];
}
