import { unlessItThrows } from "../kernel/errors.js";
import { boundsOf } from "../kernel/json-schema.js";
import { validVariant } from "../sim/experiment/experiment.js";
import type { Prepared } from "../sim/play/prepare.js";
import { type Setting, settingsOf } from "../sim/questions/rank/settings.js";

// A first guess at which knobs to tune and over what ranges, made without playing a run.

interface LikelyKnob {
  readonly path: string;
  readonly min: number;
  readonly max: number;
}

const MOST_KNOBS = 12;
/** A suggested range runs from the knob's value divided by this to the value multiplied by this. */
const RANGE_FACTOR = 3;

/** The ruleset's numeric knobs or, if it has none, those that the game suggests. */
export function likelyKnobs(prepared: Prepared): LikelyKnob[] {
  const rangesUnder = (path: string): LikelyKnob[] =>
    (unlessItThrows(() => settingsOf(prepared, path)) ?? []).flatMap((setting) => rangeOf(prepared, setting) ?? []);
  const custom = rangesUnder("custom");
  return (custom.length > 0 ? custom : prepared.game.difficultyKnobsOf(prepared).flatMap(rangesUnder)).slice(
    0,
    MOST_KNOBS,
  );
}

function rangeOf(prepared: Prepared, { path, value, forms }: Setting): LikelyKnob | undefined {
  const schema = forms.find(({ type }) => type === "number" || type === "integer");
  // A suggested range has no step, so it would include values that an `enum` or a `multipleOf` forbids.
  if (typeof value !== "number" || schema === undefined || schema.enum || schema.multipleOf) return undefined;
  const { min: least = Number.NEGATIVE_INFINITY, max: most = Number.POSITIVE_INFINITY } = boundsOf(schema);
  const wanted = idealRange(value, least, most);
  const isWhole = schema.type === "integer" || (Number.isInteger(value) && Math.abs(value) >= RANGE_FACTOR);
  const [min, max] = wanted.map((far, side) => {
    // If the scenario refuses an end, such as a minimum price above the maximum, try nearer to the present value.
    const ends = [1, 1 / 2, 1 / 4].map((share) => {
      const end = Math.min(most, Math.max(least, Number((value + share * (far - value)).toPrecision(2))));
      return isWhole ? [Math.floor, Math.ceil][side](end) : end;
    });
    return ends.find((end) => validVariant(prepared, { [path]: end })) ?? value;
  });
  return min < max ? { path, min, max } : undefined;
}

function idealRange(value: number, least: number, most: number): number[] {
  const isShare = least >= 0 && most <= 1;
  if (isShare) return [least, most];
  // Multiplying 0 gives no range, so a percentage uses its bounds, and any other knob a small fixed range.
  if (value === 0) return [0, most === 100 ? most : RANGE_FACTOR];
  return [value / RANGE_FACTOR, value * RANGE_FACTOR].sort((a, b) => a - b);
}
