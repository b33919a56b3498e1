import { cellOf, type Grid, isInside } from "./grid.js";
import { boundsOf } from "./map.js";
import { castShadows, firstTileAt, lastTileAt } from "./shadowcast.js";
import { CLEAR } from "./terrain.js";

/** Calls `visit` once for each tile of `region` that is in sight of (x, y) and within `squaredRadius` of it. */
export function scanField(
  grid: Grid,
  x: number,
  y: number,
  squaredRadius: number,
  visit: (x: number, y: number) => void,
  region = boundsOf(grid.map),
): void {
  const { width, height } = grid.map;
  const squaredDiagonal = width * width + height * height;
  castShadows(
    grid,
    { x, y, squaredRadius: Math.min(squaredRadius, squaredDiagonal) | 0, region },
    (across, from, to, isColumn) => {
      for (let along = from; along <= to; along++)
        visit(x + (isColumn ? across : along), y + (isColumn ? along : across));
    },
  );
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
  let start = (targetColumn - 0.5) / targetDepth;
  let end = (targetColumn + 0.5) / targetDepth;
  let rowCell = cellOf(grid, fromX, fromY);
  for (let depth = 1; depth < targetDepth; depth++) {
    rowCell += depthStep;
    const last = lastTileAt(depth * end);
    const firstClear = cells[rowCell + firstTileAt(depth * start) * columnStep] & CLEAR;
    const lastClear = cells[rowCell + last * columnStep] & CLEAR;
    if (!firstClear && !lastClear) return false;
    if (!firstClear) start = (last - 0.5) / depth;
    else if (!lastClear) end = (last - 0.5) / depth;
  }
  // Division rounds correctly, so equal fractions give equal slopes. The eye's own tile has none, and is seen.
  const centre = targetColumn / targetDepth;
  return !(cells[cellOf(grid, toX, toY)] & CLEAR && (centre < start || centre > end));
}
