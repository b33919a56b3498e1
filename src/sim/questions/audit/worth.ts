import { type Candidate, estimateLead, playUpTo } from "../../experiment/candidate.js";
import { type Experiment, validVariant } from "../../experiment/experiment.js";
import type { Prepared } from "../../play/prepare.js";
import { type Estimate, USUAL_ALPHA } from "../../stats/intervals.js";
import type { ValuePlays } from "./checks.js";
import type { Play } from "./plays.js";
import type { Candidates } from "./survey.js";

/** What the best play loses without one thing. */
export interface Worth {
  readonly kind: "pick" | "action" | "monsters" | "torches";
  /** The value of a pick, the type of action, the kind of monster, or `"torches"`. */
  readonly subject: string;
  /** The loss, with its 95% interval. It is below 0 for a thing that harms the player. */
  readonly effect: Estimate;
}

interface WorthPair extends Omit<Worth, "effect"> {
  readonly pair: readonly [holding: Candidate, without: Candidate];
}

/** The play with every player forbidden one type of action. */
export function forbidding({ scenario }: Prepared, play: Play, type: string): Play {
  const lists = scenario.players.map(({ forbid = [] }, index) => [`players.${index}.forbid`, [...forbid, type]]);
  return { ...play, restriction: Object.fromEntries(lists) };
}

/** The share of the play's runs in which the action was accepted. */
export function shareUsing(candidates: Candidates, play: Play, type: string): number {
  const { observations = [] } = candidates(play);
  return observations.filter((each) => each.includes(type)).length / Math.max(1, observations.length);
}

/**
 * Plays the best play and each restricted one to the full number of runs. After an interruption, a thing that has had
 * no run is left out.
 */
export async function measureWorth(
  experiment: Experiment,
  candidates: Candidates,
  best: Play,
  values: readonly ValuePlays[],
): Promise<Worth[]> {
  const { base, plan } = experiment;
  await playUpTo(experiment, [candidates(best)], plan.runs);
  const row = (kind: Worth["kind"], subject: string, without: Play, holding = best): WorthPair => ({
    kind,
    subject,
    pair: [candidates(holding), candidates(without)],
  });
  const rows = [
    ...values.map(({ subject, holding, without }) => row("pick", subject, without, holding)),
    // Forbidding an action that the best play never takes would only repeat the same runs.
    ...base.rules.ownActions.map(({ type }) =>
      row("action", type, shareUsing(candidates, best, type) === 0 ? best : forbidding(base, best, type)),
    ),
    ...base.game
      .removalsOf(base)
      .filter(({ changes }) => validVariant(base, changes))
      .map(({ kind, subject, changes }) => row(kind, subject, { ...best, restriction: changes })),
  ];
  await playUpTo(
    experiment,
    rows.flatMap(({ pair }) => pair),
    plan.runs,
  );
  return rows.flatMap(({ kind, subject, pair: [holding, without] }) => {
    const effect = estimateLead(holding, without, plan.runs, USUAL_ALPHA);
    if (!Number.isFinite(effect.low)) return [];
    return { kind, subject, effect: kind === "pick" ? neverBelowZero(effect) : effect };
  });
}

/** A player is free to leave a value aside, so the value's worth is never negative. */
function neverBelowZero({ mean, low, high }: Estimate): Estimate {
  return { mean: Math.max(0, mean), low: Math.max(0, low), high: Math.max(0, high) };
}
