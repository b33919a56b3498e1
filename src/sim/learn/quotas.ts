import type { Data } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import type { Move } from "../../moves/index.js";
import { OBJECTIVE, standingOf } from "../batches/standing.js";
import type { Explorer, Work } from "../explore/explorer.js";
import { extend, meetsGoal } from "../explore/extend.js";
import type { Line, PlayerMove } from "../explore/line.js";

// Many goals are a number: so much gold, so many days. To find it, the learner writes other numbers into the game's
// `data` and sees whether that wins.

/** A number of a run's standing, and how far a win moves it. */
export interface Milestone {
  readonly name: string;
  readonly from: number;
  readonly gain: number;
}

const MOST_NUMBERS = 32;
/** From 1 to 4,096, each about half as large again as the last. */
const GAINS = Array.from({ length: 25 }, (_, step) => Math.round(2 ** (step >> 1) * (step % 2 === 0 ? 1 : Math.SQRT2)));

/** The scenario's objective, or else the numbers that would win the game at its start: by themselves, or with one action that takes no input. */
export function* quotasAtStart(explorer: Explorer, opening: Line): Work<Milestone[]> {
  if (explorer.prepared.scenario.objective !== undefined) return [{ name: OBJECTIVE, from: 0, gain: 1 }];
  const actions = explorer.prepared.rules.ownActions.map(({ type }): Move => ({ verb: "choose", type, input: {} }));
  const moves = [{ verb: "wait", ms: 1 } as const, ...actions].map((move) => ({ player: 0, move }));
  return yield* quotasAt(explorer, opening, opening, moves);
}

/** The numbers without which the winning move would not have won. If it spends one, also those that it turns that into. */
export function* quotasOfWin(explorer: Explorer, opening: Line, win: Line): Work<Milestone[]> {
  const before = win.last?.from ?? opening;
  const quotas = yield* quotasAt(explorer, opening, before, win.last ? [win.last] : []);
  const [start, ready, end] = [opening, before, win].map(({ run }) => standingOf(run));
  const isSpent = quotas.some(({ name, gain }) => gain > 0 && end[name] < ready[name]);
  const proceeds = Object.keys(end).filter((name) => name.startsWith("data.") && end[name] > (ready[name] ?? 0) + 1);
  const earned = proceeds.map((name) => ({ name, from: start[name] ?? 0, gain: end[name] - (start[name] ?? 0) }));
  return isSpent ? [...quotas, ...earned.filter(({ gain }) => gain > 0)] : quotas;
}

function* quotasAt(explorer: Explorer, opening: Line, line: Line, moves: readonly PlayerMove[]): Work<Milestone[]> {
  const quotas: Milestone[] = [];
  for (const [path, from] of numbersIn(opening.run.state.data, []).slice(0, MOST_NUMBERS)) {
    const winsWith = (gain: number): Work<boolean> => wins(explorer, withNumber(line, path, from + gain), moves);
    if (yield* winsWith(0)) continue;
    // A number that must fall is seldom meant to go below 0.
    for (const gain of new Set(GAINS.flatMap((size) => [size, -Math.min(size, Math.max(1, from))]))) {
      if (!(yield* winsWith(gain))) continue;
      quotas.push({ name: ["data", ...path].join("."), from, gain });
      break;
    }
  }
  return quotas;
}

function* wins(explorer: Explorer, line: Line, moves: readonly PlayerMove[]): Work<boolean> {
  for (const move of moves) if (meetsGoal(explorer, (yield* extend(explorer, line, move)) ?? line)) return true;
  return false;
}

function numbersIn(value: unknown, path: readonly string[]): [path: readonly string[], value: number][] {
  if (typeof value === "number") return [[path, value]];
  return isRecord(value) ? Object.entries(value).flatMap(([key, inner]) => numbersIn(inner, [...path, key])) : [];
}

function withNumber(line: Line, path: readonly string[], value: number): Line {
  const written = (holder: unknown, [key, ...rest]: readonly string[]): unknown =>
    key === undefined ? value : { ...Object(holder), [key]: written(Object(holder)[key], rest) };
  const { state } = line.run;
  return { ...line, run: { ...line.run, state: { ...state, data: written(state.data, path) as Data } } };
}
