import { printable } from "../../../kernel/text.js";
import { runSeed } from "../../batches/batch.js";
import { type Candidate, leadOf, playUpTo, scoreOf, sharedRuns } from "../../experiment/candidate.js";
import type { Experiment } from "../../experiment/experiment.js";
import type { Interim } from "../../experiment/interim.js";
import type { ExplorationFinding } from "../../explore/explorer.js";
import type { Changes } from "../../loading/changes.js";
import type { Estimate } from "../../stats/intervals.js";
import { formatDifference, formatEstimate } from "../../words/format.js";
import type { Check, Claim, FindingKind, Outcome } from "./checks.js";
import type { Candidates } from "./survey.js";

/** What one check of an audit came to. A finding of the explorer also has its `moves`, `replay` and `certainty`. */
export interface Finding extends Partial<Pick<ExplorationFinding, "moves" | "replay" | "certainty">> {
  readonly kind: FindingKind;
  /** The metric, the tile as `x,y`, the value of a pick, the type of action or the bot; or as `explore` has it. */
  readonly subject: string;
  /** One sentence, with the effect in it. */
  readonly message: string;
  /** The figure that the check turns on: a rate, or a difference of two. Its interval allows for every check and interim analysis. It is 1 where a replay is the evidence. */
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

interface Reading {
  readonly claim: Claim;
  readonly effect: Estimate;
  /** Nothing while the interval reaches across the bound. */
  readonly holds: boolean | undefined;
  readonly isProvided: boolean;
}

const RATE = { isRate: true };

/** Plays only what the checks that are still open turn on, analysis by analysis, until each is decided or the runs are spent. */
export async function judge(
  experiment: Experiment,
  candidates: Candidates,
  checks: readonly Check[],
  interims: readonly Interim[],
): Promise<Ruling[]> {
  const read = (claim: Claim): Reading => readingOf(claim, candidates, interims);
  const readings = checks.map(({ conditions }) => conditions.map((claims) => claims.map(read)));
  for (const interim of interims) {
    const open = new Set(readings.filter((conditions) => outcomeOf(conditions) === "unclear").flatMap(openReadings));
    const plays = [...open].flatMap(({ claim: { play, over } }) => (over ? [play, over] : [play]));
    await playUpTo(experiment, plays.map(candidates), interim.runs);
    for (const claims of readings.flat()) {
      for (const [index, reading] of claims.entries()) if (open.has(reading)) claims[index] = read(reading.claim);
    }
    if (experiment.isInterrupted) break;
  }
  return checks.map((check, index) => rulingOf(check, readings[index], candidates));
}

/** It is read at the last analysis for which its runs are there. Before the first, there is a figure and no verdict. */
function readingOf(claim: Claim, candidates: Candidates, interims: readonly Interim[]): Reading {
  const { side, bound, provided } = claim;
  const [play, over] = [candidates(claim.play), candidates(claim.over ?? claim.play)];
  const reached = interims.findLast(({ runs }) => runs <= sharedRuns(play, over));
  const { runs, tail } = reached ?? interims[0];
  const effect = claim.over ? leadOf(play, over, runs, tail) : scoreOf(play, runs, tail);
  const isProvided = provided?.(play) ?? true;
  const reading = { claim, effect, isProvided };
  if (reached === undefined) return { ...reading, holds: undefined };
  if (!isProvided) return { ...reading, holds: false };
  const [isAbove, isBelow] = [effect.low > bound, effect.high < bound];
  return { ...reading, holds: isAbove || isBelow ? isAbove === (side === "above") : undefined };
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

function rulingOf(check: Check, conditions: readonly (readonly Reading[])[], candidates: Candidates): Ruling {
  const { kind, subject, headlines } = check;
  const outcome = outcomeOf(conditions);
  const options = tellingReadings(outcome, conditions).map((reading) => ({
    ...reading,
    ...runThatShows(check, reading.claim, candidates),
  }));
  // The sentence tells of the very play whose run is shown.
  const telling = options.find((option) => option.place >= 0) ?? options[0];
  const { effect, watched, place } = telling;
  // A flaw that can show in several ways is cleared only by all of them.
  const told =
    outcome === "cleared" ? (conditions.find((claims) => claims[0].claim === telling.claim) ?? []) : [telling];
  const facts = told.map((reading) => factOf(reading, watched.metric));
  const message = printable(`${headlines[outcome]}: ${facts.join("; ")}.`);
  const seed = runSeed(watched.seed, Math.max(0, place));
  return { outcome, finding: { kind, subject, message, effect, seed, changes: watched.changes } };
}

function factOf({ claim, effect, isProvided }: Reading, metric: string): string {
  if (!Number.isFinite(effect.low)) return "the audit was interrupted before any run of this check";
  const figure = claim.over ? formatDifference(metric, RATE, effect) : formatEstimate(metric, { ...effect, ...RATE });
  return claim.fact(figure, isProvided);
}

/** The comparisons that decided it, or those that have yet to. */
function tellingReadings(outcome: Outcome, conditions: readonly (readonly Reading[])[]): Reading[] {
  if (outcome === "found") return conditions.flat().filter(({ holds }) => holds);
  return outcome === "cleared" ? conditions.filter(isRefuted).map(([first]) => first) : openReadings(conditions);
}

/** Where possible, it is a run that goes otherwise for the other play. Its place is -1 if no run shows the flaw. */
function runThatShows({ shows }: Check, claim: Claim, candidates: Candidates): { watched: Candidate; place: number } {
  const pair = [candidates(claim.play), candidates(claim.over ?? claim.play)];
  const [watched, other] = shows === "otherLoss" ? pair.reverse() : pair;
  if (typeof shows === "object")
    return { watched, place: watched.facts?.findIndex((facts) => facts.includes(shows.use)) ?? -1 };
  const fits = (value: number | boolean): boolean => Number(value) === (shows === "win" ? 1 : 0);
  const telling = watched.values.findIndex((value, index) => fits(value) && !fits(other.values[index] ?? value));
  return { watched, place: telling >= 0 ? telling : watched.values.findIndex(fits) };
}
