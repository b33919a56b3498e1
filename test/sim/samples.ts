import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { openStream } from "../../src/kernel/random.js";
import { addToTally, emptyTally } from "../../src/sim/stats/tally.js";

// Samples whose means are known exactly, to feed to the lab's statistics without playing a game.

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const covers = ({ low, high }, truth) => low <= truth && truth <= high;
export const shareOf = (count, isSo) => times(count, isSo).filter(Boolean).length / count;

export function uniform(seed) {
  const generator = xoroshiro128plusFromState(openStream(seed, "test", 0));
  return () => uniformFloat64(generator);
}

export function tallyOf(values, baselines = values, traits = undefined) {
  const tally = emptyTally(traits);
  for (let index = 0; index < values.length; index++) addToTally(tally, `s${index}`, values[index], baselines[index]);
  return tally;
}

export function binomial(n, k, p) {
  let chance = p ** k * (1 - p) ** (n - k);
  for (let i = 1; i <= k; i++) chance *= (n - k + i) / i;
  return chance;
}

const exponential = (random) => -Math.log(1 - random());
const normal = (random) => Math.sqrt(2 * exponential(random)) * Math.cos(2 * Math.PI * random());

/** Those that a plain interval gets wrong. Each is its name, its mean, and one run's value. */
export const METRICS = [
  ["a rare rate", 0.002, (random) => random() < 0.002],
  ["a rate of one in ten", 0.1, (random) => random() < 0.1],
  ["a rare count", 0.01, (random) => Number(random() < 0.01)],
  ["a rare large loss", -10, (random) => (random() < 0.01 ? -1000 : 0)],
  ["a rare amount of any size", 0.02, (random) => (random() < 0.02 ? exponential(random) : 0)],
  ["a time that is mostly the longest", 0.975, (random) => (random() < 0.05 ? random() : 1)],
  ["an exponential amount", 1, exponential],
  ["a log-normal amount", Math.exp(0.5), (random) => Math.exp(normal(random))],
  ["a constant", 7, () => 7],
];
