import type { GameState, Position } from "../../index.js";
import type { Change } from "../../kernel/json-diff.js";

// The data of a watch page: a game's frames and logs, without the rules or the actions that produced them.

export interface Recording {
  readonly title: string;
  /** Why the run is shown. */
  readonly caption?: string;
  /** The log line that the run is shown for. The page opens a little before it. */
  readonly moment?: Line;
  readonly ending: Ending;
  readonly first: Frame;
  /** Each change turns one frame into the next. */
  readonly changes: readonly Change[];
  /** The log of everything comes first, and then a log for each of the first few players, with only what they knew. */
  readonly logs: readonly Log[];
}

/** A state without the fields that only the rules read. It can be drawn, but not played on. */
export interface Frame extends GameState {
  /** Empty for a replay, which does not record its players' goal. */
  readonly goal: readonly Task[];
  /** The `view.custom` of each player who has one. */
  readonly views: readonly { readonly id: string; readonly facts: readonly Fact[] }[];
}

/** One part of the goal, with its progress. */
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
  /** How many lines were dropped because the log was full. */
  readonly omitted: number;
}

export interface Line {
  /** The first frame that shows the event. */
  readonly frame: number;
  readonly atMs: number;
  readonly text: string;
  readonly tone?: Tone;
  readonly position?: Position;
  /** The player whom the line is about. */
  readonly playerId?: string;
}

export type Tone = "harm" | "hunt" | "ward" | "action" | "success";
