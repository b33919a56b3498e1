import { type Fault, WardlightError } from "../../index.js";
import { printable, show } from "../../kernel/text.js";
import { faultsError } from "../../kernel/validate.js";
import { isRulesetFailure } from "./rules.js";

export function scenarioError(faults: readonly Fault[]): WardlightError {
  return faultsError("invalidScenario", "scenario", faults);
}

export function scenarioFault(path: Fault["path"], message: string): WardlightError {
  return scenarioError([{ path, message }]);
}

/** Runs `work`, and reports any error from the core as a fault of the scenario's field at `path`. */
export function within<Result>(path: Fault["path"], work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof WardlightError) || isRulesetFailure(error)) throw error;
    // The core's messages begin with a function's name. It is removed, as the scenario's author never called it.
    const faults =
      error.faults.length > 0
        ? error.faults
        : [{ path: [], message: error.message.replace(/^(parseMap|readMap): /, "") }];
    throw scenarioError(faults.map((fault) => ({ path: [...path, ...fault.path], message: fault.message })));
  }
}

/** The error for a user's function that returned the wrong kind of value. */
export function wrongReturn(value: unknown, fix: string): Error {
  // Nothing awaits the promise, and a rejection without a handler would end the process.
  if (value instanceof Promise) value.catch(() => undefined);
  return new Error(`it returned ${value instanceof Promise ? "a promise" : show(value)}. ${fix}`);
}

/** The message of whatever a user's code threw, made safe to print. */
export function messageOf(error: unknown): string {
  return printable(error instanceof Error ? error.message : String(error));
}
