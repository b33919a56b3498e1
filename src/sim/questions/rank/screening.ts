import type { Candidate } from "../../experiment/candidate.js";
import { type Experiment, validVariant } from "../../experiment/experiment.js";
import { rowsOf } from "../../experiment/runs.js";
import type { Factor, Level } from "./factors.js";

// Adaptive group testing. Most knobs do nothing in any one scenario, so many are changed at once. A run that still
// equals the baseline's clears them all for its seed. If a run differs, the group is bisected on that seed until the
// cause is found.

/** Knobs that are changed together, each to its level on the same side. */
interface Group {
  readonly factors: readonly Factor[];
  /** 0 is `to`, 1 is `from`, and further sides are an enum's other values. */
  readonly side: number;
}

interface Test extends Group {
  readonly first: number;
  readonly count: number;
}

interface Screening {
  readonly experiment: Experiment;
  readonly baseline: Candidate;
  /** The knobs that have changed a run. */
  readonly active: Set<Factor>;
  /** Knobs that change a run only in combination are put in different pools, and no test mixes pools. */
  readonly pools: Map<Factor, number>;
  poolCount: number;
}

/** The first run of each stage. The early stages are short, since a few seeds find most of the active knobs. */
const STAGE_STARTS = [0, 1, 3, 10, 30, 70, 130];
export const MOST_SCREENED_RUNS = 200;
const RUNS_FOR_A_MIX = 10;

/** Finds the knobs that change any of the baseline's first `runs` runs. The baseline must have played those already. */
export async function screen(
  experiment: Experiment,
  baseline: Candidate,
  factors: readonly Factor[],
  runs: number,
): Promise<Set<Factor>> {
  const screening: Screening = { experiment, baseline, active: new Set(), pools: new Map(), poolCount: 0 };
  const sides = Array.from({ length: 1 + Math.max(0, ...factors.map(({ to }) => to.length)) }, (_, side) => side);
  for (const [index, first] of STAGE_STARTS.entries()) {
    const count = Math.min(runs, STAGE_STARTS[index + 1] ?? runs) - first;
    if (count > 0)
      await runTests(
        screening,
        sides.map((side) => ({ factors, side, first, count })),
      );
  }
  // Two changes can cancel. Any two knobs differ in some bit of their index, so grouping by each bit tests each knob
  // without the other.
  const inactive = factors.filter((factor) => !screening.active.has(factor));
  const mixes = Array.from({ length: Math.ceil(Math.log2(Math.max(1, inactive.length))) }, (_, bit) => bit)
    .flatMap((bit) => [0, 1].map((half) => inactive.filter((_, index) => ((index >> bit) & 1) === half)))
    .flatMap((some) => sides.map((side) => ({ factors: some, side })));
  const count = Math.min(runs, RUNS_FOR_A_MIX);
  await runTests(
    screening,
    mixes.map((mix, index) => ({ ...mix, first: (index * count) % (runs - count + 1), count })),
  );
  return screening.active;
}

async function runTests(screening: Screening, wanted: readonly Test[]): Promise<void> {
  const tests = wanted.flatMap((test) => suspectsByPool(screening, test).map((factors) => ({ ...test, factors })));
  for (const [index, seeds] of (await differingSeeds(screening, tests)).entries()) {
    for (const seed of seeds) await findCauses(screening, tests[index], seed);
  }
}

/** Splits a group by pool, leaving out the knobs that are known to be active or have no level on its side. */
function suspectsByPool({ active, pools }: Screening, { factors, side }: Group): Factor[][] {
  const byPool = new Map<number | undefined, Factor[]>();
  for (const factor of factors.filter((each) => !active.has(each) && changeOf(each, side) !== undefined)) {
    byPool.set(pools.get(factor), [...(byPool.get(pools.get(factor)) ?? []), factor]);
  }
  return [...byPool.values()];
}

function changeOf({ from, to }: Factor, side: number): Level | undefined {
  const level = side === 1 ? from : to[Math.max(0, side - 1)];
  return level && Object.keys(level.variant.changes).length > 0 ? level : undefined;
}

/**
 * For each test, the indexes of the runs that differ from the baseline's. If a test's values are invalid together, all
 * its runs count as differing.
 */
async function differingSeeds({ experiment, baseline }: Screening, tests: readonly Test[]): Promise<number[][]> {
  if (experiment.isInterrupted) return [];
  const variants = tests.map(({ factors, side }) =>
    validVariant(
      baseline.prepared,
      Object.fromEntries(factors.map((factor) => [factor.path, changeOf(factor, side)?.value])),
    ),
  );
  const requests = tests.flatMap(({ first, count }, index) => {
    const variant = variants[index];
    return variant ? { variant, seed: baseline.seed, first, count, takesFingerprints: true } : [];
  });
  const results = (await rowsOf(experiment, requests)).values();
  if (experiment.isInterrupted) return [];
  return tests.map(({ first, count }, index) => {
    const rows = variants[index] && results.next().value;
    const runs = Array.from({ length: count }, (_, offset) => first + offset);
    return runs.filter((run) => rows === undefined || rows[run - first].fingerprint !== baseline.fingerprints?.[run]);
  });
}

async function findCauses(screening: Screening, group: Group, seed: number): Promise<void> {
  const differs = async (groups: readonly (readonly Factor[])[]): Promise<boolean[]> =>
    (
      await differingSeeds(
        screening,
        groups.map((factors) => ({ factors, side: group.side, first: seed, count: 1 })),
      )
    ).map((seeds) => seeds.length > 0);
  // An earlier seed may have shown the cause already.
  const rest = suspectsByPool(screening, group);
  const stillDiffers = rest[0]?.length === group.factors.length ? [true] : await differs(rest);
  let suspects = rest.filter((_, index) => stillDiffers[index]);
  while (suspects.length > 0) {
    for (const [factor] of suspects.filter(({ length }) => length === 1)) screening.active.add(factor);
    const halves = suspects
      .filter(({ length }) => length > 1)
      .flatMap((factors) => [factors.slice(0, factors.length >> 1), factors.slice(factors.length >> 1)]);
    const halfDiffers = await differs(halves);
    for (let index = 0; index < halfDiffers.length; index += 2) {
      // If the group differed and neither half does, its knobs act only together, so one half moves to a new pool.
      if (halfDiffers[index] || halfDiffers[index + 1]) continue;
      screening.poolCount++;
      for (const factor of halves[index]) screening.pools.set(factor, screening.poolCount);
    }
    suspects = halves.filter((_, index) => halfDiffers[index]);
  }
}
