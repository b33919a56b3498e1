import * as z from "zod";
import { check } from "../../../kernel/validate.js";
import { adaptivePlanOf, marginSchema, type SpentAnswer, spentAnswerOf } from "../../experiment/adaptive.js";
import { type Amount, marginIn } from "../../experiment/amounts.js";
import {
  type Candidate,
  candidateOf,
  estimateLead,
  estimateScore,
  isRateMetric,
  playUpTo,
} from "../../experiment/candidate.js";
import { expectSameMetrics, runExperiment, variantOf, type Warned } from "../../experiment/experiment.js";
import type { SimulateOptions } from "../../experiment/options.js";
import { preparedOf } from "../../loading/parse.js";
import type { Prepared } from "../../play/prepare.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type Estimate, USUAL_ALPHA } from "../../stats/intervals.js";
import type { KnobValue } from "../grid.js";
import { type Contrast, type Effect, type KnobVerdict, testContrasts } from "./effects.js";
import { type Factor, factorBetween, factorOf, type Level, type SkippedKnob } from "./factors.js";
import { MOST_SCREENED_RUNS, screen } from "./screening.js";
import { settingsOf } from "./settings.js";

/** The knobs that `rank` tries, and the metric that it judges them by. */
export interface RankGoal {
  /**
   * A list of paths of knobs or groups, or an object that maps paths to their `[from, to]`. The default is all knobs of
   * the game and its ruleset.
   */
  readonly knobs?: readonly string[] | Readonly<Record<string, readonly [from: KnobValue, to: KnobValue] | null>>;
  /** The default is `"won"` if the scenario has that metric, and otherwise `"survived"`. */
  readonly metric?: string;
  /**
   * The greatest effect that is negligible. The default is `"5%"`, or 0.05, which is 5 points of a rate, and otherwise
   * 5% of the baseline.
   */
  readonly margin?: Amount;
}

/** One knob's place in a ranking. */
export interface RankedKnob {
  readonly path: string;
  /**
   * `from` and `to` are the two values compared. One of them is the scenario's own value if that comparison shows more,
   * and is then `null` if the scenario gives none.
   */
  readonly from: KnobValue;
  readonly to: KnobValue;
  /** The metric at `to` minus that at `from`. Its interval is Bonferroni-corrected for all knobs and analyses. */
  readonly effect: Estimate;
  readonly verdict: KnobVerdict;
  /** The number of seeds that the verdict rests on. */
  readonly runs: number;
}

/** The answer of `rank`. */
export interface Ranking extends SpentAnswer, Warned {
  readonly question: "rank";
  /** The greatest effect that is negligible, in the metric's unit. */
  readonly margin: number;
  /** The metric in the scenario as it is. */
  readonly baseline: Estimate & { readonly isRate: boolean };
  /** Ordered by the size of their effect, the greatest first. */
  readonly knobs: readonly RankedKnob[];
  readonly skipped: readonly SkippedKnob[];
}

type TestedContrast = Omit<RankedKnob, "path">;

interface FactorContrast extends Contrast {
  readonly factor: Factor;
  readonly levels: Pick<RankedKnob, "from" | "to">;
}

const valueSchema = z.union([z.number(), z.string(), z.boolean(), z.null()]);
const levelsSchema = z
  .tuple([valueSchema, valueSchema])
  .refine(([from, to]) => from !== to, "the two values are the same. Give two that differ.");
const goalSchema = z.strictObject({
  knobs: z
    .union([z.array(z.string()), z.record(z.string(), levelsSchema.nullable())])
    .refine((knobs) => Object.keys(knobs).length > 0, "it is empty. Name a knob, or leave it out for all.")
    .optional(),
  metric: z.string().optional(),
  margin: marginSchema,
});

/** The typical runs of a knob, as a share of `runs`. Only the progress uses it, until the screening is done. */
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
  const planned = factorsOf(prepared, checked.knobs);
  const factors = planned.filter((each) => "to" in each);
  expectSameMetrics([
    variantOf(prepared),
    ...factors.flatMap(({ from, to }) => [from, ...to].map(({ variant }) => variant)),
  ]);

  return runExperiment(prepared, plan, async (experiment) => {
    experiment.expectedRuns = plan.runs * (1 + GUESSED_SHARE * factors.length);
    const baseline: Candidate = { ...candidateOf(variantOf(prepared), seed, metric), fingerprints: [] };
    const screenedRuns = Math.min(plan.runs, MOST_SCREENED_RUNS);
    await playUpTo(experiment, [baseline], screenedRuns);
    const summary = { ...estimateScore(baseline, screenedRuns, USUAL_ALPHA), isRate: isRateMetric(baseline) };
    const margin = marginIn(checked.margin, summary, "rank");
    const active = await screen(experiment, baseline, factors, screenedRuns);

    const contrasts = factors
      .filter((factor) => experiment.isInterrupted || active.has(factor))
      .flatMap((factor) => contrastsOf(factor, baseline));
    const effects = await testContrasts(experiment, contrasts, margin);
    const untouched: Effect = {
      effect: estimateLead(baseline, baseline, screenedRuns, USUAL_ALPHA),
      // A single run is never evidence.
      verdict: screenedRuns > 1 ? "inert" : "unclear",
      runs: screenedRuns,
    };

    const knobs = factors.map((factor): RankedKnob => {
      const { path, from, to } = factor;
      const tried = contrasts.flatMap((contrast, index) =>
        contrast.factor === factor ? { ...contrast.levels, ...effects[index] } : [],
      );
      if (tried.length === 0) return { path, from: from.value, to: to[0].value, ...untouched };
      return { path, ...(hasThreeLevels(factor) ? mostInformative(tried) : tried.sort(byVerdictThenSize)[0]) };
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

function factorsOf(prepared: Prepared, knobs: z.output<typeof goalSchema>["knobs"]): (Factor | SkippedKnob)[] {
  if (knobs === undefined) return settingsOf(prepared).map((setting) => factorOf(prepared, setting));
  const wanted = Array.isArray(knobs) ? knobs.map((path) => [path, null] as const) : Object.entries(knobs);
  const paired = wanted.filter(([, levels]) => levels !== null).map(([path]) => path);
  const all = wanted.flatMap(([path, levels]) =>
    levels === null
      ? settingsOf(prepared, path).flatMap((setting) =>
          paired.includes(setting.path) ? [] : factorOf(prepared, setting),
        )
      : factorBetween(prepared, path, levels),
  );
  return [...new Map(all.map((each) => [each.path, each])).values()];
}

/** Whether the scenario's own value differs from both `from` and `to`. */
function hasThreeLevels({ own, from, to }: Factor): boolean {
  return [from, ...to].every(({ value }) => value !== own.value);
}

/** `from` and `to` may agree on both sides of a peak, so each is also compared with the scenario's own value. */
function contrastsOf(factor: Factor, baseline: Candidate): FactorContrast[] {
  const candidates = new Map(
    [factor.own, factor.from, ...factor.to].map(({ variant }) => [
      variant,
      variant.prepared === baseline.prepared ? baseline : candidateOf(variant, baseline.seed, baseline.metric),
    ]),
  );
  const between = (from: Level, to: Level, main?: Contrast): FactorContrast => ({
    factor,
    levels: { from: from.value, to: to.value },
    from: candidates.get(from.variant) as Candidate,
    to: candidates.get(to.variant) as Candidate,
    main,
  });
  const mains = factor.to.map((level) => between(factor.from, level));
  if (!hasThreeLevels(factor)) return mains;
  return [mains[0], between(factor.from, factor.own, mains[0]), between(factor.own, factor.to[0], mains[0])];
}

/**
 * Chooses the contrast to report. That is `from` against `to`, unless a contrast with the scenario's own value has a
 * stronger verdict, or shows a peak or a dip.
 */
function mostInformative([main, ...halves]: readonly TestedContrast[]): TestedContrast {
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
