import { beginRun } from "../play/play.js";
import type { Run } from "../play/run.js";
import { NEW_COMBINATION, NEW_FACT } from "./archive.js";
import { checkForCrash } from "./crashes.js";
import { findDeadEnds } from "./dead-ends.js";
import type { Explorer, Work } from "./explorer.js";
import { startLine, waitFor } from "./extend.js";
import { changeOf, gainDetector } from "./gains.js";
import { calmed, type Line } from "./line.js";
import { continueSearch, startSearch, tryInstantMoves, type Visitor } from "./search.js";
import { findWalkthrough, followWalkthrough } from "./walkthrough.js";
import { examineWins, winDetector } from "./wins.js";

/**
 * How many runs are started, each with its own seed. The search begins from the first few, because seeds may differ in
 * their map or secrets. It uses all of them to try other outcomes of random moves.
 */
const OPENINGS = { searched: 3, all: 16 };
/** The share of the budget by which each phase must end. A phase that ends early leaves its moves to the next. */
const PHASE_ENDS = {
  instantMoves: 0.07,
  firstSearch: 0.12,
  walkthrough: 0.35,
  search: 0.35,
  firstWin: 0.8,
  wins: 0.85,
  deadEnds: 0.95,
};
/** With nothing left untried, random walks continue until they have spent this share of the budget without progress. */
const PATIENCE_SHARE = 0.04;
/** The search also stops after this many lines in a row without a new fact, whichever number is larger. */
const STALE_LINES = { least: 4000, shareOfBudget: 0.08 };
const WAITS_FOR_CLOCKS_MS = [1000, 2000, 7000, 20_000];

/**
 * Runs a whole exploration. Crashes and endless gains are detected during the search, and blind wins and dead ends are
 * examined after it.
 */
export function* survey(explorer: Explorer): Work {
  const { prepared, seed, budget } = explorer;
  const runs: Run[] = [];
  while (runs.length < OPENINGS.all) {
    runs.push(beginRun(prepared, `${seed}:${runs.length}`));
    yield;
  }
  yield* findClocks(explorer, startLine(explorer, runs[0]));

  const openings = runs.map((run) => startLine(explorer, run));
  const search = yield* startSearch(explorer, openings.slice(0, OPENINGS.searched), lineDetectors(explorer), openings);
  const searchUntil = (share: number): Work =>
    continueSearch(explorer, search, share * budget, PATIENCE_SHARE * budget);
  const { cells } = search.archive;
  yield* tryInstantMoves(explorer, search, PHASE_ENDS.instantMoves * budget);
  yield* searchUntil(PHASE_ENDS.firstSearch);
  // The stock game needs no walkthrough and has no dead ends, because no action in it opens or closes a way for good.
  const walkthrough =
    prepared.rules.name === undefined
      ? undefined
      : yield* findWalkthrough(explorer, openings[0], PHASE_ENDS.walkthrough * budget - explorer.steps);
  const hasMonsters = cells.some(({ line }) => line.run.state.monsters.length > 0);
  if (walkthrough && hasMonsters)
    yield* followWalkthrough(explorer, search, openings[0], walkthrough, PHASE_ENDS.firstWin * budget);
  yield* searchUntil(PHASE_ENDS.search);

  const hadWon = explorer.wins.length > 0;
  yield* examineWins(explorer, PHASE_ENDS.wins * budget);
  if (walkthrough) yield* findDeadEnds(explorer, cells, walkthrough, PHASE_ENDS.deadEnds * budget);
  yield* searchUntil(PHASE_ENDS.deadEnds);
  if (!hadWon) yield* examineWins(explorer, budget);
}

/** Combines the detectors that examine each line as the search plays it. */
function lineDetectors(explorer: Explorer): Visitor {
  const checkForGain = gainDetector(explorer);
  const checkForWin = winDetector(explorer);
  let staleLines = 0;
  return function* (line, cell) {
    yield* checkForCrash(explorer, line, cell !== undefined && cell.novelty !== NEW_COMBINATION);
    yield* checkForGain(line);
    yield* checkForWin(line, cell !== undefined);
    staleLines = cell?.novelty === NEW_FACT ? 0 : staleLines + 1;
    return staleLines > Math.max(STALE_LINES.least, STALE_LINES.shareOfBudget * explorer.budget);
  };
}

/** Finds the numbers that change by waiting alone. If they were facts, every wait would seem to reach a new state. */
function* findClocks(explorer: Explorer, opening: Line): Work {
  let line = calmed(opening);
  for (const ms of WAITS_FOR_CLOCKS_MS) {
    line = yield* waitFor(explorer, line, ms);
    const { gains, supplies } = line.features;
    for (const path of [...gains.keys(), ...supplies.keys()])
      if (changeOf(opening, line, path) !== 0) explorer.clocks.add(path);
  }
}
