import { tidy } from "../../../kernel/json-schema.js";
import { isUnbounded } from "../../stats/intervals.js";
import { agrees, crossingOf, type FullGoal, meets, sideOf, type Trial } from "./goal.js";

/**
 * Plays one value, on the search's seeds or on the series that `freshSeeds` names. `measurementsLeft` is for the
 * progress. Returns `undefined` if it was interrupted.
 */
export type Attempt = (
  value: number,
  how: { readonly freshSeeds?: string; readonly measurementsLeft: number },
) => Promise<Trial | undefined>;

export interface Evidence {
  /** Ordered by value. */
  readonly trials: readonly Trial[];
  /** `null` if the search was interrupted. */
  readonly confirmation: Trial | null;
}

/** A trial, and how many steps from the start of the range it was made. */
interface TriedStep {
  readonly position: number;
  readonly trial: Trial;
}

/** If both ends are on one side of the target, a scan of this many equal parts looks for a peak or a dip. */
const SCANNED_PARTS = 4;
/** The most trials on each side of the best value that only tighten the bracket around it. */
const MOST_PROBES = 3;

function stepsOf({ min, max, step }: FullGoal): number {
  return Math.ceil(tidy((max - min) / step));
}

/** About how many attempts a search takes. Only the progress uses it. */
export function attemptsFor(goal: FullGoal): number {
  return Math.ceil(Math.log2(stepsOf(goal))) + 4;
}

/** Bisects the range for the target, and plays the best value on fresh seeds. */
export async function bisect(goal: FullGoal, attempt: Attempt): Promise<Evidence> {
  const { min, max, step, metric, target } = goal;
  const steps = stepsOf(goal);
  const valueAt = (position: number): number => Math.min(max, tidy(min + position * step));
  const known: TriedStep[] = [];
  const trials = (): Trial[] => known.map(({ trial }) => trial);
  let isInterrupted = false;

  /** Tries the steps that `next` returns, until it returns none or one that has been tried. */
  const follow = async (next: () => number | undefined, most = steps + 1): Promise<void> => {
    for (let count = 0; count < most && !isInterrupted; count++) {
      const position = next();
      if (position === undefined || known.some((each) => each.position === position)) return;
      const measurementsLeft = Math.max(2, attemptsFor(goal) - known.length);
      const trial = await attempt(valueAt(position), { measurementsLeft });
      if (trial === undefined) isInterrupted = true;
      else known.splice(known.filter((each) => each.position < position).length, 0, { position, trial });
    }
  };
  const missOf = ({ trial }: TriedStep): number => trial.metrics[metric].mean - target;
  const best = (): TriedStep => {
    const crossing = crossingOf(goal, trials());
    const likely = known.filter(({ trial }) => crossing.length === 0 || crossing.includes(trial) || meets(goal, trial));
    return likely.reduce((a, b) => (Math.abs(missOf(b)) < Math.abs(missOf(a)) ? b : a));
  };
  const confirm = async (position: number, freshSeeds: string): Promise<Trial | null> => {
    await follow(() => position);
    return (isInterrupted ? undefined : await attempt(valueAt(position), { freshSeeds, measurementsLeft: 1 })) ?? null;
  };

  await follow(() => nextToBisect(known, steps, missOf));
  await follow(() => nextToProbe(goal, best(), known.toReversed()), MOST_PROBES);
  await follow(() => nextToProbe(goal, best(), known), MOST_PROBES);
  if (isInterrupted) return { trials: trials(), confirmation: null };
  const first = best();
  const fresh = await confirm(first.position, "fresh");
  // By luck alone, the mean of one set of seeds is outside another's 95% interval one time in six, so there is a second
  // try.
  const second = fresh === null || agrees(goal, fresh) ? undefined : secondGuess(goal, trials(), first, fresh);
  const confirmation = second === undefined ? fresh : await confirm(second, "fresh-2");
  return { trials: trials(), confirmation };
}

/**
 * Interpolates linearly where the search's seeds and the fresh ones each put the target, and returns the step midway
 * between, if that is a different step inside the crossing.
 */
function secondGuess(goal: FullGoal, trials: readonly Trial[], first: TriedStep, fresh: Trial): number | undefined {
  const crossing = crossingOf(goal, trials);
  if (!crossing.includes(first.trial)) return undefined;
  const [from, to] = [crossing[0], crossing[crossing.length - 1]];
  const trialMean = ({ metrics }: Trial): number => metrics[goal.metric].mean;
  const slope = (trialMean(to) - trialMean(from)) / (to.value - from.value);
  const pointedTo = (trial: Trial): number => trial.value + (goal.target - trialMean(trial)) / slope;
  const guess = (crossing.reduce((sum, trial) => sum + pointedTo(trial), 0) / crossing.length + pointedTo(fresh)) / 2;
  const positionOf = (value: number): number => Math.round((value - goal.min) / goal.step);
  const [least, most] = [positionOf(from.value) + 1, positionOf(to.value) - 1];
  const position = Math.min(most, Math.max(least, positionOf(guess)));
  return least <= most && position !== first.position ? position : undefined;
}

/**
 * The next step to try: both ends first, then the middle of the first gap over which the miss changes sign, or else a
 * step of the scan.
 */
function nextToBisect(
  known: readonly TriedStep[],
  steps: number,
  missOf: (each: TriedStep) => number,
): number | undefined {
  if (known.length < 2) return known.length * steps;
  const signs = known.map((each) => Math.sign(missOf(each)));
  // An exact hit ends the search, unless every value hits, in which case the knob may do nothing.
  if (signs.includes(0) && signs.some((sign) => sign !== 0)) return undefined;
  const end = signs.findIndex((sign, index) => sign * signs[index - 1] < 0);
  if (end > 0) return Math.floor((known[end - 1].position + known[end].position) / 2);
  const scan = Array.from({ length: SCANNED_PARTS - 1 }, (_, part) => Math.round((steps * (part + 1)) / SCANNED_PARTS));
  return scan.find((position) => known.every((each) => each.position !== position));
}

/**
 * Finds the first trial after `best` that is significantly off the target, and halves the gap before it, if that gap is
 * over two thirds of the way from `best`.
 */
function nextToProbe(goal: FullGoal, best: TriedStep, known: readonly TriedStep[]): number | undefined {
  const outwards = known.slice(known.indexOf(best));
  const off = outwards.findIndex(({ trial }) => sideOf(goal, trial) !== 0 || isUnbounded(trial.metrics[goal.metric]));
  if (off < 1) return undefined;
  const [near, far] = [outwards[off - 1].position, outwards[off].position];
  return (far - near) / (far - best.position) > 2 / 3 ? Math.floor((near + far) / 2) : undefined;
}
