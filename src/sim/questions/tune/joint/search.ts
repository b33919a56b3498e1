import { openStream, rollFraction } from "../../../../kernel/random.js";
import type { Experiment } from "../../../experiment/experiment.js";
import { warningsOf } from "../../../experiment/measure.js";
import { estimateAt } from "../../../stats/tally.js";
import type { Point } from "./gaussian-process.js";
import { initialPoint } from "./knobs.js";
import {
  bestPoints,
  bestSample,
  cautious,
  conflictsOf,
  type Loss,
  type Model,
  modelsOf,
  OPTIMISTIC,
  type SearchSpace,
} from "./model.js";
import { hasRuns, type Problem, playSeries, type Sample, sampleAt, validSampleAt } from "./samples.js";
import { type FullTarget, runsToConfirm, verdictOf } from "./targets.js";

// Bayesian optimization: a random survey, then rounds that refit the models and play near their best point, then a
// confirmation on fresh seeds. The constants are empirical, set on games such as the earlier ones of
// bench/answers/tune-games.ts.

/** A search in progress. */
interface Search extends Problem, SearchSpace {
  readonly experiment: Experiment;
  readonly fullTargets: readonly FullTarget[];
  /** The most runs for one variant at one point. Every stage's runs are a share of this. */
  readonly runs: number;
  /** The number of different sets of changes among the targets. */
  readonly variants: number;
  /** The first sample is at the scenario's own values. */
  readonly samples: Sample[];
  models?: readonly Model[];
  round: number;
}

interface SearchResult {
  readonly best: Sample;
  readonly isFresh: boolean;
  readonly conflicts: readonly (readonly number[])[];
}

/** The runs of the survey and of each round, as shares of `runs`. */
const SURVEY_SHARE = 0.3;
const ROUND_SHARE = 0.1;
/** What may be spent before the first confirmation, in multiples of `runs` for each variant. */
const SEARCH_BUDGET = 2;
const [FEWEST_ROUNDS, MOST_ROUNDS] = [4, 16];
/** The rounds after a failed confirmation: for a search that had converged, and for one that ran out of rounds. */
const [CORRECTING_ROUNDS, RETRYING_ROUNDS] = [4, 8];
/** A point that is predicted to miss by more than this many tolerances is not worth a second confirmation. */
const HOPELESS_MISS = 1.5;
/** In each round, this many samples move every knob a little, and as many again move one knob anywhere in its range. */
const NEIGHBOURS = 3;
const FEWEST_RUNS = 5;
const FEWEST_FRESH_RUNS = 200;
/**
 * The search has converged once every miss is expected to be under this share of its tolerance. A confirmation then
 * seldom fails.
 */
const NEAR_ENOUGH = 1 / 3;

/**
 * Searches from `own`, the sample at the scenario's values, which must have some runs. After an interruption it returns
 * the best sample so far.
 */
export async function searchFrom(
  experiment: Experiment,
  problem: Problem,
  fullTargets: readonly FullTarget[],
  own: Sample,
  runs: number,
): Promise<SearchResult> {
  const roller = { random: openStream(experiment.plan.seed, "tune", 0) };
  const random = (): number => rollFraction(roller);
  const variants = new Set(own.series).size;
  const search: Search = { ...problem, experiment, fullTargets, runs, variants, random, samples: [own], round: 0 };
  const confirmations: Sample[] = [];
  const isMet = ({ tallies }: Sample): boolean =>
    fullTargets.every((fullTarget, index) => verdictOf(fullTarget, tallies[index]) === "met");
  const isHopeless = (point: Point): boolean =>
    refit(search).some((model) => Math.abs(model.missAt(point).miss) > HOPELESS_MISS);

  let point = (await seemsToMeet(search, own)) ? own.point : await narrow(search, MOST_ROUNDS, SEARCH_BUDGET);
  for (const seeds of ["fresh", "fresh-2"]) {
    const fresh = await confirm(search, point, seeds);
    if (hasRuns(fresh)) confirmations.push(fresh);
    if (hasRuns(fresh) && isMet(fresh)) return { best: fresh, isFresh: true, conflicts: [] };
    // Half of `runs` is kept back for the first analysis of a second confirmation.
    const budget = wholeBudget(search) - 1 / 2;
    if (experiment.isInterrupted || seeds !== "fresh" || spent(search) > budget) break;
    const isStuck = search.round >= MOST_ROUNDS;
    if (isStuck && isHopeless(point)) break;
    point = await narrow(
      search,
      search.round === 0 ? MOST_ROUNDS : isStuck ? RETRYING_ROUNDS : CORRECTING_ROUNDS,
      budget,
    );
    if (isHopeless(point)) break;
  }
  const models = refit(search);
  const best = bestSample(confirmations.length > 0 ? confirmations : search.samples, models, own.point);
  const knowsTooLittle = experiment.isInterrupted || search.round < FEWEST_ROUNDS;
  return { best, isFresh: confirmations.length > 0, conflicts: knowsTooLittle ? [] : conflictsOf(search, models) };
}

/**
 * Whether the scenario's own values seem to meet every target. It doubles their runs while they do, up to about a
 * quarter of `runs`.
 */
async function seemsToMeet(search: Search, own: Sample): Promise<boolean> {
  const { fullTargets, experiment } = search;
  const mayMeet = (): boolean =>
    fullTargets.every(({ target, tolerance }, index) => {
      // An alpha of 0.16 gives an interval of about one standard error to either side.
      const { mean, low, high } = estimateAt(own.tallies[index], 0.16);
      return Math.abs(mean - target) - (Number.isFinite(high - low) ? (high - low) / 2 : 0) < tolerance / 2;
    });
  const played = (): number => own.series[0].totals.runs;
  while (mayMeet() && played() < search.runs / 4 && !experiment.isInterrupted)
    await play(search, [[own, 2 * played()]]);
  return mayMeet();
}

/** Plays random points. Half lie anywhere, and half nearer to the scenario's own values, where the answer is wanted. */
async function survey(search: Search): Promise<void> {
  const { knobs, random, runs } = search;
  const count = Math.min(12 + 4 * knobs.length, Math.ceil((SURVEY_SHARE * runs) / FEWEST_RUNS));
  const points = Array.from({ length: count }, (_, index) =>
    initialPoint(knobs).map((own) => own + (index % 2 === 0 ? 1 : 0.4) * (anywhere(random) - own)),
  );
  await playAt(
    search,
    points.map((point) => [point, (SURVEY_SHARE * runs) / count]),
  );
}

/** A random coordinate. It reaches a little past 0 and 1, so that the ends of a range are tried too. */
function anywhere(random: () => number): number {
  return 1.1 * random() - 0.05;
}

/**
 * Each round plays the models' best point and some points around it. From round to round those draw closer, and more of
 * the runs go to the best point itself.
 */
async function narrow(search: Search, rounds: number, budget: number): Promise<Point> {
  const { experiment, knobs, random, runs } = search;
  if (search.round === 0) await survey(search);
  for (const last = search.round + rounds; search.round < last; search.round++) {
    if (experiment.isInterrupted || spent(search) + ROUND_SHARE > budget) break;
    const { round } = search;
    const models = refit(search);
    const best = bestValid(search, models, cautious(Math.min(1, 0.3 + round / 10)));
    const isNear = models.every((model) => cautious(1)(model.missAt(best)) < NEAR_ENOUGH ** 2);
    if (isNear && round >= FEWEST_ROUNDS) return best;

    // A search that has not converged by its last round widens its neighbourhood again.
    const closeness = round < MOST_ROUNDS ? round : round - MOST_ROUNDS + FEWEST_ROUNDS;
    const reach = (axis: number): number =>
      (0.6 * 0.85 ** closeness) / Math.max(1, ...models.map(({ relevance }) => relevance[axis]));
    const others: Point[] = Array.from({ length: NEIGHBOURS }).flatMap((_, index) => [
      best.map((share, axis) => share + (2 * random() - 1) * reach(axis)),
      best.with((NEIGHBOURS * round + index) % knobs.length, anywhere(random)),
    ]);
    others.push(bestValid(search, models, OPTIMISTIC));
    const bestRuns = Math.min(0.6, 0.2 + 0.06 * closeness) * ROUND_SHARE * runs;
    const otherRuns = (ROUND_SHARE * runs - bestRuns) / others.length;
    await playAt(search, [[best, bestRuns], ...others.map((point): [Point, number] => [point, otherRuns])]);
  }
  return bestValid(search, refit(search), cautious(1));
}

/**
 * Confirms a point on fresh seeds, in two analyses. The second plays on for the undecided targets, unless another
 * target is already missed.
 */
async function confirm(search: Search, point: Point, seeds: string): Promise<Sample> {
  const { experiment, fullTargets, runs, samples } = search;
  const fresh = sampleAt(search, point, `${experiment.plan.seed}:${seeds}`, experiment.plan.heatMap);
  const variants = [...new Set(fresh.series)].map(({ variant }) => variant);
  for (const warning of warningsOf(experiment, variants)) experiment.warnings.add(warning);
  const wanted = fullTargets.map(
    (fullTarget, index) => runsToConfirm(fullTarget, (samples.at(-1) as Sample).tallies[index]) / 2,
  );
  const firstRuns = Math.min(Math.ceil(runs / 2), Math.max(FEWEST_FRESH_RUNS, ...wanted));
  await playSeries(experiment, new Map(fresh.series.map((series) => [series, firstRuns])), 0);
  if (!hasRuns(fresh)) return fresh;

  const verdicts = fullTargets.map((fullTarget, index) => verdictOf(fullTarget, fresh.tallies[index]));
  const open = new Set(fresh.series.filter((_, index) => verdicts[index] === "unclear"));
  const left = (wholeBudget(search) - spent(search)) * runs * search.variants;
  const lastRuns = Math.min(runs, firstRuns + left / open.size);
  if (!verdicts.includes("missed"))
    await playSeries(experiment, new Map([...open].map((series) => [series, lastRuns])), 0);
  samples.push(fresh);
  return fresh;
}

/** Each sample has seeds of its own, so that the luck of a few does not tilt the whole model. */
async function playAt(search: Search, points: readonly (readonly [point: Point, runs: number])[]): Promise<void> {
  const { experiment, samples } = search;
  const added: [Sample, number][] = [];
  for (const [point, runs] of points) {
    const sample = validSampleAt(search, point, `${experiment.plan.seed}:search-${samples.length + added.length}`);
    if (sample) added.push([sample, Math.max(FEWEST_RUNS, runs)]);
  }
  await play(search, added);
  samples.push(...added.map(([sample]) => sample).filter(hasRuns));
}

function play(search: Search, samples: readonly (readonly [sample: Sample, runs: number])[]): Promise<void> {
  const wanted = new Map(samples.flatMap(([{ series }, runs]) => series.map((each) => [each, runs] as const)));
  const runsLeft = Math.max(1 / 2, SEARCH_BUDGET - spent(search)) * search.runs * search.variants;
  return playSeries(search.experiment, wanted, runsLeft);
}

/** The whole question's budget, in the unit of `spent`. By default it is 24,300 runs for up to three variants. */
function wholeBudget({ variants }: Search): number {
  return Math.max(3, 9 / variants);
}

/** The runs played so far, in multiples of `runs` for each variant. */
function spent({ experiment, runs, variants }: Search): number {
  return experiment.runsPlayed / runs / variants;
}

function refit(search: Search): readonly Model[] {
  search.models = modelsOf(search.fullTargets, search.samples, search.models);
  return search.models;
}

/**
 * The models do not know which values are invalid together. If all their best points are invalid, the best sample that
 * was played stands in.
 */
function bestValid(search: Search, models: readonly Model[], loss: Loss): Point {
  const valid = bestPoints(search, models, loss).find((point) => validSampleAt(search, point, ""));
  return valid ?? bestSample(search.samples, models, initialPoint(search.knobs)).point;
}
