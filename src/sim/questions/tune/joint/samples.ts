import { unlessItThrows } from "../../../../kernel/errors.js";
import { type Experiment, type Variant, variantOf } from "../../../experiment/experiment.js";
import { playRuns } from "../../../experiment/runs.js";
import { addToTotals, emptyTotals, type Totals } from "../../../experiment/totals.js";
import type { Changes } from "../../../loading/changes.js";
import type { Prepared } from "../../../play/prepare.js";
import type { Tally } from "../../../stats/tally.js";
import type { Point } from "./gaussian-process.js";
import { rounded, type TunedKnob, valuesAt } from "./knobs.js";

/** One variant of the scenario, with the totals of its runs so far, which are the first of the series `seed`. */
interface Series {
  readonly variant: Variant;
  readonly seed: string;
  readonly totals: Totals;
}

/** One set of values with its runs so far. Both lists have an entry for each target. */
export interface Sample {
  readonly point: Point;
  /** Targets with the same changes share one series. */
  readonly series: readonly Series[];
  readonly tallies: readonly Tally[];
}

/** The parts of the goal that decide which variants are played. */
export interface Problem {
  readonly base: Prepared;
  readonly knobs: readonly TunedKnob[];
  readonly targets: readonly { readonly metric: string; readonly changes: Changes }[];
}

/** Makes a sample without runs. It throws if the values make the scenario invalid. */
export function sampleAt({ base, knobs, targets }: Problem, point: Point, seed: string, keepsHeat = false): Sample {
  const byChanges = new Map<string, Series>();
  const series = targets.map(({ changes }, index) => {
    const key = JSON.stringify(changes);
    if (!byChanges.has(key)) {
      const variant = variantOf(base, { ...valuesAt(knobs, point), ...changes });
      byChanges.set(key, { variant, seed, totals: emptyTotals(variant.prepared, keepsHeat && index === 0) });
    }
    return byChanges.get(key) as Series;
  });
  const tallies = targets.map(({ metric }, index) => series[index].totals.tallies.get(metric) as Tally);
  return { point: rounded(knobs, point), series, tallies };
}

/** Returns `undefined` for values that are each in range but invalid together, such as a `min` above its `max`. */
export function validSampleAt(problem: Problem, point: Point, seed: string): Sample | undefined {
  return unlessItThrows(() => sampleAt(problem, point, seed));
}

export function hasRuns({ series }: Sample): boolean {
  return series.every(({ totals }) => totals.runs > 0);
}

/**
 * Plays each series until it has its number of runs. `runsLeft` estimates how many the question will play afterwards,
 * for the progress.
 */
export async function playSeries(
  experiment: Experiment,
  runs: ReadonlyMap<Series, number>,
  runsLeft: number,
): Promise<void> {
  const requests = [...runs].map(([{ variant, seed, totals }, wanted]) => ({
    variant,
    seed,
    first: totals.runs,
    count: Math.max(0, Math.floor(wanted) - totals.runs),
    samplesLight: totals.heat !== undefined,
  }));
  const all = [...runs.keys()];
  experiment.expectedRuns = requests.reduce((sum, { count }) => sum + count, experiment.runsPlayed + runsLeft);
  await playRuns(experiment, requests, {
    take([batch]) {
      addToTotals(all[batch.index].totals, batch, batch);
      return false;
    },
  });
}
