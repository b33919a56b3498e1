import { unlessItThrows } from "../../../../kernel/errors.js";
import { type Experiment, type Variant, variantOf } from "../../../experiment/experiment.js";
import { playRuns } from "../../../experiment/runs.js";
import { addToTotals, emptyTotals, type Totals } from "../../../experiment/totals.js";
import type { Changes } from "../../../loading/changes.js";
import type { Prepared } from "../../../play/prepare.js";
import type { Tally } from "../../../stats/tally.js";
import type { Place } from "./gaussian-process.js";
import { rounded, type TunedKnob, valuesAt } from "./knobs.js";

/** One variant of the scenario with its runs so far, which are the first seeds of a series. */
export interface Series {
  readonly variant: Variant;
  readonly seed: string;
  readonly totals: Totals;
}

/** One set of values with its runs so far. Both lists have an entry for each target. */
export interface Sample {
  readonly place: Place;
  /** Targets with the same changes share one. */
  readonly series: readonly Series[];
  readonly tallies: readonly Tally[];
}

/** What is asked, as far as it decides what is played. */
export interface Problem {
  readonly base: Prepared;
  readonly knobs: readonly TunedKnob[];
  readonly targets: readonly { readonly metric: string; readonly changes: Changes }[];
}

/** It has no runs yet. It throws if the scenario refuses the values. */
export function sampleAt({ base, knobs, targets }: Problem, place: Place, seed: string, keepsHeat = false): Sample {
  const byChanges = new Map<string, Series>();
  const series = targets.map(({ changes }, index) => {
    const key = JSON.stringify(changes);
    if (!byChanges.has(key)) {
      const variant = variantOf(base, { ...valuesAt(knobs, place), ...changes });
      byChanges.set(key, { variant, seed, totals: emptyTotals(variant.prepared, keepsHeat && index === 0) });
    }
    return byChanges.get(key) as Series;
  });
  const tallies = targets.map(({ metric }, index) => series[index].totals.tallies.get(metric) as Tally);
  return { place: rounded(knobs, place), series, tallies };
}

/** Values that are each in range may still not go together, such as a least duration above the greatest. */
export function validSampleAt(problem: Problem, place: Place, seed: string): Sample | undefined {
  return unlessItThrows(() => sampleAt(problem, place, seed));
}

export function hasRuns({ series }: Sample): boolean {
  return series.every(({ totals }) => totals.runs > 0);
}

/** Brings each series up to its runs. `ahead` is about how many more the question will then play, for its progress. */
export async function playSeries(
  experiment: Experiment,
  runs: ReadonlyMap<Series, number>,
  ahead: number,
): Promise<void> {
  const requests = [...runs].map(([{ variant, seed, totals }, wanted]) => ({
    variant,
    seed,
    first: totals.runs,
    count: Math.max(0, Math.floor(wanted) - totals.runs),
    samplesLight: totals.heat !== undefined,
  }));
  const all = [...runs.keys()];
  experiment.expectedRuns = requests.reduce((sum, { count }) => sum + count, experiment.runsPlayed + ahead);
  await playRuns(experiment, requests, {
    take([batch]) {
      addToTotals(all[batch.index].totals, batch, batch);
      return false;
    },
  });
}
