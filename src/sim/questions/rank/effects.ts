import { type Candidate, leadOf, playUpTo, sharedRuns } from "../../experiment/candidate.js";
import type { Experiment } from "../../experiment/experiment.js";
import { type Interim, interimsOf } from "../../experiment/interim.js";
import type { Estimate } from "../../stats/intervals.js";

/** What the runs say of a knob. */
export type KnobVerdict = "matters" | "negligible" | "inert" | "unclear";

/** Two values of a knob, on the same seeds. */
export interface Contrast {
  readonly from: Candidate;
  readonly to: Candidate;
  /** For one of a knob's ends against the scenario's own value: the contrast of the two ends. */
  readonly main?: Contrast;
}

export interface Effect {
  readonly effect: Estimate;
  readonly verdict: KnobVerdict;
  readonly runs: number;
}

/** A contrast is played on while a verdict is within this many standard errors of where it stands. */
const HOPE = 1;
/** About how many standard errors half an interval is, at the tails that a ranking has. */
const ERRORS_A_MARGIN = 3.5;
/** The last look has more of the risk to spend, and so an interval this much narrower than the runs alone would make it. */
const LAST_LOOK_GAIN = 0.85;
/** The runs that a contrast goes on to take, as a share of the most, for the progress. */
const USUAL_SHARE = 0.4;

/** Plays each contrast until it has a verdict, or plainly will get none. `margin` is in the metric's unit. */
export async function weigh(experiment: Experiment, contrasts: readonly Contrast[], margin: number): Promise<Effect[]> {
  // An effect may be claimed in either direction.
  const interims = interimsOf(experiment.plan.runs, 2 * contrasts.length);
  const last = interims[interims.length - 1];
  const effects = contrasts.map((contrast) => effectAt(contrast, { ...last, runs: 0 }, margin));
  let open = [...contrasts.keys()];
  for (const interim of interims) {
    experiment.expectedRuns = experiment.runsPlayed + 2 * open.length * Math.max(interim.runs, USUAL_SHARE * last.runs);
    await playUpTo(
      experiment,
      open.flatMap((index) => [contrasts[index].from, contrasts[index].to]),
      interim.runs,
    );
    for (const index of open) effects[index] = effectAt(contrasts[index], interim, margin);
    if (experiment.isInterrupted) break;
    const wanted = open.filter((index) => deservesMore(effects[index], last.runs, margin));
    // A knob whose ends surely differ needs no more runs to show that it matters.
    const settled = contrasts.filter((_, index) => effects[index].verdict === "matters" && !wanted.includes(index));
    open = wanted.filter((index) => !settled.some((contrast) => contrast === contrasts[index].main));
  }
  return effects;
}

function effectAt({ from, to }: Contrast, interim: Interim, margin: number): Effect {
  const effect = leadOf(to, from, interim.runs, interim.tail);
  const { low, high } = effect;
  const verdict = low > 0 || high < 0 ? "matters" : low >= -margin && high <= margin ? "negligible" : "unclear";
  return { effect, verdict, runs: Math.min(interim.runs, sharedRuns(from, to)) };
}

function deservesMore(
  { effect: { mean, low, high }, verdict, runs }: Effect,
  mostRuns: number,
  margin: number,
): boolean {
  // After few runs an interval is too wide to give up on, or to place a knob in the ranking by.
  if (runs < mostRuns / 4) return verdict !== "negligible";
  if (verdict !== "unclear") return false;
  const reach = (high - low) / 2;
  const lastReach = reach * Math.sqrt(runs / mostRuns);
  const mayMatter = Math.abs(mean) + (HOPE * reach) / ERRORS_A_MARGIN >= lastReach;
  return !Number.isFinite(reach) || mayMatter || Math.abs(mean) + LAST_LOOK_GAIN * lastReach <= margin;
}
