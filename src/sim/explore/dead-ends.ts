import { openStream } from "../../kernel/random.js";
import { formatCounted } from "../words/format.js";
import { type Cell, NEW_FACT } from "./archive.js";
import { type Hints, PATIENCE, searchForWin } from "./calm-search.js";
import { type Explorer, flawOf, report, type Work } from "./explorer.js";
import { waitFor } from "./extend.js";
import { calmed, describeMoves, hasEnded, type Line, movesOf, prefixesOf, timeOf } from "./line.js";
import { isExhaustive, type Search } from "./search.js";
import { shrink } from "./shrink.js";
import type { Walkthrough } from "./walkthrough.js";

// Detects dead ends. Each state in the archive is screened by a quick search of the calm game for a win. A failed
// screening proves little, so a finding needs two more searches: a control that does win from the state one move
// earlier, and a much longer confirmation, with a new random stream, that still finds no win from this state, even
// after a long wait.

/** A screening may take this multiple of the moves that finding the walkthrough took, and at least `least` moves. */
const SCREENING = { times: 2, least: 400 };
/** The confirmation may take this multiple of the moves that the control took, and at least `least` moves. */
const CONFIRMATION = { times: 10, least: 4000 };
/** At most this many states are screened: the most novel first, and among equals those nearest to the start. */
const MOST_SUSPECTS = 1000;
const SEQUENCES_REMEMBERED = 3;
/**
 * A long wait lasts for the scenario's time, but at most `mostMs`. The suspect state waits in `stages`, since a way may
 * open only for a while. Up to `laterStates` states that follow it wait too, since another move may start a timer.
 */
const LONG_WAIT = { mostMs: 3_600_000, stages: 10, laterStates: 8 };
/** Time and protection items are meant to be spent, so spending them is never reported as a dead end. */
const NEVER_BLAMED = ["advance", "applyProtection"];

/** What the screenings have learned so far. With it, most later screenings need no search. */
interface Knowledge extends Hints {
  /** The keys of states from which no win was found. */
  readonly lostKeys: Set<number>;
  readonly screeningSteps: number;
}

export function* findDeadEnds(
  explorer: Explorer,
  cells: readonly Cell[],
  walkthrough: Walkthrough,
  untilStep: number,
): Work {
  const screeningSteps = Math.max(SCREENING.least, SCREENING.times * walkthrough.steps);
  const knowledge: Knowledge = { winnableKeys: new Set(), lostKeys: new Set(), winningSequences: [], screeningSteps };
  rememberWin(knowledge, walkthrough.line, 0);
  const suspects = [...cells].sort((a, b) => a.novelty - b.novelty || a.line.length - b.line.length);
  for (const { line } of suspects.slice(0, MOST_SUSPECTS)) {
    if (explorer.steps >= untilStep) return;
    const isExplained = isBlameless(explorer, line) || prefixesOf(line).some(({ key }) => knowledge.lostKeys.has(key));
    if (isExplained || line.run.players.some(({ fate }) => fate !== "alive")) continue;
    const turningPoint = yield* shortestLostPrefix(explorer, knowledge, line);
    if (turningPoint && !isBlameless(explorer, turningPoint))
      yield* confirmDeadEnd(explorer, knowledge, turningPoint, untilStep);
  }
}

/** Whether the line's last action can give no new finding, as it is never blamed or has already been reported. */
function isBlameless(explorer: Explorer, { last }: Line): boolean {
  return last === undefined || NEVER_BLAMED.includes(last.sent) || flawOf(explorer, "deadEnd", last.sent) !== undefined;
}

/** The shortest prefix of the line from which no win is found, or `undefined` if the whole line can still be won. */
function* shortestLostPrefix(explorer: Explorer, knowledge: Knowledge, line: Line): Work<Line | undefined> {
  if (!(yield* seemsLost(explorer, knowledge, line))) return undefined;
  for (const prefix of prefixesOf(line)) if (yield* seemsLost(explorer, knowledge, prefix)) return prefix;
  return line;
}

function* seemsLost(explorer: Explorer, knowledge: Knowledge, line: Line): Work<boolean> {
  if (hasEnded(line) || knowledge.winnableKeys.has(line.key)) return false;
  if (knowledge.lostKeys.has(line.key)) return true;
  const { win, search } = yield* searchForWin(explorer, line, knowledge.screeningSteps, 0, knowledge);
  if (win) rememberWin(knowledge, win, line.length);
  else for (const key of search.archive.best.keys()) knowledge.lostKeys.add(key);
  return win === undefined;
}

function rememberWin(knowledge: Knowledge, win: Line, since: number): void {
  for (const { key } of prefixesOf(win)) knowledge.winnableKeys.add(key);
  // The first sequence is the walkthrough. It wins from the very start, so it is always kept.
  const [fromStart, ...others] = knowledge.winningSequences;
  const sequence = movesOf(win, since);
  if (fromStart === undefined) knowledge.winningSequences = [sequence];
  else if (hasEnded(win)) knowledge.winningSequences = [fromStart, sequence, ...others].slice(0, SEQUENCES_REMEMBERED);
}

function* confirmDeadEnd(explorer: Explorer, knowledge: Knowledge, suspect: Line, untilStep: number): Work {
  const line = yield* shrink(explorer, suspect, function* (each) {
    if (each.last === undefined || each.last.sent !== suspect.last?.sent) return false;
    return (yield* seemsLost(explorer, knowledge, each)) && !(yield* seemsLost(explorer, knowledge, each.last.from));
  });
  if (line.last === undefined) return;
  const { from, sent } = line.last;
  // The control first waits as long as the move took, so that a ruleset's deadline is not blamed on the move.
  const before = yield* waitFor(explorer, calmed(from), timeOf(line) - timeOf(from));
  const control = yield* searchForWin(explorer, before, 2 * knowledge.screeningSteps, PATIENCE);
  if (control.win === undefined) return;

  const wanted = Math.max(CONFIRMATION.least, CONFIRMATION.times * control.steps);
  const allowed = Math.min(wanted, untilStep - explorer.steps);
  const hints = { winnableKeys: new Set<number>(), winningSequences: knowledge.winningSequences };
  const confirmation = yield* searchForWin(explorer, reseeded(explorer, line), allowed, PATIENCE, hints);
  const { search, steps } = confirmation;
  let { win } = confirmation;
  // This cannot be `??`: the CommonJS build puts its right side in a function, where `yield` is an error.
  if (win === undefined) win = yield* winAfterLongWait(explorer, search, hints, knowledge.screeningSteps, untilStep);
  const [words] = describeMoves(line, [line.last]);
  const isCutShort = explorer.steps >= untilStep;
  const isProven = isExhaustive(search);
  if (win) {
    rememberWin(knowledge, win, line.length);
    knowledge.lostKeys.clear();
  } else if (isCutShort) {
    explorer.unfinished.set("deadEnd", `whether "${words}" can lead to a dead end`);
  } else {
    const evidence = isProven
      ? `every move was tried in the ${formatCounted(search.archive.best.size, "state")} that can follow, and none wins`
      : `no win was found in ${formatCounted(steps, "move")}`;
    const message = `The game can be won before "${words}". After it the game goes on, but ${evidence}, even without haste or harm.`;
    report(explorer, {
      kind: "deadEnd",
      subject: sent,
      message,
      certainty: isProven ? "confirmed" : "suspected",
      line,
    });
  }
}

/**
 * Facts leave out the time, so a search cannot tell that a long wait leads anywhere new. This waits in the first states
 * of a failed search, and then searches again.
 */
function* winAfterLongWait(
  explorer: Explorer,
  { archive }: Search,
  hints: Hints,
  mostSteps: number,
  untilStep: number,
): Work<Line | undefined> {
  const waitMs = Math.min(explorer.prepared.scenario.end.afterMs, LONG_WAIT.mostMs);
  const starts = archive.cells.filter(({ novelty }) => novelty === NEW_FACT).slice(0, 1 + LONG_WAIT.laterStates);
  for (const [index, start] of starts.entries()) {
    const [stages, steps] = index === 0 ? [LONG_WAIT.stages, mostSteps] : [1, mostSteps / (starts.length - 1)];
    let { line } = start;
    for (let stage = 1; stage <= stages && explorer.steps < untilStep; stage++) {
      line = yield* waitFor(explorer, line, Math.ceil(waitMs / stages));
      // A search of no moves still tries the sequences that have won before.
      const allowed = stage < stages ? 0 : Math.min(steps, untilStep - explorer.steps);
      const { win } = yield* searchForWin(explorer, line, allowed, 0, hints);
      if (win) return win;
    }
  }
  return undefined;
}

function reseeded({ seed, steps }: Explorer, line: Line): Line {
  const { state } = line.run;
  const ruleset = state.ruleset && { ...state.ruleset, random: openStream(seed, "other luck", steps) };
  return { ...line, run: { ...line.run, state: { ...state, ruleset } } };
}
