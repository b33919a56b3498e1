import { openStream } from "../../kernel/random.js";
import { formatCounted } from "../words/format.js";
import type { Cell } from "./archive.js";
import { type Hints, PATIENCE, searchForWin } from "./calm-search.js";
import { type Explorer, flawOf, report, type Work } from "./explorer.js";
import { waitFor } from "./extend.js";
import { beginningsOf, calmed, hasEnded, type Line, movesOf, timeOf, wordsOf } from "./line.js";
import { isExhaustive } from "./search.js";
import { shrink } from "./shrink.js";
import type { Skeleton } from "./skeleton.js";

// A quick search of the calm game screens each state that the explorer kept. One that fails proves little, so a verdict
// takes two more: one that does win from the state before, and a far longer one, with other luck, that still does not
// win from this one.

/** A screening takes so many times the moves that the skeleton took, and at least `least`. */
const SCREENING = { times: 2, least: 400 };
/** The last search takes so many times the moves that the win from the state before took. */
const VERDICT = { times: 10, least: 4000 };
/** The most novel states are screened, and of those the nearest to the start. */
const MOST_SUSPECTS = 1000;
const WAYS_REMEMBERED = 3;
/** Time and protection are there to be spent. */
const NEVER_BLAMED = ["advance", "applyProtection"];

/** What the screenings have learned, which spares most of them any search. */
interface Knowledge extends Hints {
  /** The keys of states from which no win was found. */
  readonly lost: Set<number>;
  readonly screeningSteps: number;
}

export function* findDeadEnds(explorer: Explorer, cells: readonly Cell[], skeleton: Skeleton, untilStep: number): Work {
  const screeningSteps = Math.max(SCREENING.least, SCREENING.times * skeleton.steps);
  const knowledge: Knowledge = { won: new Set(), lost: new Set(), ways: [], screeningSteps };
  learn(knowledge, skeleton.line, 0);
  const suspects = [...cells].sort((a, b) => a.novelty - b.novelty || a.line.length - b.line.length);
  for (const { line } of suspects.slice(0, MOST_SUSPECTS)) {
    if (explorer.steps >= untilStep) return;
    const isExplained = isBlameless(explorer, line) || beginningsOf(line).some(({ key }) => knowledge.lost.has(key));
    if (isExplained || line.run.players.some(({ fate }) => fate !== "alive")) continue;
    const turningPoint = yield* firstLost(explorer, knowledge, line);
    if (turningPoint && !isBlameless(explorer, turningPoint))
      yield* judge(explorer, knowledge, turningPoint, untilStep);
  }
}

/** Whether the line's last move could not be the subject of a new finding. */
function isBlameless(explorer: Explorer, { last }: Line): boolean {
  return last === undefined || NEVER_BLAMED.includes(last.sent) || flawOf(explorer, "deadEnd", last.sent) !== undefined;
}

/** The shortest beginning of the line that seems lost, if the whole does. */
function* firstLost(explorer: Explorer, knowledge: Knowledge, line: Line): Work<Line | undefined> {
  if (!(yield* seemsLost(explorer, knowledge, line))) return undefined;
  for (const beginning of beginningsOf(line)) if (yield* seemsLost(explorer, knowledge, beginning)) return beginning;
  return line;
}

function* seemsLost(explorer: Explorer, knowledge: Knowledge, line: Line): Work<boolean> {
  if (hasEnded(line) || knowledge.won.has(line.key)) return false;
  if (knowledge.lost.has(line.key)) return true;
  const { win, search } = yield* searchForWin(explorer, line, knowledge.screeningSteps, 0, knowledge);
  if (win) learn(knowledge, win, line.length);
  else for (const key of search.archive.best.keys()) knowledge.lost.add(key);
  return win === undefined;
}

function learn(knowledge: Knowledge, win: Line, since: number): void {
  for (const { key } of beginningsOf(win)) knowledge.won.add(key);
  // The first way goes all the way from the start, so it is always kept.
  const [whole, ...others] = knowledge.ways;
  const way = movesOf(win, since);
  if (whole === undefined) knowledge.ways = [way];
  else if (hasEnded(win)) knowledge.ways = [whole, way, ...others].slice(0, WAYS_REMEMBERED);
}

function* judge(explorer: Explorer, knowledge: Knowledge, suspect: Line, untilStep: number): Work {
  const line = yield* shrink(explorer, suspect, function* (each) {
    if (each.last === undefined || each.last.sent !== suspect.last?.sent) return false;
    return (yield* seemsLost(explorer, knowledge, each)) && !(yield* seemsLost(explorer, knowledge, each.last.from));
  });
  if (line.last === undefined) return;
  const { from, sent } = line.last;
  // The state before is given the time that the move took, lest a deadline of the ruleset's be blamed on the move.
  const before = yield* waitFor(explorer, calmed(from), timeOf(line) - timeOf(from));
  const control = yield* searchForWin(explorer, before, 2 * knowledge.screeningSteps, PATIENCE);
  if (control.win === undefined) return;

  const wanted = Math.max(VERDICT.least, VERDICT.times * control.steps);
  const allowed = Math.min(wanted, untilStep - explorer.steps);
  const hints = { won: new Set<number>(), ways: knowledge.ways };
  const { win, search, steps } = yield* searchForWin(explorer, withOtherLuck(explorer, line), allowed, PATIENCE, hints);
  const [words] = wordsOf(line, [line.last]);
  const isCutShort = allowed < wanted && steps >= allowed;
  const isSure = isExhaustive(search);
  if (win) {
    learn(knowledge, win, line.length);
    knowledge.lost.clear();
  } else if (isCutShort) {
    explorer.unfinished.set("deadEnd", `whether "${words}" can lead to a dead end`);
  } else {
    const evidence = isSure
      ? `every move was tried in the ${formatCounted(search.archive.best.size, "state")} that can follow, and none wins`
      : `no win was found in ${formatCounted(steps, "move")}`;
    const message = `The game can be won before "${words}". After it the game goes on, but ${evidence}, even without haste or harm.`;
    report(explorer, { kind: "deadEnd", subject: sent, message, certainty: isSure ? "confirmed" : "suspected", line });
  }
}

function withOtherLuck({ seed, steps }: Explorer, line: Line): Line {
  const { state } = line.run;
  const ruleset = state.ruleset && { ...state.ruleset, random: openStream(seed, "other luck", steps) };
  return { ...line, run: { ...line.run, state: { ...state, ruleset } } };
}
