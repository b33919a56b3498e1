import * as z from "zod";
import { WardlightError } from "../../index.js";
import { printable } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import { formatEstimate, formatValue } from "../format.js";
import { changeScenario } from "../scenario/changes.js";
import { stageOf } from "../scenario/parse.js";
import type { Scenario } from "../scenario/scenario.js";
import { marginOf } from "../stats/intervals.js";
import { inquire } from "./inquiry.js";
import { type Measurement, measurementOf } from "./ledger.js";
import { type Answer, measure } from "./measure.js";
import { expectMetric, type Plan, planOf, type SimulateOptions } from "./options.js";
import { tidy } from "./sweep.js";

export interface Goal {
  /** The path of a knob that takes numbers. */
  readonly knob: string;
  readonly min: number;
  readonly max: number;
  /** `"survived"` by default. */
  readonly metric?: string;
  readonly target: number;
  /** The finest difference that matters. By default about a hundredth of the range, and at least 1 for whole numbers. */
  readonly step?: number;
  /**
   * How far the confirming interval may lie from the target. By default half of its own margin, which allows for the
   * luck of the search.
   */
  readonly tolerance?: number;
}

export interface Trial extends Measurement {
  readonly value: number;
  readonly runs: number;
}

export interface Tuning extends Answer {
  readonly question: "tune";
  readonly goal: Goal & { readonly metric: string; readonly step: number };
  readonly found: boolean;
  /** `null` unless it was found and confirmed. */
  readonly value: number | null;
  /** The answer in words. */
  readonly message: string;
  /** All on the same seeds, by value. */
  readonly trials: readonly Trial[];
  /** The best trial's value on seeds that the search never saw. `null` if the search was interrupted. */
  readonly confirmation: Trial | null;
}

/** A first look at this many parts of the range finds a target that neither end is beyond. */
const SCANNED_PARTS = 4;

const goalSchema = z
  .strictObject({
    knob: z.string(),
    min: z.number(),
    max: z.number(),
    metric: z.string().default("survived"),
    target: z.number(),
    step: z.number().positive().optional(),
    tolerance: z.number().min(0).optional(),
  })
  .refine(({ min, max }) => min < max, { path: ["max"], error: "it must be greater than min. Widen the range." });

/**
 * Searches for the value of a knob at which a metric meets a target, and confirms it on fresh seeds. `runs` or
 * `targetError` applies to each value that is tried.
 *
 * @example
 * const { value, message } = await tune(scenario, { knob: "hunt.cooldownMs", min: 0, max: 90_000, target: 0.6 });
 */
export async function tune(scenario: Scenario, goal: Goal, options: SimulateOptions = {}): Promise<Tuning> {
  const stage = stageOf(scenario);
  const checked = check(goalSchema, goal, "tune: goal");
  expectMetric(stage, checked.metric, "tune: goal", "metric");
  const plan = planOf(options, stage, "tune", checked.metric);
  const { knob, min, max, metric, target } = checked;
  const at = (value: number): Scenario => changeScenario(stage.scenario, { [knob]: value });
  for (const end of [min, max]) at(end);
  const step = checked.step ?? defaultStep(min, max, at);
  const steps = Math.ceil(tidy((max - min) / step));

  return inquire(stage.scenario, plan, async (inquiry) => {
    const trials: Trial[] = [];
    let played = 0;
    let answer: Answer = { scenario: stage.scenario.name, seed: plan.seed, runs: 0, interrupted: false };
    const attempt = async (value: number, more: Partial<Plan>): Promise<Trial | undefined> => {
      const ahead = Math.max(1, Math.ceil(Math.log2(steps)) + 3 - trials.length);
      const onProgress: Plan["onProgress"] = ({ runs, totalRuns }) =>
        plan.onProgress?.({ runs: played + runs, totalRuns: played + totalRuns * (more.seed ? 1 : ahead) });
      const measured = await measure(inquiry, [stageOf(at(value))], { ...plan, ...more, onProgress });
      played += measured.answer.runs;
      answer = { ...measured.answer, seed: plan.seed };
      return answer.interrupted ? undefined : { value, runs: answer.runs, ...measurementOf(measured.ledgers[0]) };
    };
    const missOf = (trial: Trial): number => trial.metrics[metric].mean - target;

    const crosses = await search(steps, async (place) => {
      const trial = await attempt(Math.min(max, tidy(min + place * step)), { heatMap: false });
      if (trial) trials.push(trial);
      return trial && missOf(trial);
    });
    trials.sort((a, b) => a.value - b.value);
    const best = trials.toSorted((a, b) => Math.abs(missOf(a)) - Math.abs(missOf(b)))[0];
    const confirmation = answer.interrupted ? undefined : await attempt(best.value, { seed: `${plan.seed}:fresh` });
    const full = { ...checked, step };
    return {
      question: "tune",
      ...answer,
      goal: full,
      ...verdictOn(full, confirmation, crosses),
      trials,
      confirmation: confirmation ?? null,
    };
  });
}

function defaultStep(min: number, max: number, at: (value: number) => Scenario): number {
  const step = 10 ** Math.round(Math.log10((max - min) / 100));
  try {
    at(tidy(min + step));
    return step;
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    return Math.max(1, step);
  }
}

/** Bisects the places 0 to `steps` for a change of sign, and tells whether there is one. No miss ends the search. */
async function search(steps: number, missAt: (place: number) => Promise<number | undefined>): Promise<boolean> {
  const misses = new Map<number, number>();
  const scan = Array.from({ length: SCANNED_PARTS - 1 }, (_, part) => Math.round((steps * (part + 1)) / SCANNED_PARTS));
  const unscanned = [0, steps, ...scan];
  for (;;) {
    const known = [...misses].sort(([a], [b]) => a - b);
    const above = known.findIndex(([, miss], index) => index > 0 && miss * known[index - 1][1] < 0);
    const place =
      above < 0 ? unscanned.find((each) => !misses.has(each)) : Math.floor((known[above - 1][0] + known[above][0]) / 2);
    if (place === undefined || misses.has(place)) return above >= 0;
    const miss = await missAt(place);
    if (miss === undefined || miss === 0) return miss === 0;
    misses.set(place, miss);
  }
}

function verdictOn(
  goal: Tuning["goal"],
  confirmation: Trial | undefined,
  crosses: boolean,
): Pick<Tuning, "found" | "value" | "message"> {
  if (confirmation === undefined)
    return { found: false, value: null, message: "The search was interrupted before it had an answer." };
  const { knob, min, max, metric, target } = goal;
  const { value } = confirmation;
  const fresh = confirmation.metrics[metric];
  const tolerance = goal.tolerance ?? marginOf(fresh) / 2;
  const found = fresh.low - tolerance <= target && target <= fresh.high + tolerance;
  const wanted = `${metric} to ${formatValue(metric, fresh, target)}`;
  const seen = `${formatEstimate(metric, fresh)} on fresh seeds`;
  const message = found
    ? `${knob} = ${value} brings ${wanted}: it gives ${seen}.`
    : crosses
      ? `No value of ${knob} was confirmed to bring ${wanted}. The metric passes the target near ${value}, which gives ${seen}.`
      : `No value of ${knob} from ${min} to ${max} brings ${wanted}. The nearest is ${value}, which gives ${seen}.`;
  return { found, value: found ? value : null, message: printable(message) };
}
