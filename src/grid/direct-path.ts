import type { Position } from "./position.js";

// A direct path is as short as if there were no walls, so it takes only one straight and one diagonal direction. On
// open ground a great many direct paths tie, and a `Search` would work out all of them to find the winner: the one that
// takes its straight steps soonest. The code here looks for that path alone.

/** It gives up after this many moves for each step of the path. A wall near the goal would make it try every tile. */
const MOVES_PER_STEP = 32;

/** Whether the step from (x, y) by (dx, dy) is allowed. */
type StepTest = (x: number, y: number, dx: number, dy: number) => boolean;

/**
 * The tiles of the direct path that wins the tie, or nothing if it finds none.
 *
 * This is a depth-first search. Call the tiles that lie the same number of diagonal steps from the start a lane. The
 * search goes along a lane as far as it can, and then backs up until a diagonal step leads into the next lane.
 */
export function directPath(from: Position, to: Position, canStep: StepTest): Position[] | undefined {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const [diagonalX, diagonalY] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
  const [straightX, straightY] = across > down ? [diagonalX, 0] : [0, diagonalY];
  const lastLane = Math.min(across, down);
  const straights = Math.abs(across - down);
  // `| 0` keeps out the -0 of 0 × -1, which would make V8 store the coordinates of every position as floating point.
  const xAt = (lane: number, along: number): number => (from.x + lane * diagonalX + along * straightX) | 0;
  const yAt = (lane: number, along: number): number => (from.y + lane * diagonalY + along * straightY) | 0;

  /** By lane: the place along it, in straight steps from the start, at which the path leaves it. */
  const exits: number[] = [];
  /**
   * By lane: the first place along it that is known to lead nowhere. One number is enough, since a path to any later
   * place would cross a path that has failed already.
   */
  const deadEnds = new Array<number>(lastLane + 1).fill(straights + 1);
  let lane = 0;
  let along = 0;
  for (let movesLeft = MOVES_PER_STEP * (lastLane + straights); lane < lastLane || along < straights; movesLeft--) {
    if (movesLeft === 0) return undefined;
    const x = xAt(lane, along);
    const y = yAt(lane, along);
    if (along + 1 < deadEnds[lane] && canStep(x, y, straightX, straightY)) {
      along++;
    } else if (lane < lastLane && along < deadEnds[lane + 1] && canStep(x, y, diagonalX, diagonalY)) {
      exits[lane++] = along;
    } else {
      deadEnds[lane] = along;
      if (lane > 0 && along === exits[lane - 1]) lane--;
      else if (--along < 0) return undefined;
    }
  }
  exits[lastLane] = straights;

  const tiles: Position[] = [];
  for (lane = 0; lane <= lastLane; lane++) {
    for (along = lane === 0 ? 0 : exits[lane - 1]; along <= exits[lane]; along++)
      tiles.push({ x: xAt(lane, along), y: yAt(lane, along) });
  }
  return tiles;
}
