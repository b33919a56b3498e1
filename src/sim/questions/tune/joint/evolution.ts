import type { Point } from "./gaussian-process.js";

const POPULATION = 24;
const GENERATIONS = 40;
/** One draw for each coordinate of a child decides its source. Above this, the coordinate is the parent's. */
const CROSSOVER = 0.8;
/**
 * Below this, the coordinate is exactly that of `initial`, which mutation alone would never hit. Otherwise it is the
 * mutant's.
 */
const RESET = 0.1;

/**
 * Minimizes a cost by differential evolution (Storn and Price), which needs no gradient and so copes with knobs that
 * move in steps. Half of the first population is the best of `starts`. Returns the last population, the cheapest point
 * first.
 */
export function cheapestPoints(
  costOf: (point: Point) => number,
  starts: readonly Point[],
  initial: Point,
  random: () => number,
): Point[] {
  const evaluated = (point: Point): { point: Point; cost: number } => ({ point, cost: costOf(point) });
  const byCost = (a: { cost: number }, b: { cost: number }): number => a.cost - b.cost;
  const known = starts
    .map(evaluated)
    .sort(byCost)
    .slice(0, POPULATION / 2);
  const population = Array.from({ length: POPULATION }, (_, index) => known[index] ?? evaluated(initial.map(random)));
  const anyOf = (count: number): Point => population[Math.floor(random() * count)].point;
  for (let generation = 0; generation < GENERATIONS; generation++) {
    for (const [index, { point, cost }] of population.entries()) {
      // The mutant is one of the best quarter, plus the difference of two random members times a dithered weight.
      const [base, from, to] = [anyOf(POPULATION / 4), anyOf(POPULATION), anyOf(POPULATION)];
      const weight = 0.3 + 0.6 * random();
      const child = evaluated(
        point.map((own, axis) => {
          const draw = random();
          if (draw < RESET) return initial[axis];
          return draw > CROSSOVER ? own : Math.min(1, Math.max(0, base[axis] + weight * (to[axis] - from[axis])));
        }),
      );
      if (child.cost <= cost) population[index] = child;
    }
    population.sort(byCost);
  }
  // Each coordinate of the best point goes back to that of `initial` if that costs no more.
  const tidied = initial.reduce(
    (best, own, axis) => [evaluated(best.point.with(axis, own)), best].sort(byCost)[0],
    population[0],
  );
  return [tidied, ...population].map(({ point }) => point);
}
