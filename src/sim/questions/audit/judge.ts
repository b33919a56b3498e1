import { printable } from "../../../kernel/text.js";
import { type Candidate, leadOf, playUpTo, scoreOf, seedWhere } from "../../experiment/candidate.js";
import type { Experiment } from "../../experiment/experiment.js";
import type { Interim } from "../../experiment/interim.js";
import type { Changes } from "../../loading/changes.js";
import type { Estimate } from "../../stats/intervals.js";
import { formatDifference, formatEstimate } from "../../words/format.js";
import type { Check, Claim, FindingKind, Outcome } from "./checks.js";
import type { Play } from "./plays.js";

/** What one check of an audit came to. */
export interface Finding {
  readonly kind: FindingKind;
  /** The metric, the tile as `x,y`, the item or the bot. */
  readonly subject: string;
  /** One sentence, with the effect in it. */
  readonly message: string;
  /** The figure that the check turns on: a rate, or a difference of two. Its interval allows for every check and interim. */
  readonly effect: Estimate;
  /** A run that shows it, with `changes`. */
  readonly seed: string;
  /** Those that make the scenario play as in that run. */
  readonly changes: Changes;
}

export interface Ruling {
  readonly outcome: Outcome;
  readonly finding: Finding;
}

/** Gives a play's candidate on the seeds of the verdicts: the same one each time. */
export type Roster = (play: Play) => Candidate;

interface Reading {
  readonly claim: Claim;
  readonly effect: Estimate;
  /** Nothing while the interval reaches across the bound. */
  readonly holds: boolean | undefined;
}

const RATE = { isRate: true };
const NO_DIFFERENCE: Estimate = { mean: 0, low: 0, high: 0 };

/** Plays only what the checks that are still open turn on, look by interim, until each is decided or the runs are spent. */
export async function judge(
  experiment: Experiment,
  roster: Roster,
  checks: readonly Check[],
  interims: readonly Interim[],
): Promise<Ruling[]> {
  const read = (claim: Claim, interim: Interim): Reading => readingOf(claim, roster, interim);
  const readings = checks.map(({ conditions }) =>
    conditions.map((claims) => claims.map((claim) => read(claim, { runs: 0, tail: interims[0].tail }))),
  );
  for (const interim of interims) {
    const open = new Set(readings.filter((conditions) => outcomeOf(conditions) === "unclear").flatMap(openReadings));
    const plays = [...open].flatMap(({ claim: { play, over } }) => (over ? [play, over] : [play]));
    await playUpTo(experiment, plays.map(roster), interim.runs);
    for (const claims of readings.flat()) {
      for (const [index, reading] of claims.entries())
        if (open.has(reading)) claims[index] = read(reading.claim, interim);
    }
    if (experiment.isInterrupted) break;
  }
  return checks.map((check, index) => rulingOf(check, readings[index], roster));
}

function readingOf(claim: Claim, roster: Roster, { runs, tail }: Interim): Reading {
  const { side, bound } = claim;
  const [play, over] = [roster(claim.play), claim.over && roster(claim.over)];
  const effect =
    over === undefined ? scoreOf(play, runs, tail) : over === play ? NO_DIFFERENCE : leadOf(play, over, runs, tail);
  const [isAbove, isBelow] = [effect.low > bound, effect.high < bound];
  return { claim, effect, holds: isAbove || isBelow ? isAbove === (side === "above") : undefined };
}

function isMet(claims: readonly Reading[]): boolean {
  return claims.some(({ holds }) => holds === true);
}

function isRefuted(claims: readonly Reading[]): boolean {
  return claims.every(({ holds }) => holds === false);
}

function outcomeOf(conditions: readonly (readonly Reading[])[]): Outcome {
  return conditions.every(isMet) ? "found" : conditions.some(isRefuted) ? "cleared" : "unclear";
}

function openReadings(conditions: readonly (readonly Reading[])[]): Reading[] {
  return conditions
    .filter((claims) => !isMet(claims))
    .flatMap((claims) => claims.filter(({ holds }) => holds === undefined));
}

function rulingOf(check: Check, conditions: readonly (readonly Reading[])[], roster: Roster): Ruling {
  const { kind, subject, watch, headlines, fact } = check;
  const outcome = outcomeOf(conditions);
  const { claim, effect } = tellingReading(outcome, conditions);
  const [watched, other] = [roster(watch.play), watch.unlike && roster(watch.unlike)];
  const figure = claim.over
    ? formatDifference(watched.metric, RATE, effect)
    : formatEstimate(watched.metric, { ...effect, ...RATE });
  const fits = (value: number): boolean => value === (watch.wins ? 1 : 0);
  const shows = (value: number, index: number): boolean =>
    fits(value) && Number(other?.values[index] ?? Number.NaN) !== value;
  const seed = seedWhere(watched, watched.values.some((value, index) => shows(Number(value), index)) ? shows : fits);
  const message = printable(`${headlines[outcome]}: ${fact(figure, claim)}.`);
  return { outcome, finding: { kind, subject, message, effect, seed, changes: watched.changes } };
}

/** The comparison that decided it, or the one that has yet to. */
function tellingReading(outcome: Outcome, conditions: readonly (readonly Reading[])[]): Reading {
  if (outcome === "found") return conditions[0].find(({ holds }) => holds) as Reading;
  return (
    outcome === "cleared" ? (conditions.find(isRefuted) as readonly Reading[]).at(-1) : openReadings(conditions)[0]
  ) as Reading;
}
