import { type Candidate, leadOf, playUpTo } from "../../experiment/candidate.js";
import { type Experiment, validVariant } from "../../experiment/experiment.js";
import type { Prepared } from "../../play/prepare.js";
import { type Estimate, USUAL_TAIL } from "../../stats/intervals.js";
import type { ValuePlays } from "./checks.js";
import type { Play } from "./plays.js";
import type { Candidates } from "./survey.js";

/** What the best play loses without one thing. */
export interface Worth {
  readonly kind: "pick" | "action" | "monsters" | "torches";
  /** The value of a pick, the type of action, the kind of monster, or `"torches"`. */
  readonly subject: string;
  /** With its 95% interval. It is below 0 for a thing that harms the player. */
  readonly effect: Estimate;
}

interface Weighing extends Omit<Worth, "effect"> {
  readonly pair: readonly [holding: Candidate, without: Candidate];
}

/** The play with every player forbidden one type of action. */
export function forbidding({ scenario }: Prepared, play: Play, type: string): Play {
  const lists = scenario.players.map(({ forbid = [] }, index) => [`players.${index}.forbid`, [...forbid, type]]);
  return { ...play, restriction: Object.fromEntries(lists) };
}

/** The share of the play's runs in which the action was accepted. */
export function shareUsing(candidates: Candidates, play: Play, type: string): number {
  const { facts = [] } = candidates(play);
  return facts.filter((each) => each.includes(type)).length / Math.max(1, facts.length);
}

/** Plays the best play and each restricted one to the full number of runs. A row that has had no run is left out. */
export async function weigh(
  experiment: Experiment,
  candidates: Candidates,
  best: Play,
  values: readonly ValuePlays[],
): Promise<Worth[]> {
  const { base, plan } = experiment;
  await playUpTo(experiment, [candidates(best)], plan.runs);
  const row = (kind: Worth["kind"], subject: string, without: Play, holding = best): Weighing => ({
    kind,
    subject,
    pair: [candidates(holding), candidates(without)],
  });
  const rows = [
    ...values.map(({ subject, holding, without }) => row("pick", subject, without, holding)),
    // To forbid what is never done would only play the same runs again.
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
    const effect = leadOf(holding, without, plan.runs, USUAL_TAIL);
    if (!Number.isFinite(effect.low)) return [];
    return { kind, subject, effect: kind === "pick" ? neverBelowZero(effect) : effect };
  });
}

/** Nobody has to choose a value, so to lose one that the best play leaves aside costs nothing. */
function neverBelowZero({ mean, low, high }: Estimate): Estimate {
  return { mean: Math.max(0, mean), low: Math.max(0, low), high: Math.max(0, high) };
}
