import { unlessItThrows } from "../kernel/errors.js";
import { boundsOf } from "../kernel/json-schema.js";
import { validVariant } from "../sim/experiment/experiment.js";
import type { Prepared } from "../sim/play/prepare.js";
import { type Setting, settingsOf, valueAt } from "../sim/questions/rank/settings.js";
import { everyPlayer, kindsOf, type Placement } from "../sim/scenario/scenario.js";

// A first guess at which knobs to tune and over what ranges, made without playing a run.

interface LikelyKnob {
  readonly path: string;
  readonly min: number;
  readonly max: number;
}

const MOST_KNOBS = 12;
const MOST_KINDS = 2;
/** A suggested range runs from the knob's value divided by this to the value multiplied by this. */
const RANGE_FACTOR = 3;

/** The ruleset's numeric knobs or, if it has none, a few stock knobs that affect the scenario's hunts and monsters. */
export function likelyKnobs(prepared: Prepared): LikelyKnob[] {
  const rangesUnder = (path: string): LikelyKnob[] =>
    (unlessItThrows(() => settingsOf(prepared, path)) ?? []).flatMap((setting) => rangeOf(prepared, setting) ?? []);
  const custom = rangesUnder("custom");
  return (custom.length > 0 ? custom : stockPaths(prepared).flatMap(rangesUnder)).slice(0, MOST_KNOBS);
}

function stockPaths(prepared: Prepared): string[] {
  const { scenario } = prepared;
  const kindsIn = (list: readonly Placement[]): string[] => [...new Set(list.flatMap(kindsOf))].slice(0, MOST_KINDS);
  // A field in a player's entry overrides the knob, so where the field is set, it is the one to tune.
  const ofPlayers = (field: string, knob: string): string => {
    const path = `${everyPlayer(scenario)}.${field}`;
    return valueAt(prepared, path) === null ? knob : path;
  };
  const hunts = [
    ofPlayers("sanity", "sanity.start"),
    "hunt.attemptChancePerSecond",
    "hunt.cooldownMs",
    "hunt.detectMeters",
  ];
  const fights = kindsIn(scenario.monsters).flatMap((kind) => [
    `monsters.${kind}.damage`,
    `monsters.${kind}.darkSightTiles`,
  ]);
  return [
    ...(scenario.entities.length > 0 ? hunts : []),
    ...(fights.length > 0 ? [ofPlayers("hp", "players.hp"), ...fights] : []),
  ];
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
