import { NEW_FACT } from "./archive.js";
import type { Explorer, Work } from "./explorer.js";
import { extend, meetsGoal } from "./extend.js";
import { calmed, hasEnded, type Line, type PlayerMove } from "./line.js";
import { continueSearch, type Search, startSearch } from "./search.js";

/** A search with nothing left untried gives up after this many random moves that find nothing new. */
export const PATIENCE = 600;

/** What earlier searches have learned, which can shorten this one. */
export interface Hints {
  /** The keys of states from which a win has been found. Reaching one of them counts as a win. */
  readonly winnableKeys: Set<number>;
  /** Sequences of moves that have won before. Each is tried from every state that has a new fact. */
  winningSequences: readonly (readonly PlayerMove[])[];
}

/** Searches the calm game (see `calmed`) for a win. `steps` is how many moves the search took. */
export function* searchForWin(
  explorer: Explorer,
  from: Line,
  mostSteps: number,
  patience: number,
  hints?: Hints,
): Work<{ readonly win: Line | undefined; readonly search: Search; readonly steps: number }> {
  const stepsBefore = explorer.steps;
  const isWin = (line: Line): boolean =>
    (hints?.winnableKeys.has(line.key) && !hasEnded(line)) || meetsGoal(explorer, line);
  let win: Line | undefined;
  const search = yield* startSearch(explorer, [calmed(from)], function* (reached, cell) {
    if (isWin(reached)) win = reached;
    for (const sequence of cell?.novelty === NEW_FACT ? (hints?.winningSequences ?? []) : []) {
      let line = reached;
      for (const move of sequence) {
        if (win) break;
        line = (yield* extend(explorer, line, move)) ?? line;
        if (isWin(line)) win = line;
      }
    }
    return win !== undefined;
  });
  yield* continueSearch(explorer, search, stepsBefore + mostSteps, patience);
  return { win, search, steps: explorer.steps - stepsBefore };
}
