import * as z from "zod";
import { show, suggest } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import type { RunStory } from "../batches/batch.js";
import type { Changes } from "../loading/changes.js";
import { DEFAULT_TIMEOUT_MS } from "../play/play.js";
import { leadingMetric, metricNames, type Prepared } from "../play/prepare.js";
import type { ByMetric } from "../scenario/metrics.js";
import { type Amount, distanceIn, inputError, positiveSchema } from "./amounts.js";
import { traitsOf } from "./traits.js";

/** One finished run of a question. */
export interface RunRow extends RunStory {
  readonly seed: string;
  /** How the run's variant differs from the scenario. `runScenario` needs these and the seed to play it again. */
  readonly changes: Changes;
  /** The run's metrics, with true and false as 1 and 0. */
  readonly metrics: ByMetric<number>;
}

/** How far a question has come. */
export interface Progress {
  /** The runs that have finished, over all variants. */
  readonly runs: number;
  /**
   * The runs that will be played in all. With `targetError`, or in a question that decides as it goes, this is an
   * estimate that changes.
   */
  readonly totalRuns: number;
}

/** The options of every question. Only `runs`, `targetError`, `targetMetric` and `seed` affect the figures. */
export interface SimulateOptions {
  /**
   * The runs of each variant: 1,000 by default. With `targetError` it is an upper limit: 1,000,000 by default, or
   * 10,000 while the interval is infinite. In `rank`, `search` and `audit` it is the most for one candidate: 400 by
   * default, which only the tied finalists of a search exceed.
   */
  readonly runs?: number;
  /**
   * Stop once the 95% interval of `targetMetric` reaches at most this far to either side, after at least 100 runs. A
   * number is in the metric's unit. `"2%"` is 2 points of a rate, and otherwise 2% of the mean.
   */
  readonly targetError?: Amount;
  /**
   * The metric that the question is about. The default is `"won"` if the scenario has it, and otherwise `"survived"`.
   * In `tune` it is the goal's metric.
   */
  readonly targetMetric?: string;
  /** Names the series of runs. With the default of 1, the runs have the seeds `"1:0"`, `"1:1"` and so on. */
  readonly seed?: number | string;
  /** The number of threads that play: by default one for each core. With 0, the calling thread plays. */
  readonly workers?: number;
  /** The URL of a Redis server, through which `wardlight worker` processes play in place of threads. */
  readonly redis?: string;
  /** How long one call of a bot, a metric or a ruleset may take. 5,000 by default. */
  readonly timeoutMs?: number;
  /**
   * Also record where the map is lit and where players die, for the report. It is ignored if the map varies from run to
   * run.
   */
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

/** A question's options, checked and with their defaults. */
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
  // Refuses a senseless target error before any run. `measure` checks again, since only runs show whether a module's
  // metric is a rate.
  const { isRate = false } = traitsOf(plan.targetMetric, prepared);
  distanceIn(plan.targetError ?? 0, plan.targetMetric, { isRate, mean: 0 }, `${question}: targetError`);
  return plan;
}

export function expectMetric(prepared: Prepared, name: string, question: string, key: string): void {
  const names = metricNames(prepared);
  if (names.includes(name)) return;
  throw inputError(question, [key], `${show(name)} is not a metric. ${suggest(name, names)}`);
}
