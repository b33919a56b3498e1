import { checkAction, isKnownAction } from "../game/action.js";
import type { CheckedAction, RulesetRuntime } from "../game/ruleset-runtime.js";
import { WardlightError } from "../kernel/errors.js";
import { isRecord } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { printable, show } from "../kernel/text.js";
import type { Refusal } from "../model/step.js";

// What a ruleset's functions give back, and how their errors are worded.

const ON_REFUSALS = "Only apply and instead may return { code, message }: two strings, and in no list.";

/** The error to throw for one that came from the function `source`, or from its answer. */
export function failure(ruleset: string, source: string, timeMs: number | undefined, cause: unknown): WardlightError {
  // An inner function has been named already.
  if (cause instanceof WardlightError && cause.code === "rulesetFailed") return cause;
  const reason =
    cause instanceof WardlightError
      ? cause.message
      : `it threw ${isRecord(cause) && "message" in cause ? printable(`${cause.name}: ${cause.message}`) : show(cause)}`;
  const when = timeMs === undefined ? "" : ` at ${timeMs} ms`;
  const faults = cause instanceof WardlightError ? cause.faults : [];
  return new WardlightError("rulesetFailed", `${printable(`${ruleset}: ${source}`)} failed${when}: ${reason}`, faults, {
    cause,
  });
}

export function blameErrorsOn<Result>(
  ruleset: string,
  source: string,
  timeMs: number | undefined,
  work: () => Result,
): Result {
  try {
    return work();
  } catch (error) {
    throw failure(ruleset, source, timeMs, error);
  }
}

export function wrongAnswer(problem: string): WardlightError {
  return new WardlightError("invalidInput", problem);
}

export function expectNoPromise(answer: unknown): void {
  if (!isRecord(answer) || typeof answer.then !== "function") return;
  // Left unhandled, its rejection would end the process after this error has been caught.
  answer.then(undefined, () => undefined);
  throw wrongAnswer("it returned a promise. Rules are pure and cannot wait: remove async.");
}

export function isNothing(answer: unknown): answer is undefined | false {
  return answer === undefined || answer === false;
}

export function refusalIn(answer: unknown): Refusal | undefined {
  if (!isRecord(answer) || typeof answer.code !== "string" || typeof answer.message !== "string") return undefined;
  return { code: answer.code, message: answer.message };
}

export function actionsIn(answer: unknown, rules: RulesetRuntime): CheckedAction[] {
  if (!isNothing(answer) && !Array.isArray(answer)) {
    expectNoPromise(answer);
    throw wrongAnswer(
      `it returned ${show(answer)}. ${isRecord(answer) && "code" in answer ? ON_REFUSALS : "Return a list of actions, even for one."}`,
    );
  }
  // Most answers of a hook that runs in every tick are empty.
  if (isNothing(answer) || answer.length === 0) return [];
  const actions: CheckedAction[] = [];
  const gather = (member: unknown, depth: number): void => {
    if (depth > limits.nestingDepth) throw wrongAnswer("its list of actions holds itself, or nests too deep.");
    if (Array.isArray(member)) for (const inner of member) gather(inner, depth + 1);
    else if (!isNothing(member)) actions.push(checkOwnAnswer(member, `action ${actions.length}`, rules));
  };
  gather(answer, 0);
  return actions;
}

function checkOwnAnswer(member: unknown, place: string, rules: RulesetRuntime): CheckedAction {
  expectNoPromise(member);
  if (refusalIn(member) && !isKnownAction(member, rules)) throw wrongAnswer(`${place} is a refusal. ${ON_REFUSALS}`);
  const action = checkAction(member, place, rules);
  if (action.type !== "advance" && action.type !== "endTurn") return action;
  throw wrongAnswer(`${place}: only the host moves the clock. Remove this ${action.type}.`);
}
