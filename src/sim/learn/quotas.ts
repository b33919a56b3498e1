import type { Data } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import type { Move } from "../../moves/index.js";
import type { Explorer, Work } from "../explore/explorer.js";
import { extend, meetsGoal } from "../explore/extend.js";
import { calmed, type Line, type PlayerMove } from "../explore/line.js";
import { OBJECTIVE, standingOf } from "./standing.js";

// Many goals are a number: so much gold, so many days. To find it, the learner writes other numbers into the game's
// `data` and sees whether that wins.

/** A number of a run's standing, and how far a win moves it. */
export interface Milestone {
  readonly name: string;
  readonly from: number;
  readonly gain: number;
  /** Whether it wins only once the time is up. */
  readonly isAtEnd?: boolean;
}

const MOST_NUMBERS = 32;
/** From 1 to 4,096, each about half as large again as the last. */
const GAINS = Array.from({ length: 25 }, (_, step) => Math.round(2 ** (step >> 1) * (step % 2 === 0 ? 1 : Math.SQRT2)));
const FEW_GAINS = GAINS.filter((_, index) => index % 2 === 0 && index <= 20);
const MOST_ROUNDS_WAITED = 150;

/** The scenario's objective, or else the numbers that would win the game at its start: by themselves, or with one action that takes no input. */
export function* quotasAtStart(explorer: Explorer, opening: Line): Work<Milestone[]> {
  if (explorer.prepared.scenario.objective !== undefined) return [{ name: OBJECTIVE, from: 0, gain: 1 }];
  const actions = explorer.prepared.rules.ownActions.map(({ type }): Move => ({ verb: "choose", type, input: {} }));
  const moves = [{ verb: "wait", ms: 1 } as const, ...actions].map((move) => ({ player: 0, move }));
  const quotas = yield* quotasAt(explorer, opening, opening, moves, GAINS);
  const { end, pace } = explorer.prepared.scenario;
  if (quotas.length > 0 || end.afterMs > MOST_ROUNDS_WAITED * pace.thinkMs) return quotas;
  // Some games count the score only when the time is up.
  const wait = { player: 0, move: { verb: "wait", ms: end.afterMs } } as const;
  const late = yield* quotasAt(explorer, opening, calmed(opening), [wait], FEW_GAINS);
  return late.map((quota) => ({ ...quota, isAtEnd: true }));
}

/** The numbers without which the winning move would not have won. If it spends one, also those that it turns that into. */
export function* quotasOfWin(explorer: Explorer, opening: Line, win: Line): Work<Milestone[]> {
  const before = win.last?.from ?? opening;
  const quotas = yield* quotasAt(explorer, opening, before, win.last ? [win.last] : [], GAINS);
  const [start, ready, end] = [opening, before, win].map(({ run }) => standingOf(run));
  const isSpent = quotas.some(({ name, gain }) => gain > 0 && end[name] < ready[name]);
  const proceeds = Object.keys(end).filter((name) => name.startsWith("data.") && end[name] > (ready[name] ?? 0) + 1);
  const earned = proceeds.map((name) => ({ name, from: start[name] ?? 0, gain: end[name] - (start[name] ?? 0) }));
  const results = earned.filter(({ gain }) => gain > 0);
  // What is only gathered counts for less than what is handed in, or it would pay as well to hoard it.
  return isSpent && results.length > 0
    ? [...quotas.map((quota) => ({ ...quota, gain: 2 * quota.gain })), ...results]
    : quotas;
}

function* quotasAt(
  explorer: Explorer,
  opening: Line,
  line: Line,
  moves: readonly PlayerMove[],
  gains: readonly number[],
): Work<Milestone[]> {
  const quotas: Milestone[] = [];
  for (const [path, from] of numbersIn(opening.run.state.data, []).slice(0, MOST_NUMBERS)) {
    const winsWith = (written: unknown): Work<boolean> => wins(explorer, withValue(line, path, written), moves);
    const name = ["data", ...path].join(".");
    if (yield* winsWith(from)) continue;
    if (typeof from !== "number") {
      if (yield* winsWith([])) quotas.push({ name, from: from.length, gain: -from.length });
      continue;
    }
    // A number that must fall is seldom meant to go below 0.
    for (const gain of new Set(gains.flatMap((size) => [size, -Math.min(size, Math.max(1, from))]))) {
      if (!(yield* winsWith(from + gain))) continue;
      quotas.push({ name, from, gain });
      break;
    }
  }
  return quotas;
}

function* wins(explorer: Explorer, line: Line, moves: readonly PlayerMove[]): Work<boolean> {
  try {
    for (const move of moves) if (meetsGoal(explorer, (yield* extend(explorer, line, move)) ?? line)) return true;
  } catch {
    // The game could never have reached this state, so it is no fault of a metric to fail on it.
  }
  return false;
}

function numbersIn(value: unknown, path: readonly string[]): [path: readonly string[], value: number | unknown[]][] {
  if (typeof value === "number" || (Array.isArray(value) && value.length > 0)) return [[path, value]];
  return isRecord(value) ? Object.entries(value).flatMap(([key, inner]) => numbersIn(inner, [...path, key])) : [];
}

function withValue(line: Line, path: readonly string[], value: unknown): Line {
  const written = (holder: unknown, [key, ...rest]: readonly string[]): unknown =>
    key === undefined ? value : { ...Object(holder), [key]: written(Object(holder)[key], rest) };
  const { state } = line.run;
  return { ...line, run: { ...line.run, state: { ...state, data: written(state.data, path) as Data } } };
}
