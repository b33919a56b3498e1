import { type Capsule, entryFraction, nearestOnAxis } from "../grid/capsule.js";
import { between, groundDistance, type Position } from "../grid/position.js";
import type { PlacedItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { tilesCovering } from "../world/distance.js";
import { append, type Draft, deadlineAfter } from "../world/draft.js";

export interface SaltCrossing {
  readonly salt: PlacedItem;
  /** The middle of the pile, or the point of the line where the entity came in. */
  readonly position: Position;
  readonly fraction: number;
}

/** The salt that a straight movement enters, in the order of entering. */
export function saltCrossings(state: GameState, from: Position, to: Position): SaltCrossing[] {
  if (state.placedItems.length === 0) return [];
  const radius = tilesCovering(state, state.config.protection.salt.radiusMeters);
  const height = tilesCovering(state, state.config.protection.salt.heightMeters);
  const crossings: SaltCrossing[] = [];
  for (const salt of state.placedItems) {
    if (salt.type !== "salt") continue;
    const capsule: Capsule = { start: salt.position, end: salt.lineEnd ?? salt.position, radius, height };
    const fraction = entryFraction(capsule, from, to);
    if (fraction === undefined) continue;
    crossings.push({ salt, position: nearestOnAxis(capsule, between(from, to, fraction)), fraction });
  }
  return crossings.sort((a, b) => a.fraction - b.fraction);
}

export function leaveFootprint(draft: Draft, position: Position, from: Position, to: Position): void {
  const length = groundDistance(from, to);
  const heading = length === 0 ? { x: 0, y: 0 } : { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const untilMs = deadlineAfter(draft, draft.config.protection.salt.footprintMs);
  append(draft, "footprints", { position, heading, untilMs });
}
