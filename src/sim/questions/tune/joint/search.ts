import { openStream, rollFraction } from "../../../../kernel/random.js";
import type { Experiment } from "../../../experiment/experiment.js";
import { warningsOf } from "../../../experiment/measure.js";
import { estimateAt } from "../../../stats/tally.js";
import type { Place } from "./gaussian-process.js";
import { homeOf } from "./knobs.js";
import { type Model, modelsOf } from "./model.js";
import { bestPlaces, bestSample, cautious, conflictsOf, HOPEFUL, type Knowledge, type Loss } from "./optimum.js";
import { hasRuns, type Problem, playSeries, type Sample, sampleAt, validSampleAt } from "./samples.js";
import { type Aim, runsToCheck, verdictOf } from "./targets.js";

// Where a joint tuning spends its runs. The constants were set on games such as the earlier ones of bench/answers/tune-games.ts.

/** A search in progress. */
interface Search extends Problem, Knowledge {
  readonly experiment: Experiment;
  readonly aims: readonly Aim[];
  /** The most for one variant of one set of values. Every stage's runs are a share of it. */
  readonly runs: number;
  /** How many different changes the targets have. */
  readonly variants: number;
  /** The first is at the scenario's own values. */
  readonly samples: Sample[];
  models?: readonly Model[];
  round: number;
}

export interface Outcome {
  readonly best: Sample;
  readonly isFresh: boolean;
  readonly conflicts: readonly (readonly number[])[];
}

const SURVEY_SHARE = 0.3;
const ROUND_SHARE = 0.1;
/** What may be spent up to the first check, in multiples of `runs` for each variant. */
const SEARCH_BUDGET = 2;
const [FEWEST_ROUNDS, MOST_ROUNDS] = [4, 16];
/** After a check that failed: for a search that had settled, and for one that ran out of rounds. */
const [MENDING_ROUNDS, RETRYING_ROUNDS] = [4, 8];
/** In tolerances. Values that the models put farther off are not worth a second check. */
const HOPELESS_MISS = 1.5;
/** In each round, so many samples move every knob a little, and as many move one knob anywhere. */
const NEIGHBOURS = 3;
const FEWEST_RUNS = 5;
const FEWEST_FRESH_RUNS = 200;
/** The search ends once every miss is expected to be under this share of its tolerance. A check then seldom fails. */
const NEAR_ENOUGH = 1 / 3;

/** `own` has been played a little. After an interruption the best is that of the samples so far. */
export async function searchFrom(
  experiment: Experiment,
  problem: Problem,
  aims: readonly Aim[],
  own: Sample,
  runs: number,
): Promise<Outcome> {
  const roller = { random: openStream(experiment.plan.seed, "tune", 0) };
  const random = (): number => rollFraction(roller);
  const variants = new Set(own.series).size;
  const search: Search = { ...problem, experiment, aims, runs, variants, random, samples: [own], round: 0 };
  const checks: Sample[] = [];
  const isMet = ({ tallies }: Sample): boolean => aims.every((aim, index) => verdictOf(aim, tallies[index]) === "met");
  const isHopeless = (place: Place): boolean =>
    refit(search).some((model) => Math.abs(model.missAt(place).miss) > HOPELESS_MISS);

  let place = (await seemsToMeet(search, own)) ? own.place : await narrow(search, MOST_ROUNDS, SEARCH_BUDGET);
  for (const seeds of ["fresh", "fresh-2"]) {
    const fresh = await check(search, place, seeds);
    if (hasRuns(fresh)) checks.push(fresh);
    if (hasRuns(fresh) && isMet(fresh)) return { best: fresh, isFresh: true, conflicts: [] };
    // The first look of a second check takes up to a half.
    const budget = wholeBudget(search) - 1 / 2;
    if (experiment.isInterrupted || seeds !== "fresh" || spent(search) > budget) break;
    const isStuck = search.round >= MOST_ROUNDS;
    if (isStuck && isHopeless(place)) break;
    place = await narrow(search, search.round === 0 ? MOST_ROUNDS : isStuck ? RETRYING_ROUNDS : MENDING_ROUNDS, budget);
    if (isHopeless(place)) break;
  }
  const models = refit(search);
  const best = bestSample(checks.length > 0 ? checks : search.samples, models, own.place);
  const knowsTooLittle = experiment.isInterrupted || search.round < FEWEST_ROUNDS;
  return { best, isFresh: checks.length > 0, conflicts: knowsTooLittle ? [] : conflictsOf(search, models) };
}

/** Doubles the runs of the scenario's own values for as long as they may well meet every target. */
async function seemsToMeet(search: Search, own: Sample): Promise<boolean> {
  const { aims, experiment } = search;
  const mayMeet = (): boolean =>
    aims.every(({ target, tolerance }, index) => {
      // About one standard error to either side.
      const { mean, low, high } = estimateAt(own.tallies[index], 0.16);
      return Math.abs(mean - target) - (Number.isFinite(high - low) ? (high - low) / 2 : 0) < tolerance / 2;
    });
  const played = (): number => own.series[0].totals.runs;
  while (mayMeet() && played() < search.runs / 4 && !experiment.isInterrupted)
    await play(search, [[own, 2 * played()]]);
  return mayMeet();
}

/** Half of the samples lie anywhere, and half nearer home, where the answer is wanted. */
async function survey(search: Search): Promise<void> {
  const { knobs, random, runs } = search;
  const count = Math.min(12 + 4 * knobs.length, Math.ceil((SURVEY_SHARE * runs) / FEWEST_RUNS));
  const places = Array.from({ length: count }, (_, index) =>
    homeOf(knobs).map((own) => own + (index % 2 === 0 ? 1 : 0.4) * (anywhere(random) - own)),
  );
  await playAt(
    search,
    places.map((place) => [place, (SURVEY_SHARE * runs) / count]),
  );
}

/** A little past both ends, so that the ends themselves are tried. */
function anywhere(random: () => number): number {
  return 1.1 * random() - 0.05;
}

/** Each round plays the best place and some round it. They draw closer, and more of the runs go to the best itself. */
async function narrow(search: Search, rounds: number, budget: number): Promise<Place> {
  const { experiment, knobs, random, runs } = search;
  if (search.round === 0) await survey(search);
  for (const last = search.round + rounds; search.round < last; search.round++) {
    if (experiment.isInterrupted || spent(search) + ROUND_SHARE > budget) break;
    const { round } = search;
    const models = refit(search);
    const best = bestValid(search, models, cautious(Math.min(1, 0.3 + round / 10)));
    const isNear = models.every((model) => cautious(1)(model.missAt(best)) < NEAR_ENOUGH ** 2);
    if (isNear && round >= FEWEST_ROUNDS) return best;

    // A search that has not settled by its last round looks farther afield again.
    const closeness = round < MOST_ROUNDS ? round : round - MOST_ROUNDS + FEWEST_ROUNDS;
    const reach = (axis: number): number =>
      (0.6 * 0.85 ** closeness) / Math.max(1, ...models.map(({ relevance }) => relevance[axis]));
    const others: Place[] = Array.from({ length: NEIGHBOURS }).flatMap((_, index) => [
      best.map((share, axis) => share + (2 * random() - 1) * reach(axis)),
      best.with((NEIGHBOURS * round + index) % knobs.length, anywhere(random)),
    ]);
    others.push(bestValid(search, models, HOPEFUL));
    const bestRuns = Math.min(0.6, 0.2 + 0.06 * closeness) * ROUND_SHARE * runs;
    const otherRuns = (ROUND_SHARE * runs - bestRuns) / others.length;
    await playAt(search, [[best, bestRuns], ...others.map((place): [Place, number] => [place, otherRuns])]);
  }
  return bestValid(search, refit(search), cautious(1));
}

/** Plays fresh seeds, and then more of them for the targets that are undecided, unless another is surely missed. */
async function check(search: Search, place: Place, seeds: string): Promise<Sample> {
  const { experiment, aims, runs, samples } = search;
  const fresh = sampleAt(search, place, `${experiment.plan.seed}:${seeds}`, experiment.plan.heatMap);
  const variants = [...new Set(fresh.series)].map(({ variant }) => variant);
  for (const warning of warningsOf(experiment, variants)) experiment.warnings.add(warning);
  const wanted = aims.map((aim, index) => runsToCheck(aim, (samples.at(-1) as Sample).tallies[index]) / 2);
  const firstRuns = Math.min(Math.ceil(runs / 2), Math.max(FEWEST_FRESH_RUNS, ...wanted));
  await playSeries(experiment, new Map(fresh.series.map((series) => [series, firstRuns])), 0);
  if (!hasRuns(fresh)) return fresh;

  const verdicts = aims.map((aim, index) => verdictOf(aim, fresh.tallies[index]));
  const open = new Set(fresh.series.filter((_, index) => verdicts[index] === "unclear"));
  const left = (wholeBudget(search) - spent(search)) * runs * search.variants;
  const lastRuns = Math.min(runs, firstRuns + left / open.size);
  if (!verdicts.includes("missed"))
    await playSeries(experiment, new Map([...open].map((series) => [series, lastRuns])), 0);
  samples.push(fresh);
  return fresh;
}

/** Each sample has seeds of its own, so that the luck of a few does not tilt the whole model. */
async function playAt(search: Search, places: readonly (readonly [place: Place, runs: number])[]): Promise<void> {
  const { experiment, samples } = search;
  const added: [Sample, number][] = [];
  for (const [place, runs] of places) {
    const sample = validSampleAt(search, place, `${experiment.plan.seed}:search-${samples.length + added.length}`);
    if (sample) added.push([sample, Math.max(FEWEST_RUNS, runs)]);
  }
  await play(search, added);
  samples.push(...added.map(([sample]) => sample).filter(hasRuns));
}

function play(search: Search, samples: readonly (readonly [sample: Sample, runs: number])[]): Promise<void> {
  const wanted = new Map(samples.flatMap(([{ series }, runs]) => series.map((each) => [each, runs] as const)));
  const ahead = Math.max(1 / 2, SEARCH_BUDGET - spent(search)) * search.runs * search.variants;
  return playSeries(search.experiment, wanted, ahead);
}

/** In the unit of `spent`. It is 24,300 runs by default, for up to three variants. */
function wholeBudget({ variants }: Search): number {
  return Math.max(3, 9 / variants);
}

/** In multiples of `runs` for each variant. */
function spent({ experiment, runs, variants }: Search): number {
  return experiment.runsPlayed / runs / variants;
}

function refit(search: Search): readonly Model[] {
  search.models = modelsOf(search.aims, search.samples, search.models);
  return search.models;
}

/** The models know nothing of values that do not go together. If all their best are such, a sample that was played stands in. */
function bestValid(search: Search, models: readonly Model[], loss: Loss): Place {
  const valid = bestPlaces(search, models, loss).find((place) => validSampleAt(search, place, ""));
  return valid ?? bestSample(search.samples, models, homeOf(search.knobs)).place;
}
