/** The context's `random`. Its stream is in the state, so saves and replays roll the same. */
export type Random = () => number;

/** A whole number, both ends included. */
export function between(random: Random, min: number, max: number): number {
  return min + Math.floor(random() * (max - min + 1));
}

export function roll(random: Random, dice: number, sides: number): number {
  return Array.from({ length: dice }, () => between(random, 1, sides)).reduce((sum, pips) => sum + pips, 0);
}

export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  const lots = items.map((item) => ({ item, lot: random() }));
  return lots.sort((a, b) => a.lot - b.lot).map(({ item }) => item);
}
