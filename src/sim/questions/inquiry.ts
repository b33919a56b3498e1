import type { Executor } from "../batches/batch.js";
import { openExecutor, type Venue } from "../batches/executor.js";
import type { Scenario } from "../scenario/scenario.js";

/**
 * What a question rejects with.
 *
 * @example
 * const result = await simulate(scenario).catch((error: QuestionError<Simulation>) => error.partial);
 */
export interface QuestionError<Result> extends Error {
  /** The answer from the runs that had finished, with `interrupted` set. It is absent if none had. */
  readonly partial?: Result;
}

/** A question in progress: what all its calls of `measure` share. */
export interface Inquiry {
  readonly executor: Executor;
  /** Those that were tallied, over all variants and calls. */
  runsPlayed: number;
  /** What ended it early. From then on `measure` plays nothing, as after an abort. */
  failure?: { readonly error: unknown };
}

/**
 * Every question is asked through this. A failure reaches `work` as an interruption, so it builds its answer from
 * what it has, and the error is then thrown with that answer. No thread or connection is left behind.
 */
export async function inquire<Result>(
  scenario: Scenario,
  venue: Venue,
  work: (inquiry: Inquiry) => Promise<Result>,
): Promise<Result> {
  const inquiry: Inquiry = { executor: openExecutor(scenario, venue), runsPlayed: 0 };
  const result = await work(inquiry).finally(inquiry.executor.close);
  if (inquiry.failure === undefined) return result;
  const { error } = inquiry.failure;
  throw inquiry.runsPlayed === 0 ? error : withPartial(error, result);
}

/** For what a question does between its runs and may fail at, such as making its next variant. */
export function unlessItFails<Value>(inquiry: Inquiry, make: () => Value): Value | undefined {
  try {
    return make();
  } catch (error) {
    inquiry.failure ??= { error };
    return undefined;
  }
}

/** The field is not enumerable, so that a log of the error does not print the whole answer. */
export function withPartial(error: unknown, partial: unknown): unknown {
  Reflect.defineProperty(Object(error), "partial", { value: partial, configurable: true });
  return error;
}
