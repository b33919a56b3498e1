import { WardlightError } from "../index.js";
import { printable, show } from "../kernel/text.js";
import { check } from "../kernel/validate.js";
import { shareSchema, unsignedSchema } from "../sim/experiment/amounts.js";
import { expectMetric } from "../sim/experiment/options.js";
import {
  type Amount,
  type Baseline,
  type Changes,
  compare,
  compareAgainst,
  driftsOf,
  loadBaseline,
  saveBaseline,
  simulate,
} from "../sim/index.js";
import { preparedOf } from "../sim/loading/parse.js";
import { simulateKeepingRuns } from "../sim/questions/baseline/record.js";
import { readText } from "../sim/system/files.js";
import type { Ask } from "./answer.js";
import { complain, remark, writeFile } from "./output.js";

// The two ends of a check on drift: `simulate --save`, and `compare --against --fail-beyond`.

export interface CompareFlags {
  readonly variant?: Map<string, Changes>;
  readonly failBeyond?: Map<string, Amount>;
}

export const simulateAndSave: Ask<unknown> = async (scenario, options, { save }) => {
  if (save === undefined) return simulate(scenario, options);
  const { result, baseline } = await simulateKeepingRuns(scenario, options);
  const finish = (): void =>
    result.interrupted
      ? remark(`Did not write ${save}, since a part of the runs should not replace a whole baseline.`)
      : writeFile(save, saveBaseline(baseline));
  return { result, finish };
};

export const compareWithin: Ask<CompareFlags> = async (scenario, options, { variant, against, failBeyond }) => {
  if (variant === undefined && against === undefined) {
    throw new WardlightError("invalidInput", "compare needs --variant CHANGES or --against FILE. Give one.");
  }
  const baseline = against === undefined ? undefined : readBaseline(against);
  for (const [metric, amount] of failBeyond ?? []) {
    expectMetric(preparedOf(scenario), metric, "options", "--fail-beyond");
    const stored = baseline?.metrics.find(({ name }) => name === metric);
    // driftsOf refuses the same amounts, but only after the runs.
    check(shareSchema(unsignedSchema), amount, printable(`options: --fail-beyond: ${metric}`));
    if (baseline === undefined || stored !== undefined) continue;
    throw new WardlightError(
      "invalidInput",
      printable(`options: --fail-beyond: ${against} lacks the metric ${show(metric)}. Save it again.`),
    );
  }
  const result = await (baseline
    ? compareAgainst(scenario, baseline, options)
    : compare(scenario, variant ?? [], options));
  if (failBeyond === undefined) return result;
  const drifts = driftsOf(result, Object.fromEntries(failBeyond));
  const finish = (): void => {
    // An interruption has an exit code of its own.
    for (const { message } of drifts) (result.interrupted ? remark : complain)(message);
  };
  return { result, drifts, finish };
};

function readBaseline(path: string): Baseline {
  const text = readText(path, "invalidInput");
  try {
    return loadBaseline(text);
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    throw new WardlightError(
      error.code,
      error.message.replace(/^loadBaseline/, () => printable(path)),
      error.faults,
    );
  }
}
