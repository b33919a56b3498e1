import type { Replay } from "../../index.js";
import type { CoverageTally } from "../play/coverage.js";
import type { Prepared } from "../play/prepare.js";
import type { Line } from "./line.js";

/** What `explore` looks for. Later versions may add kinds. */
export type ExplorationKind = "crash" | "endlessGain" | "deadEnd" | "blindWin";

/** Moves from the start of a run. */
export interface PlayedMoves {
  /** In words, such as "pick up the key". With several players, each begins with the id of one. */
  readonly moves: readonly string[];
  /** For the ruleset's `verifyReplay`, and for `renderReplay`. */
  readonly replay: Replay;
}

/** A flaw, with the moves that show it. None of them can be left out. */
export interface ExplorationFinding extends PlayedMoves {
  readonly kind: ExplorationKind;
  /** The function that fails, the path of the number that rises, the action that leads to the dead end, or the metric. */
  readonly subject: string;
  readonly message: string;
  /** `"suspected"` for a gain that takes game time, which may be meant, and a dead end whose search was not exhaustive. */
  readonly certainty: "confirmed" | "suspected";
}

/** A finding while the search goes on. Its replay is recorded at the end, since that costs more than playing it. */
export interface Flaw extends Omit<ExplorationFinding, keyof PlayedMoves> {
  readonly line: Line;
  /** What the replay shows, if that is more than the line. */
  readonly shown?: Line;
}

/** All that decides what an exploration finds. */
export interface Task {
  readonly prepared: Prepared;
  readonly metric: string;
  readonly ignore: readonly string[];
  readonly seed: string;
  /** The most moves. */
  readonly budget: number;
}

/** An exploration in progress: what the search and the detectors share. */
export interface Explorer extends Task {
  readonly random: () => number;
  /** The moves that have been tried, by the search and the detectors together. */
  steps: number;
  /** The paths of the numbers that change by waiting alone. */
  readonly clocks: Set<string>;
  readonly coverage: CoverageTally;
  readonly flaws: Flaw[];
  /** By kind, a check for which the budget was too small. */
  readonly unfinished: Map<ExplorationKind, string>;
  /** A few lines that win the real game, each in another way, the shortest first. */
  wins: readonly Line[];
  /** The line that is being played, for the message if the ruleset hangs. */
  underWay?: Line;
}

/** Work that pauses after each round of play, so that whoever drives it can stop it, time it and report its progress. */
export type Work<Result = void> = Generator<void, Result>;

export function flawOf({ flaws }: Explorer, kind: ExplorationKind, subject: string): Flaw | undefined {
  return flaws.find((flaw) => flaw.kind === kind && flaw.subject === subject);
}

/** There is one finding for a kind and a subject, so a better one takes the place of the last. */
export function report(explorer: Explorer, flaw: Flaw): void {
  const earlier = flawOf(explorer, flaw.kind, flaw.subject);
  explorer.flaws[earlier ? explorer.flaws.indexOf(earlier) : explorer.flaws.length] = flaw;
}

export function oneOf<Value>({ random }: Explorer, values: readonly Value[]): Value {
  return values[Math.floor(random() * values.length)];
}
