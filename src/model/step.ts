import type { GameEvent } from "./events.js";
import type { GameState, Phase } from "./state.js";

/** The library's reasons to forbid a move. Later versions may add codes. */
export type StockRefusalCode =
  | "noSuchPlayer"
  | "noSuchMonster"
  | "noSuchEntity"
  | "noSuchItem"
  | "noSuchLight"
  | "noSuchRoom"
  | "idTaken"
  | "playerDead"
  | "wrongPhase"
  | "outsideMap"
  | "blocked"
  | "occupied"
  | "outOfReach"
  | "lineTooLong"
  | "noFreeSlot"
  | "alreadyLit"
  | "notLit"
  | "notOpen"
  | "notClosed"
  | "tooFast"
  | "tooSoon"
  | "notIdle"
  | "notHunting"
  | "blinded"
  | "invalidData";

/** Why the rules forbade a move: one of the library's reasons, or a ruleset's own. */
export type RefusalCode = StockRefusalCode | (string & Record<never, never>);

/** Why the rules forbade a move. The `code` is stable, and the `message` is for people. */
export interface Refusal {
  readonly code: RefusalCode;
  readonly message: string;
  /** From `run`: the place of the refused action in the list. */
  readonly index?: number;
}

/** The refusal of an action after which play went on. */
export interface SkippedAction extends Refusal {
  /** Its place in the list that was given to `run`, or that `source` answered with. */
  readonly index: number;
  /** The ruleset's function that gave it, such as `"on.monsterDied"`. Absent for an action of your call's own. */
  readonly source?: string;
  /** The player whose client sent the action, and who may be told. An entry without it is for the host alone. */
  readonly playerId?: string;
}

/**
 * What a reducer returns. With a refusal, `state` is the very object that went in, and there are no events;
 * from `run`, they are those of the actions before the refused one.
 */
export interface Step<State = GameState> {
  readonly state: State;
  readonly events: readonly GameEvent[];
  readonly refusal?: Refusal;
  /** The actions that were skipped, in order: those given to `run`, and those that a ruleset gave. */
  readonly refusals?: readonly SkippedAction[];
}

/** A pure function from one state to the next. It throws a `WardlightError` if `input` is malformed. */
export type Reducer<Input> = (state: GameState, input: Input) => Step;

/** A reducer whose input may be left out. */
export type OptionalInputReducer<Input = object> = (state: GameState, input?: Input) => Step;

export function refuse(code: StockRefusalCode, message: string): Refusal {
  return { code, message };
}

/** Tells a failed look-up from its result. Nothing in the state has a `code`. */
export function isRefusal(result: unknown): result is Refusal {
  return typeof result === "object" && result !== null && "code" in result;
}

export function refuseOutsidePhase(state: GameState, phase: Phase): Refusal | undefined {
  if (state.phase === phase) return undefined;
  const reason =
    phase === "equipment"
      ? "The investigation has already started."
      : "The investigation has not started. Call startInvestigation.";
  return refuse("wrongPhase", reason);
}
