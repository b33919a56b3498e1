// Regression that assumes only that near places have like values: Rasmussen and Williams, algorithm 2.1.

/** Each coordinate is from 0 to 1. */
export type Place = readonly number[];

export interface Observation {
  readonly place: Place;
  readonly value: number;
  /** Of the noise in `value`. */
  readonly variance: number;
}

export interface Regression {
  /** For each coordinate, one over the distance in which the value changes much. It is 0 if it has no effect. */
  readonly relevance: readonly number[];
  /** The logarithm of the observations' likelihood, less a price for each coordinate that is used to explain them. */
  readonly evidence: number;
  predict(place: Place): { readonly mean: number; readonly deviation: number };
}

const RELEVANCES = [0, 0.25, 0.5, 1, 2, 4, 8, 16, 32];
const FIRST_PASSES = 3;
/** Noise seldom adds this much to the evidence, so a coordinate without effect keeps a relevance of 0. */
const PRICE_OF_A_COORDINATE = 1.5;
/** Values are expected to vary a little even if all so far agree, so that a plateau is not taken for the whole. */
const LEAST_VARIANCE = 0.02;

/** Climbs towards the relevances with the most evidence, from those of an `earlier` regression if there is one. */
export function regress(observations: readonly Observation[], earlier?: readonly number[]): Regression {
  let best = regressWith(observations, earlier ?? observations[0].place.map(() => 1));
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
  // Twice, since the kernel lets even far places share much of their value.
  const prior = 2 * Math.max(LEAST_VARIANCE, dot(residuals, residuals) / values.length);
  const covariances = (place: Place, count: number): Float64Array => {
    const row = new Float64Array(count);
    for (let index = 0; index < count; index++)
      row[index] = prior * kernel(place, observations[index].place, relevance);
    return row;
  };

  // Cholesky's factor of the observations' covariances, a row at a time.
  const factor: Float64Array[] = [];
  for (const [index, { place, variance }] of observations.entries()) {
    const row = solve(factor, covariances(place, index + 1));
    row[index] = Math.sqrt(variance + Math.max(prior * 1e-9, prior - dot(row, row, index)));
    factor.push(row);
  }
  const weights = solve(factor, residuals);
  const complexity = sumOf(factor.map((row, index) => Math.log(row[index])));
  const price = sumOf(relevance.filter(Boolean).map((each) => PRICE_OF_A_COORDINATE + Math.log2(1 + each / 2) / 2));
  return {
    relevance,
    evidence: -dot(weights, weights) / 2 - complexity - price,
    predict(place) {
      const row = solve(factor, covariances(place, factor.length));
      return { mean: centre + dot(row, weights), deviation: Math.sqrt(Math.max(0, prior - dot(row, row))) };
    },
  };
}

/**
 * How alike the values at two places are expected to be. No one coordinate can take more than half of it away, so what
 * was learned of the others on one side of a cliff still counts on the other.
 */
function kernel(a: Place, b: Place, relevance: readonly number[]): number {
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
