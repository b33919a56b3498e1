import { runSeed } from "../batches/batch.js";
import { metricNames, type Prepared } from "../play/prepare.js";
import type { ByMetric } from "../scenario/metrics.js";
import {
  addLightSums,
  cellsOf,
  cellUnder,
  type HeatMap,
  type LightSums,
  meanLight,
  zeroPerCell,
} from "../stats/heat.js";
import { addDeath, type DeathClock, emptyDeathClock, type SurvivalPoint, survivalCurve } from "../stats/survival.js";
import { addToTally, emptyTally, type MetricSummary, summarize, type Tally } from "../stats/tally.js";
import type { FinishedBatch } from "./runs.js";
import { traitsOf } from "./traits.js";

/** What the runs of one scenario or variant showed. Both fields are empty if no run finished. */
export interface Measurement {
  readonly metrics: ByMetric<MetricSummary>;
  readonly survival: readonly SurvivalPoint[];
}

/** Everything that is kept of a variant's runs. Its size does not grow with their number. */
export interface Totals {
  readonly prepared: Prepared;
  readonly tallies: ReadonlyMap<string, Tally>;
  readonly deathClock: DeathClock;
  readonly heat?: { readonly light: LightSums; readonly deaths: number[] };
  readonly otherFloors: { runs: number; deaths: number };
  runs: number;
}

export function emptyTotals(prepared: Prepared, keepsHeat: boolean, baseline: Prepared = prepared): Totals {
  const { map, end, players } = prepared.scenario;
  const tallies = metricNames(prepared).map((name): [string, Tally] => [
    name,
    emptyTally(traitsOf(name, prepared), traitsOf(name, baseline)),
  ]);
  const cells = cellsOf(map);
  return {
    prepared,
    tallies: new Map(tallies),
    deathClock: emptyDeathClock(end.afterMs, players.length),
    heat: keepsHeat ? { light: { samples: 0, totals: zeroPerCell(cells) }, deaths: zeroPerCell(cells) } : undefined,
    otherFloors: { runs: 0, deaths: 0 },
    runs: 0,
  };
}

/** Adds a batch's runs, each paired with the baseline's run of the same seed. */
export function addToTotals(totals: Totals, result: FinishedBatch, baseline: FinishedBatch): void {
  const { heat, otherFloors } = totals;
  const tallies = [...totals.tallies.values()];
  const cells = cellsOf(totals.prepared.scenario.map);
  for (const [offset, { values, deaths, leftMap }] of result.rows.entries()) {
    const seed = runSeed(result.request.seed, result.request.first + offset);
    for (const [index, tally] of tallies.entries())
      addToTally(tally, seed, values[index], baseline.rows[offset].values[index]);
    for (const { atMs, position } of deaths) {
      addDeath(totals.deathClock, atMs);
      if (position === undefined) otherFloors.deaths++;
      else if (heat) heat.deaths[cellUnder(cells, position)]++;
    }
    if (leftMap) otherFloors.runs++;
    totals.runs++;
  }
  if (heat && result.light) addLightSums(heat.light, result.light);
}

export function byMetric<Value>({ tallies, runs }: Totals, read: (tally: Tally) => Value): ByMetric<Value> {
  return Object.fromEntries(
    runs === 0 ? [] : [...tallies].map(([name, tally]) => [name, read(tally)]),
  ) as ByMetric<Value>;
}

export function measurementOf(totals: Totals): Measurement {
  return { metrics: byMetric(totals, summarize), survival: survivalCurve(totals.deathClock, totals.runs) };
}

export function heatMapOf({ heat, otherFloors, prepared }: Totals): HeatMap | undefined {
  return (
    heat && {
      ...cellsOf(prepared.scenario.map),
      light: meanLight(heat.light),
      deaths: heat.deaths,
      ...(otherFloors.runs > 0 && { otherFloors }),
    }
  );
}
