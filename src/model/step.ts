import type { GameEvent } from "./events.js";
import type { GameState } from "./state.js";

/** Why the rules forbade a move. Later versions may add codes. */
export type RefusalCode =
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
  | "notIdle"
  | "notHunting"
  | "blinded";

export interface Refusal {
  readonly code: RefusalCode;
  readonly message: string;
  /** From `run`: the place of the refused action in the list. */
  readonly index?: number;
}

/**
 * What a reducer returns. With a refusal, `state` is the very object that went in, and there are no events;
 * from `run`, they are those of the actions before the refused one.
 */
export interface Step {
  readonly state: GameState;
  readonly events: readonly GameEvent[];
  readonly refusal?: Refusal;
  /** From `run` with `onRefusal: "skip"`: the actions that it skipped, in order. */
  readonly refusals?: readonly (Refusal & { readonly index: number })[];
}

/** A pure function from one state to the next. It throws a `WardlightError` if `input` is malformed. */
export type Reducer<Input> = (state: GameState, input: Input) => Step;

/** A reducer whose input may be left out. */
export type OptionalInputReducer<Input = object> = (state: GameState, input?: Input) => Step;

export function refuse(code: RefusalCode, message: string): Refusal {
  return { code, message };
}

/** Tells a failed look-up from its result. Nothing in the state has a `code`. */
export function isRefusal(result: unknown): result is Refusal {
  return typeof result === "object" && result !== null && "code" in result;
}
