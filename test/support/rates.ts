import { expect } from "vitest";

/** Checks that the share of true outcomes is within four standard errors of `chance`. */
export function expectRate(outcomes, chance) {
  const share = outcomes.filter(Boolean).length / outcomes.length;
  const standardError = Math.sqrt((chance * (1 - chance)) / outcomes.length);
  expect(Math.abs(share - chance), `a share of ${share} for a chance of ${chance}`).toBeLessThanOrEqual(
    4 * standardError,
  );
}

/** One result for each of the seeds 0 to `count` − 1. */
export const overSeeds = (count, trial) => Array.from({ length: count }, (_, seed) => trial(seed));
