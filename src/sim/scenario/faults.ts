import { type Fault, WardlightError } from "../../index.js";
import { faultsError } from "../../kernel/validate.js";
import { isRulesetFailure } from "./rules.js";

export function scenarioError(faults: readonly Fault[]): WardlightError {
  return faultsError("invalidScenario", "scenario", faults);
}

export function scenarioFault(path: Fault["path"], message: string): WardlightError {
  return scenarioError([{ path, message }]);
}

/** Runs `work`, and turns what the core objects to into faults of the scenario's field at `path`. */
export function within<Result>(path: Fault["path"], work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof WardlightError) || isRulesetFailure(error)) throw error;
    // The core's messages begin with the name of its function, which the scenario's author never called.
    const faults =
      error.faults.length > 0
        ? error.faults
        : [{ path: [], message: error.message.replace(/^(parseMap|readMap): /, "") }];
    throw scenarioError(faults.map((fault) => ({ path: [...path, ...fault.path], message: fault.message })));
  }
}
