import { printable } from "../../../kernel/text.js";
import { runSeed } from "../../batches/batch.js";
import type { InterimAnalysis } from "../../experiment/adaptive.js";
import { type Candidate, estimateLead, estimateScore, playUpTo, sharedRuns } from "../../experiment/candidate.js";
import type { Experiment } from "../../experiment/experiment.js";
import type { ExplorationFinding } from "../../explore/explorer.js";
import type { Changes } from "../../loading/changes.js";
import type { Estimate } from "../../stats/intervals.js";
import { formatDifference, formatEstimate } from "../../words/format.js";
import type { Check, Claim, FindingKind, Outcome } from "./checks.js";
import type { Candidates } from "./survey.js";

/** The result of one check of an audit. A finding of the explorer also has `moves`, `replay` and `certainty`. */
export interface Finding extends Partial<Pick<ExplorationFinding, "moves" | "replay" | "certainty">> {
  readonly kind: FindingKind;
  /**
   * What the finding is about: a metric, a tile as `x,y`, a value of a pick, a type of action, a bot, or the subject
   * that `explore` gives.
   */
  readonly subject: string;
  /** The finding as one sentence, which includes the effect. */
  readonly message: string;
  /**
   * The rate, or the difference of two rates, that decides the check. Its interval is Bonferroni-corrected for all
   * checks and interim analyses. A finding of the explorer has no figure, so both ends are infinite.
   */
  readonly effect: Estimate;
  /** The seed of a run that shows the finding, when it is played with `changes`. */
  readonly seed: string;
  /** The changes that make the scenario play as it did in that run. */
  readonly changes: Changes;
}

export interface Ruling {
  readonly outcome: Outcome;
  readonly finding: Finding;
}

interface ClaimTest {
  readonly claim: Claim;
  readonly effect: Estimate;
  /** This is `undefined` while the interval contains the bound. */
  readonly holds: boolean | undefined;
  readonly isProvided: boolean;
}

const RATE = { isRate: true };

/**
 * A group sequential test of the checks. For each interim analysis it plays only what the undecided checks need, until
 * all are decided or the runs are spent.
 */
export async function judge(
  experiment: Experiment,
  candidates: Candidates,
  checks: readonly Check[],
  analyses: readonly InterimAnalysis[],
): Promise<Ruling[]> {
  const retest = (claim: Claim): ClaimTest => testClaim(claim, candidates, analyses);
  const tests = checks.map(({ conditions }) => conditions.map((claims) => claims.map(retest)));
  for (const analysis of analyses) {
    const open = new Set(tests.filter((conditions) => outcomeOf(conditions) === "unclear").flatMap(openTests));
    const plays = [...open].flatMap(({ claim: { play, over } }) => (over ? [play, over] : [play]));
    await playUpTo(experiment, plays.map(candidates), analysis.runs);
    for (const claims of tests.flat()) {
      for (const [index, test] of claims.entries()) if (open.has(test)) claims[index] = retest(test.claim);
    }
    if (experiment.isInterrupted) break;
  }
  return checks.map((check, index) => rulingOf(check, tests[index], candidates));
}

/**
 * Tests a claim at the last analysis for which it has enough runs. Before the first analysis, it has an estimate but no
 * verdict.
 */
function testClaim(claim: Claim, candidates: Candidates, analyses: readonly InterimAnalysis[]): ClaimTest {
  const { side, bound, provided } = claim;
  const [play, over] = [candidates(claim.play), candidates(claim.over ?? claim.play)];
  const reached = analyses.findLast(({ runs }) => runs <= sharedRuns(play, over));
  const { runs, alpha } = reached ?? analyses[0];
  const effect = claim.over ? estimateLead(play, over, runs, alpha) : estimateScore(play, runs, alpha);
  const isProvided = provided?.(play) ?? true;
  const test = { claim, effect, isProvided };
  if (reached === undefined) return { ...test, holds: undefined };
  if (!isProvided) return { ...test, holds: false };
  const [isAbove, isBelow] = [effect.low > bound, effect.high < bound];
  return { ...test, holds: isAbove || isBelow ? isAbove === (side === "above") : undefined };
}

function isMet(claims: readonly ClaimTest[]): boolean {
  return claims.some(({ holds }) => holds === true);
}

function isRefuted(claims: readonly ClaimTest[]): boolean {
  return claims.every(({ holds }) => holds === false);
}

function outcomeOf(conditions: readonly (readonly ClaimTest[])[]): Outcome {
  return conditions.every(isMet) ? "found" : conditions.some(isRefuted) ? "cleared" : "unclear";
}

function openTests(conditions: readonly (readonly ClaimTest[])[]): ClaimTest[] {
  return conditions
    .filter((claims) => !isMet(claims))
    .flatMap((claims) => claims.filter(({ holds }) => holds === undefined));
}

function rulingOf(check: Check, conditions: readonly (readonly ClaimTest[])[], candidates: Candidates): Ruling {
  const { kind, subject, headlines } = check;
  const outcome = outcomeOf(conditions);
  const options = decisiveTests(outcome, conditions).map((test) => ({
    ...test,
    ...exampleRun(check, test.claim, candidates),
  }));
  // The message must describe the same play as the example run.
  const decisive = options.find((option) => option.run >= 0) ?? options[0];
  const { effect, example, run } = decisive;
  // A flaw that any of several claims could prove is cleared only if all are refuted, so the message gives them all.
  const reported =
    outcome === "cleared" ? (conditions.find((claims) => claims[0].claim === decisive.claim) ?? []) : [decisive];
  const sentences = reported.map((test) => evidenceOf(test, example.metric));
  const message = printable(`${headlines[outcome]}: ${sentences.join("; ")}.`);
  const seed = runSeed(example.seed, Math.max(0, run));
  return { outcome, finding: { kind, subject, message, effect, seed, changes: example.changes } };
}

function evidenceOf({ claim, effect, isProvided }: ClaimTest, metric: string): string {
  if (!Number.isFinite(effect.low)) return "the audit was interrupted before any run of this check";
  const figure = claim.over ? formatDifference(metric, RATE, effect) : formatEstimate(metric, { ...effect, ...RATE });
  return claim.evidence(figure, isProvided);
}

/** The claims that decided the check, or for an unclear check those that are still open. */
function decisiveTests(outcome: Outcome, conditions: readonly (readonly ClaimTest[])[]): ClaimTest[] {
  if (outcome === "found") return conditions.flat().filter(({ holds }) => holds);
  return outcome === "cleared" ? conditions.filter(isRefuted).map(([first]) => first) : openTests(conditions);
}

/** Finds an example run, if possible one that ends differently for the other play. `run` is -1 if there is none. */
function exampleRun({ shows }: Check, claim: Claim, candidates: Candidates): { example: Candidate; run: number } {
  const pair = [candidates(claim.play), candidates(claim.over ?? claim.play)];
  const [example, other] = shows === "otherLoss" ? pair.reverse() : pair;
  if (typeof shows === "object")
    return { example, run: example.observations?.findIndex((names) => names.includes(shows.use)) ?? -1 };
  const fits = (value: number | boolean): boolean => Number(value) === (shows === "win" ? 1 : 0);
  const decisive = example.values.findIndex((value, index) => fits(value) && !fits(other.values[index] ?? value));
  return { example, run: decisive >= 0 ? decisive : example.values.findIndex(fits) };
}
