import type { GameState, Position } from "../../index.js";
import type { Change } from "../../kernel/json-diff.js";

// What a page is given of a game: its states and its story, and none of the rules or actions that made them.

export interface Recording {
  readonly title: string;
  /** Why the run is shown. */
  readonly caption?: string;
  /** What the run is shown for. The page opens a little before it. */
  readonly moment?: Line;
  readonly ending: Ending;
  readonly first: Frame;
  /** Each turns a frame into the next. */
  readonly changes: readonly Change[];
  /** The whole story first, and then what each of some players knew. */
  readonly logs: readonly Log[];
}

/** A state without what only the rules read, so it can be drawn and looked at, and not played on. */
export interface Frame extends GameState {
  /** Empty for a replay, which does not know what its players were after. */
  readonly goal: readonly Task[];
  /** The `view.custom` of each player who has one. */
  readonly views: readonly { readonly id: string; readonly facts: readonly Fact[] }[];
}

/** One part of the goal, and how far it has come. */
export interface Task {
  readonly text: string;
  readonly isDone: boolean;
  readonly progress?: string;
}

export type Fact = readonly [name: string, value: string];

export interface Ending {
  /** A word or two, such as "Won". */
  readonly verdict: string;
  readonly reasons: string;
  readonly tone?: Tone;
}

export interface Log {
  readonly playerId?: string;
  readonly lines: readonly Line[];
  /** The events past the limit. */
  readonly omitted: number;
}

export interface Line {
  /** The first frame that shows it. */
  readonly frame: number;
  readonly atMs: number;
  readonly text: string;
  readonly tone?: Tone;
  readonly position?: Position;
  /** The player whom it is about. */
  readonly playerId?: string;
}

export type Tone = "harm" | "hunt" | "ward" | "action" | "success";
