/** Why a call threw. Later versions may add codes. */
export type ErrorCode =
  | "invalidInput"
  | "invalidConfig"
  | "invalidMap"
  | "invalidSave"
  | "invalidReplay"
  | "invalidScenario"
  | "unknownKind"
  | "unknownId"
  | "mapRequired"
  | "limitExceeded"
  | "rulesetRequired"
  | "rulesetFailed"
  | "invariantBroken"
  | "ruleBroken"
  | "ruleNeverApplied"
  | "balanceMissed"
  | "runFailed"
  | "queueFailed";

/** One thing that is wrong with an input. */
export interface Fault {
  /** The keys that lead to the value, such as `["protection", "crucifix", "charges"]`. */
  readonly path: readonly (string | number)[];
  /** The value that was found there, and how to fix it. */
  readonly message: string;
}

/**
 * Thrown for malformed input. A well-formed move that the rules forbid is not an error: it comes back as
 * `Step.refusal`.
 */
export class WardlightError extends Error {
  override readonly name = "WardlightError";
  readonly code: ErrorCode;
  /** The faults found, up to a hundred, where the input was a structure. The message lists them too. */
  readonly faults: readonly Fault[];

  constructor(code: ErrorCode, message: string, faults: readonly Fault[] = [], options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    this.faults = faults;
  }
}

/** Nothing if the work throws a `WardlightError`. Any other error is a bug, and is thrown on. */
export function unlessItThrows<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof WardlightError) return undefined;
    throw error;
  }
}
