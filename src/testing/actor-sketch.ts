import * as fc from "fast-check";
import { oneIn } from "./options.js";

/** One actor, before there is a map or a config. `place` and `kind` wrap round the choices that there turn out to be. */
export interface ActorSketch {
  readonly place: number;
  readonly kind: number;
  readonly isHostControlled: boolean;
  /** It starts where things happen soon: a monster alerted, an entity in its warning, a player low on sanity. */
  readonly isActive: boolean;
  /** A monster may have a facing and a patrol. */
  readonly isGuard: boolean;
  readonly hasData: boolean;
  readonly diceSeed: number;
}

const diceSeed = fc.noBias(fc.noShrink(fc.nat()));

export const arbitraryActorSketch: fc.Arbitrary<ActorSketch> = fc.record({
  place: fc.noBias(fc.nat(0xffffff)),
  kind: fc.noBias(fc.nat(0xffff)),
  isHostControlled: oneIn(3),
  isActive: oneIn(3),
  isGuard: oneIn(2),
  hasData: oneIn(2),
  diceSeed,
});

/** A light that one of the actors holds. `holder` wraps round them. */
export interface LightSketch {
  readonly holder: number;
  readonly hasData: boolean;
  readonly diceSeed: number;
}

export const arbitraryLightSketch: fc.Arbitrary<LightSketch> = fc.record({
  holder: fc.noBias(fc.nat(0xffffff)),
  hasData: oneIn(2),
  diceSeed,
});

export function wrapped<Choice>(choices: readonly Choice[], index: number): Choice {
  return choices[index % choices.length];
}
