import type { RulesetAction } from "wardlight";

/** Actions that go together, with the words for them where no event that the player sees has any. */
export interface Sequence {
  readonly actions: readonly RulesetAction[];
  readonly text?: string;
  /** Its line of the log takes the place of the last one, if that has the same topic. */
  readonly topic?: string;
}

/** One thing that the player or the scene does. */
export type Deed = RulesetAction | Sequence;

export function sequenceOf(deed: Deed): Sequence {
  return "type" in deed ? { actions: [deed] } : deed;
}
