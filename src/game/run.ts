import * as z from "zod/mini";
import { conclude, perform } from "../actions/command.js";
import type { PlayerRef } from "../actions/inputs.js";
import { WardlightError } from "../kernel/errors.js";
import { check } from "../kernel/validate.js";
import { expectPlayable, type GameState } from "../model/state.js";
import type { Refusal, Step } from "../model/step.js";
import { commit, type Draft, NOTES, openDraft } from "../world/draft.js";
import { type Action, checkAction, isKnownAction } from "./action.js";
import { performPaced } from "./paced.js";
import type { CheckedAction, RulesetRuntime, Session } from "./ruleset-runtime.js";

/** The options of `run`. */
export interface RunOptions {
  /**
   * At a refusal, `"stop"` returns what came before it, and `"skip"` goes on and lists it in `refusals`. By default
   * `run` stops, but it skips a client's refused action if the list also holds actions of the host or another client.
   */
  readonly onRefusal?: "stop" | "skip";
}

export const actionsSchema = z.array(z.unknown());
const optionsSchema = z.strictObject({ onRefusal: z.optional(z.enum(["stop", "skip"])) });

/** Applies one action, exactly as the reducer of that name would. */
export function step(state: GameState, action: Action): Step {
  return stepUnder(state, action);
}

export function stepUnder(state: GameState, action: unknown, rules?: RulesetRuntime): Step {
  expectPlayable(state, "step", rules);
  const checked = checkAction(action, "step", rules);
  const draft = openDraft(state);
  return conclude(draft, receive(draft, checked, rules?.openSession(draft)));
}

/**
 * Applies a list of actions as one `Step`. It copies each list of the state once, not once for each action, so it is
 * the way to spawn a crowd.
 */
export function run(state: GameState, actions: readonly Action[], options?: RunOptions): Step {
  return runUnder(state, actions, options);
}

export function runUnder(state: GameState, actions: unknown, options: RunOptions = {}, rules?: RulesetRuntime): Step {
  expectPlayable(state, "run", rules);
  const { onRefusal } = check(optionsSchema, options, "run: options");
  const checked = check(actionsSchema, actions, "run: actions").map((action, index) =>
    checkAction(action, `run: actions[${index}]`, rules),
  );
  return runChecked(state, checked, onRefusal, (index, error) => blamedOn(`run: actions[${index}]`, error), rules);
}

/** `blame` gives the error to throw for one that came from the action at `index`. */
export function runChecked(
  state: GameState,
  actions: readonly CheckedAction[],
  onRefusal: RunOptions["onRefusal"],
  blame: (index: number, error: unknown) => unknown,
  rules?: RulesetRuntime,
): Step {
  const draft = openDraft(state);
  const session = rules?.openSession(draft);
  if (onRefusal === "skip") draft[NOTES].refusals = [];
  const skipsClients = onRefusal === undefined && actions.some((action) => senderOf(action) !== senderOf(actions[0]));
  for (const [index, action] of actions.entries()) {
    try {
      const refusal = receive(draft, action, session);
      if (refusal === undefined) continue;
      const isSkipped = onRefusal === "skip" || (skipsClients && action.paced);
      if (!isSkipped) return { ...commit(draft), refusal: { ...refusal, index } };
      const playerId = senderOf(action);
      draft[NOTES].refusals ??= [];
      draft[NOTES].refusals.push({ ...refusal, index, ...(playerId !== undefined && { playerId }) });
    } catch (error) {
      throw blame(index, error);
    }
  }
  return commit(draft);
}

/** The player whose client sent the action, or `undefined` for an action of the host. */
function senderOf({ paced, input }: CheckedAction): string | undefined {
  return paced ? (input as PlayerRef).playerId : undefined;
}

function receive(draft: Draft, action: CheckedAction, session: Session | undefined): Refusal | undefined {
  if (session) return session.receive(action);
  if (!action.paced) return perform(draft, action.apply, action.input);
  return performPaced(draft, action, ({ apply, input }) => perform(draft, apply, input));
}

/** Adds the action's place to an error that only the state could show, such as an unknown kind. */
export function blamedOn(place: string, error: unknown): unknown {
  if (!(error instanceof WardlightError)) return error;
  // An error serves as the options of another, which so gets the same `cause`.
  return new WardlightError(error.code, `${place}: ${error.message}`, error.faults, error);
}

/** A reducer in Redux's sense. */
export type StoreReducer<State = GameState> = (
  current: Step | undefined,
  action: Action | { readonly type: string },
) => Step<State>;

/**
 * A reducer for Redux or React's `useReducer`. It holds the latest `Step`, and ignores actions that are not ours.
 * Mount it as it is: inside `createSlice`, Immer's drafts would defeat the caches.
 */
export function createReducer(initialState: GameState): StoreReducer {
  return createReducerUnder(initialState);
}

export function createReducerUnder(initialState: GameState, rules?: RulesetRuntime): StoreReducer {
  expectPlayable(initialState, "createReducer", rules);
  return (current = { state: initialState, events: [] }, action) =>
    isKnownAction(action, rules) ? stepUnder(current.state, action, rules) : current;
}
