import type { Candidate } from "../../experiment/candidate.js";
import { type Experiment, validVariant } from "../../experiment/experiment.js";
import { rowsOf } from "../../experiment/runs.js";
import type { End, Move } from "./moves.js";

// Most knobs do nothing in any one scenario. Many are changed at once, and a run that is still the baseline's run
// clears them all for its seed. One that differs is split in halves on that seed alone, until the cause is found.

/** Knobs that are changed together, each to its value on one side. */
interface Group {
  readonly moves: readonly Move[];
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
  readonly live: Set<Move>;
  /** Knobs that act only together are kept in different camps, and no test mixes camps. */
  readonly camps: Map<Move, number>;
  campCount: number;
}

/** Where each stretch of seeds begins. Early ones are short, since they find most of the knobs that act. */
const STRETCHES = [0, 1, 3, 10, 30, 70, 130];
export const MOST_SCREENED_RUNS = 200;
const RUNS_FOR_A_MIX = 10;

/** Finds the knobs that change one of the baseline's first `runs` runs, which it must have played. */
export async function screen(
  experiment: Experiment,
  baseline: Candidate,
  moves: readonly Move[],
  runs: number,
): Promise<Set<Move>> {
  const screening: Screening = { experiment, baseline, live: new Set(), camps: new Map(), campCount: 0 };
  const sides = Array.from({ length: 1 + Math.max(0, ...moves.map(({ to }) => to.length)) }, (_, side) => side);
  for (const [index, first] of STRETCHES.entries()) {
    const count = Math.min(runs, STRETCHES[index + 1] ?? runs) - first;
    if (count > 0)
      await runTests(
        screening,
        sides.map((side) => ({ moves, side, first, count })),
      );
  }
  // Two changes can cancel. Any two knobs differ in some bit of their place, so in one of these each is without the other.
  const quiet = moves.filter((move) => !screening.live.has(move));
  const mixes = Array.from({ length: Math.ceil(Math.log2(Math.max(1, quiet.length))) }, (_, bit) => bit)
    .flatMap((bit) => [0, 1].map((half) => quiet.filter((_, place) => ((place >> bit) & 1) === half)))
    .flatMap((some) => sides.map((side) => ({ moves: some, side })));
  const count = Math.min(runs, RUNS_FOR_A_MIX);
  await runTests(
    screening,
    mixes.map((mix, index) => ({ ...mix, first: (index * count) % (runs - count + 1), count })),
  );
  return screening.live;
}

async function runTests(screening: Screening, wanted: readonly Test[]): Promise<void> {
  const tests = wanted.flatMap((test) => inCamps(screening, test).map((moves) => ({ ...test, moves })));
  for (const [index, seeds] of (await differingSeeds(screening, tests)).entries()) {
    for (const seed of seeds) await findCauses(screening, tests[index], seed);
  }
}

/** Those of a group that are still under suspicion, and have a value on its side. */
function inCamps({ live, camps }: Screening, { moves, side }: Group): Move[][] {
  const byCamp = new Map<number | undefined, Move[]>();
  for (const move of moves.filter((each) => !live.has(each) && changeOf(each, side) !== undefined)) {
    byCamp.set(camps.get(move), [...(byCamp.get(camps.get(move)) ?? []), move]);
  }
  return [...byCamp.values()];
}

function changeOf({ from, to }: Move, side: number): End | undefined {
  const end = side === 1 ? from : to[Math.max(0, side - 1)];
  return end && Object.keys(end.variant.changes).length > 0 ? end : undefined;
}

/** For each test, the places of the seeds whose runs are not the baseline's. Values that clash count as differing. */
async function differingSeeds({ experiment, baseline }: Screening, tests: readonly Test[]): Promise<number[][]> {
  if (experiment.isInterrupted) return [];
  const variants = tests.map(({ moves, side }) =>
    validVariant(baseline.prepared, Object.fromEntries(moves.map((move) => [move.path, changeOf(move, side)?.value]))),
  );
  const requests = tests.flatMap(({ first, count }, index) => {
    const variant = variants[index];
    return variant ? { variant, seed: baseline.seed, first, count, takesFingerprints: true } : [];
  });
  const results = (await rowsOf(experiment, requests)).values();
  if (experiment.isInterrupted) return [];
  return tests.map(({ first, count }, index) => {
    const rows = variants[index] && results.next().value;
    const places = Array.from({ length: count }, (_, offset) => first + offset);
    return places.filter(
      (place) => rows === undefined || rows[place - first].fingerprint !== baseline.fingerprints?.[place],
    );
  });
}

async function findCauses(screening: Screening, group: Group, seed: number): Promise<void> {
  const differs = async (groups: readonly (readonly Move[])[]): Promise<boolean[]> =>
    (
      await differingSeeds(
        screening,
        groups.map((moves) => ({ moves, side: group.side, first: seed, count: 1 })),
      )
    ).map((seeds) => seeds.length > 0);
  // An earlier seed may have shown the cause already.
  const rest = inCamps(screening, group);
  const stillDiffers = rest[0]?.length === group.moves.length ? [true] : await differs(rest);
  let suspects = rest.filter((_, index) => stillDiffers[index]);
  while (suspects.length > 0) {
    for (const [move] of suspects.filter(({ length }) => length === 1)) screening.live.add(move);
    const halves = suspects
      .filter(({ length }) => length > 1)
      .flatMap((moves) => [moves.slice(0, moves.length >> 1), moves.slice(moves.length >> 1)]);
    const verdicts = await differs(halves);
    for (let index = 0; index < verdicts.length; index += 2) {
      if (verdicts[index] || verdicts[index + 1]) continue;
      screening.campCount++;
      for (const move of halves[index]) screening.camps.set(move, screening.campCount);
    }
    suspects = halves.filter((_, index) => verdicts[index]);
  }
}
