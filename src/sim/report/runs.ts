import { WardlightError } from "../../index.js";
import { variantOf } from "../experiment/experiment.js";
import type { Measurement } from "../experiment/totals.js";
import type { Changes } from "../loading/changes.js";
import { html, type Markup } from "../pages/html.js";
import { DEFAULT_TIMEOUT_MS } from "../play/play.js";
import type { Prepared } from "../play/prepare.js";
import { embedded, recordRun } from "../watch/watch.js";
import { formatValue } from "../words/format.js";
import { section } from "./blocks.js";

/** The runs that a report holds, each once. */
export interface EmbeddedRuns {
  readonly base: Prepared;
  readonly runs: Map<string, { readonly id: string; readonly data: Markup } | undefined>;
}

/** A measurement, with the changes that it was made under. */
export interface VariantMeasurement extends Measurement {
  readonly name?: string;
  readonly changes: Changes;
}

const MOST_VARIANTS_SHOWN = 3;

/** The button that opens a run. There is none if the run cannot be played again, which must not cost the report. */
export function watchButton(
  embeddedRuns: EmbeddedRuns,
  changes: Changes,
  seed: string,
  title: string,
): Markup | undefined {
  const key = JSON.stringify([changes, seed, title]);
  if (!embeddedRuns.runs.has(key)) {
    const id = `run-${embeddedRuns.runs.size}`;
    try {
      embeddedRuns.runs.set(key, {
        id,
        data: embedded(
          id,
          recordRun(
            variantOf(embeddedRuns.base, changes).prepared,
            seed,
            DEFAULT_TIMEOUT_MS,
            `${title} (seed ${seed})`,
          ),
        ),
      });
    } catch (error) {
      if (!(error instanceof WardlightError)) throw error;
      embeddedRuns.runs.set(key, undefined);
    }
  }
  const run = embeddedRuns.runs.get(key);
  return run && html`<button type="button" data-watch="${run.id}">Watch the run</button>`;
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
      const title = `${words} ${shown ?? metric}: ${formatValue(shown ?? metric, summary, value)}`;
      const label = name === undefined ? undefined : html`<b>${name}</b>`;
      return html`<li class="finding run"><p>${label}${title}<code>--seed ${seed}</code></p>${watchButton(embeddedRuns, changes, seed, title)}</li>`;
    });
  });
  const note = [
    "The first run that reached each extreme.",
    measurements.length > MOST_VARIANTS_SHOWN && `Of the first ${MOST_VARIANTS_SHOWN} only.`,
  ];
  return [section("Runs to watch", note, html`<ul class="findings">${items}</ul>`)];
}
