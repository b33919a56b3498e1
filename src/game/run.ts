import * as z from "zod/mini";
import { perform, reduce } from "../actions/command.js";
import { WardlightError } from "../kernel/errors.js";
import { check } from "../kernel/validate.js";
import { expectState, type GameState } from "../model/state.js";
import type { Refusal, Step } from "../model/step.js";
import { commit, openDraft } from "../world/draft.js";
import { type Action, type CheckedAction, checkAction, isKnownAction } from "./action.js";

export interface RunOptions {
  /** At a refusal, `"stop"` (the default) returns what came before it, and `"skip"` goes on and lists it in `refusals`. */
  readonly onRefusal?: "stop" | "skip";
}

const actionsSchema = z.array(z.unknown());
const optionsSchema = z.strictObject({ onRefusal: z.optional(z.enum(["stop", "skip"])) });

/** Applies one action, exactly as the reducer of that name would. */
export function step(state: GameState, action: Action): Step {
  expectState(state, "step");
  const { command, input } = checkAction(action, "step");
  return reduce(state, command, input);
}

/**
 * Applies a list of actions as one `Step`. It copies each list of the state once, not once for each action, so it is
 * the way to spawn a crowd.
 */
export function run(state: GameState, actions: readonly Action[], options: RunOptions = {}): Step {
  expectState(state, "run");
  const { onRefusal } = check(optionsSchema, options, "run: options");
  const checked = check(actionsSchema, actions, "run: actions").map((action, index) =>
    checkAction(action, `run: actions[${index}]`),
  );
  return runChecked(state, checked, onRefusal ?? "stop", (index, error) => blamedOn(`run: actions[${index}]`, error));
}

/** `blame` gives the error to throw for one that came from the action at `index`. */
export function runChecked(
  state: GameState,
  actions: readonly CheckedAction[],
  onRefusal: "stop" | "skip",
  blame: (index: number, error: unknown) => unknown,
): Step {
  const draft = openDraft(state);
  const refusals: (Refusal & { index: number })[] = [];
  for (const [index, { command, input }] of actions.entries()) {
    try {
      const refusal = perform(draft, command, input);
      if (refusal === undefined) continue;
      if (onRefusal === "stop") return { ...commit(draft), refusal: { ...refusal, index } };
      refusals.push({ ...refusal, index });
    } catch (error) {
      throw blame(index, error);
    }
  }
  return onRefusal === "skip" ? { ...commit(draft), refusals } : commit(draft);
}

/** Adds the action's place to an error that only the state could show, such as an unknown kind. */
export function blamedOn(place: string, error: unknown): unknown {
  if (!(error instanceof WardlightError)) return error;
  return new WardlightError(error.code, `${place}: ${error.message}`, error.faults);
}

/**
 * A reducer for Redux or React's `useReducer`. It holds the latest `Step`, and ignores actions that are not ours.
 * Mount it as it is: inside `createSlice`, Immer's drafts would defeat the caches.
 */
export function createReducer(
  initialState: GameState,
): (current: Step | undefined, action: Action | { readonly type: string }) => Step {
  expectState(initialState, "createReducer");
  const initial: Step = { state: initialState, events: [] };
  return (current = initial, action) => (isKnownAction(action) ? step(current.state, action) : current);
}
