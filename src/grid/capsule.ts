import { between, groundDistance, type Position } from "./position.js";

/** Everything within `radius` of a line in x and y, and within `height` of it in z. With equal ends, a disc. */
export interface Capsule {
  readonly start: Position;
  readonly end: Position;
  readonly radius: number;
  readonly height: number;
}

/** A part of a movement, as fractions of it. Empty when `enter` is greater than `leave`. */
type Span = readonly [enter: number, leave: number];

const NEVER: Span = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
const ALWAYS: Span = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];

/** The fraction of the movement at which it enters the capsule; nothing if it misses, or begins inside. */
export function entryFraction(capsule: Capsule, from: Position, to: Position): number | undefined {
  if (holds(capsule, from)) return undefined;
  const [enter, leave] = both(groundSpan(capsule, from, to), heightSpan(capsule, from, to));
  // The same test says whether a move begins inside and ends inside, so a chain of short moves enters exactly once.
  if (holds(capsule, to)) return Math.min(1, Math.max(0, enter));
  return enter <= leave && enter > 0 && leave < 1 ? enter : undefined;
}

/** The point of the capsule's line that is nearest to `point` in x and y. */
export function nearestOnAxis({ start, end }: Capsule, point: Position): Position {
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const along = (point.x - start.x) * dx + (point.y - start.y) * dy;
  if (along <= 0) return start;
  if (along >= dx * dx + dy * dy) return end;
  return between(start, end, along / (dx * dx + dy * dy));
}

function holds(capsule: Capsule, point: Position): boolean {
  const [enter, leave] = heightSpan(capsule, point, point);
  return enter <= leave && groundDistance(point, nearestOnAxis(capsule, point)) <= capsule.radius;
}

function heightSpan({ start, end, height }: Capsule, from: Position, to: Position): Span {
  const low = Math.min(start.z ?? 0, end.z ?? 0) - height;
  const high = Math.max(start.z ?? 0, end.z ?? 0) + height;
  return spanBetween(from.z ?? 0, to.z ?? 0, low, high);
}

/** A capsule is two discs and the band between them. It is convex, so their spans join into one. */
function groundSpan(capsule: Capsule, from: Position, to: Position): Span {
  const { start, end, radius } = capsule;
  const parts = [discSpan(start, radius, from, to), discSpan(end, radius, from, to), bandSpan(capsule, from, to)];
  const met = parts.filter(([enter, leave]) => enter <= leave);
  return [Math.min(...met.map(([enter]) => enter)), Math.max(...met.map(([, leave]) => leave))];
}

function discSpan(centre: Position, radius: number, from: Position, to: Position): Span {
  const length = groundDistance(from, to);
  if (length === 0) return groundDistance(from, centre) <= radius ? ALWAYS : NEVER;
  const [along, aside] = inFrameOf(from, to, centre);
  if (Math.abs(aside) > radius) return NEVER;
  const halfChord = Math.sqrt(radius * radius - aside * aside);
  return [(along - halfChord) / length, (along + halfChord) / length];
}

function bandSpan({ start, end, radius }: Capsule, from: Position, to: Position): Span {
  const length = groundDistance(start, end);
  if (length === 0) return NEVER;
  const [alongFrom, asideFrom] = inFrameOf(start, end, from);
  const [alongTo, asideTo] = inFrameOf(start, end, to);
  return both(spanBetween(alongFrom, alongTo, 0, length), spanBetween(asideFrom, asideTo, -radius, radius));
}

/** How far `point` lies along the line from `origin` to `ahead`, and how far to its side. */
function inFrameOf(origin: Position, ahead: Position, point: Position): readonly [along: number, aside: number] {
  const length = groundDistance(origin, ahead);
  const unitX = (ahead.x - origin.x) / length;
  const unitY = (ahead.y - origin.y) / length;
  const dx = point.x - origin.x;
  const dy = point.y - origin.y;
  return [dx * unitX + dy * unitY, dy * unitX - dx * unitY];
}

/** When a value that changes evenly from `from` to `to` lies between `low` and `high`. */
function spanBetween(from: number, to: number, low: number, high: number): Span {
  if (from === to) return from >= low && from <= high ? ALWAYS : NEVER;
  const atLow = (low - from) / (to - from);
  const atHigh = (high - from) / (to - from);
  return [Math.min(atLow, atHigh), Math.max(atLow, atHigh)];
}

function both(a: Span, b: Span): Span {
  return [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
}
