import * as z from "zod";
import { check } from "../../../kernel/validate.js";
import { adaptivePlanOf, amountIn, marginSchema, type SpentAnswer, spentAnswerOf } from "../../experiment/adaptive.js";
import { type Candidate, candidateOf, hasRate, leadOf, scoreOf } from "../../experiment/candidate.js";
import { conduct, expectSameMetrics, variantOf, type Warned } from "../../experiment/experiment.js";
import type { SimulateOptions } from "../../experiment/options.js";
import { preparedOf } from "../../loading/parse.js";
import type { Prepared } from "../../play/prepare.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type Estimate, USUAL_TAIL } from "../../stats/intervals.js";
import type { KnobValue } from "../grid.js";
import { type Contrast, type Effect, type KnobVerdict, weigh } from "./effects.js";
import { type End, type Move, moveBetween, moveOf, type SkippedKnob } from "./moves.js";
import { MOST_SCREENED_RUNS, screen } from "./screening.js";
import { settingsOf } from "./settings.js";

/** What `rank` weighs, and by what. */
export interface RankGoal {
  /** Paths, each of a knob or a group, or paths with their `[from, to]`. By default, all knobs of the game and its ruleset. */
  readonly knobs?: readonly string[] | Readonly<Record<string, readonly [from: KnobValue, to: KnobValue] | null>>;
  /** By default `"won"` with an objective, and `"survived"` without. */
  readonly metric?: string;
  /** The greatest effect that is negligible: 0.05 by default. For a rate that is 5 points, and otherwise 5% of the baseline. */
  readonly margin?: number;
}

/** One knob's place in a ranking. */
export interface RankedKnob {
  readonly path: string;
  readonly from: KnobValue;
  readonly to: KnobValue;
  /** The metric at `to` less that at `from`. The interval allows for every knob that was weighed, and every look. */
  readonly effect: Estimate;
  readonly verdict: KnobVerdict;
  /** The seeds that the verdict rests on. */
  readonly runs: number;
}

/** The answer of `rank`. */
export interface Ranking extends SpentAnswer, Warned {
  readonly question: "rank";
  /** In the metric's own unit. */
  readonly margin: number;
  /** The metric in the scenario as it is. */
  readonly baseline: Estimate & { readonly isRate: boolean };
  /** The greatest effect first. */
  readonly knobs: readonly RankedKnob[];
  readonly skipped: readonly SkippedKnob[];
}

const valueSchema = z.union([z.number(), z.string(), z.boolean(), z.null()]);
const goalSchema = z.strictObject({
  knobs: z
    .union([z.array(z.string()), z.record(z.string(), z.tuple([valueSchema, valueSchema]).nullable())])
    .refine((knobs) => Object.keys(knobs).length > 0, "it is empty. Name a knob, or leave it out for all.")
    .optional(),
  metric: z.string().optional(),
  margin: marginSchema,
});

/** The usual runs of a knob, as a share of `runs`, for the progress until it is known which knobs act. */
const GUESSED_SHARE = 0.15;
const VERDICTS: readonly KnobVerdict[] = ["matters", "unclear", "negligible", "inert"];

/**
 * Finds which knobs matter. Each is tried at ⅔ and at 1½ times its value, on the same seeds.
 *
 * @example
 * const { knobs } = await rank(scenario);
 * for (const { path, effect } of knobs.filter(({ verdict }) => verdict === "matters")) console.log(path, effect.mean);
 */
export async function rank(scenario: Scenario, goal: RankGoal = {}, options: SimulateOptions = {}): Promise<Ranking> {
  const prepared = preparedOf(scenario);
  const checked = check(goalSchema, goal, "rank");
  const plan = adaptivePlanOf(options, prepared, "rank", checked.metric);
  const { seed, targetMetric: metric } = plan;
  const planned = movesOf(prepared, checked.knobs);
  const moves = planned.filter((each) => "to" in each);
  expectSameMetrics([
    variantOf(prepared),
    ...moves.flatMap(({ from, to }) => [from, ...to].map(({ variant }) => variant)),
  ]);

  return conduct(prepared, plan, async (experiment) => {
    experiment.expectedRuns = plan.runs * (1 + GUESSED_SHARE * moves.length);
    const baseline: Candidate = { ...candidateOf(variantOf(prepared), seed, metric), fingerprints: [] };
    const screenedRuns = Math.min(plan.runs, MOST_SCREENED_RUNS);
    const live = await screen(experiment, baseline, moves, screenedRuns);
    const summary = { ...scoreOf(baseline, screenedRuns, USUAL_TAIL), isRate: hasRate(baseline) };
    const margin = amountIn(checked.margin, summary);

    const candidateAt = ({ variant }: End): Candidate =>
      variant.prepared === prepared ? baseline : { ...candidateOf(variant, seed, metric), fingerprints: [] };
    const trials = moves
      .filter((move) => experiment.isInterrupted || live.has(move))
      .flatMap((move) => {
        const from = candidateAt(move.from);
        return move.to.map((end) => ({ move, end, from, to: candidateAt(end) }));
      });
    const effects = await weigh(experiment, trials, margin);
    const untouched: Effect = {
      effect: leadOf(baseline, baseline, screenedRuns, USUAL_TAIL),
      verdict: "inert",
      runs: screenedRuns,
    };

    const knobs = moves.map((move): RankedKnob => {
      const tried = trials.flatMap((trial, index) => {
        const isInert = trial.move === move && isSameThroughout(trial, live.get(move));
        return trial.move === move
          ? { to: trial.end.value, ...effects[index], ...(isInert && { verdict: "inert" as const }) }
          : [];
      });
      const [strongest = { to: move.to[0].value, ...untouched }] = tried.sort(byVerdictThenSize);
      return { path: move.path, from: move.from.value, ...strongest };
    });
    return {
      question: "rank" as const,
      ...spentAnswerOf(experiment, Math.max(baseline.values.length, ...knobs.map(({ runs }) => runs))),
      margin,
      baseline: summary,
      knobs: knobs.sort((a, b) => bySize(a, b) || byVerdictThenSize(a, b)),
      skipped: planned.filter((each) => "reason" in each),
    };
  });
}

function movesOf(prepared: Prepared, knobs: z.output<typeof goalSchema>["knobs"]): (Move | SkippedKnob)[] {
  if (knobs === undefined) return settingsOf(prepared).map((setting) => moveOf(prepared, setting));
  const wanted = Array.isArray(knobs) ? knobs.map((path) => [path, null] as const) : Object.entries(knobs);
  const paired = wanted.filter(([, ends]) => ends !== null).map(([path]) => path);
  const all = wanted.flatMap(([path, ends]) =>
    ends === null
      ? settingsOf(prepared, path).flatMap((setting) =>
          paired.includes(setting.path) ? [] : moveOf(prepared, setting),
        )
      : moveBetween(prepared, path, ends),
  );
  return [...new Map(all.map((each) => [each.path, each])).values()];
}

/** Two values that are both unlike the scenario's may still be like each other, even on the seed that gave them away. */
function isSameThroughout({ from, to }: Contrast, tellingSeed = Number.POSITIVE_INFINITY): boolean {
  const [ones, others] = [from.fingerprints ?? [], to.fingerprints ?? []];
  const shared = Math.min(ones.length, others.length);
  return tellingSeed < shared && ones.slice(0, shared).every((fingerprint, index) => fingerprint === others[index]);
}

function bySize(a: Effect, b: Effect): number {
  return Math.abs(b.effect.mean) - Math.abs(a.effect.mean);
}

function byVerdictThenSize(a: Effect, b: Effect): number {
  return VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || bySize(a, b);
}
