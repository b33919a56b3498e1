import { NEW_FACT } from "./archive.js";
import type { Explorer, Work } from "./explorer.js";
import { extend, meetsGoal } from "./extend.js";
import { calmed, hasEnded, type Line, type PlayerMove } from "./line.js";
import { goOn, type Search, startSearch } from "./search.js";

/** The random moves after which a search that has nothing left untried gives up. */
export const PATIENCE = 600;

export interface Hints {
  /** The keys of states from which a win has been found. Reaching one will do. */
  readonly won: Set<number>;
  /** Moves that have won before. They are tried wherever a fact is new. */
  ways: readonly (readonly PlayerMove[])[];
}

/** Searches the calm game, in which only the game's own logic can stand in the way. */
export function* searchForWin(
  explorer: Explorer,
  from: Line,
  mostSteps: number,
  patience: number,
  hints?: Hints,
): Work<{ readonly win: Line | undefined; readonly search: Search; readonly steps: number }> {
  const stepsBefore = explorer.steps;
  const isWin = (line: Line): boolean => (hints?.won.has(line.key) && !hasEnded(line)) || meetsGoal(explorer, line);
  let win: Line | undefined;
  const search = yield* startSearch(explorer, [calmed(from)], function* (reached, cell) {
    if (isWin(reached)) win = reached;
    for (const way of cell?.novelty === NEW_FACT ? (hints?.ways ?? []) : []) {
      let line = reached;
      for (const move of way) {
        if (win) break;
        line = (yield* extend(explorer, line, move)) ?? line;
        if (isWin(line)) win = line;
      }
    }
    return win !== undefined;
  });
  yield* goOn(explorer, search, stepsBefore + mostSteps, patience);
  return { win, search, steps: explorer.steps - stepsBefore };
}
