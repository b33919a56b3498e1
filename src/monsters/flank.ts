import { tileIs } from "../grid/grid.js";
import { blocksBlow } from "../grid/line.js";
import { chebyshev, type Position } from "../grid/position.js";
import { LARGEST_SEARCH_TILES } from "../grid/shared-search.js";
import { directionOf, firstDirection, openSteps, STEP_X, STEP_Y } from "../grid/steps.js";
import { PASSABLE } from "../grid/terrain.js";
import type { Draft } from "../world/draft.js";
import { hasBody } from "../world/occupancy.js";
import type { Scene } from "./senses.js";

// Flanking: a search that goes round all other actors, to a free tile beside the target.
// Other searches see only terrain.

export function isBeside({ grid }: Scene, tile: Position, goal: Position): boolean {
  return chebyshev(tile, goal) <= 1 && !blocksBlow(grid, tile, goal);
}

/** The tiles from which `goal` can be struck, and on which nobody stands. */
export function freeSides(draft: Draft, scene: Scene, goal: Position): Position[] {
  const sides: Position[] = [];
  for (let direction = 0; direction < STEP_X.length; direction++) {
    const x = goal.x + STEP_X[direction];
    const y = goal.y + STEP_Y[direction];
    if (tileIs(scene.grid, x, y, PASSABLE) && !hasBody(draft, scene.party, x, y) && isBeside(scene, { x, y }, goal))
      sides.push({ x, y });
  }
  return sides;
}

/** A request for a path from `from` to any of `sides`, which are the free tiles beside `goal`. */
interface Detour {
  readonly from: Position;
  /** One bit for each direction in which it may begin. */
  readonly firstSteps: number;
  readonly goal: Position;
  readonly sides: readonly Position[];
  /** It stays within this many tiles of the goal. */
  readonly reach: number;
}

/** The first step of the shortest detour, if there is one. */
export function firstStepOfDetour(draft: Draft, scene: Scene, detour: Detour): Position | undefined {
  // Iterative deepening: most detours are hardly longer than the straight way,
  // and a short limit saves most of the search.
  const straight = chebyshev(detour.from, detour.goal);
  for (let extra = 3; ; extra *= 3) {
    const step = searchFromSides(draft, scene, detour, straight + extra);
    if (step !== TOO_FAR) return step;
  }
}

const TOO_FAR = Symbol("too far");

/**
 * The search works on a square window with the goal in the middle.
 * It is one tile wider on each side than the largest reach.
 */
const MIDDLE = LARGEST_SEARCH_TILES + 1;
const STRIDE = 2 * MIDDLE + 1;

let scratch: { readonly visits: Float64Array; readonly queue: Int32Array } | undefined;
/** A tile is visited if `visits` holds the number of the present search, so the array needs no clearing. */
let searchCount = 0;

/**
 * A breadth-first search for a detour of at most `mostSteps`.
 * It gives TOO_FAR if it finds none, but a longer one may exist.
 */
function searchFromSides(
  draft: Draft,
  { grid, party }: Scene,
  { from, firstSteps, goal, sides, reach }: Detour,
  mostSteps: number,
): Position | typeof TOO_FAR | undefined {
  scratch ??= { visits: new Float64Array(STRIDE * STRIDE), queue: new Int32Array(STRIDE * STRIDE) };
  const { visits, queue } = scratch;
  const visit = ++searchCount;
  const [left, top] = [(goal.x | 0) - MIDDLE, (goal.y | 0) - MIDDLE];
  const [fromX, fromY] = [from.x | 0, from.y | 0];
  let size = 0;
  for (const { x, y } of sides) {
    queue[size] = (y - top) * STRIDE + x - left;
    visits[queue[size++]] = visit;
  }
  let isCutShort = false;
  for (let head = 0, steps = 0, endOfWave = size; head < size; head++) {
    if (head === endOfWave) [steps, endOfWave] = [steps + 1, size];
    const node = queue[head];
    const row = (node / STRIDE) | 0;
    const x = node - row * STRIDE + left;
    const y = row + top;
    const stepsLeft = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
    if (steps + stepsLeft > mostSteps) {
      isCutShort = true;
      continue;
    }
    if (stepsLeft === 1 && firstSteps & (1 << directionOf(x - fromX, y - fromY))) return { x, y };
    for (let open = openSteps(grid, x, y, PASSABLE); open !== 0; open &= open - 1) {
      const dx = STEP_X[firstDirection(open)];
      const dy = STEP_Y[firstDirection(open)];
      const next = node + dy * STRIDE + dx;
      if (visits[next] === visit) continue;
      visits[next] = visit;
      const isInReach = Math.abs(x + dx - left - MIDDLE) <= reach && Math.abs(y + dy - top - MIDDLE) <= reach;
      if (isInReach && !hasBody(draft, party, x + dx, y + dy)) queue[size++] = next;
    }
  }
  return isCutShort ? TOO_FAR : undefined;
}
