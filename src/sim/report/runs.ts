import type { Replay } from "../../index.js";
import { unlessItThrows } from "../../kernel/errors.js";
import { variantOf } from "../experiment/experiment.js";
import type { Measurement } from "../experiment/totals.js";
import { type Changes, describeChanges } from "../loading/changes.js";
import { html, lines, type Markup } from "../pages/html.js";
import type { Prepared } from "../play/prepare.js";
import type { Spotlight } from "../watch/moment.js";
import type { Recording } from "../watch/recording.js";
import { embedded, recordReplay, recordRun } from "../watch/watch.js";
import { formatValue } from "../words/format.js";
import { breakable, section } from "./blocks.js";

/** The command that writes the page of one run. `changes` are the question's own, beyond those that the user set. */
export type WatchingCommand = (changes: Changes, seed: string) => string;

/** The command that tunes the game until the play with these `changes` has fair odds, if any knob is likely to do that. */
export type TuningCommand = (metric: string, changes: Changes) => string | undefined;

/** What a reader may run next. A report that is made in code has none, since the scenario need not be a file. */
export interface NextCommands {
  readonly watchingCommand?: WatchingCommand;
  readonly tuningCommand?: TuningCommand;
}

/** How a run is played again: by the report, and by its reader. */
export interface Replaying extends NextCommands {
  readonly timeoutMs: number;
}

/** The runs that a report holds, each once. */
export interface EmbeddedRuns extends Replaying {
  readonly base: Prepared;
  readonly runs: Map<string, { readonly id: string; readonly data: Markup } | undefined>;
}

/** A measurement, with the changes that it was made under. */
export interface VariantMeasurement extends Measurement {
  readonly name?: string;
  readonly changes: Changes;
}

export interface ShownRun {
  readonly changes: Changes;
  readonly seed: string;
  /** Over the run, once it is open. */
  readonly title: string;
  readonly spotlight?: Spotlight;
}

const MOST_VARIANTS_SHOWN = 3;

/** One entry of a list: some `words` on a run, how to play it again, and the button that opens it. */
export function runItem(embeddedRuns: EmbeddedRuns, run: ShownRun, tone: string, words: Markup): Markup {
  const { changes, seed } = run;
  const command = embeddedRuns.watchingCommand?.(changes, seed);
  const how =
    command === undefined
      ? html`<code>${breakable([`seed ${seed}`, describeChanges(changes)].filter(Boolean).join(", "))}</code>`
      : html`<code class="command">${lines(command)}</code>`;
  return html`<li class="finding ${tone}"><p>${words}${how}</p>${watchButton(embeddedRuns, run)}</li>`;
}

function watchButton(embeddedRuns: EmbeddedRuns, run: ShownRun): Markup | undefined {
  const { changes, seed, title, spotlight } = run;
  const { base, timeoutMs } = embeddedRuns;
  return buttonFor(embeddedRuns, JSON.stringify(run), () =>
    recordRun(variantOf(base, changes).prepared, seed, timeoutMs, `${title} (seed ${seed})`, spotlight),
  );
}

/** The button that opens a replay, for a run that no bot would play again. */
export function replayButton(
  embeddedRuns: EmbeddedRuns,
  replay: Replay,
  title: string,
  spotlight?: Spotlight,
): Markup | undefined {
  return buttonFor(embeddedRuns, title, () => recordReplay(embeddedRuns.base.rules, replay, title, spotlight));
}

/** There is none if the run cannot be played again, which must not cost the report. */
function buttonFor({ runs }: EmbeddedRuns, key: string, record: () => Recording): Markup | undefined {
  if (!runs.has(key)) {
    const id = `run-${runs.size}`;
    const data = unlessItThrows(() => embedded(id, record()));
    runs.set(key, data && { id, data });
  }
  const held = runs.get(key);
  return held && html`<button type="button" data-watch="${held.id}">Watch the run</button>`;
}

/** The lowest and the highest run of the leading metric, or of `timeAliveMs` where all runs agree on that. */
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
