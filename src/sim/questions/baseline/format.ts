import * as z from "zod";
import { limits } from "../../../index.js";
import { isRecord, parseJson } from "../../../kernel/json.js";
import { limitExceeded } from "../../../kernel/limits.js";
import { show } from "../../../kernel/text.js";
import { check } from "../../../kernel/validate.js";
import { inputError } from "../../experiment/amounts.js";
import { quickToRefuse } from "../../scenario/schema/parts.js";
import type { SurvivalPoint } from "../../stats/survival.js";

/** A scenario's metrics, seed by seed, as plain JSON. A later version of the game is compared with them. */
export interface Baseline {
  readonly format: "wardlight-baseline";
  readonly formatVersion: 1;
  /** The scenario's name. */
  readonly scenario: string;
  readonly seed: string;
  readonly runs: number;
  /** For each metric, its value in each run. */
  readonly metrics: readonly { readonly name: string; readonly isRate: boolean; readonly values: readonly number[] }[];
  readonly survival: readonly SurvivalPoint[];
}

export const MOST_BASELINE_RUNS = 100_000;
const FORMAT_VERSION = 1;

const baselineSchema: z.ZodType<Baseline> = z
  .strictObject({
    format: z.literal("wardlight-baseline"),
    formatVersion: z.literal(FORMAT_VERSION),
    scenario: z.string(),
    seed: z.string().max(256),
    runs: z.int().min(1).max(MOST_BASELINE_RUNS),
    metrics: quickToRefuse(
      z.array(z.strictObject({ name: z.string(), isRate: z.boolean(), values: quickToRefuse(z.array(z.number())) })),
    ),
    survival: quickToRefuse(
      z.array(z.strictObject({ atMs: z.number(), mean: z.number(), low: z.number(), high: z.number() })).min(1),
    ),
  })
  .superRefine(({ runs, metrics }, context) => {
    for (const [index, { isRate, values }] of metrics.entries()) {
      const problem =
        values.length !== runs
          ? `got ${values.length} values for ${runs} runs`
          : isRate && values.some((value) => value < 0 || value > 1) && "a rate lies outside 0 to 1";
      if (problem)
        context.addIssue({
          code: "custom",
          path: ["metrics", index, "values"],
          message: `${problem}. Restore the file, or save it again.`,
        });
    }
  });

/** Checks and returns a baseline, given as JSON text or as a parsed object. */
export function loadBaseline(textOrObject: unknown): Baseline {
  const stored =
    typeof textOrObject === "string" ? parseJson(textOrObject, "loadBaseline", "invalidInput") : textOrObject;
  const { format, formatVersion } = isRecord(stored) ? stored : ({} as Record<string, unknown>);
  if (format !== "wardlight-baseline") {
    throw inputError(
      "loadBaseline",
      ["format"],
      `got ${show(format)}, so this is no baseline. Make one with "wardlight simulate --save FILE", or recordBaseline.`,
    );
  }
  if (typeof formatVersion === "number" && formatVersion > FORMAT_VERSION) {
    throw inputError(
      "loadBaseline",
      ["formatVersion"],
      `got ${formatVersion}, and this release reads version ${FORMAT_VERSION}. Update wardlight.`,
    );
  }
  return check(baselineSchema, stored, "loadBaseline");
}

/** Writes a baseline as JSON with one metric on each line, so that a diff shows which metrics have changed. */
export function saveBaseline(baseline: Baseline): string {
  const { metrics, survival, ...head } = loadBaseline(baseline);
  const lines = metrics.map((metric) => `\n    ${JSON.stringify(metric)}`);
  const text = `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "metrics": [${lines.join(",")}\n  ],\n  "survival": ${JSON.stringify(survival)}\n}\n`;
  if (text.length > limits.fileBytes)
    throw limitExceeded("saveBaseline: file size", text.length, limits.fileBytes, "Record fewer runs.");
  return text;
}
