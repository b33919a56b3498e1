import { type Roller, rollBetween, rollFraction } from "../../kernel/random.js";
import type { PolicyRule } from "../policy/policy.js";
import type { Moment } from "./moments.js";
import type { Sighting } from "./sightings.js";

/** The marker on which a player begins. It is seldom a place that matters. */
export const START = "markers.player";

export type Rules = readonly PolicyRule[];

/** What new rules are drawn from, and the dice that draw them. */
export interface Notes extends Roller {
  /** From the latest runs of the best rules. There is always one. */
  moments: readonly Moment[];
  readonly sightings: readonly Sighting[];
  /** The moves with which the explorer won, or that seemed to end the game. No list may lose them for being idle. */
  readonly vital: ReadonlySet<string>;
}

export function pick<Value>(roller: Roller, values: readonly Value[]): Value | undefined {
  return values.length === 0 ? undefined : values[rollBetween(roller, 0, values.length - 1)];
}

export function shuffled<Value>(roller: Roller, values: readonly Value[]): Value[] {
  return values
    .map((value) => ({ value, lot: rollFraction(roller) }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ value }) => value);
}

export function sightingsOf({ sightings }: Notes, { do: verb, item }: PolicyRule): Sighting[] {
  return sightings.filter(({ rule }) => rule.do === verb && rule.item === item);
}

/** Without the fields that say nothing. */
export function tidied({ when, ...rule }: PolicyRule): PolicyRule {
  return JSON.parse(JSON.stringify({ ...rule, when: when?.length ? when : undefined }));
}
