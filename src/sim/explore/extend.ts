import { addCoverage, coverageOfRun } from "../play/coverage.js";
import { metricOf } from "../play/play.js";
import { branchOf, type Run } from "../play/run.js";
import type { Explorer, Work } from "./explorer.js";
import { keyOf, read } from "./facts.js";
import { crashOf, hasEnded, type Line, type PlayerMove, pacified, timeOf } from "./line.js";
import { canAct, playMove } from "./play-move.js";

// Lines are made only here, so every move is counted against the budget.

export function startLine({ clocks }: Explorer, run: Run): Line {
  const reading = read(run.state, clocks);
  return { run, length: 0, reading, key: keyOf(reading), isCalm: false };
}

/** One move more. Nothing if it came to nothing, as when the rules refuse it. */
export function* extend(explorer: Explorer, from: Line, { player, move }: PlayerMove): Work<Line | undefined> {
  if (hasEnded(from) || !canAct(from.run, from.run.players[player])) return undefined;
  const run = branchOf(from.run);
  const lineWith = (sent: string): Line => ({
    run,
    length: from.length + 1,
    last: { player, move, sent, from },
    reading: from.reading,
    key: from.key,
    isCalm: from.isCalm,
  });
  explorer.underWay = lineWith(move.verb);
  yield;
  try {
    const playing = playMove(run, run.players[player], move);
    const sent = yield* from.isCalm ? calmly(run, playing) : playing;
    if (sent === undefined) return undefined;
    const reading = read(run.state, explorer.clocks, { timeMs: timeOf(from), reading: from.reading });
    return { ...lineWith(sent), reading, key: keyOf(reading) };
  } catch (error) {
    return { ...lineWith(move.verb), crash: crashOf(error) };
  } finally {
    explorer.steps++;
    // Refusals are only counted, so no line holds on to them.
    const refusals = run.refusals.splice(0);
    addCoverage(explorer.coverage, coverageOfRun({ actions: run.actions.slice(from.run.actions.length), refusals }));
  }
}

/** Makes each of the moves that can still be made. */
export function* follow(explorer: Explorer, from: Line, moves: readonly PlayerMove[]): Work<Line> {
  let line = from;
  for (const move of moves) line = (yield* extend(explorer, line, move)) ?? line;
  return line;
}

export function waitFor(explorer: Explorer, from: Line, ms: number): Work<Line> {
  const player = from.run.players.findIndex(({ fate }) => fate === "alive");
  return follow(explorer, from, ms > 0 ? [{ player, move: { verb: "wait", ms } }] : []);
}

/** Whether the metric would count the run as won, were it to end here. */
export function meetsGoal({ metric }: Explorer, { run, crash }: Line): boolean {
  return crash === undefined && metricOf(run, metric) > 0;
}

function* calmly<Result>(run: Run, playing: Work<Result>): Work<Result> {
  for (;;) {
    const { done, value } = playing.next();
    run.state = pacified(run);
    if (done) return value;
    yield;
  }
}
