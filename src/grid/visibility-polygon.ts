import type { Cone } from "./cone.js";
import { type Position, TOLERANCE, tileNumber } from "./position.js";
import { CLEAR } from "./terrain.js";

// Shadowcasting with square tiles and an exact eye. The view is cut into four quarters, clockwise from the east. In each,
// a point has a depth ahead of the eye and an offset to its right, and a ray is a slope, offset over depth, from -1 to 1.

type Traits = (x: number, y: number) => number;

/** By quarter, the direction that is ahead. */
const AHEAD_X = [1, 0, -1, 0];
const AHEAD_Y = [0, 1, 0, -1];

/** The rays between two slopes, in one quarter. */
interface Sector {
  readonly quarter: number;
  readonly start: number;
  readonly end: number;
}

const ALL_ROUND: readonly Sector[] = [0, 1, 2, 3].map((quarter) => ({ quarter, start: -1, end: 1 }));

/** A stretch of wall on which the rays between two slopes end. */
interface Face {
  readonly start: number;
  readonly end: number;
  /** A front lies across the view, at the depth `at`. A side lies along it, at the offset `at`. */
  readonly isFront: boolean;
  readonly at: number;
}

/** The slopes of the rim's corners: 16 equal angles a quarter, so a chord falls short by under 0.13% of the radius. */
const RIM_SLOPES = halveAngles([-1, 1], 4);

/** The outline of all within `radius` of `origin` that no opaque tile hides. With `null` for traits, nothing is opaque. */
export function outlineFrom(traits: Traits | null, origin: Position, radius: number, cone?: Cone): Position[] {
  const eye = { x: snapped(origin.x), y: snapped(origin.y) };
  const sectors = cone === undefined ? ALL_ROUND : sectorsOf(cone);
  const seenTraits = traits && withEyeUncovered(traits, eye);
  const corners: Position[] = sectors === ALL_ROUND ? [] : [eye];
  for (const sector of sectors)
    trace(corners, eye, radius, sector, seenTraits === null ? [] : facesIn(seenTraits, eye, radius, sector));
  if (corners.length > 1 && isSamePoint(corners[0], corners[corners.length - 1])) corners.pop();
  if (corners.length > 2 && isStraight(corners[corners.length - 2], corners[corners.length - 1], corners[0]))
    corners.pop();
  if (sectors === ALL_ROUND && corners.length > 2 && isStraight(corners[corners.length - 1], corners[0], corners[1]))
    corners.shift();
  return corners;
}

/**
 * Makes the eye's own tile clear if the eye is inside a wall, as a sconce is.
 * An eye on a wall's surface does not see into it.
 */
function withEyeUncovered(traits: Traits, { x, y }: Position): Traits {
  const [left, right, top, bottom] = [Math.ceil(x - 0.5), tileNumber(x), Math.ceil(y - 0.5), tileNumber(y)];
  if ((traits(right, bottom) | traits(left, bottom) | traits(right, top) | traits(left, top)) & CLEAR) return traits;
  return (across, down) =>
    across >= left && across <= right && down >= top && down <= bottom ? CLEAR : traits(across, down);
}

function sectorsOf({ unitX, unitY, edge: { cosine, sine } }: Cone): readonly Sector[] {
  if (cosine <= -1) return ALL_ROUND;
  const first = bearingOf(unitX * cosine + unitY * sine, unitY * cosine - unitX * sine);
  const other = bearingOf(unitX * cosine - unitY * sine, unitY * cosine + unitX * sine);
  const last = other > first ? other : other + 8;
  const sectors: Sector[] = [];
  for (let turned = Math.floor((first + 1) / 2); 2 * turned - 1 < last; turned++)
    sectors.push({ quarter: turned % 4, start: Math.max(-1, first - 2 * turned), end: Math.min(1, last - 2 * turned) });
  return sectors;
}

/**
 * A stand-in for a direction's angle that needs no `atan2`: twice its quarter, plus its slope there.
 * A full turn adds 8.
 */
function bearingOf(x: number, y: number): number {
  return Math.abs(x) >= Math.abs(y) ? (x > 0 ? 0 : 4) + y / x : (y > 0 ? 2 : 6) - x / y;
}

/** The walls that a sector meets, in order. It follows each beam between them outwards, one line of tiles at a time. */
function facesIn(traits: Traits, eye: Position, radius: number, sector: Sector): Face[] {
  const aheadX = AHEAD_X[sector.quarter];
  const aheadY = AHEAD_Y[sector.quarter];
  // The map is turned so that the quarter looks east: tiles then have a line and a place along it.
  const eyeLine = aheadX * eye.x + aheadY * eye.y;
  const eyePlace = aheadX * eye.y - aheadY * eye.x;
  const faces: Face[] = [];
  const beams = [{ line: tileNumber(eyeLine), start: sector.start, end: sector.end }];
  for (let beam = beams.pop(); beam !== undefined; beam = beams.pop()) {
    const { line, start, end } = beam;
    const near = Math.max(0, line - 0.5 - eyeLine);
    const far = line + 0.5 - eyeLine;
    const isClear = (place: number): boolean =>
      (traits((aheadX * line - aheadY * place) | 0, (aheadY * line + aheadX * place) | 0) & CLEAR) !== 0;
    const lastPlace = tileNumber(eyePlace + Math.max(end * near, end * far));
    let place = tileNumber(eyePlace + Math.min(start * near, start * far));
    // Each pass takes a run of like tiles between two offsets. The outer runs have no outer end, so rounding loses no ray.
    for (let left = Number.NEGATIVE_INFINITY, isOpen = isClear(place); place <= lastPlace; isOpen = !isOpen) {
      do place++;
      while (place <= lastPlace && isClear(place) === isOpen);
      const right = place > lastPlace ? Number.POSITIVE_INFINITY : place - 0.5 - eyePlace;
      // The rays that enter the run. An edge through the eye gives 0 / 0, and lies straight ahead.
      const first = Math.max(start, left / near || 0);
      const last = Math.min(end, right / near || 0);
      if (first < last && !isOpen) faces.push({ start: first, end: last, isFront: true, at: near });
      else if (first < last) {
        const firstOut = Math.min(last, Math.max(first, left / far));
        const lastOut = Math.max(first, Math.min(last, right / far));
        if (first < firstOut) faces.push({ start: first, end: firstOut, isFront: false, at: left });
        if (lastOut < last) faces.push({ start: lastOut, end: last, isFront: false, at: right });
        if (firstOut < lastOut && far < radius) beams.push({ line: line + 1, start: firstOut, end: lastOut });
      }
      left = right;
    }
  }
  return faces.sort((a, b) => a.start - b.start);
}

/** Adds a sector's corners: those of its faces as far as they are within the radius, and the rim wherever they are not. */
function trace(corners: Position[], eye: Position, radius: number, sector: Sector, faces: readonly Face[]): void {
  const aheadX = AHEAD_X[sector.quarter];
  const aheadY = AHEAD_Y[sector.quarter];
  const add = (depth: number, slope: number): void =>
    addCorner(corners, {
      x: snapped(eye.x + depth * (aheadX - aheadY * slope)),
      y: snapped(eye.y + depth * (aheadY + aheadX * slope)),
    });
  const addOnRim = (slope: number): void => add(radius / Math.sqrt(1 + slope * slope), slope);
  // A stretch of no width is left out, or the seam between two walls would show as a spike.
  const addRim = (start: number, end: number): void => {
    if (end - start <= TOLERANCE) return;
    addOnRim(start);
    for (const slope of RIM_SLOPES) if (slope > start && slope < end) addOnRim(slope);
    addOnRim(end);
  };

  let reached = sector.start;
  for (const face of faces) {
    const { isFront, at } = face;
    if (Math.abs(at) >= radius) continue;
    const halfChord = Math.sqrt(radius * radius - at * at);
    const start = Math.max(face.start, isFront ? -halfChord / at : at > 0 ? at / halfChord : -1);
    const end = Math.min(face.end, isFront ? halfChord / at : at < 0 ? at / halfChord : 1);
    if (start >= end) continue;
    addRim(reached, start);
    reached = end;
    if (end - start <= TOLERANCE) continue;
    add(isFront ? at : at / start, start);
    add(isFront ? at : at / end, end);
  }
  addRim(reached, sector.end);
}

/** A wall of many tiles has corners only at its two ends. */
function addCorner(corners: Position[], corner: Position): void {
  const { length } = corners;
  if (length > 0 && isSamePoint(corners[length - 1], corner)) return;
  corners[length > 1 && isStraight(corners[length - 2], corners[length - 1], corner) ? length - 1 : length] = corner;
}

function isSamePoint(a: Position, b: Position): boolean {
  return Math.abs(a.x - b.x) <= TOLERANCE && Math.abs(a.y - b.y) <= TOLERANCE;
}

/** Whether three points share a row or a column. */
function isStraight(a: Position, b: Position, c: Position): boolean {
  return (a.x === b.x && b.x === c.x) || (a.y === b.y && b.y === c.y);
}

/** Puts a coordinate that misses a tile's edge by rounding alone on that edge. */
function snapped(coordinate: number): number {
  const edge = Math.floor(coordinate) + 0.5;
  return Math.abs(coordinate - edge) <= TOLERANCE ? edge : coordinate;
}

/** Puts a slope midway in angle between each two, so many times over. It needs no tangent, on which engines disagree. */
function halveAngles(slopes: readonly number[], times: number): readonly number[] {
  if (times === 0) return slopes;
  const midway = (a: number, b: number): number => {
    const [lengthA, lengthB] = [Math.sqrt(1 + a * a), Math.sqrt(1 + b * b)];
    return (a * lengthB + b * lengthA) / (lengthA + lengthB);
  };
  const finer = slopes.flatMap((slope, index) => (index === 0 ? [slope] : [midway(slopes[index - 1], slope), slope]));
  return halveAngles(finer, times - 1);
}
