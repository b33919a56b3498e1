import { unlessItThrows } from "../kernel/errors.js";
import { boundsOf } from "../kernel/json-schema.js";
import { validVariant } from "../sim/experiment/experiment.js";
import type { Prepared } from "../sim/play/prepare.js";
import { type Setting, settingsOf, valueAt } from "../sim/questions/rank/settings.js";
import { everyPlayer, kindsOf, type Placement } from "../sim/scenario/scenario.js";

// A first guess at what to tune, made without a run.

export interface LikelyKnob {
  readonly path: string;
  readonly min: number;
  readonly max: number;
}

const MOST_KNOBS = 12;
const MOST_KINDS = 2;
/** A range reaches from this many times less than the knob's value to this many times more. */
const REACH = 3;

/** A ruleset's numbers. Where there are none, a few stock knobs that bear on the scenario's hunts and monsters. */
export function likelyKnobs(prepared: Prepared): LikelyKnob[] {
  const rangesUnder = (path: string): LikelyKnob[] =>
    (unlessItThrows(() => settingsOf(prepared, path)) ?? []).flatMap((setting) => rangeOf(prepared, setting) ?? []);
  const custom = rangesUnder("custom");
  return (custom.length > 0 ? custom : stockPaths(prepared).flatMap(rangesUnder)).slice(0, MOST_KNOBS);
}

function stockPaths(prepared: Prepared): string[] {
  const { scenario } = prepared;
  const kindsIn = (list: readonly Placement[]): string[] => [...new Set(list.flatMap(kindsOf))].slice(0, MOST_KINDS);
  // What a player's entry gives overrides the knob.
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
  const form = forms.find(({ type }) => type === "number" || type === "integer");
  // A range that is typed without a step would not keep to a list of values, or to multiples.
  if (typeof value !== "number" || form === undefined || form.enum || form.multipleOf) return undefined;
  const { min: least = Number.NEGATIVE_INFINITY, max: most = Number.POSITIVE_INFINITY } = boundsOf(form);
  const isShare = least >= 0 && most <= 1;
  // A value of 0 gives no scale, so a percentage's bounds must.
  const fromZero = [0, most === 100 ? most : REACH];
  const wanted = isShare
    ? [least, most]
    : value === 0
      ? fromZero
      : [value / REACH, value * REACH].sort((a, b) => a - b);
  const isWhole = form.type === "integer" || (Number.isInteger(value) && Math.abs(value) >= REACH);
  const [min, max] = wanted.map((far, side) => {
    // Half-way and then nearer, where the scenario refuses an end, as for a least price above the greatest.
    const ends = [1, 1 / 2, 1 / 4].map((share) => {
      const end = Math.min(most, Math.max(least, Number((value + share * (far - value)).toPrecision(2))));
      return isWhole ? [Math.floor, Math.ceil][side](end) : end;
    });
    return ends.find((end) => validVariant(prepared, { [path]: end })) ?? value;
  });
  return min < max ? { path, min, max } : undefined;
}
