// Gaussian process regression (Rasmussen and Williams, algorithm 2.1), with automatic relevance determination. It
// assumes only that nearby points have similar values.

/** A set of values of the knobs, each scaled so that its range is 0 to 1. */
export type Point = readonly number[];

interface Observation {
  readonly point: Point;
  readonly value: number;
  /** The variance of the noise in `value`. */
  readonly variance: number;
}

interface Regression {
  /** The inverse length scale of each coordinate. It is 0 for a coordinate that has no effect. */
  readonly relevance: readonly number[];
  /** The log marginal likelihood of the observations, minus a penalty for each coordinate that is used. */
  readonly evidence: number;
  predict(point: Point): { readonly mean: number; readonly deviation: number };
}

const RELEVANCES = [0, 0.25, 0.5, 1, 2, 4, 8, 16, 32];
const FIRST_PASSES = 3;
/** Noise seldom adds this much to the log likelihood, so a coordinate without effect keeps a relevance of 0. */
const COORDINATE_PENALTY = 1.5;
/** A floor on the prior variance, so that a plateau on which all samples agree is not taken for the whole function. */
const LEAST_VARIANCE = 0.02;

/**
 * Fits the relevances by coordinate ascent on the evidence, starting from those of an `earlier` regression if there is
 * one.
 */
export function regress(observations: readonly Observation[], earlier?: readonly number[]): Regression {
  let best = regressWith(observations, earlier ?? observations[0].point.map(() => 1));
  for (let pass = 0; pass < (earlier ? 1 : FIRST_PASSES); pass++) {
    for (const [axis, current] of best.relevance.entries()) {
      const rung = RELEVANCES.indexOf(current);
      const others = rung === 0 ? [RELEVANCES[1], 1] : [0, RELEVANCES[rung - 1], RELEVANCES[rung + 1] ?? 0];
      for (const other of new Set(others)) {
        const tried = regressWith(observations, best.relevance.with(axis, other));
        if (tried.evidence > best.evidence) best = tried;
      }
    }
  }
  return best;
}

function regressWith(observations: readonly Observation[], relevance: readonly number[]): Regression {
  const values = Float64Array.from(observations, ({ value }) => value);
  const centre = sumOf(values) / values.length;
  const residuals = values.map((value) => value - centre);
  // The variance is doubled, since under this kernel even distant points are strongly correlated.
  const prior = 2 * Math.max(LEAST_VARIANCE, dot(residuals, residuals) / values.length);
  const covariances = (point: Point, count: number): Float64Array => {
    const row = new Float64Array(count);
    for (let index = 0; index < count; index++)
      row[index] = prior * kernel(point, observations[index].point, relevance);
    return row;
  };

  // The Cholesky decomposition of the covariance matrix, a row at a time. The floor of 1e-9 keeps it positive definite
  // despite rounding.
  const factor: Float64Array[] = [];
  for (const [index, { point, variance }] of observations.entries()) {
    const row = solve(factor, covariances(point, index + 1));
    row[index] = Math.sqrt(variance + Math.max(prior * 1e-9, prior - dot(row, row, index)));
    factor.push(row);
  }
  const weights = solve(factor, residuals);
  const complexity = sumOf(factor.map((row, index) => Math.log(row[index])));
  const penalty = sumOf(relevance.filter(Boolean).map((each) => COORDINATE_PENALTY + Math.log2(1 + each / 2) / 2));
  return {
    relevance,
    evidence: -dot(weights, weights) / 2 - complexity - penalty,
    predict(point) {
      const row = solve(factor, covariances(point, factor.length));
      return { mean: centre + dot(row, weights), deviation: Math.sqrt(Math.max(0, prior - dot(row, row))) };
    },
  };
}

/**
 * The correlation of the values at two points. No one coordinate can take more than half of it away, so what was
 * learned of the other coordinates on one side of a cliff still counts on the other side.
 */
function kernel(a: Point, b: Point, relevance: readonly number[]): number {
  let product = 1;
  for (let axis = 0; axis < a.length; axis++) {
    const gap = Math.abs(a[axis] - b[axis]) * relevance[axis];
    const share = gap / (1 + gap);
    product *= 1 - (share * share) / 2;
  }
  return product;
}

/** Forward substitution, in place. */
function solve(factor: readonly Float64Array[], values: Float64Array): Float64Array {
  for (let index = 0; index < factor.length; index++)
    values[index] = (values[index] - dot(factor[index], values, index)) / factor[index][index];
  return values;
}

function dot(a: Float64Array, b: Float64Array, count = a.length): number {
  let sum = 0;
  for (let index = 0; index < count; index++) sum += a[index] * b[index];
  return sum;
}

function sumOf(values: Iterable<number>): number {
  return [...values].reduce((sum, value) => sum + value, 0);
}
