import * as z from "zod";
import { show, suggest } from "../../kernel/text.js";
import { check, faultsError } from "../../kernel/validate.js";
import type { RunStory } from "../batches/batch.js";
import type { Changes } from "../loading/changes.js";
import { DEFAULT_TIMEOUT_MS } from "../play/play.js";
import { leadingMetric, metricNames, type Prepared } from "../play/prepare.js";
import type { ByMetric } from "../scenario/metrics.js";
import { type Amount, distanceIn, positiveSchema } from "./amounts.js";
import { traitsOf } from "./traits.js";

/** One finished run of a question. */
export interface RunRow extends RunStory {
  readonly seed: string;
  /** How its variant differs from the scenario. With them and the seed, `runScenario` plays it again. */
  readonly changes: Changes;
  /** True and false are 1 and 0. */
  readonly metrics: ByMetric<number>;
}

/** How far a question has come. */
export interface Progress {
  /** All that have finished, over every variant. */
  readonly runs: number;
  /** As far as it is known: with `targetError`, and in a question that decides as it goes, it is an estimate that changes. */
  readonly totalRuns: number;
}

/** What every question takes. Only `runs`, `targetError`, `targetMetric` and `seed` bear on the answer. */
export interface SimulateOptions {
  /**
   * For each variant. 1,000 by default. With `targetError`, the most that are played: 1,000,000 by default, or 10,000
   * for as long as the interval is endless. In `rank`, `search` and `audit`, the most for one candidate: 400 by
   * default, past which only the tied finalists of a search go on.
   */
  readonly runs?: number;
  /**
   * Stop once the 95% interval of `targetMetric` is at most this far to either side, after at least 100 runs. A number
   * is in the metric's unit. `"2%"` is 2 points of a rate, and otherwise 2% of the mean.
   */
  readonly targetError?: Amount;
  /** By default `"won"` where there is one, and otherwise `"survived"`, and in `tune` the metric of the goal. */
  readonly targetMetric?: string;
  /** 1 by default. The runs have the seeds `"1:0"`, `"1:1"` and so on. */
  readonly seed?: number | string;
  /** The threads that play: by default one for each core. With 0, the calling thread does. */
  readonly workers?: number;
  /** The URL of a Redis server, through which `wardlight worker` processes play in place of threads. */
  readonly redis?: string;
  /** How long one call of a bot, a metric or a ruleset may take. 5,000 by default. */
  readonly timeoutMs?: number;
  /** Also gather where it is light and where players die, for the report's map. Not where runs draw their map. */
  readonly heatMap?: boolean;
  /** On abort the question resolves with the runs that have finished, and `interrupted` set. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Called with each run that the answer counts, in the same order on any number of threads or machines. */
  readonly onRun?: (run: RunRow) => void;
}

export const MOST_WORKERS = 256;
const DEFAULT_RUNS = 1000;
const MOST_RUNS_FOR_A_TARGET = 1_000_000;
const MOST_RUNS_WITHOUT_SPREAD = 10_000;

export const seedSchema = z.union([z.int(), z.string().max(256)]).default(1);
export const timeoutSchema = z.int().min(1).max(1_000_000_000).default(DEFAULT_TIMEOUT_MS);

function instanceOf<Value>(isOne: (value: unknown) => boolean, noun: string): z.ZodOptional<z.ZodType<Value>> {
  return z.custom<Value>(isOne, { error: (issue) => `got ${show(issue.input)}. Use ${noun}.` }).optional();
}

function callback<Given>(): z.ZodOptional<z.ZodType<(given: Given) => void>> {
  return instanceOf((value) => typeof value === "function", "a function");
}

const optionsSchema = z
  .strictObject({
    runs: z.int().min(1).optional(),
    targetError: positiveSchema.optional(),
    targetMetric: z.string().optional(),
    seed: seedSchema,
    workers: z.int().min(0).max(MOST_WORKERS).optional(),
    redis: z.string().optional(),
    timeoutMs: timeoutSchema,
    heatMap: z.boolean().default(false),
    signal: instanceOf<AbortSignal>((value) => value instanceof AbortSignal, "an AbortSignal"),
    onProgress: callback<Progress>(),
    onRun: callback<RunRow>(),
  })
  .transform(({ runs, seed, ...options }) => ({
    ...options,
    seed: String(seed),
    runs: runs ?? (options.targetError === undefined ? DEFAULT_RUNS : MOST_RUNS_FOR_A_TARGET),
    runsWithoutSpread: runs ?? MOST_RUNS_WITHOUT_SPREAD,
  }));

export type Plan = z.output<typeof optionsSchema> & { readonly targetMetric: string };

export function planOf(
  options: SimulateOptions,
  prepared: Prepared,
  question: string,
  metric = leadingMetric(prepared),
): Plan {
  const checked = check(optionsSchema, options, question);
  const plan = {
    ...checked,
    targetMetric: checked.targetMetric ?? metric,
    heatMap: checked.heatMap && !prepared.scenario.mapChoices,
  };
  expectMetric(prepared, plan.targetMetric, question, "targetMetric");
  // Whether a module's metric is a rate shows only in its runs, so `measure` checks this again.
  const { isRate = false } = traitsOf(plan.targetMetric, prepared);
  distanceIn(plan.targetError ?? 0, plan.targetMetric, { isRate, mean: 0 }, `${question}: targetError`);
  return plan;
}

export function expectMetric(prepared: Prepared, name: string, question: string, key: string): void {
  const names = metricNames(prepared);
  if (names.includes(name)) return;
  throw faultsError("invalidInput", question, [
    { path: [key], message: `${show(name)} is not a metric. ${suggest(name, names)}` },
  ]);
}
