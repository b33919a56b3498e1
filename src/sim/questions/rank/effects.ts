import { type InterimAnalysis, planAnalyses } from "../../experiment/adaptive.js";
import { type Candidate, estimateLead, playUpTo, sharedRuns } from "../../experiment/candidate.js";
import type { Experiment } from "../../experiment/experiment.js";
import type { Estimate } from "../../stats/intervals.js";

/**
 * What the runs say of a knob. It `matters` if its effect is significant, and is otherwise `negligible` if the effect's
 * whole interval lies within the margin. An `inert` knob changed none of the runs on which it was tried.
 */
export type KnobVerdict = "matters" | "negligible" | "inert" | "unclear";

/** Two values of a knob, on the same seeds. */
export interface Contrast {
  readonly from: Candidate;
  readonly to: Candidate;
  /** Set in a contrast with the scenario's own value: the same knob's contrast of its two other values. */
  readonly main?: Contrast;
}

export interface Effect {
  readonly effect: Estimate;
  readonly verdict: KnobVerdict;
  readonly runs: number;
}

/** A contrast goes on if an effect this many standard errors beyond the estimate would end up significant. */
const FUTILITY_ERRORS = 1;
/** About how many standard errors half an interval spans, at the Bonferroni-corrected alpha of a ranking. */
const ERRORS_PER_HALF_WIDTH = 3.5;
/** The final analysis has a larger alpha, which narrows its interval by about this further factor. */
const FINAL_NARROWING = 0.85;
/** The typical runs of a contrast, as a share of the most. Only the progress uses it. */
const USUAL_SHARE = 0.4;

/**
 * A group sequential test of each contrast, which stops at a verdict or for futility. `margin` is the equivalence
 * margin, in the metric's unit.
 */
export async function testContrasts(
  experiment: Experiment,
  contrasts: readonly Contrast[],
  margin: number,
): Promise<Effect[]> {
  // Each contrast counts as two claims, since an effect may be claimed in either direction.
  const analyses = planAnalyses(experiment.plan.runs, 2 * contrasts.length);
  const last = analyses[analyses.length - 1];
  const effects = contrasts.map((contrast) => effectAt(contrast, { ...last, runs: 0 }, margin));
  let open = [...contrasts.keys()];
  for (const analysis of analyses) {
    experiment.expectedRuns =
      experiment.runsPlayed + 2 * open.length * Math.max(analysis.runs, USUAL_SHARE * last.runs);
    await playUpTo(
      experiment,
      open.flatMap((index) => [contrasts[index].from, contrasts[index].to]),
      analysis.runs,
    );
    for (const index of open) effects[index] = effectAt(contrasts[index], analysis, margin);
    if (experiment.isInterrupted) break;
    const wanted = open.filter((index) => deservesMore(effects[index], last.runs, margin));
    // Once a knob's main contrast matters, its contrasts with the scenario's own value need no more runs.
    const settled = contrasts.filter((_, index) => effects[index].verdict === "matters" && !wanted.includes(index));
    open = wanted.filter((index) => !settled.some((contrast) => contrast === contrasts[index].main));
  }
  return effects;
}

function effectAt({ from, to }: Contrast, analysis: InterimAnalysis, margin: number): Effect {
  const effect = estimateLead(to, from, analysis.runs, analysis.alpha);
  const { low, high } = effect;
  const verdict = low > 0 || high < 0 ? "matters" : low >= -margin && high <= margin ? "negligible" : "unclear";
  return { effect, verdict, runs: Math.min(analysis.runs, sharedRuns(from, to)) };
}

/** The futility rule: a contrast goes on only if the final analysis may show it to matter, or to be negligible. */
function deservesMore(
  { effect: { mean, low, high }, verdict, runs }: Effect,
  mostRuns: number,
  margin: number,
): boolean {
  // After few runs, an interval is too wide either to give up on or to rank the knob by.
  if (runs < mostRuns / 4) return verdict !== "negligible";
  if (verdict !== "unclear") return false;
  const halfWidth = (high - low) / 2;
  const finalHalfWidth = halfWidth * Math.sqrt(runs / mostRuns);
  const mayMatter = Math.abs(mean) + (FUTILITY_ERRORS * halfWidth) / ERRORS_PER_HALF_WIDTH >= finalHalfWidth;
  return !Number.isFinite(halfWidth) || mayMatter || Math.abs(mean) + FINAL_NARROWING * finalHalfWidth <= margin;
}
