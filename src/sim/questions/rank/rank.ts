import * as z from "zod";
import { check } from "../../../kernel/validate.js";
import { adaptivePlanOf, marginSchema, type SpentAnswer, spentAnswerOf } from "../../experiment/adaptive.js";
import { type Amount, marginIn } from "../../experiment/amounts.js";
import { type Candidate, candidateOf, hasRate, leadOf, playUpTo, scoreOf } from "../../experiment/candidate.js";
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
  /** By default `"won"` where there is one, and otherwise `"survived"`. */
  readonly metric?: string;
  /** The greatest effect that is negligible: `"5%"`, or 0.05, by default. For a rate that is 5 points, and otherwise 5% of the baseline. */
  readonly margin?: Amount;
}

/** One knob's place in a ranking. */
export interface RankedKnob {
  readonly path: string;
  /** `from` and `to` are the two values tried. One is the scenario's own if that shows more, or `null` if it gives none. */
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

type Weighed = Omit<RankedKnob, "path">;

interface Trial extends Contrast {
  readonly move: Move;
  readonly ends: Pick<RankedKnob, "from" | "to">;
}

const valueSchema = z.union([z.number(), z.string(), z.boolean(), z.null()]);
const endsSchema = z
  .tuple([valueSchema, valueSchema])
  .refine(([from, to]) => from !== to, "the two values are the same. Give two that differ.");
const goalSchema = z.strictObject({
  knobs: z
    .union([z.array(z.string()), z.record(z.string(), endsSchema.nullable())])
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
    await playUpTo(experiment, [baseline], screenedRuns);
    const summary = { ...scoreOf(baseline, screenedRuns, USUAL_TAIL), isRate: hasRate(baseline) };
    const margin = marginIn(checked.margin, summary, "rank");
    const live = await screen(experiment, baseline, moves, screenedRuns);

    const trials = moves
      .filter((move) => experiment.isInterrupted || live.has(move))
      .flatMap((move) => trialsOf(move, baseline));
    const effects = await weigh(experiment, trials, margin);
    const untouched: Effect = {
      effect: leadOf(baseline, baseline, screenedRuns, USUAL_TAIL),
      // As everywhere in the lab, one run alone shows nothing.
      verdict: screenedRuns > 1 ? "inert" : "unclear",
      runs: screenedRuns,
    };

    const knobs = moves.map((move): RankedKnob => {
      const { path, from, to } = move;
      const tried = trials.flatMap((trial, index) => (trial.move === move ? { ...trial.ends, ...effects[index] } : []));
      if (tried.length === 0) return { path, from: from.value, to: to[0].value, ...untouched };
      return { path, ...(liesApart(move) ? tellingOne(tried) : tried.sort(byVerdictThenSize)[0]) };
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

/** Whether the scenario's own value is neither of the knob's ends. */
function liesApart({ own, from, to }: Move): boolean {
  return [from, ...to].every(({ value }) => value !== own.value);
}

/** Two ends may agree with each other and not with the scenario's own value, so each is set against that too. */
function trialsOf(move: Move, baseline: Candidate): Trial[] {
  const candidates = new Map(
    [move.own, move.from, ...move.to].map(({ variant }) => [
      variant,
      variant.prepared === baseline.prepared ? baseline : candidateOf(variant, baseline.seed, baseline.metric),
    ]),
  );
  const between = (from: End, to: End, main?: Contrast): Trial => ({
    move,
    ends: { from: from.value, to: to.value },
    from: candidates.get(from.variant) as Candidate,
    to: candidates.get(to.variant) as Candidate,
    main,
  });
  const mains = move.to.map((end) => between(move.from, end));
  if (!liesApart(move)) return mains;
  return [mains[0], between(move.from, move.own, mains[0]), between(move.own, move.to[0], mains[0])];
}

/** The two ends speak for the knob, unless the scenario's own value shows more: a stronger verdict, or a peak or a dip. */
function tellingOne([main, ...halves]: readonly Weighed[]): Weighed {
  const [first, second] = halves;
  const turnsBetween =
    halves.every(({ verdict }) => verdict === "matters") &&
    first.effect.mean * second.effect.mean < 0 &&
    (Number(first.to) - Number(first.from)) * (Number(second.to) - Number(second.from)) > 0;
  const [half] = halves.toSorted(byVerdictThenSize);
  return turnsBetween || VERDICTS.indexOf(half.verdict) < VERDICTS.indexOf(main.verdict) ? half : main;
}

function bySize(a: Effect, b: Effect): number {
  return Math.abs(b.effect.mean) - Math.abs(a.effect.mean);
}

function byVerdictThenSize(a: Effect, b: Effect): number {
  return VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || bySize(a, b);
}
