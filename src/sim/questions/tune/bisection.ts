import { tidy } from "../../../kernel/json-schema.js";
import { isEndless } from "../../stats/intervals.js";
import { agrees, crossingOf, type FullGoal, meets, sideOf, type Trial } from "./goal.js";

/**
 * Plays one value, on the search's seeds or on the fresh ones of that name. `ahead` is about how many attempts are left,
 * with this one. It gives nothing if it was interrupted.
 */
export type Attempt = (
  value: number,
  how: { readonly freshSeeds?: string; readonly ahead: number },
) => Promise<Trial | undefined>;

export interface Evidence {
  /** By value. */
  readonly trials: readonly Trial[];
  /** `null` if the search was interrupted. */
  readonly confirmation: Trial | null;
}

/** A trial, and how many steps from the start of the range it was made. */
interface Placed {
  readonly place: number;
  readonly trial: Trial;
}

/** A first look at this many parts of the range finds a target that neither end is beyond. */
const SCANNED_PARTS = 4;
/** The trials on each side that only narrow down how well the value is known. */
const MOST_PROBES = 3;

function stepsOf({ min, max, step }: FullGoal): number {
  return Math.ceil(tidy((max - min) / step));
}

/** About how many a search takes, for the progress. */
export function attemptsFor(goal: FullGoal): number {
  return Math.ceil(Math.log2(stepsOf(goal))) + 4;
}

/** Bisects the range for the target, and plays the best value on fresh seeds. */
export async function bisect(goal: FullGoal, attempt: Attempt): Promise<Evidence> {
  const { min, max, step, metric, target } = goal;
  const steps = stepsOf(goal);
  const valueAt = (place: number): number => Math.min(max, tidy(min + place * step));
  const known: Placed[] = [];
  const trials = (): Trial[] => known.map(({ trial }) => trial);
  let isInterrupted = false;

  /** Tries the places that `next` names, until it names none or an old one. */
  const follow = async (next: () => number | undefined, most = steps + 1): Promise<void> => {
    for (let count = 0; count < most && !isInterrupted; count++) {
      const place = next();
      if (place === undefined || known.some((each) => each.place === place)) return;
      const ahead = Math.max(2, attemptsFor(goal) - known.length);
      const trial = await attempt(valueAt(place), { ahead });
      if (trial === undefined) isInterrupted = true;
      else known.splice(known.filter((each) => each.place < place).length, 0, { place, trial });
    }
  };
  const missOf = ({ trial }: Placed): number => trial.metrics[metric].mean - target;
  const best = (): Placed => {
    const crossing = crossingOf(goal, trials());
    const likely = known.filter(({ trial }) => crossing.length === 0 || crossing.includes(trial) || meets(goal, trial));
    return likely.reduce((a, b) => (Math.abs(missOf(b)) < Math.abs(missOf(a)) ? b : a));
  };
  const confirm = async (place: number, freshSeeds: string): Promise<Trial | null> => {
    await follow(() => place);
    return (isInterrupted ? undefined : await attempt(valueAt(place), { freshSeeds, ahead: 1 })) ?? null;
  };

  await follow(() => nextToBisect(known, steps, missOf));
  await follow(() => nextToProbe(goal, best(), known.toReversed()), MOST_PROBES);
  await follow(() => nextToProbe(goal, best(), known), MOST_PROBES);
  if (isInterrupted) return { trials: trials(), confirmation: null };
  const first = best();
  const fresh = await confirm(first.place, "fresh");
  // Two sets of seeds disagree one time in six by luck alone, so there is a second try.
  const second = fresh === null || agrees(goal, fresh) ? undefined : secondGuess(goal, trials(), first, fresh);
  const confirmation = second === undefined ? fresh : await confirm(second, "fresh-2");
  return { trials: trials(), confirmation };
}

/** Midway between where the search's seeds and the fresh ones put the target, if that is a new place in the crossing. */
function secondGuess(goal: FullGoal, trials: readonly Trial[], first: Placed, fresh: Trial): number | undefined {
  const crossing = crossingOf(goal, trials);
  if (!crossing.includes(first.trial)) return undefined;
  const [from, to] = [crossing[0], crossing[crossing.length - 1]];
  const meanOf = ({ metrics }: Trial): number => metrics[goal.metric].mean;
  const slope = (meanOf(to) - meanOf(from)) / (to.value - from.value);
  const pointedTo = (trial: Trial): number => trial.value + (goal.target - meanOf(trial)) / slope;
  const guess = (crossing.reduce((sum, trial) => sum + pointedTo(trial), 0) / crossing.length + pointedTo(fresh)) / 2;
  const placeOf = (value: number): number => Math.round((value - goal.min) / goal.step);
  const [least, most] = [placeOf(from.value) + 1, placeOf(to.value) - 1];
  const place = Math.min(most, Math.max(least, placeOf(guess)));
  return least <= most && place !== first.place ? place : undefined;
}

/** Both ends, then the middle of the first stretch in which the miss changes sign, or else a place of the first look. */
function nextToBisect(known: readonly Placed[], steps: number, missOf: (each: Placed) => number): number | undefined {
  if (known.length < 2) return known.length * steps;
  const signs = known.map((each) => Math.sign(missOf(each)));
  // A hit ends the search, unless every value hits: then the knob may do nothing.
  if (signs.includes(0) && signs.some((sign) => sign !== 0)) return undefined;
  const end = signs.findIndex((sign, index) => sign * signs[index - 1] < 0);
  if (end > 0) return Math.floor((known[end - 1].place + known[end].place) / 2);
  const scan = Array.from({ length: SCANNED_PARTS - 1 }, (_, part) => Math.round((steps * (part + 1)) / SCANNED_PARTS));
  return scan.find((place) => known.every((each) => each.place !== place));
}

/** Halves the gap before the first trial after `best` that is off the target, if that is most of the way to it. */
function nextToProbe(goal: FullGoal, best: Placed, known: readonly Placed[]): number | undefined {
  const outwards = known.slice(known.indexOf(best));
  const off = outwards.findIndex(({ trial }) => sideOf(goal, trial) !== 0 || isEndless(trial.metrics[goal.metric]));
  if (off < 1) return undefined;
  const [near, far] = [outwards[off - 1].place, outwards[off].place];
  return (far - near) / (far - best.place) > 2 / 3 ? Math.floor((near + far) / 2) : undefined;
}
