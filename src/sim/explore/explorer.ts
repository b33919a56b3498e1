import type { Replay } from "../../index.js";
import type { CoverageTally } from "../play/coverage.js";
import type { Prepared } from "../play/prepare.js";
import type { Line } from "./line.js";

/** The kinds of flaw that `explore` looks for. Later versions may add kinds. */
export type ExplorationKind = "crash" | "endlessGain" | "deadEnd" | "blindWin";

/** A sequence of moves from the start of a run, in words and as a replay. */
export interface PlayedMoves {
  /** Each move in words, such as "pick up the key". With several players, each begins with the player's id. */
  readonly moves: readonly string[];
  /** Pass this to the ruleset's `verifyReplay` to check it, or to `renderReplay` to watch it. */
  readonly replay: Replay;
}

/** A flaw in the game, with the moves that show it. None of the moves can be left out. */
export interface ExplorationFinding extends PlayedMoves {
  readonly kind: ExplorationKind;
  /**
   * What the finding is about: the function or invariant of a crash, the path of the number in an endless gain, the
   * type of the action that leads to a dead end, or the metric of a blind win.
   */
  readonly subject: string;
  readonly message: string;
  /**
   * A finding is only `"suspected"` if it is a gain that takes game time, which the designer may intend, or a dead end
   * whose search was not exhaustive.
   */
  readonly certainty: "confirmed" | "suspected";
}

/** A finding without its replay. Replays are recorded at the end, because recording costs more than playing. */
interface Flaw extends Omit<ExplorationFinding, keyof PlayedMoves> {
  readonly line: Line;
  /** The line to record as the replay, if that differs from `line`. */
  readonly shown?: Line;
}

/** The inputs that determine what an exploration finds. */
export interface Task {
  readonly prepared: Prepared;
  readonly metric: string;
  readonly ignore: readonly string[];
  readonly seed: string;
  /** The most moves that may be tried. */
  readonly budget: number;
}

/** The state of an exploration, which the search and the detectors of flaws share. */
export interface Explorer extends Task {
  readonly random: () => number;
  /** How many moves the search and the detectors have tried so far. */
  steps: number;
  /** The paths of the clocks: numbers, such as a countdown, that change when the players only wait. */
  readonly clocks: Set<string>;
  readonly coverage: CoverageTally;
  readonly flaws: Flaw[];
  /** For each kind of flaw, the question that the budget was too small to settle, as words for a warning. */
  readonly unfinished: Map<ExplorationKind, string>;
  /** A few lines that win the real game in different ways, the shortest first. */
  wins: readonly Line[];
  /** The line that is being played now, so that an error can name its moves if the ruleset hangs. */
  currentLine?: Line;
}

/** A computation that yields after each round of play, so that `drive` can stop it, time it and report progress. */
export type Work<Result = void> = Generator<void, Result>;

export function flawOf({ flaws }: Explorer, kind: ExplorationKind, subject: string): Flaw | undefined {
  return flaws.find((flaw) => flaw.kind === kind && flaw.subject === subject);
}

/** Records a flaw. It replaces any earlier flaw with the same kind and subject. */
export function report(explorer: Explorer, flaw: Flaw): void {
  const earlier = flawOf(explorer, flaw.kind, flaw.subject);
  if (earlier) explorer.flaws[explorer.flaws.indexOf(earlier)] = flaw;
  else explorer.flaws.push(flaw);
}

export function oneOf<Value>({ random }: Explorer, values: readonly Value[]): Value {
  return values[Math.floor(random() * values.length)];
}
