import type { Region } from "../../index.js";
import { deepFreeze } from "../../kernel/json.js";

/** What the team must do before it leaves. */
export type Objective =
  | {
      /** How long a living player must be near an entity, and in line of sight of it. */
      readonly nearEntityMs: number;
      /** The greatest distance that counts as near. 5 by default. */
      readonly withinMeters?: number;
    }
  | {
      /** The id of a room, which a living player must be in for `forMs`. */
      readonly room: string;
      readonly forMs: number;
    }
  | {
      /** Met once the team has a clue to each entity's kind, and no further clue could narrow `possibleKinds`. */
      readonly identify: true;
    };

export const DEFAULT_WITHIN_METERS = 5;

/** An objective that is still to be met. A room objective has the room's `region`, if the room is on this floor. */
export type UnmetObjective = Objective & { readonly region?: Region };

/** The team's progress towards the scenario's objectives. */
export interface ObjectiveProgress {
  /** Whether every objective has been met. In a scenario without objectives, this is true from the start. */
  readonly met: boolean;
  readonly unmet: readonly UnmetObjective[];
  /** The time spent near an entity so far: within the range of the first `nearEntityMs` objective, or else 5 m. */
  readonly nearMs: number;
  /** The kinds that the first unidentified entity may have, judging by the clues that players have witnessed. */
  readonly possibleKinds: readonly string[];
}

export const NOTHING_TO_DO: ObjectiveProgress = deepFreeze({ met: true, unmet: [], nearMs: 0, possibleKinds: [] });
