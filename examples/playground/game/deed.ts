import { type Action, type GameState, run, type Step } from "wardlight";

/** Actions that go together, with the words for them where no event that the player sees has any. */
export interface Sequence {
  readonly actions: readonly Action[];
  readonly text?: string;
  /** Its line of the log takes the place of the last one, if that has the same topic. */
  readonly topic?: string;
}

/** One thing that the player or the scene does. */
export type Deed = Action | Sequence;

export function sequenceOf(deed: Deed): Sequence {
  return "actions" in deed ? deed : { actions: [deed] };
}

/** What would come of a deed. Reducers are pure, so trying one that is refused costs nothing. */
export function attempt(state: GameState, deed: Deed): Step {
  return run(state, sequenceOf(deed).actions);
}
