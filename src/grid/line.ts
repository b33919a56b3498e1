import { type Grid, tileIs } from "./grid.js";
import { chebyshev, type Position, TOLERANCE, tileNumber, tileOf } from "./position.js";
import { CLEAR, GROUND, PASSABLE } from "./terrain.js";

/** What first stops a body on a straight line. */
interface Obstacle {
  readonly kind: "solid" | "corner" | "closedDoor" | "occupied";
  readonly tile: Position;
  /** The last tile before it. */
  readonly before: Position;
}

/** The first thing in the way of a body that walks from `from` to `to`. The tile where it starts never is. */
export function firstObstacle(
  grid: Grid,
  from: Position,
  to: Position,
  isOccupied?: (x: number, y: number) => boolean,
): Obstacle | undefined {
  return findOnLine(from, to, (x, y, lastX, lastY): Obstacle | undefined => {
    const stop = (kind: Obstacle["kind"]): Obstacle => ({ kind, tile: { x, y }, before: { x: lastX, y: lastY } });
    if (!tileIs(grid, x, y, PASSABLE)) return stop("solid");
    const diagonal = x !== lastX && y !== lastY;
    if (diagonal && !(tileIs(grid, x, lastY, PASSABLE) && tileIs(grid, lastX, y, PASSABLE))) return stop("corner");
    if (isOccupied?.(x, y)) return stop("occupied");
    const door = doorInStep(grid, lastX, lastY, x, y);
    return door && { ...stop("closedDoor"), tile: door };
  });
}

/** The closed door that a step to a passable tile walks into. A body brushes past one at its side, but not two. */
export function doorInStep(grid: Grid, fromX: number, fromY: number, x: number, y: number): Position | undefined {
  const squeezed = x !== fromX && y !== fromY && !tileIs(grid, x, fromY, GROUND) && !tileIs(grid, fromX, y, GROUND);
  if (squeezed) return { x, y: fromY };
  return tileIs(grid, x, y, GROUND) ? undefined : { x, y };
}

/** Whether something solid stops a reaching arm. Unlike a body, an arm may pass one corner, though not between two. */
export function blocksReach(grid: Grid, from: Position, to: Position): boolean {
  return stopsArm(from, to, (x, y) => tileIs(grid, x, y, GROUND));
}

/**
 * `blocksReach` between the tiles of two bodies.
 * Those tiles themselves never block, so someone who is walled in can strike and be struck.
 */
export function blocksBlow(grid: Grid, from: Position, to: Position): boolean {
  const ends = [tileOf(from), tileOf(to)] as const;
  return stopsArm(...ends, (x, y) => tileIs(grid, x, y, GROUND) || ends.some((end) => end.x === x && end.y === y));
}

/**
 * For two tiles in sight of each other: whether that sight leads only through the crack between two walls that touch
 * at a corner. It follows the tiles nearest to the line, as sight does, and so may graze a single corner.
 */
export function crossesSeam(grid: Grid, from: Position, to: Position): boolean {
  const steps = chebyshev(from, to);
  const isOpaque = (x: number, y: number): boolean => !tileIs(grid, x, y, CLEAR);
  // Where the line runs along the border of two tiles, either will do.
  return [TOLERANCE, -TOLERANCE].every((lean) => {
    let last = from;
    for (let step = 1; step <= steps; step++) {
      const x = tileNumber(from.x + ((to.x - from.x) * step) / steps + lean);
      const y = tileNumber(from.y + ((to.y - from.y) * step) / steps + lean);
      const isSeam = x !== last.x && y !== last.y && isOpaque(x, last.y) && isOpaque(last.x, y);
      if (isSeam || (step < steps && isOpaque(x, y))) return true;
      last = { x, y };
    }
    return false;
  });
}

/** Whether `isInTheWay` holds for any tile on the line between two tiles, those two aside. */
export function anyTileBetween(from: Position, to: Position, isInTheWay: (x: number, y: number) => boolean): boolean {
  return findOnLine(from, to, (x, y) => ((x !== to.x || y !== to.y) && isInTheWay(x, y)) || undefined) === true;
}

function stopsArm(from: Position, to: Position, isOpen: (x: number, y: number) => boolean): boolean {
  const blocked = findOnLine(from, to, (x, y, lastX, lastY) =>
    isOpen(x, y) && (isOpen(x, lastY) || isOpen(lastX, y)) ? undefined : true,
  );
  return blocked === true;
}

/** Asks `inspect` about each tile that the line enters, until it answers. Through a corner is one diagonal step. */
function findOnLine<Found>(
  from: Position,
  to: Position,
  inspect: (x: number, y: number, lastX: number, lastY: number) => Found | undefined,
): Found | undefined {
  let x = tileNumber(from.x);
  let y = tileNumber(from.y);
  const endX = tileNumber(to.x);
  const endY = tileNumber(to.y);
  const stepX = Math.sign(endX - x);
  const stepY = Math.sign(endY - y);
  // Each round steps towards the end in x, in y or in both, so the line cannot take more rounds than this.
  for (let left = Math.abs(endX - x) + Math.abs(endY - y); left > 0; ) {
    // How much of the line lies before the next border in each axis.
    const untilX = x === endX ? Number.POSITIVE_INFINITY : (x + stepX / 2 - from.x) / (to.x - from.x);
    const untilY = y === endY ? Number.POSITIVE_INFINITY : (y + stepY / 2 - from.y) / (to.y - from.y);
    // Rounding can put the start just outside its own tile, and the fraction is then negative.
    const slack = TOLERANCE * Math.abs(Math.min(untilX, untilY));
    const lastX = x;
    const lastY = y;
    if (untilX <= untilY + slack) x += stepX;
    if (x === lastX || untilY <= untilX + slack) y += stepY;
    left -= x !== lastX && y !== lastY ? 2 : 1;
    const found = inspect(x, y, lastX, lastY);
    if (found !== undefined) return found;
  }
  return undefined;
}
