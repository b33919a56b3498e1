import { cellOf, type Grid, isInside } from "./grid.js";
import { CLEAR } from "./terrain.js";

/** The x and y of one step in depth, then of one step along a row, for each quarter of the view. */
const QUADRANTS = [
  [0, -1, 1, 0],
  [0, 1, 1, 0],
  [1, 0, 0, 1],
  [-1, 0, 0, 1],
] as const;

/** The part of a row that lies between two slopes. A slope is kept as a fraction, so nothing is rounded. */
interface Row {
  readonly depth: number;
  readonly startRise: number;
  readonly startRun: number;
  readonly endRise: number;
  readonly endRun: number;
}

/**
 * Calls `visit` once for each tile in sight of (x, y) whose squared distance is at most `squaredRadius`.
 *
 * This is Albert Ford's symmetric shadowcasting. A clear tile is seen when its centre is in view, which makes sight
 * mutual; an opaque tile is seen when any of it is, which leaves no holes in a straight wall.
 */
export function scanField(
  grid: Grid,
  x: number,
  y: number,
  squaredRadius: number,
  visit: (x: number, y: number) => void,
): void {
  if (!isInside(grid, x, y)) return;
  visit(x, y);
  for (const [depthX, depthY, columnX, columnY] of QUADRANTS) {
    // Neighbouring quadrants share a diagonal and agree on it, so only the vertical ones report it.
    const ownsDiagonals = depthX === 0;
    const rows: Row[] = [{ depth: 1, startRise: -1, startRun: 1, endRise: 1, endRun: 1 }];
    for (let row = rows.pop(); row !== undefined; row = rows.pop()) {
      const { depth, endRise, endRun } = row;
      if (depth * depth > squaredRadius) continue;
      let { startRise, startRun } = row;
      const last = lastColumn(depth, endRise, endRun);
      let previous: "clear" | "opaque" | undefined;
      for (let column = firstColumn(depth, startRise, startRun); column <= last; column++) {
        const tileX = x + depth * depthX + column * columnX;
        const tileY = y + depth * depthY + column * columnY;
        const clear = (grid.cells[cellOf(grid, tileX, tileY)] & CLEAR) !== 0;
        const seen = clear
          ? column * startRun >= depth * startRise && column * endRun <= depth * endRise
          : isInside(grid, tileX, tileY);
        const reported = ownsDiagonals || Math.abs(column) < depth;
        if (seen && reported && depth * depth + column * column <= squaredRadius) visit(tileX, tileY);

        if (clear && previous === "opaque") {
          startRise = 2 * column - 1;
          startRun = 2 * depth;
        } else if (!clear && previous === "clear") {
          rows.push({ depth: depth + 1, startRise, startRun, endRise: 2 * column - 1, endRun: 2 * depth });
        }
        previous = clear ? "clear" : "opaque";
      }
      if (previous === "clear") rows.push({ depth: depth + 1, startRise, startRun, endRise, endRun });
    }
  }
}

/** Whether `scanField` from (fromX, fromY) would visit (toX, toY), in time that follows the distance alone. */
export function inSight(grid: Grid, fromX: number, fromY: number, toX: number, toY: number): boolean {
  if (!isInside(grid, fromX, fromY) || !isInside(grid, toX, toY)) return false;
  const { cells, stride } = grid;
  const across = Math.abs(toX - fromX);
  const down = Math.abs(toY - fromY);
  const stepX = toX < fromX ? -1 : 1;
  const stepY = toY < fromY ? -stride : stride;
  const depthStep = across > down ? stepX : stepY;
  const columnStep = across > down ? stepY : stepX;
  const targetDepth = Math.max(across, down);
  const targetColumn = Math.min(across, down);

  // The beam towards the target is less than one tile wide, so in each row it meets one tile or two.
  let startRise = 2 * targetColumn - 1;
  let startRun = 2 * targetDepth;
  let endRise = 2 * targetColumn + 1;
  let endRun = 2 * targetDepth;
  let rowCell = cellOf(grid, fromX, fromY);
  for (let depth = 1; depth < targetDepth; depth++) {
    rowCell += depthStep;
    const first = firstColumn(depth, startRise, startRun);
    const last = lastColumn(depth, endRise, endRun);
    const firstClear = (cells[rowCell + first * columnStep] & CLEAR) !== 0;
    const lastClear = (cells[rowCell + last * columnStep] & CLEAR) !== 0;
    if (!firstClear && !lastClear) return false;
    if (!firstClear) {
      startRise = 2 * last - 1;
      startRun = 2 * depth;
    } else if (!lastClear) {
      endRise = 2 * last - 1;
      endRun = 2 * depth;
    }
  }
  if ((cells[cellOf(grid, toX, toY)] & CLEAR) === 0) return true;
  return targetColumn * startRun >= targetDepth * startRise && targetColumn * endRun <= targetDepth * endRise;
}

/** The column that the slope crosses at `depth`; on a border between two, the later one. */
function firstColumn(depth: number, rise: number, run: number): number {
  return Math.floor((2 * depth * rise + run) / (2 * run));
}

/** The column that the slope crosses at `depth`; on a border between two, the earlier one. */
function lastColumn(depth: number, rise: number, run: number): number {
  // `| 0` turns the -0 of Math.ceil into 0, which keeps the callers' arithmetic in integers.
  return Math.ceil((2 * depth * rise - run) / (2 * run)) | 0;
}
