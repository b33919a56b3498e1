import type { PolicyRule } from "../policy/policy.js";
import { chancesIn, type Draft, gradientOf, keyOf, type Table } from "./decisions.js";
import { promisingRules, type RuleSearch } from "./new-rules.js";

// One step of natural policy gradient (Kakade, 2001) on the rules of one verb. That step is the least-squares fit of the
// decisions' advantages to the rules' gradients, so what the fit leaves unexplained also shows which rule is missing.

export interface Lesson extends RuleSearch {
  /** The reward for keeping several alternatives open, which keeps the bot trying things. */
  readonly entropyBonus: number;
  /** The share that is taken off every weight that is in use. */
  readonly decay: number;
  /** The trust region: the most by which the step may change the policy, as a Kullback-Leibler divergence a decision. */
  readonly largestDivergence: number;
}

/** A decision of an older policy counts by how much likelier it is now (importance sampling), up to this. */
const LARGEST_RATIO = 2;
/** A weight moves little until about so many decisions bear on it (ridge regression). */
const RIDGE_DECISIONS = 20;
const LEARNING_RATE = 2.2;
/** A new rule whose gradient is as like an old one's as this, by their squared correlation, would add nothing. */
const LARGEST_LIKENESS = 0.85;

export function improved(table: Table, old: readonly PolicyRule[], lesson: Lesson): PolicyRule[] {
  const { decisions, starts, columnOf } = table;
  const chances = chancesIn(table, old);
  // Each row of the regression is scaled by the root of its importance, so that plain dot products are weighted.
  const scales = Float64Array.from(decisions, ({ chosen, chance }, row) =>
    chance === undefined ? 1 : Math.sqrt(Math.min(LARGEST_RATIO, chances[starts[row] + chosen] / chance)),
  );
  const targets = Float64Array.from(decisions, ({ chosen, advantage }, row) => {
    const own = chances.subarray(starts[row], starts[row + 1]);
    const entropy = own.reduce((sum, chance) => sum + chance * surpriseOf(chance), 0);
    return scales[row] * (advantage + lesson.entropyBonus * (surpriseOf(own[chosen]) - entropy));
  });
  const regressorOf = (rule: Draft): Float64Array => {
    const gradient = gradientOf(table, chances, columnOf(rule));
    for (let row = 0; row < gradient.length; row++) gradient[row] *= scales[row];
    return gradient;
  };

  const rules = [...old];
  const regressors = rules.map(regressorOf);
  const fit = (): number[] =>
    ridgeRegression(
      regressors,
      targets,
      rules.map((rule) => RIDGE_DECISIONS * meanSquareOf(columnOf(rule))),
    );
  const fitted = combination(regressors, fit(), decisions.length);
  const residuals = targets.map((target, row) => target - fitted[row]);
  for (const rule of promisingRules(table, old, { ...lesson, regressorOf, residuals })) {
    const regressor = regressorOf(rule);
    const isLike = (other: Float64Array, index: number): boolean =>
      keyOf(rules[index]) === keyOf(rule) ||
      dot(other, regressor) ** 2 > LARGEST_LIKENESS * dot(other, other) * dot(regressor, regressor);
    if (regressors.some(isLike)) continue;
    regressors.push(regressor);
    if (rules.push({ ...rule, weight: 0 }) === old.length + lesson.mostNewRules) break;
  }

  const direction = fit();
  const changes = combination(regressors, direction, decisions.length);
  const divergence = dot(changes, changes) / decisions.length / 2;
  const rate = Math.min(LEARNING_RATE, Math.sqrt(lesson.largestDivergence / divergence));
  return rules.map((rule, index) => ({
    ...rule,
    weight: rule.weight * (columnOf(rule).some(Boolean) ? 1 - lesson.decay : 1) + rate * direction[index],
  }));
}

function surpriseOf(chance: number): number {
  return -Math.log(chance + Number.EPSILON);
}

/** Of the entries that are not 0. It is the scale of a rule's sense, so that the ridge does not depend on its unit. */
function meanSquareOf(column: Float32Array): number {
  let [sum, count] = [0, 0];
  for (let index = 0; index < column.length; index++) {
    sum += column[index] * column[index];
    if (column[index] !== 0) count++;
  }
  return count === 0 ? 1 : sum / count;
}

/** Solves the normal equations by Gauss-Jordan elimination. They are positive definite, so no pivot is 0. */
function ridgeRegression(
  regressors: readonly Float64Array[],
  targets: Float64Array,
  ridges: readonly number[],
): number[] {
  const rows = regressors.map((a, i) => [
    // The hundredth keeps two rules that are nearly the same from growing large weights that cancel.
    ...regressors.map((b, j) => (i === j ? 1.01 * dot(a, a) + ridges[i] : dot(a, b))),
    dot(a, targets),
  ]);
  for (const [i, pivot] of rows.entries()) {
    for (const row of rows.filter((other) => other !== pivot)) {
      const factor = row[i] / pivot[i];
      for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
    }
  }
  return rows.map((row, i) => row[rows.length] / row[i]);
}

function combination(vectors: readonly Float64Array[], factors: readonly number[], length: number): Float64Array {
  const sum = new Float64Array(length);
  for (const [index, vector] of vectors.entries())
    for (let i = 0; i < length; i++) sum[i] += factors[index] * vector[i];
  return sum;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}
