import { cheapestPlaces } from "./evolution.js";
import type { Place } from "./gaussian-process.js";
import { homeOf, rounded, type TunedKnob } from "./knobs.js";
import type { Model } from "./model.js";
import type { Sample } from "./samples.js";

// What the models recommend. Nothing here plays a run.

/** What a search knows. */
export interface Knowledge {
  readonly knobs: readonly TunedKnob[];
  readonly samples: readonly Sample[];
  readonly random: () => number;
}

/** A target's part in the cost of a place: its squared miss, as some attitude to doubt sees it. */
export type Loss = (prediction: ReturnType<Model["missAt"]>) => number;

/** Takes the doubt for a chance, and so leads to places that are little known. */
export const HOPEFUL: Loss = ({ miss, doubt }) => Math.max(0, Math.abs(miss) - doubt) ** 2;

/** With a `caution` of 1 it is the expected squared miss, and so leads to places that are well known. */
export function cautious(caution: number): Loss {
  return ({ miss, doubt }) => miss ** 2 + caution * doubt ** 2;
}

/** In tolerances: to turn a knob through its whole range must mend a miss of about this much. */
const PRICE_OF_A_RANGE = 0.4;
/** And to turn it at all, this much, so that no knob moves by a hair. */
const PRICE_OF_A_MOVE = 0.03;

/** The distance from the targets, plus a little for that from the scenario's own values. */
function costAt(models: readonly Model[], loss: Loss, home: Place, place: Place): number {
  // Starting above 0 flattens the cost within half a tolerance, where being nearer home matters more.
  const miss = Math.sqrt(models.reduce((sum, model) => sum + loss(model.missAt(place)), 1 / 4));
  const moves = place.map((share, axis) => Math.abs(share - home[axis])).filter(Boolean);
  return moves.reduce((sum, move) => sum + PRICE_OF_A_MOVE + PRICE_OF_A_RANGE * move, miss);
}

export function bestSample(samples: readonly Sample[], models: readonly Model[], home: Place): Sample {
  const costs = samples.map(({ place }) => costAt(models, cautious(1), home, place));
  return samples[costs.indexOf(Math.min(...costs))];
}

/** The best first. */
export function bestPlaces({ knobs, samples, random }: Knowledge, models: readonly Model[], loss: Loss): Place[] {
  const home = homeOf(knobs);
  const starts = samples.map(({ place }) => place);
  const costOf = (place: Place): number => costAt(models, loss, home, rounded(knobs, place));
  return cheapestPlaces(costOf, starts, home, random).map((place) => rounded(knobs, place));
}

/** The least groups of targets that the models cannot meet anywhere: single ones, then pairs, or else all the rest. */
export function conflictsOf(knowledge: Knowledge, models: readonly Model[]): number[][] {
  const cannotMeet = (group: readonly number[]): boolean => {
    const chosen = group.map((index) => models[index]);
    // The search looked where all targets are near, so it knows too little elsewhere to rule one out on the mean alone.
    const loss = group.length === 1 ? HOPEFUL : cautious(0);
    const [place] = bestPlaces(knowledge, chosen, loss);
    return chosen.some((model) => loss(model.missAt(place)) > 1);
  };
  const singles = [...models.keys()].map((index) => [index]).filter(cannotMeet);
  const rest = [...models.keys()].filter((index) => !singles.flat().includes(index));
  const pairs = rest.flatMap((a, at) => rest.slice(at + 1).map((b) => [a, b])).filter(cannotMeet);
  return [...singles, ...(pairs.length === 0 && rest.length > 2 ? [rest].filter(cannotMeet) : pairs)];
}
