import type { Knobs } from "./games.js";

// Games whose chance to win is known exactly, for each of two or three players, from the best down.

export interface Puzzle {
  readonly name: string;
  /** Each is a whole number. */
  readonly knobs: Readonly<Record<string, readonly [own: number, min: number, max: number]>>;
  /** Those that do nothing. */
  readonly idle: readonly string[];
  /** One for each player. */
  readonly targets: readonly number[];
  readonly chanceOf: (knobs: Knobs, player: number) => number;
  /** The targets that cannot be met within 5 points, if there are such. */
  readonly conflict?: readonly number[];
}

const HALF = [50, 0, 100] as const;

const logistic = (x: number): number => 1 / (1 + Math.exp(-x));

/** The chance of so many hits before so many misses. */
function race(hits: number, misses: number, chance: number): number {
  let [sum, term] = [0, chance ** hits];
  for (let missed = 0; missed < misses; missed++) {
    sum += term;
    term *= ((hits + missed) / (missed + 1)) * (1 - chance);
  }
  return sum;
}

/** The search's constants were set on these, among others. */
export const EARLIER: readonly Puzzle[] = [
  {
    name: "eight smooth knobs",
    knobs: { a: HALF, b: [20, 0, 100], c: HALF, d: [70, 0, 100], e: HALF, f: [10, 0, 100], g: HALF, h: [3, 1, 6] },
    idle: ["f", "g", "h"],
    targets: [0.8, 0.5, 0.2],
    chanceOf({ a, b, c, d, e }, player) {
      const shared = -1 + (a - 50) / 20 - (b - 20) / 40 + ((e - 50) * (a - 50)) / 2000;
      return logistic(shared - player * (0.5 + (c - 50) / 50) + (player === 1 ? (d - 70) / 30 : 0));
    },
  },
  {
    name: "a strip between two cliffs",
    knobs: { a: HALF, b: HALF, c: HALF, d: HALF, e: HALF },
    idle: ["d", "e"],
    targets: [0.6, 0.25],
    chanceOf: ({ a, b, c }, player) =>
      (a > 62 ? 0.15 : 1) *
      logistic((a - 50) / 12 + (b - 50) / 40 - 1 - player * (c < 35 ? 2.2 : 0.4) * (0.5 + c / 100)),
  },
  {
    name: "a game that everyone always wins",
    knobs: { a: [10, 0, 100], b: [10, 0, 100], c: HALF, d: HALF, e: HALF, f: HALF },
    idle: ["d", "e", "f"],
    targets: [0.6, 0.3],
    chanceOf: ({ a, b, c }, player) => logistic(12 - (a + b) / 10 - (player * c) / 25),
  },
  {
    name: "a duel, in which only whole blows count",
    knobs: { hp: [20, 5, 40], damage: [4, 1, 10], foeHp: [5, 2, 12], aim: [70, 30, 95], fumble: [10, 0, 50], x: HALF },
    idle: ["x"],
    targets: [0.6, 0.25],
    chanceOf: ({ hp, damage, foeHp, aim, fumble }, player) =>
      race(foeHp, Math.ceil(hp / damage), (aim / 100) * (1 - (player * fumble) / 100)),
  },
  {
    name: "two players whom no knob parts",
    knobs: { a: HALF, b: HALF, c: HALF, d: HALF },
    idle: ["c", "d"],
    targets: [0.7, 0.2],
    chanceOf: ({ a, b }, player) => logistic((a - 40) / 15 + (b - 50) / 30 - player * 0.8),
    conflict: [0, 1],
  },
];

/** These were written once the search worked on the earlier ones, and it was not changed for them. */
export const LATER: readonly Puzzle[] = [
  {
    name: "a corridor of traps",
    knobs: { traps: [12, 2, 20], risk: [30, 1, 60], notice: [20, 0, 95], width: [3, 1, 9] },
    idle: ["width"],
    targets: [0.65, 0.2],
    chanceOf: ({ traps, risk, notice }, player) => (1 - (risk / 100) * (player === 0 ? 1 - notice / 100 : 1)) ** traps,
  },
  {
    name: "a shop, where a sword is afforded or not",
    knobs: {
      gold: [40, 10, 120],
      price: [60, 20, 100],
      edge: [10, 0, 40],
      foe: HALF,
      haggle: [5, 0, 30],
      x: HALF,
      y: [1, 0, 3],
    },
    idle: ["x", "y"],
    targets: [0.75, 0.35],
    chanceOf: ({ gold, price, edge, foe, haggle }, player) =>
      logistic((55 - foe) / 14 - 0.4 * player + (gold + (player === 0 ? haggle : 0) >= price ? edge / 12 : 0)),
  },
  {
    name: "a race against a clock",
    knobs: { seconds: [200, 30, 300], rooms: [6, 3, 15], detour: [10, 0, 80], x: HALF, y: HALF },
    idle: ["x", "y"],
    targets: [0.85, 0.55, 0.2],
    chanceOf: ({ seconds, rooms, detour }, player) =>
      logistic(6 * Math.log(seconds / (12 * rooms * (1 + (player * detour) / 100)))),
  },
  {
    name: "three classes, each with a knob, and stairs in the depth",
    knobs: {
      depth: [7, 1, 12],
      sword: [30, 0, 100],
      bow: [80, 0, 100],
      spell: [10, 0, 100],
      light: HALF,
      x: HALF,
      y: HALF,
      z: [2, 0, 4],
    },
    idle: ["x", "y", "z"],
    targets: [0.5, 0.5, 0.5],
    chanceOf: ({ depth, sword, bow, spell, light }, player) =>
      0.95 * logistic([sword / 30, (bow * light) / 1200, Math.sqrt(spell) / 3][player] - 1.1 * Math.floor(depth / 3)),
  },
  {
    name: "a ceiling 6 points under a target",
    knobs: { a: HALF, b: HALF, x: HALF },
    idle: ["x"],
    targets: [0.8, 0.3],
    chanceOf: ({ a, b }, player) => Math.min(0.74, a / 90) * (player === 0 ? 1 : b / 100),
    conflict: [0],
  },
  {
    name: "a gap between two players that is 12 points too small",
    knobs: { a: [30, 0, 100], gap: [5, 0, 23], x: HALF, y: HALF },
    idle: ["x", "y"],
    targets: [0.6, 0.25],
    chanceOf: ({ a, gap }, player) => Math.max(0, a - player * gap) / 100,
    conflict: [0, 1],
  },
];
