import { type Roller, rollBetween, rollFraction } from "../../kernel/random.js";
import { OUT_OF_REACH } from "../policy/senses.js";
import { meanOf } from "./decisions.js";
import type { Episode, Moment } from "./episodes.js";

// To tell whether a decision was good, the learner must know how well the run was going anyway. The critic estimates
// that with a small neural network. It is used only in learning, and is no part of the policy.

export interface Critic {
  readonly roller: Roller;
  readonly inputs: Input[];
  /** What it goes by at each moment: the grade and the senses, each in standard deviations from its mean. */
  readonly features: WeakMap<Moment, Float32Array>;
  readonly biases: Float64Array;
  readonly outputWeights: Float64Array;
  outputBias: number;
  /** Grades are divided by this, so that a metric such as a score of hundreds is learned as fast as a win. */
  gradeScale: number;
}

/** One sense, with the sums by which it is standardised, and its weight for each hidden unit. */
interface Input {
  count: number;
  sum: number;
  squares: number;
  readonly weights: Float64Array;
}

const HIDDEN_UNITS = 32;
const LEARNING_RATES = { hidden: 0.016, output: 0.002, bias: 0.004 };
const LARGEST_INPUT = 4;
/** A thing that is out of reach counts as only this far away, so that it does not dwarf every real distance. */
const FAR_TILES = 30;
/** Each moment later, a reward counts for this much. */
const DISCOUNT = 0.99;
/** The lambda of generalised advantage estimation: 0 trusts the critic wholly, and 1 only the rewards. */
const LAMBDA = 0.7;
const PASSES = 2;
const GRADE_OF_A_WIN = 1.7;

export function newCritic(roller: Roller): Critic {
  const [biases, outputWeights] = [new Float64Array(HIDDEN_UNITS), randomWeights(roller, 0.1)];
  return { roller, inputs: [], features: new WeakMap(), biases, outputWeights, outputBias: 0, gradeScale: 1 };
}

/** Trains the critic on the episodes, of which `fresh` are new to it, and then sets the advantage of every decision. */
export function appraise(critic: Critic, episodes: readonly Episode[], fresh: readonly Episode[]): void {
  for (const { grade } of fresh) critic.gradeScale = Math.max(critic.gradeScale, Math.abs(grade) / GRADE_OF_A_WIN);
  addFeatures(
    critic,
    fresh.flatMap(({ moments }) => moments),
  );
  const moments = episodes.flatMap((episode) => episode.moments);
  for (let pass = 0; pass < PASSES; pass++) {
    const { values, advantages } = estimate(critic, episodes);
    for (let count = 0; count < 0.75 * moments.length; count++) {
      const index = rollBetween(critic.roller, 0, moments.length - 1);
      descend(critic, moments[index], values[index] + advantages[index]);
    }
  }
  const { advantages } = estimate(critic, episodes);
  const mean = meanOf(advantages);
  const variance = meanOf(advantages.map((each) => (each - mean) ** 2));
  for (const [index, { decisions }] of moments.entries())
    for (const decision of decisions) decision.advantage = (advantages[index] - mean) / Math.sqrt(variance + 1e-12);
}

/** For each moment of the episodes in order. The reward is the rise of the grade. */
function estimate(critic: Critic, episodes: readonly Episode[]): { values: number[]; advantages: number[] } {
  const all = episodes.flatMap(({ moments, grade }) => {
    let next = { grade, value: 0, advantage: 0 };
    const backwards = moments.toReversed().map((moment) => {
      const value = predict(critic, critic.features.get(moment) as Float32Array);
      const surprise = (next.grade - moment.grade) / critic.gradeScale + DISCOUNT * next.value - value;
      next = { grade: moment.grade, value, advantage: surprise + DISCOUNT * LAMBDA * next.advantage };
      return next;
    });
    return backwards.reverse();
  });
  return { values: all.map(({ value }) => value), advantages: all.map(({ advantage }) => advantage) };
}

function addFeatures(critic: Critic, moments: readonly Moment[]): void {
  const { inputs, roller } = critic;
  const all = moments.map((moment) => {
    const senses = moment.decisions.at(0)?.senses ?? [];
    const features = Float32Array.of(moment.grade, ...senses).map((value) =>
      value === OUT_OF_REACH ? FAR_TILES : value,
    );
    critic.features.set(moment, features);
    return features;
  });
  for (const features of all) {
    for (const [index, value] of features.entries()) {
      inputs[index] ??= { count: 0, sum: 0, squares: 0, weights: randomWeights(roller, 0.17) };
      inputs[index].count++;
      inputs[index].sum += value;
      inputs[index].squares += value * value;
    }
  }
  const means = inputs.map(({ sum, count }) => sum / count);
  const spreads = inputs.map(({ squares, count }, index) => Math.sqrt(squares / count - means[index] ** 2));
  for (const features of all) {
    for (let index = 0; index < features.length; index++) {
      const score = spreads[index] > 1e-4 ? (features[index] - means[index]) / spreads[index] : 0;
      features[index] = Math.max(-LARGEST_INPUT, Math.min(LARGEST_INPUT, score));
    }
  }
}

const hidden = new Float64Array(HIDDEN_UNITS);

/** It leaves the sums of the hidden units in `hidden`. */
function predict({ inputs, biases, outputWeights, outputBias }: Critic, features: Float32Array): number {
  hidden.set(biases);
  for (let index = 0; index < features.length; index++) addScaled(hidden, inputs[index].weights, features[index]);
  let value = outputBias;
  for (let unit = 0; unit < HIDDEN_UNITS; unit++) value += Math.max(0, hidden[unit]) * outputWeights[unit];
  return value;
}

/** One step of stochastic gradient descent, by backpropagation. */
function descend(critic: Critic, moment: Moment, target: number): void {
  const features = critic.features.get(moment) as Float32Array;
  const { inputs, biases, outputWeights } = critic;
  const error = Math.max(-1, Math.min(1, target - predict(critic, features)));
  critic.outputBias += LEARNING_RATES.bias * error;
  for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
    const activity = Math.max(0, hidden[unit]);
    hidden[unit] = activity > 0 ? LEARNING_RATES.hidden * error * outputWeights[unit] : 0;
    outputWeights[unit] += LEARNING_RATES.output * error * activity;
  }
  addScaled(biases, hidden, 1);
  for (let index = 0; index < features.length; index++) addScaled(inputs[index].weights, hidden, features[index]);
}

function addScaled(sums: Float64Array, values: Float64Array, factor: number): void {
  if (factor !== 0) for (let unit = 0; unit < HIDDEN_UNITS; unit++) sums[unit] += factor * values[unit];
}

function randomWeights(roller: Roller, largest: number): Float64Array {
  return Float64Array.from({ length: HIDDEN_UNITS }, () => largest * (2 * rollFraction(roller) - 1));
}
