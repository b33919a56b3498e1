import type { Region } from "../../index.js";
import { deepFreeze } from "../../kernel/json.js";

/** What the team must do before it leaves. */
export type Objective =
  | {
      /** The time in which a living player is in line of sight of an entity. */
      readonly nearEntityMs: number;
      /** How near counts. 5 by default. */
      readonly withinMeters?: number;
    }
  | {
      /** The id of a room, which a living player must be in for `forMs`. */
      readonly room: string;
      readonly forMs: number;
    }
  | {
      /** There must have been a clue, and no further one could narrow `possibleKinds`. */
      readonly identify: true;
    };

export const DEFAULT_WITHIN_METERS = 5;

/** An objective that is still to be met. That of a room says where the room is, if it is on this floor. */
export type UnmetObjective = Objective & { readonly region?: Region };

/** How far the team has come. */
export interface ObjectiveProgress {
  /** Whether every objective has been met, which without any is so from the start. */
  readonly met: boolean;
  readonly unmet: readonly UnmetObjective[];
  /** The time so far near an entity, as the first such objective counts it, or else within 5 m. */
  readonly nearMs: number;
  /** What the first entity that is not yet identified may be, by the clues that some player has witnessed. */
  readonly possibleKinds: readonly string[];
}

export const NOTHING_TO_DO: ObjectiveProgress = deepFreeze({ met: true, unmet: [], nearMs: 0, possibleKinds: [] });
