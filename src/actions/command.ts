import type * as z from "zod/mini";
import { fireDueTimers } from "../hunt/timers.js";
import { check } from "../kernel/validate.js";
import { expectPlayable } from "../model/state.js";
import type { OptionalInputReducer, Refusal, Step } from "../model/step.js";
import { commit, compactSparseLists, type Draft, forgetLight, NOTES, openDraft } from "../world/draft.js";

/** A reducer's rule without its draft, so that `run` can apply many in one draft. */
export interface Command<Input = object> {
  readonly schema: z.ZodMiniType<Input>;
  /** Every guard comes before the first write, so a refusal leaves nothing to undo. */
  apply(draft: Draft, input: Input): Refusal | undefined;
}

const commands = new WeakMap<object, Command>();

export function defineReducer<Input extends object>(
  name: string,
  schema: z.ZodMiniType<Input>,
  apply: Command<Input>["apply"],
): OptionalInputReducer<Input> {
  const command: Command<Input> = { schema, apply };
  const reducer: OptionalInputReducer<Input> = (state, input) => {
    expectPlayable(state, name);
    const checked = check(schema, input === undefined ? {} : input, name);
    const draft = openDraft(state);
    return conclude(draft, perform(draft, apply, checked));
  };
  commands.set(reducer, command);
  return reducer;
}

export function commandOf(reducer: object): Command {
  return commands.get(reducer) as Command;
}

/** The `Step` of a single action: the committed draft, or after a refusal the state that went in. */
export function conclude(draft: Draft, refusal: Refusal | undefined): Step {
  return refusal ? { state: draft[NOTES].base, events: [], refusal } : commit(draft);
}

/** Applies one action to a draft, and leaves the draft ready for the next. */
export function perform<Input>(draft: Draft, apply: Command<Input>["apply"], input: Input): Refusal | undefined {
  // An action may change the light in any way, as by a new config, so no cached light passes into it or out of it.
  forgetLight(draft);
  const refusal = apply(draft, input);
  forgetLight(draft);
  // A knob may set a timer to 0 ms, and such a timer has already ended.
  fireDueTimers(draft);
  compactSparseLists(draft);
  return refusal;
}
