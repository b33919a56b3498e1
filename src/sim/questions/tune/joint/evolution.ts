import type { Place } from "./gaussian-process.js";

const POPULATION = 24;
const GENERATIONS = 40;
const CROSSOVER = 0.8;
const HOMING = 0.1;

/**
 * Places of low cost, the lowest first, by Storn and Price's differential evolution: it needs no slope, so steps do not
 * trouble it. It starts from the best of `starts`, and often tries a coordinate at exactly that of `home`.
 */
export function cheapestPlaces(
  costOf: (place: Place) => number,
  starts: readonly Place[],
  home: Place,
  random: () => number,
): Place[] {
  const priced = (place: Place): { place: Place; cost: number } => ({ place, cost: costOf(place) });
  const byCost = (a: { cost: number }, b: { cost: number }): number => a.cost - b.cost;
  const known = starts
    .map(priced)
    .sort(byCost)
    .slice(0, POPULATION / 2);
  const population = Array.from({ length: POPULATION }, (_, index) => known[index] ?? priced(home.map(random)));
  const anyOf = (count: number): Place => population[Math.floor(random() * count)].place;
  for (let generation = 0; generation < GENERATIONS; generation++) {
    for (const [index, { place, cost }] of population.entries()) {
      const [base, from, to, stride] = [
        anyOf(POPULATION / 4),
        anyOf(POPULATION),
        anyOf(POPULATION),
        0.3 + 0.6 * random(),
      ];
      const child = priced(
        place.map((own, axis) => {
          const lot = random();
          if (lot < HOMING) return home[axis];
          return lot > CROSSOVER ? own : Math.min(1, Math.max(0, base[axis] + stride * (to[axis] - from[axis])));
        }),
      );
      if (child.cost <= cost) population[index] = child;
    }
    population.sort(byCost);
  }
  const tidied = home.reduce(
    (best, own, axis) => [priced(best.place.with(axis, own)), best].sort(byCost)[0],
    population[0],
  );
  return [tidied, ...population].map(({ place }) => place);
}
