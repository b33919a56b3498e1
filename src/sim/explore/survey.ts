import { begin } from "../play/play.js";
import type { Run } from "../play/run.js";
import { NEW_FACT, NEW_MIX } from "./archive.js";
import { checkForCrash } from "./crashes.js";
import { findDeadEnds } from "./dead-ends.js";
import type { Explorer, Work } from "./explorer.js";
import { startLine, waitFor } from "./extend.js";
import { change, gainDetector } from "./gains.js";
import { calmed, type Line } from "./line.js";
import { goOn, startSearch, tryOpenings, type Visit } from "./search.js";
import { findSkeleton, followSkeleton } from "./skeleton.js";
import { examineWins, winDetector } from "./wins.js";

/** The search starts from the first few, since seeds may differ in their map or their secrets, and borrows luck from all. */
const OPENINGS = { searched: 3, all: 16 };
/** The share of the budget by which each part ends. What one leaves over goes to the next. */
const ENDS = {
  openings: 0.07,
  firstLook: 0.12,
  skeleton: 0.35,
  search: 0.35,
  firstWin: 0.8,
  wins: 0.85,
  deadEnds: 0.95,
};
/** With nothing left untried, random walks go on until this share of the budget has passed with nothing new. */
const PATIENCE = 0.04;
/** The search also ends once so many lines in a row have had no new fact. */
const STALE = { least: 4000, shareOfBudget: 0.08 };
const WAITS_FOR_CLOCKS_MS = [1000, 2000, 7000, 20_000];

/** The whole of an exploration: the search, with the detectors of crashes and gains at its heels, and then the other two. */
export function* survey(explorer: Explorer): Work {
  const { prepared, seed, budget } = explorer;
  const runs: Run[] = [];
  while (runs.length < OPENINGS.all) {
    runs.push(begin(prepared, `${seed}:${runs.length}`));
    yield;
  }
  yield* findClocks(explorer, startLine(explorer, runs[0]));

  const openings = runs.map((run) => startLine(explorer, run));
  const search = yield* startSearch(explorer, openings.slice(0, OPENINGS.searched), detectors(explorer), openings);
  const searchUntil = (share: number): Work => goOn(explorer, search, share * budget, PATIENCE * budget);
  const { cells } = search.archive;
  yield* tryOpenings(explorer, search, ENDS.openings * budget);
  yield* searchUntil(ENDS.firstLook);
  // The stock game has no key or lever: nothing that a player does in it opens or closes a way.
  const skeleton =
    prepared.rules.name === undefined
      ? undefined
      : yield* findSkeleton(explorer, openings[0], ENDS.skeleton * budget - explorer.steps);
  const hasMonsters = cells.some(({ line }) => line.run.state.monsters.length > 0);
  if (skeleton && hasMonsters) yield* followSkeleton(explorer, search, openings[0], skeleton, ENDS.firstWin * budget);
  yield* searchUntil(ENDS.search);

  const hadWon = explorer.wins.length > 0;
  yield* examineWins(explorer, ENDS.wins * budget);
  if (skeleton) yield* findDeadEnds(explorer, cells, skeleton, ENDS.deadEnds * budget);
  yield* searchUntil(ENDS.deadEnds);
  if (!hadWon) yield* examineWins(explorer, budget);
}

/** Those that look at each line as the search plays it. */
function detectors(explorer: Explorer): Visit {
  const checkForGain = gainDetector(explorer);
  const checkForWin = winDetector(explorer);
  let staleLines = 0;
  return function* (line, cell) {
    yield* checkForCrash(explorer, line, cell !== undefined && cell.novelty !== NEW_MIX);
    yield* checkForGain(line);
    yield* checkForWin(line, cell !== undefined);
    staleLines = cell?.novelty === NEW_FACT ? 0 : staleLines + 1;
    return staleLines > Math.max(STALE.least, STALE.shareOfBudget * explorer.budget);
  };
}

/** Were a number that runs by itself among the facts, every wait would lead to a new state. */
function* findClocks(explorer: Explorer, opening: Line): Work {
  let line = calmed(opening);
  for (const ms of WAITS_FOR_CLOCKS_MS) {
    line = yield* waitFor(explorer, line, ms);
    const { gains, supplies } = line.reading;
    for (const path of [...gains.keys(), ...supplies.keys()])
      if (change(opening, line, path) !== 0) explorer.clocks.add(path);
  }
}
