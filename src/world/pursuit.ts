import { type Position, samePosition } from "../grid/position.js";

// A pursuer goes for the nearest player that it senses. Among walls each step can change who that is, and two players
// who stand still can pass it back and forth for ever. So before it turns from one to another, it plays the chase
// out. If that would not end, it keeps to its first choice, which every step brings nearer.

/** No chase that ends changes its quarry nearly so often. */
const MOST_CHANGES = 32;
/** A pursuer that has not gone in circles by then is only slow. */
const MOST_STEPS = 4096;

/** `goals` yields where the pursuer heads at each step while everyone else stands still, until the chase ends. */
export function goesInCircles(goals: Iterable<Position>): boolean {
  let last: Position | undefined;
  let changes = 0;
  let steps = 0;
  for (const goal of goals) {
    if (last !== undefined && !samePosition(last, goal) && ++changes > MOST_CHANGES) return true;
    if (++steps > MOST_STEPS) break;
    last = goal;
  }
  return false;
}
