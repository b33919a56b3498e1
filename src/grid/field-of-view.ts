import { type Cone, isInCone, slopeOfEdge } from "./cone.js";
import { cellOf, type Grid, isInside } from "./grid.js";
import { boundsOf } from "./map.js";
import { contains, type Region } from "./region.js";
import { CLEAR } from "./terrain.js";

/** What is looked at from the tile (x, y). */
interface Field {
  readonly x: number;
  readonly y: number;
  /** The greatest squared distance that is in reach, as a 32-bit integer. */
  readonly squaredRadius: number;
  /** A part of the map. Tiles outside it cast their shadows, and are not visited. */
  readonly region: Region;
  readonly cone?: Cone;
}

/**
 * Takes a straight run of tiles, as offsets from the eye. In a row, y is `across` and x goes from `from` to `to`, both
 * included. In a column it is the other way round. A run may be empty.
 */
type VisitRun = (across: number, from: number, to: number, isColumn: boolean) => void;

/**
 * Visits each tile of the field that is in sight, once. All scans share one stack, so `visit` must not start another.
 *
 * This is Albert Ford's symmetric shadowcasting. A clear tile is seen when its centre is in view, which makes sight
 * mutual; an opaque tile is seen when any of it is, which leaves no holes in a straight wall.
 */
export function castShadows(grid: Grid, field: Field, visit: VisitRun): void {
  const { x, y, region } = field;
  if (!isInside(grid, x, y)) return;
  if (contains(region, x, y)) visit(0, 0, 0, false);
  for (let quarter = 0; quarter < 4; quarter++) scanQuarter(grid, field, quarter & 1 ? 1 : -1, quarter > 1, visit);
}

/**
 * Guards against rounding. A slope times a depth is a fraction whose denominator is below 2¹⁴. So it lies exactly on a
 * tile's edge or centre, or else much farther from it than this, and floating point decides as exact fractions would.
 */
const SLACK = 1e-9;

/** The tile of a line that holds a place on it; on a border between two, the later one. */
function firstTileAt(along: number): number {
  return Math.floor(along + 0.5 + SLACK) | 0;
}

/** The same, but on a border the earlier one. */
function lastTileAt(along: number): number {
  return Math.floor(along + 0.5 - SLACK) | 0;
}

/**
 * A stack of the gaps between walls that are still to be scanned, each as its depth and two slopes. An opaque tile lies
 * between any two gaps, so there are at most twice as many as a map's side.
 */
const gaps: number[] = [];

/**
 * Scans the quarter of the view that lies west or east if `isColumn`, and else north or south, by `sign`. It follows
 * one gap at a time, line by line, between the slopes `start` and `end`. The grid's ring of wall ends every gap.
 *
 * `0 - n` and `Math.imul` never give -0, which would turn V8's integers into floating point.
 */
function scanQuarter(grid: Grid, field: Field, sign: number, isColumn: boolean, visit: VisitRun): void {
  const { cells, stride } = grid;
  const { x, y, squaredRadius, region, cone } = field;
  const eye = cellOf(grid, x, y);
  const depthStep = sign * (isColumn ? 1 : stride);
  const step = isColumn ? stride : 1;
  // The region's ends along a line, and its first and last line, as offsets from the eye.
  const lowest = isColumn ? region.y - y : region.x - x;
  const highest = lowest + (isColumn ? region.height : region.width) - 1;
  const firstLine = isColumn ? region.x - x : region.y - y;
  const lastLine = firstLine + (isColumn ? region.width : region.height) - 1;
  const nearest = sign > 0 ? firstLine : 0 - lastLine;
  const deepest = Math.min(Math.sqrt(squaredRadius) | 0, sign > 0 ? lastLine : 0 - firstLine);
  const coneStart = cone ? slopeOfEdge(cone, sign, isColumn, -1) : -1;
  const coneEnd = cone ? slopeOfEdge(cone, sign, isColumn, 1) : 1;
  if (deepest < 1 || coneStart > coneEnd) return;
  // V8 checks an import on every use, and an integer in a local variable never.
  const clear = CLEAR | 0;

  for (let depth = 1, start = -1, end = 1, waiting = 0; ; depth++) {
    const halfWidth = Math.sqrt(squaredRadius - depth * depth) | 0;
    let first = Math.max(firstTileAt(depth * start), 0 - halfWidth);
    let last = Math.min(lastTileAt(depth * end), halfWidth);
    let firstShown = lowest;
    let lastShown = highest;
    if (cone !== undefined) {
      const firstInCone = Math.ceil(depth * coneStart) | 0;
      const lastInCone = Math.floor(depth * coneEnd) | 0;
      firstShown = Math.max(lowest, firstInCone);
      lastShown = Math.min(highest, lastInCone);
      // A cone limits the tiles and not the slopes,
      // since a wall inside it may be visible only by a part that lies outside.
      first = Math.max(first, firstInCone - 1);
      last = Math.min(last, lastInCone + 1);
    }
    let inGap = 0;
    if (first <= last) {
      const middle = eye + Math.imul(depth, depthStep);
      inGap = cells[middle + Math.imul(first, step)] & clear;
      const endsInGap = cells[middle + Math.imul(last, step)] & clear;
      // Neighbouring quarters share a diagonal and agree on it, so only the rows report it.
      const owned = depth - +isColumn;
      // Only at the two ends can a clear tile's centre be hidden.
      const from = Math.max(first + (inGap & +(first < depth * start - SLACK)), 0 - owned, firstShown);
      const to = Math.min(last - (endsInGap & +(last > depth * end + SLACK)), owned, lastShown);
      if (depth >= nearest) {
        if (cone === undefined || cone.degrees <= 180) visit(sign * depth, from, to, isColumn);
        else visitEachInCone(cone, sign * depth, from, to, isColumn, visit);
      }

      for (let along = first + 1; along <= last && depth < deepest; along++) {
        if ((cells[middle + Math.imul(along, step)] & clear) === inGap) continue;
        inGap ^= clear;
        const edge = (along - 0.5) / depth;
        if (inGap) start = edge;
        else {
          gaps[waiting++] = depth;
          gaps[waiting++] = start;
          gaps[waiting++] = edge;
        }
      }
    }
    if (inGap && depth < deepest) continue;
    if (waiting === 0) return;
    end = gaps[--waiting];
    start = gaps[--waiting];
    depth = gaps[--waiting] | 0;
  }
}

/** Tests each tile of a run. A cone of more than half a circle may leave out the middle of one. */
function visitEachInCone(
  cone: Cone,
  across: number,
  from: number,
  to: number,
  isColumn: boolean,
  visit: VisitRun,
): void {
  for (let along = from; along <= to; along++) {
    if (isInCone(cone, isColumn ? across : along, isColumn ? along : across)) visit(across, along, along, isColumn);
  }
}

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
