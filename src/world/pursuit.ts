import { type Position, samePosition } from "../grid/position.js";

// A pursuer goes for the nearest player that it senses. Among walls each step can change who that is, so it could turn
// back and forth for ever between two players who stand still. Before it switches target, it therefore simulates the
// chase. If that would not end, it keeps its present target, which every step brings nearer.

/** A chase that changes its target more often than this is taken to be endless. Those that end stay far below it. */
const MOST_SWITCHES = 32;
/** The simulation stops here, and takes the chase to be a long one that ends. */
const MOST_STEPS = 4096;

/** `goals` yields where the pursuer heads at each step while everyone else stands still, until the chase ends. */
export function neverEnds(goals: Iterable<Position>): boolean {
  let last: Position | undefined;
  let changes = 0;
  let steps = 0;
  for (const goal of goals) {
    if (last !== undefined && !samePosition(last, goal) && ++changes > MOST_SWITCHES) return true;
    if (++steps > MOST_STEPS) break;
    last = goal;
  }
  return false;
}
