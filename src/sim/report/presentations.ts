import { isRecord } from "../../kernel/json.js";
import type { Audit } from "../questions/audit/audit.js";
import type { Comparison } from "../questions/compare.js";
import type { Exploration } from "../questions/explore.js";
import type { Ranking } from "../questions/rank/rank.js";
import type { Search } from "../questions/search.js";
import type { Simulation } from "../questions/simulate.js";
import type { Sweep } from "../questions/sweep.js";
import type { JointTuning } from "../questions/tune/joint/joint.js";
import type { Tuning } from "../questions/tune/tune.js";
import type { Presentation } from "./presentation.js";
import { audit } from "./questions/audit.js";
import { compare } from "./questions/compare.js";
import { explore } from "./questions/explore.js";
import { jointTune } from "./questions/joint-tune.js";
import { rank } from "./questions/rank.js";
import { search } from "./questions/search.js";
import { simulate } from "./questions/simulate.js";
import { sweep } from "./questions/sweep.js";
import { tune } from "./questions/tune.js";

/** The answer to any question. */
export type QuestionResult =
  Simulation | Comparison | Sweep | Tuning | JointTuning | Ranking | Search | Audit | Exploration;

type Presentations = { readonly [Result in QuestionResult as Result["question"]]: Presentation<Result> };

export const PRESENTATIONS: Presentations = {
  simulate,
  compare,
  sweep,
  tune,
  "joint-tune": jointTune,
  rank,
  search,
  audit,
  explore,
};

export function presentationOf({ question }: QuestionResult): Presentation<QuestionResult> {
  return PRESENTATIONS[question];
}

/** The line under the scenario's name, such as "200 runs, seed 1". */
export function basisOf(result: QuestionResult): string {
  return `${presentationOf(result).basis(result)}, seed ${result.seed}${result.interrupted ? " (interrupted)" : ""}`;
}

/** The metric that the question itself was about, if it has one. */
export function metricOf(result: QuestionResult): string | undefined {
  return "goal" in result ? result.goal.metric : "metric" in result ? result.metric : undefined;
}

/**
 * Prepares a result for tables and reports. In each measurement, the question's own metric, `metric` and `won` come
 * first, and other metrics that do not apply to the scenario are dropped.
 */
export function asShown(result: QuestionResult, metric: string): QuestionResult {
  const leading = [metricOf(result) ?? metric, metric, "won"];
  const shown = (part: unknown): unknown => {
    if (!isRecord(part) || !isRecord(part.metrics) || !("survival" in part)) return part;
    const { metrics } = part;
    const names = [...leading, ...Object.keys(metrics).filter((name) => !result.inapplicableMetrics.includes(name))];
    return {
      ...part,
      metrics: Object.fromEntries(names.filter((name) => name in metrics).map((name) => [name, metrics[name]])),
    };
  };
  // A measurement is the result itself, one of its fields, or an entry of one of its lists.
  const fields = Object.entries(result).map(([key, part]) => [
    key,
    Array.isArray(part) ? part.map(shown) : shown(part),
  ]);
  return shown(Object.fromEntries(fields)) as QuestionResult;
}

/**
 * Repairs a result that may have been stored as JSON: fills in missing fields, and turns the `null` ends of unbounded
 * intervals back into infinities.
 */
export function restored(result: QuestionResult): QuestionResult {
  const defaults: object = { actions: {}, inapplicableMetrics: [], ...presentationOf(result).defaults };
  const revive = (key: string, value: unknown): unknown => {
    if (value === null && key === "low") return Number.NEGATIVE_INFINITY;
    if (value === null && key === "high") return Number.POSITIVE_INFINITY;
    return value;
  };
  return JSON.parse(JSON.stringify({ ...defaults, ...result }), revive);
}
