import type { RulesetAction } from "wardlight";

// Ways to spoil an input. The same `roll` always gives the same.

const TOO_DEEP: unknown = JSON.parse(`${"[".repeat(40)}${"]".repeat(40)}`);
const ENDLESS: Record<string, unknown> = {};
ENDLESS.self = ENDLESS;

const JUNK: readonly unknown[] = [
  ...[undefined, null, true, Number.NaN, Number.POSITIVE_INFINITY, -1, -0, 0.5, 1e300, 1n, Symbol("junk")],
  ...["", "7", "__proto__", "constructor", "x".repeat(1000), [], [[]], {}, () => 0],
  JSON.parse('{"__proto__":{"x":1}}'),
  ...[TOO_DEEP, ENDLESS, new Date(0), new Map([["key", 1]])],
];

/** More faults than zod can collect without overflowing the stack. */
const FLOOD_SIZE = 130_000;
const FLOODS: readonly unknown[] = [
  new Array(FLOOD_SIZE).fill(0),
  new Array(FLOOD_SIZE).fill({}),
  Object.fromEntries(Array.from({ length: FLOOD_SIZE }, (_, index) => [`key${index}`, { extends: "orc", hp: "x" }])),
  "x".repeat(10 * FLOOD_SIZE),
];

/** A copy of `value` in which one thing, at any depth, is junk or has a stray key. */
export function damaged(value: unknown, roll: number, junkPile = JUNK): unknown {
  if (typeof value !== "object" || value === null || roll % 11 === 0) return junkPile[roll % junkPile.length];
  const keys = [...Object.keys(value), "stray"];
  const key = keys[(roll >> 2) % keys.length];
  const copy = (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
  copy[key] = damaged(copy[key], roll >> 1, junkPile);
  return copy;
}

/** The same, with junk of a megabyte. */
export function flooded(value: unknown, roll: number): unknown {
  return damaged(value, roll, FLOODS);
}

const bits = new BigInt64Array(1);
const float = new Float64Array(bits.buffer);

/** A copy of an action in which most coordinates are within two floating-point steps of an edge of their tile. */
export function onEdges<Any extends RulesetAction>(action: Any, roll: number): Any {
  // The coordinates in a map are whole numbers.
  if (action.type === "enterFloor") return action;
  let rolls = roll;
  const next = (choices: number): number => {
    rolls = (Math.imul(rolls, 1_664_525) + 1_013_904_223) >>> 0;
    return (rolls >>> 16) % choices;
  };
  // The same nudge in x and y aims a line through corners.
  const sharedNudge = next(2) === 0 ? next(5) - 2 : undefined;
  return JSON.parse(JSON.stringify(action), (key, coordinate) => {
    if ((key !== "x" && key !== "y") || next(6) === 0) return coordinate;
    float[0] = Math.round(coordinate) + next(2) - 0.5;
    bits[0] += BigInt(sharedNudge ?? next(5) - 2);
    return float[0];
  });
}
