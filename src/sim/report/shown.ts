import { isRecord } from "../../kernel/json.js";
import { presentationOf, type QuestionResult } from "./presentations.js";

/** The metric that the question itself was about, if it has one. */
export function metricOf(result: QuestionResult): string | undefined {
  return "goal" in result ? result.goal.metric : "metric" in result ? result.metric : undefined;
}

/**
 * A result as tables and reports have it: each of its measurements with `metric` and the goal first, and without the
 * metrics that do not apply, unless they were asked about.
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

/** A result that may have been stored as JSON, perhaps by an earlier release. JSON has `null` for an endless interval's ends. */
export function restored(result: QuestionResult): QuestionResult {
  const defaults: object = { actions: {}, inapplicableMetrics: [], ...presentationOf(result).defaults };
  const revive = (key: string, value: unknown): unknown =>
    value !== null
      ? value
      : key === "low"
        ? Number.NEGATIVE_INFINITY
        : key === "high"
          ? Number.POSITIVE_INFINITY
          : null;
  return JSON.parse(JSON.stringify({ ...defaults, ...result }), revive);
}
