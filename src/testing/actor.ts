import * as fc from "fast-check";
import { oneIn } from "./options.js";

/** One actor, before there is a map or a config. `place` and `kind` wrap round the choices that there turn out to be. */
export interface Actor {
  readonly place: number;
  readonly kind: number;
  readonly hosted: boolean;
  readonly roused: boolean;
  readonly luck: number;
}

export const arbitraryActor: fc.Arbitrary<Actor> = fc.record({
  place: fc.noBias(fc.nat(0xffffff)),
  kind: fc.noBias(fc.nat(0xffff)),
  hosted: oneIn(3),
  roused: oneIn(3),
  luck: fc.noBias(fc.noShrink(fc.nat())),
});

export function wrapped<Choice>(choices: readonly Choice[], index: number): Choice {
  return choices[index % choices.length];
}
