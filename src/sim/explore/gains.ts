import { sameTile, tileOf } from "../../grid/position.js";
import { fingerprint } from "../../kernel/hash.js";
import { printable } from "../../kernel/text.js";
import { commonMoves } from "../../moves/index.js";
import { lruCache } from "../system/lru-cache.js";
import { formatCounted, formatKnob, formatValue } from "../words/format.js";
import { type Explorer, flawOf, report, type Work } from "./explorer.js";
import { extend, follow, waitFor } from "./extend.js";
import { isHealth } from "./facts.js";
import { hasEnded, type Line, movesOf, type PlayerMove, prefixesOf, timeOf, withoutDeadline } from "./line.js";
import { shrink } from "./shrink.js";

// Detects endless gains. A sequence of moves after which the players have more of one thing and less of nothing may be
// a cycle that can be repeated for ever. The detector finds out by repeating it. Each repetition is a lap.

const LONGEST_CYCLE = 16;
const RISES_REQUIRED = 30;
/** A cycle that pays by chance may fail to pay this many laps in a row. */
const MOST_LAPS_WITHOUT_RISE = 3;
const LAPS_SHOWN = 3;
/** A change is attributed to the cycle only if it is more than this many times the change from waiting as long. */
const MARGIN_OVER_WAITING = 1.25;
/** The detector may use this share of all moves, so that a game with many legitimate gains is still explored. */
const SHARE_OF_STEPS = 0.3;
/** The detector counts meetings with this many cycles. A cycle that it has forgotten is tried again as a new one. */
const MOST_CYCLES_COUNTED = 50_000;

/** Returns the detector that examines each line of the search. */
export function gainDetector(explorer: Explorer): (line: Line) => Work {
  const timesMet = lruCache<{ times: number }>(MOST_CYCLES_COUNTED);
  // The numbers that have been seen to fall during a wait, as the oil of a lit lamp does.
  const drainedByTime = new Set(explorer.clocks);
  let stepsSpent = 0;
  return function* (line) {
    if (line.last?.move.verb === "wait")
      for (const path of fallenPaths(line.last.from, line)) if (!isHealth(path)) drainedByTime.add(path);
    for (const path of risenPaths(explorer, line)) {
      for (const start of cycleStarts(line, path, drainedByTime)) {
        const known = flawOf(explorer, "endlessGain", path);
        if (known && (known.certainty === "confirmed" || msBetween(start, line) > 0)) continue;
        if (stepsSpent > explorer.steps * SHARE_OF_STEPS) return;
        const cycle = [...movesOf(line, start.length), ...movesBack(start, line)];
        // A cycle that failed may work in another state, so it is tried the 1st, 2nd, 4th, 8th... time that it is met.
        const met = timesMet(String(fingerprint([path, cycle])), () => ({ times: 0 }));
        met.times++;
        if (!Number.isInteger(Math.log2(met.times))) continue;
        const stepsBefore = explorer.steps;
        yield* examineCycle(explorer, start, cycle, path);
        stepsSpent += explorer.steps - stepsBefore;
      }
    }
  };
}

/** The gains that the line's last move raised, other than ignored paths and clocks that rose while time passed. */
function risenPaths({ ignore, clocks }: Explorer, line: Line): string[] {
  const before = line.last?.from;
  if (before === undefined || hasEnded(line)) return [];
  return [...line.features.gains.keys()].filter(
    (path) =>
      changeOf(before, line, path) > 0 &&
      !(clocks.has(path) && msBetween(before, line) > 0) &&
      !ignore.some((ignored) => path === ignored || path.startsWith(`${ignored}.`)),
  );
}

/**
 * Where a cycle that ends with this line may have begun. The candidates are the earlier states that had less at `path`
 * and more of nothing. This returns the latest one, and the latest one that followed the same move as the line does.
 */
function cycleStarts(line: Line, path: string, drainedByTime: ReadonlySet<string>): Set<Line> {
  const poorer: Line[] = [];
  for (let start = line.last?.from; start && line.length - start.length <= LONGEST_CYCLE; start = start.last?.from) {
    const isDrainedByTime = (each: string): boolean => drainedByTime.has(each) && msBetween(start, line) > 0;
    if (changeOf(start, line, path) > 0 && fallenPaths(start, line).every(isDrainedByTime)) poorer.push(start);
  }
  const lastMove = fingerprint(line.last?.move);
  return new Set(
    [poorer[0], poorer.find(({ last }) => fingerprint(last?.move) === lastMove)].filter((start) => start !== undefined),
  );
}

/** The moves that take each player back to where the cycle began. */
function movesBack({ run: start }: Line, { run: { state, players } }: Line): PlayerMove[] {
  return players.flatMap(({ id }, player): PlayerMove[] => {
    const [from, to] = [state, start.state].map((each) => each.players.find((one) => one.id === id)?.position);
    if (from === undefined || to === undefined || sameTile(from, to)) return [];
    const named = commonMoves(state, id).find((move) => move.verb === "go" && sameTile(move.to, to));
    return [{ player, move: named ?? { verb: "go", place: "tile", to: tileOf(to) } }];
  });
}

/** Reports the moves if they are an endless gain, after shrinking both the cycle and the moves that lead up to it. */
function* examineCycle(explorer: Explorer, from: Line, moves: readonly PlayerMove[], path: string): Work {
  const pays = function* (start: Line, cycle: readonly PlayerMove[]): Work<boolean> {
    return (yield* endlessLaps(explorer, start, cycle, path)) !== undefined;
  };
  const start = withoutDeadline(from);
  const firstLap = yield* follow(explorer, start, moves);
  if (isOncePerTurnIncome(start, firstLap) || !(yield* pays(start, movesOf(firstLap, start.length)))) return;
  const lap = yield* shrink(explorer, firstLap, (each) => pays(start, movesOf(each, start.length)), start.length);
  if (isOncePerTurnIncome(start, lap)) return;
  const cycle = movesOf(lap, start.length);
  const leadIn = withoutDeadline(yield* shrink(explorer, from, (each) => pays(withoutDeadline(each), cycle)));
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

/** The line after each lap, if the cycle raises the number once and then `RISES_REQUIRED` more times for free. */
function* endlessLaps(
  explorer: Explorer,
  start: Line,
  cycle: readonly PlayerMove[],
  path: string,
): Work<Line[] | undefined> {
  const laps: Line[] = [];
  for (let line = start, peak = start, rises = 0, lapsWithoutRise = 0; rises <= RISES_REQUIRED; ) {
    const next = yield* follow(explorer, line, cycle);
    const isRise = changeOf(peak, next, path) > 0;
    lapsWithoutRise = isRise ? 0 : lapsWithoutRise + 1;
    // The finding lists the moves of the first lap, so all of them must work. A later lap needs only one.
    const isBroken = next.length - line.length < Math.max(1, line === start ? cycle.length : 0);
    if (isBroken || hasEnded(next) || lapsWithoutRise > MOST_LAPS_WITHOUT_RISE) return undefined;
    if (isRise) [peak, rises] = [next, rises + 1];
    laps.push(next);
    line = next;
  }
  // Only the later half of the laps is judged, because a price that is paid once is not a running cost.
  const isFree = yield* isFreeGain(explorer, laps[laps.length >> 1], laps[laps.length - 1], cycle, path);
  return isFree ? laps : undefined;
}

/**
 * Whether the laps between `from` and `to` gained at no cost. They are compared with waiting equally long at each point
 * of the cycle, because a change that time alone causes is neither a gain nor a cost.
 */
function* isFreeGain(
  explorer: Explorer,
  from: Line,
  to: Line,
  cycle: readonly PlayerMove[],
  path: string,
): Work<boolean> {
  const ms = msBetween(from, to);
  const rise = changeOf(from, to, path);
  const costs = new Set(fallenPaths(from, to));
  if (ms === 0) return costs.size === 0;
  if ([...costs].some(isHealth)) return false;
  // A timestamp, or an income that builds up until it is collected, rises as much after a long wait and a single lap.
  const lateLap = yield* follow(explorer, yield* waitFor(explorer, from, ms), cycle);
  if (rise <= MARGIN_OVER_WAITING * changeOf(from, lateLap, path)) return false;
  let stop = from;
  for (const move of cycle) {
    const waited = yield* waitFor(explorer, stop, ms);
    if (rise <= MARGIN_OVER_WAITING * changeOf(stop, waited, path)) return false;
    for (const cost of costs)
      if (changeOf(from, to, cost) >= MARGIN_OVER_WAITING * changeOf(stop, waited, cost)) costs.delete(cost);
    stop = (yield* extend(explorer, stop, move)) ?? stop;
  }
  return costs.size === 0;
}

/** Whether the lap only waits and repeats one once-per-turn action. Such an income is limited by design. */
function isOncePerTurnIncome(start: Line, lap: Line): boolean {
  const acts = prefixesOf(lap)
    .slice(start.length + 1)
    .filter(({ last }) => last?.move.verb !== "wait");
  return acts.every(({ run, last }) => {
    const isOncePerTurn = run.state.players.some(({ pace }) => pace?.spent?.some((type) => type === last?.sent));
    return isOncePerTurn && last?.sent === acts[0].last?.sent;
  });
}

function fallenPaths(from: Line, to: Line): string[] {
  const { gains, supplies } = from.features;
  return [...gains.keys(), ...supplies.keys()].filter((path) => changeOf(from, to, path) < 0);
}

export function changeOf(from: Line, to: Line, path: string): number {
  return valueAt(to, path) - valueAt(from, path);
}

function valueAt({ features: { gains, supplies } }: Line, path: string): number {
  return gains.get(path) ?? supplies.get(path) ?? 0;
}

function msBetween(from: Line, to: Line): number {
  return timeOf(to) - timeOf(from);
}
