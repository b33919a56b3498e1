import { sameTile, tileOf } from "../../grid/position.js";
import { fingerprint } from "../../kernel/hash.js";
import { printable } from "../../kernel/text.js";
import { commonMoves } from "../../moves/index.js";
import { formatCounted, formatKnob, formatValue } from "../words/format.js";
import { type Explorer, flawOf, report, type Work } from "./explorer.js";
import { extend, follow, waitFor } from "./extend.js";
import { isHealth } from "./facts.js";
import { beginningsOf, hasEnded, type Line, movesOf, type PlayerMove, timeOf, unhurried } from "./line.js";
import { shrink } from "./shrink.js";

// A stretch of moves after which the players have more of one thing and less of nothing may be a cycle. Whether it is
// one is settled by playing it again and again.

const LONGEST_CYCLE = 16;
const RISES = 30;
/** A cycle that pays by chance may miss so many laps in a row. */
const MOST_DRY_LAPS = 3;
const LAPS_SHOWN = 3;
/** A change is the cycle's doing if it is over this many times what waiting does. */
const OVER_WAITING = 1.25;
/** Of all moves, so that a game that is full of honest gains is still explored. */
const MOST_SHARE = 0.3;

/** Gives the function that looks at the end of each line of the search. */
export function gainDetector(explorer: Explorer): (line: Line) => Work {
  const timesMet = new Map<number, number>();
  // These have been seen to fall in a wait, as a lamp's oil does once it is lit.
  const dwindling = new Set(explorer.clocks);
  let spent = 0;
  return function* (line) {
    if (line.last?.move.verb === "wait")
      for (const path of fallenPaths(line.last.from, line)) if (!isHealth(path)) dwindling.add(path);
    for (const path of risenPaths(explorer, line)) {
      for (const start of cycleStarts(line, path, dwindling)) {
        const known = flawOf(explorer, "endlessGain", path);
        if (known && (known.certainty === "confirmed" || msBetween(start, line) > 0)) continue;
        if (spent > explorer.steps * MOST_SHARE) return;
        const cycle = [...movesOf(line, start.length), ...waysBack(start, line)];
        // A cycle that failed may work in another state, so it is tried the 1st, 2nd, 4th, 8th... time that it is met.
        const key = fingerprint([path, cycle]);
        const times = (timesMet.get(key) ?? 0) + 1;
        timesMet.set(key, times);
        if (!Number.isInteger(Math.log2(times))) continue;
        const stepsBefore = explorer.steps;
        yield* examine(explorer, start, cycle, path);
        spent += explorer.steps - stepsBefore;
      }
    }
  };
}

function risenPaths({ ignore, clocks }: Explorer, line: Line): string[] {
  const before = line.last?.from;
  if (before === undefined || hasEnded(line)) return [];
  return [...line.reading.gains.keys()].filter(
    (path) =>
      change(before, line, path) > 0 &&
      !(clocks.has(path) && msBetween(before, line) > 0) &&
      !ignore.some((ignored) => path === ignored || path.startsWith(`${ignored}.`)),
  );
}

/** Of the states on the way that had less of this and more of nothing: the latest, and the latest after the same move. */
function cycleStarts(line: Line, path: string, dwindling: ReadonlySet<string>): Set<Line> {
  const poorer: Line[] = [];
  for (let start = line.last?.from; start && line.length - start.length <= LONGEST_CYCLE; start = start.last?.from) {
    const isByTime = (each: string): boolean => dwindling.has(each) && msBetween(start, line) > 0;
    if (change(start, line, path) > 0 && fallenPaths(start, line).every(isByTime)) poorer.push(start);
  }
  const lastMove = fingerprint(line.last?.move);
  return new Set(
    [poorer[0], poorer.find(({ last }) => fingerprint(last?.move) === lastMove)].filter((start) => start !== undefined),
  );
}

/** The moves that take each player back to where the cycle began. */
function waysBack({ run: start }: Line, { run: { state, players } }: Line): PlayerMove[] {
  return players.flatMap(({ id }, player): PlayerMove[] => {
    const [from, to] = [state, start.state].map((each) => each.players.find((one) => one.id === id)?.position);
    if (from === undefined || to === undefined || sameTile(from, to)) return [];
    const named = commonMoves(state, id).find((move) => move.verb === "go" && sameTile(move.to, to));
    return [{ player, move: named ?? { verb: "go", place: "tile", to: tileOf(to) } }];
  });
}

function* examine(explorer: Explorer, from: Line, moves: readonly PlayerMove[], path: string): Work {
  const pays = function* (start: Line, cycle: readonly PlayerMove[]): Work<boolean> {
    return (yield* endlessLaps(explorer, start, cycle, path)) !== undefined;
  };
  const start = unhurried(from);
  const firstLap = yield* follow(explorer, start, moves);
  if (isMine(start, firstLap) || !(yield* pays(start, movesOf(firstLap, start.length)))) return;
  const lap = yield* shrink(explorer, firstLap, (each) => pays(start, movesOf(each, start.length)), start.length);
  if (isMine(start, lap)) return;
  const cycle = movesOf(lap, start.length);
  const leadIn = unhurried(yield* shrink(explorer, from, (each) => pays(unhurried(each), cycle)));
  const laps = yield* endlessLaps(explorer, leadIn, cycle, path);
  if (laps === undefined) return;

  const [line] = laps;
  const end = laps[laps.length - 1];
  const ms = msBetween(line, end);
  const which =
    line.length - leadIn.length === 1 ? `Move ${line.length}` : `Moves ${leadIn.length + 1} to ${line.length}`;
  const rise = `from ${formatKnob(valueAt(line, path))} to ${formatKnob(valueAt(end, path))}`;
  const time = ms === 0 ? "no time" : formatValue("timeMs", { isRate: false }, ms);
  report(explorer, {
    kind: "endlessGain",
    subject: path,
    message: `${which}, made ${formatCounted(laps.length - 1, "more time")}, took ${printable(path)} ${rise} in ${time}, and used nothing up.`,
    certainty: ms === 0 ? "confirmed" : "suspected",
    line,
    shown: laps[LAPS_SHOWN - 1],
  });
}

/** The end of each lap, if the cycle raises the number once and then thirty more times, for nothing. */
function* endlessLaps(
  explorer: Explorer,
  start: Line,
  cycle: readonly PlayerMove[],
  path: string,
): Work<Line[] | undefined> {
  const laps: Line[] = [];
  for (let line = start, top = start, rises = 0, dryLaps = 0; rises <= RISES; ) {
    const next = yield* follow(explorer, line, cycle);
    const isRise = change(top, next, path) > 0;
    dryLaps = isRise ? 0 : dryLaps + 1;
    // The first lap is the one that is told, so it must be whole.
    const isBroken = next.length - line.length < Math.max(1, line === start ? cycle.length : 0);
    if (isBroken || hasEnded(next) || dryLaps > MOST_DRY_LAPS) return undefined;
    if (isRise) [top, rises] = [next, rises + 1];
    laps.push(next);
    line = next;
  }
  // The later half, since what is paid only once is no running cost.
  const isFree = yield* isFreeGain(explorer, laps[laps.length >> 1], laps[laps.length - 1], cycle, path);
  return isFree ? laps : undefined;
}

/** Sets the laps against waiting for as long, at each stop of the cycle: what time does alone is neither gain nor cost. */
function* isFreeGain(
  explorer: Explorer,
  from: Line,
  to: Line,
  cycle: readonly PlayerMove[],
  path: string,
): Work<boolean> {
  const ms = msBetween(from, to);
  const rise = change(from, to, path);
  const costs = new Set(fallenPaths(from, to));
  if (ms === 0) return costs.size === 0;
  if ([...costs].some(isHealth)) return false;
  // A timestamp, or an income that is only collected, rises as much if all the laps but one are spent waiting.
  const lateLap = yield* follow(explorer, yield* waitFor(explorer, from, ms), cycle);
  if (rise <= OVER_WAITING * change(from, lateLap, path)) return false;
  let stop = from;
  for (const move of cycle) {
    const waited = yield* waitFor(explorer, stop, ms);
    if (rise <= OVER_WAITING * change(stop, waited, path)) return false;
    for (const cost of costs)
      if (change(from, to, cost) >= OVER_WAITING * change(stop, waited, cost)) costs.delete(cost);
    stop = (yield* extend(explorer, stop, move)) ?? stop;
  }
  return costs.size === 0;
}

/** One action that the pace allows once in a turn, and perhaps some waiting. */
function isMine(start: Line, lap: Line): boolean {
  const acts = beginningsOf(lap)
    .slice(start.length + 1)
    .filter(({ last }) => last?.move.verb !== "wait");
  return acts.every(({ run, last }) => {
    const isOncePerTurn = run.state.players.some(({ pace }) => pace?.spent?.some((type) => type === last?.sent));
    return isOncePerTurn && last?.sent === acts[0].last?.sent;
  });
}

function fallenPaths(from: Line, to: Line): string[] {
  const { gains, supplies } = from.reading;
  return [...gains.keys(), ...supplies.keys()].filter((path) => change(from, to, path) < 0);
}

export function change(from: Line, to: Line, path: string): number {
  return valueAt(to, path) - valueAt(from, path);
}

function valueAt({ reading: { gains, supplies } }: Line, path: string): number {
  return gains.get(path) ?? supplies.get(path) ?? 0;
}

function msBetween(from: Line, to: Line): number {
  return timeOf(to) - timeOf(from);
}
