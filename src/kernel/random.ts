import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { hashText } from "./hash.js";

/** The state of one xoroshiro128+ generator: four 32-bit words, not all zero. */
export type RandomStream = readonly number[];

/** Whatever owns a stream. Each roll replaces `random` with the stream's next state. */
export interface Roller {
  random: RandomStream;
}

/** The stream of the `serial`th thing of its `purpose`. pure-rand does not mix seeds, so the hash does. */
export function openStream(seed: string, purpose: string, serial: number): RandomStream {
  const words = hashText(`${purpose}:${serial}:${seed}`);
  // An all-zero state would yield only zeros.
  return words.some((word) => word !== 0) ? words : [0, 0, 0, 1];
}

/** A number from 0 up to, but not including, 1. */
export function rollFraction(roller: Roller): number {
  const generator = xoroshiro128plusFromState(roller.random);
  const fraction = uniformFloat64(generator);
  roller.random = generator.getState();
  return fraction;
}

/** Draws even when the chance is 0 or 1, so that turning a knob does not shift the rolls that follow. */
export function rollChance(roller: Roller, chance: number): boolean {
  return rollFraction(roller) < chance;
}

/** A whole number from `min` to `max`, both included. */
export function rollBetween(roller: Roller, min: number, max: number): number {
  const generator = xoroshiro128plusFromState(roller.random);
  const value = uniformInt(generator, min, max);
  roller.random = generator.getState();
  return value;
}
