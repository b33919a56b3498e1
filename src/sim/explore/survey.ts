import { begin } from "../play/play.js";
import type { Run } from "../play/run.js";
import { NEW_FACT, NEW_MIX } from "./archive.js";
import { checkForCrash } from "./crashes.js";
import { findDeadEnds } from "./dead-ends.js";
import type { Explorer, Work } from "./explorer.js";
import { startLine, waitFor } from "./extend.js";
import { change, gainDetector } from "./gains.js";
import { calmed, type Line } from "./line.js";
import { goOn, startSearch, type Visit } from "./search.js";
import { examineWins, winDetector } from "./wins.js";

/** The search starts from the first few, since seeds may differ in their map or their secrets, and borrows luck from all. */
const OPENINGS = { searched: 3, all: 16 };
/** The share of the budget by which each part ends. What one leaves over goes to the next. */
const ENDS = { search: 0.45, wins: 0.65, deadEnds: 0.95 };
/** With nothing left untried, random walks go on until this share of the budget has passed with nothing new. */
const PATIENCE = 0.04;
/** The search also ends once so many lines in a row have had no new fact. */
const STALE = { least: 4000, shareOfBudget: 0.08 };
const WAITS_FOR_CLOCKS_MS = [1000, 2000, 7000, 20_000];

/** The whole of an exploration. */
export function* survey(explorer: Explorer): Work {
  const { prepared, seed, budget } = explorer;
  const runs: Run[] = [];
  while (runs.length < OPENINGS.all) {
    runs.push(begin(prepared, `${seed}:${runs.length}`));
    yield;
  }
  yield* findClocks(explorer, startLine(explorer, runs[0]));

  const openings = runs.map((run) => startLine(explorer, run));
  const search = yield* startSearch(openings.slice(0, OPENINGS.searched), detectors(explorer), openings);
  yield* goOn(explorer, search, ENDS.search * budget, PATIENCE * budget);
  const hadWon = explorer.wins.length > 0;
  yield* examineWins(explorer, ENDS.wins * budget);
  // In the stock game nothing that a player does closes a way.
  if (prepared.rules.name !== undefined && search.archive.cells.length > 0)
    yield* findDeadEnds(explorer, search.archive.cells, ENDS.deadEnds * budget);
  yield* goOn(explorer, search, ENDS.deadEnds * budget, PATIENCE * budget);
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
