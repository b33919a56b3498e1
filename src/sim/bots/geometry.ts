import type { Position } from "../../index.js";

export function tileUnder({ x, y }: Position): Position {
  return { x: Math.round(x), y: Math.round(y) };
}

/** On the ground, in tiles. */
export function apart(a: Position, b: Position): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/** In king's moves between their tiles. */
export function stepsApart(a: Position, b: Position): number {
  return Math.max(Math.abs(Math.round(a.x) - Math.round(b.x)), Math.abs(Math.round(a.y) - Math.round(b.y)));
}

/** The point that lies `share` of the way from one to the other. */
export function between(from: Position, to: Position, share: number): Position {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function nearestTo<Thing extends { readonly position: Position }>(
  place: Position,
  things: readonly Thing[],
): Thing | undefined {
  let nearest: Thing | undefined;
  for (const thing of things) {
    if (nearest === undefined || apart(thing.position, place) < apart(nearest.position, place)) nearest = thing;
  }
  return nearest;
}
