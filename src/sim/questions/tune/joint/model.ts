import type { Moments } from "../../../stats/mean.js";
import { cheapestPoints } from "./evolution.js";
import { type Point, regress } from "./gaussian-process.js";
import { initialPoint, rounded, type TunedKnob } from "./knobs.js";
import type { Sample } from "./samples.js";
import type { FullTarget } from "./targets.js";

/** A surrogate model of one target, which predicts its metric at any values of the knobs from all the samples. */
export interface Model {
  readonly relevance: readonly number[];
  /** The predicted metric minus the target, and the standard error of that prediction, both in tolerances. */
  missAt(point: Point): { readonly miss: number; readonly standardError: number };
}

/** A scale on which a metric is a smoother function of the knobs, and on which a tolerance is about 0.05. */
interface Transform {
  observe(moments: Moments): { readonly value: number; readonly variance: number };
  invert(value: number): number;
}

/**
 * Anscombe's arcsine transformation, under which a rate has the same variance at any level. The fractions are part of
 * its definition.
 */
const ARCSINE: Transform = {
  observe: ({ sum, count }) => ({
    value: Math.asin(Math.sqrt((sum + 3 / 8) / (count + 3 / 4))),
    variance: 1 / (4 * count + 2),
  }),
  invert: (value) => Math.sin(Math.min(Math.PI / 2, Math.max(0, value))) ** 2,
};

/**
 * The inverse hyperbolic sine, which is linear near the target and logarithmic far from it, so that a few huge scores
 * do not drown the rest.
 */
function asinhAround({ target, tolerance }: FullTarget): Transform {
  const unit = 20 * tolerance;
  return {
    observe({ sum, count, squares }) {
      const miss = (sum / count - target) / unit;
      // A few runs that agree do not show that all would, so the variance includes one imagined outlier. The delta
      // method then carries it to the new scale.
      const variance = (squares / unit ** 2 + 1 / 4) / count ** 2;
      return { value: Math.asinh(miss), variance: variance / (1 + miss ** 2) };
    },
    invert: (value) => target + unit * Math.sinh(value),
  };
}

export function modelsOf(
  fullTargets: readonly FullTarget[],
  samples: readonly Sample[],
  earlier?: readonly Model[],
): Model[] {
  return fullTargets.map((fullTarget, index) => {
    const transform = fullTarget.isRate ? ARCSINE : asinhAround(fullTarget);
    const observations = samples.map(({ point, tallies }) => ({ point, ...transform.observe(tallies[index].moments) }));
    const { relevance, predict } = regress(observations, earlier?.[index].relevance);
    return {
      relevance,
      missAt(point) {
        const { mean, deviation } = predict(point);
        const [low, high] = [transform.invert(mean - deviation), transform.invert(mean + deviation)];
        return {
          miss: ((low + high) / 2 - fullTarget.target) / fullTarget.tolerance,
          standardError: (high - low) / 2 / fullTarget.tolerance,
        };
      },
    };
  });
}

/** What the optimization of the models needs from a search. */
export interface SearchSpace {
  readonly knobs: readonly TunedKnob[];
  readonly samples: readonly Sample[];
  readonly random: () => number;
}

/** An acquisition function: one target's squared miss, adjusted for uncertainty, as its part in a point's cost. */
export type Loss = (prediction: ReturnType<Model["missAt"]>) => number;

/** A lower confidence bound on the miss. It favours points that are little known, and so explores. */
export const OPTIMISTIC: Loss = ({ miss, standardError }) => Math.max(0, Math.abs(miss) - standardError) ** 2;

/** With a `caution` of 1 this is the expected squared miss, which favours points that are well known. */
export function cautious(caution: number): Loss {
  return ({ miss, standardError }) => miss ** 2 + caution * standardError ** 2;
}

/** The penalty for moving a knob through its whole range, in tolerances. It makes the search prefer small changes. */
const RANGE_PENALTY = 0.4;
/** The penalty for moving a knob at all, so that no knob moves by a trifle. */
const MOVE_PENALTY = 0.03;

/** The distance from the targets, plus penalties for the distance from the scenario's own values. */
function costAt(models: readonly Model[], loss: Loss, initial: Point, point: Point): number {
  // Starting the sum at 1/4 flattens the cost within half a tolerance, where staying near the scenario's values matters
  // more.
  const miss = Math.sqrt(models.reduce((sum, model) => sum + loss(model.missAt(point)), 1 / 4));
  const moves = point.map((share, axis) => Math.abs(share - initial[axis])).filter(Boolean);
  return moves.reduce((sum, move) => sum + MOVE_PENALTY + RANGE_PENALTY * move, miss);
}

export function bestSample(samples: readonly Sample[], models: readonly Model[], initial: Point): Sample {
  const costs = samples.map(({ point }) => costAt(models, cautious(1), initial, point));
  return samples[costs.indexOf(Math.min(...costs))];
}

/** The points that the models recommend, the best first. */
export function bestPoints({ knobs, samples, random }: SearchSpace, models: readonly Model[], loss: Loss): Point[] {
  const initial = initialPoint(knobs);
  const starts = samples.map(({ point }) => point);
  const costOf = (point: Point): number => costAt(models, loss, initial, rounded(knobs, point));
  return cheapestPoints(costOf, starts, initial, random).map((point) => rounded(knobs, point));
}

/**
 * The smallest groups of targets that the models cannot meet at any point: single targets, then pairs, or else all the
 * rest together.
 */
export function conflictsOf(space: SearchSpace, models: readonly Model[]): number[][] {
  const cannotMeet = (group: readonly number[]): boolean => {
    const chosen = group.map((index) => models[index]);
    // The search sampled where all targets are nearly met. It knows too little elsewhere to rule out a single target by
    // the predicted mean alone.
    const loss = group.length === 1 ? OPTIMISTIC : cautious(0);
    const [point] = bestPoints(space, chosen, loss);
    return chosen.some((model) => loss(model.missAt(point)) > 1);
  };
  const singles = [...models.keys()].map((index) => [index]).filter(cannotMeet);
  const rest = [...models.keys()].filter((index) => !singles.flat().includes(index));
  const pairs = rest.flatMap((a, at) => rest.slice(at + 1).map((b) => [a, b])).filter(cannotMeet);
  return [...singles, ...(pairs.length === 0 && rest.length > 2 ? [rest].filter(cannotMeet) : pairs)];
}
