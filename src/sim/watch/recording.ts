import type { GameState } from "../../index.js";
import type { Change } from "../../kernel/json-diff.js";

// What a page is given of a game: its states and its story, and none of the rules or actions that made them.

export interface Recording {
  readonly title: string;
  readonly caption?: string;
  /** The frame that the run is shown for. */
  readonly moment?: number;
  /** Without what only the rules read, so it can be drawn and looked at, and not played on. */
  readonly first: GameState;
  /** Each turns a frame into the next. */
  readonly changes: readonly Change[];
  /** The whole story first, and then what each of some players knew. */
  readonly logs: readonly Log[];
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
}

export type Tone = "harm" | "hunt" | "ward" | "escape";
